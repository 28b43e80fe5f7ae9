//! Works back from wanted lists through a map or a filter: if they line up with some list of the inputs, each
//! item is a row of a smaller problem.

use itertools::Itertools;

use super::bank::Id;
use super::guards::Guard;
use super::{Bank, Found, Goal, Leaf, MAX_ROWS, Rows, Solver, Table, guards};
use crate::learn::auto::programs::language::loops::{INDEX, ITEM, OUTER, PREVIOUS, REST, SEEN, Step};
use crate::learn::auto::programs::language::{Bits, Context, Expr, Group, Sort, Val};

/// The choice of a map or a filter.
const TRAVERSAL_BITS: Bits = 4;
/// The choice to carry one more argument along the list.
const CARRIED_BITS: Bits = 2;
const MAX_SOURCES: usize = 5;
/// The most output items for each input item.
const MAX_EMITTED: usize = 3;

#[derive(Clone, Copy)]
enum Alignment {
    /// Each item gives this many.
    Map(usize),
    Filter,
}

/// The rows of the smaller problem.
struct Items {
    /// By variable, then by row.
    columns: Vec<Vec<Val>>,
    /// For each item that is emitted, by row; or for a filter, whether the item is kept if that is decided greedily.
    wanted: Vec<Vec<Val>>,
    /// Each example's input and output items.
    lists: Vec<(Vec<Val>, Vec<Val>)>,
}

pub fn by_traversal(cx: &mut Context, bank: &Bank, table: &Table, mut bound: Bits) -> Option<Found> {
    let lists = bank.iter().filter(|(_, entry)| entry.sort == Sort::List && !entry.is_constant);
    let aligned = lists.filter_map(|(id, _)| Some((id, alignment(cx, bank.values(id), &table.outputs)?)));
    let mut best = None;
    for (source, alignment) in aligned.take(MAX_SOURCES).collect_vec() {
        let spent = TRAVERSAL_BITS + bank.entries[source as usize].bits;
        let Some(left) = bound.checked_sub(spent) else { break };
        let items = Items::new(cx, bank, table, source, alignment);
        let step = cx.within(cx.work_left() / 2, |cx| items.step(cx, alignment, left));
        if let Some((step, bits)) = step {
            let (list, outer) = (bank.expr(source), (0..table.width()).map(Expr::Var).collect_vec());
            let keeps_first = items.lists.iter().all(|(items, output)| items.first() == output.first());
            let expr = if keeps_first { step.after_the_first(&list, &outer) } else { step.over(&list, &outer) };
            bound = spent + bits;
            best = Some(Found { expr, bits: bound, method: "lining the outputs up with a list, item by item" });
        }
    }
    best
}

fn alignment(cx: &Context, sources: &[Val], outputs: &[Val]) -> Option<Alignment> {
    let all = |holds: &dyn Fn(&[Val], &[Val]) -> bool| {
        let lists =
            sources.iter().zip(outputs).map(|(&source, &output)| cx.store.items(source).zip(cx.store.items(output)));
        lists.into_iter().all(|pair| pair.is_some_and(|(source, output)| holds(source, output)))
    };
    let is_subsequence = |source: &[Val], output: &[Val]| {
        let mut source = source.iter();
        output.iter().all(|item| source.contains(item))
    };
    let emitted = (1..=MAX_EMITTED).find(|emitted| all(&|source, output| output.len() == emitted * source.len()));
    emitted.map(Alignment::Map).or_else(|| all(&is_subsequence).then_some(Alignment::Filter))
}

impl Items {
    fn new(cx: &mut Context, bank: &Bank, table: &Table, source: Id, alignment: Alignment) -> Self {
        let width = if let Alignment::Map(emitted) = alignment { emitted } else { 1 };
        let mut this = Self {
            columns: vec![Vec::new(); OUTER + table.width()],
            wanted: vec![Vec::new(); width],
            lists: Vec::new(),
        };
        for ((&list, &output), inputs) in bank.values(source).iter().zip(&table.outputs).zip(&table.inputs) {
            let [items, output] = [list, output].map(|list| cx.store.items(list).unwrap_or_default().to_vec());
            if this.wanted[0].len() + items.len() > MAX_ROWS {
                continue;
            }
            let mut done = 0;
            for (at, &item) in items.iter().enumerate() {
                let previous = output[..done].last().copied().unwrap_or(Val::small(0));
                let seen = cx.store.list(&items[..at].iter().rev().copied().collect_vec());
                let rest = cx.store.list(&items[at + 1..]);
                let own = [
                    (ITEM, item),
                    (INDEX, Val::small(at as i32 + 1)),
                    (PREVIOUS, previous),
                    (REST, rest),
                    (SEEN, seen),
                ];
                for (var, val) in own.into_iter().chain((OUTER..).zip(inputs.iter().copied())) {
                    this.columns[var].push(val);
                }
                if let Alignment::Filter = alignment {
                    let is_kept = output.get(done) == Some(&item);
                    this.wanted[0].push(Val::truth(is_kept));
                    done += usize::from(is_kept);
                } else {
                    this.wanted.iter_mut().zip(&output[done..]).for_each(|(wanted, &val)| wanted.push(val));
                    done += width;
                }
            }
            this.lists.push((items, output));
        }
        this
    }

    /// The cheapest step of fewer than `bound` bits.
    fn step(&self, cx: &mut Context, alignment: Alignment, bound: Bits) -> Option<(Step, Bits)> {
        self.wanted[0].first()?;
        let leaf = |(var, values): (usize, &Vec<Val>)| {
            let extra_bits = if var == ITEM { 0 } else { CARRIED_BITS };
            Leaf { extra_bits, ..Leaf::new(Expr::Var(var), values.clone()) }
        };
        let leaves = self.columns.iter().enumerate().map(leaf).collect();
        let goal = Some(&self.wanted[0][..]).filter(|_| self.wanted.len() == 1);
        let bank =
            cx.within(cx.work_left() / 4 * 3, |cx| Bank::new(cx, leaves, bound, goal, &|it| it.group != Group::Logic));
        let guards = guards(cx, &bank);
        let solve = |cx: &mut Context, wanted: &[Val], bound: Bits| {
            let evidence =
                wanted.iter().zip(&self.columns[ITEM]).map(|(&val, &item)| cx.output_bits(&[item], val)).collect_vec();
            Solver::new(cx, &bank, &guards, Goal { wanted, evidence: &evidence }, bound).solve(cx)
        };
        if let Alignment::Filter = alignment {
            let single = self.filtering_guard(&guards).filter(|(_, bits)| *bits < bound);
            let found = solve(cx, &self.wanted[0], single.as_ref().map_or(bound, |(_, bits)| *bits));
            return found
                .map(|found| (found.expr, found.bits))
                .or(single)
                .map(|(test, bits)| (Step::KeepIf(test), bits));
        }
        let (mut exprs, mut bits) = (Vec::new(), 0);
        for wanted in &self.wanted {
            let found = solve(cx, wanted, bound.checked_sub(bits + 1)?)?;
            bits += found.bits + 1;
            exprs.push(found.expr);
        }
        Some((Step::Emit(exprs), bits))
    }

    /// A guard that keeps the wanted items. Where an item repeats, these need not be the greedy choice.
    fn filtering_guard(&self, guards: &[Guard]) -> Option<(Expr, Bits)> {
        let all = super::all_rows(self.wanted[0].len());
        let gives_outputs = |mut kept: Rows| {
            self.lists.iter().all(|(items, output)| {
                let picked = items.iter().enumerate().filter(|(at, _)| kept >> at & 1 == 1).map(|(_, item)| item);
                let is_right = picked.eq(output);
                kept = kept.checked_shr(items.len() as u32).unwrap_or(0);
                is_right
            })
        };
        guards.iter().find_map(|guard| match guard.split(all)? {
            (holds, _) if gives_outputs(holds) => Some((guard.expr.clone(), guard.bits + 1)),
            (_, fails) if gives_outputs(fails) => Some((guard.expr.negated(), guard.bits + 1)),
            _ => None,
        })
    }
}
