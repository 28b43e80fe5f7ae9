//! Solves a set of rows with one expression or, failing that, splits it by a guard and solves the parts.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::bank::{Id, sort_of};
use super::concatenation::Pieces;
use super::guards::Guard;
use super::{Bank, Found, Rows, all_rows, inversion, linear, members, rows_where};
use crate::learn::auto::programs::language::{Bits, Context, Expr, Op, Primitive, Sort, Val};
use crate::logic::{Predicate, sym};

/// The choice to split into cases.
pub const SPLIT_BITS: Bits = 3;
/// The cheapest expression: a variable or a truth value.
pub const LEAST_BITS: Bits = 2;
/// Guards can pick rows out, so a case must do more than memorise its rows. It may cost as much as a variable or a
/// small constant, and [`Goal::allowance`] more.
const FREE_BITS: Bits = 9;
/// An expression with cases may have this many bits more than two thirds of the allowance of all rows.
const SLACK: Bits = 25;
const MAX_SPLITS: usize = 3;
/// A list is solved item by item if it has at most this many in every row.
const MAX_COMPONENTS: usize = 3;

/// By row.
#[derive(Clone, Copy)]
pub struct Goal<'a> {
    pub wanted: &'a [Val],
    /// What it takes to give the wanted value without a program.
    pub evidence: &'a [Bits],
}

impl Goal<'_> {
    /// The evidence of all of `rows` but one.
    fn allowance(self, rows: Rows) -> Bits {
        let count = rows.count_ones();
        members(rows).map(|row| self.evidence[row]).sum::<Bits>() * (count - 1) / count
    }
}

pub struct Solver<'a> {
    bank: &'a Bank,
    guards: &'a [Guard],
    goal: Goal<'a>,
    /// The cheapest expression that is right in just these rows, cheapest first.
    partial: Vec<(Rows, Id)>,
    pieces: Option<Pieces>,
    bound: Bits,
    /// What [`Self::unsplit`] gave.
    known: FxHashMap<Rows, Option<Rc<Found>>>,
}

impl<'a> Solver<'a> {
    /// Looks only for expressions of fewer than `bound` bits.
    pub fn new(cx: &mut Context, bank: &'a Bank, guards: &'a [Guard], goal: Goal<'a>, bound: Bits) -> Self {
        let wanted = goal.wanted;
        let (mut partial, mut seen, sort) = (Vec::new(), FxHashSet::default(), sort_of(cx, wanted));
        for (id, _) in bank.iter().filter(|(_, entry)| entry.sort == sort || sort == Sort::Term) {
            let rows = rows_where(bank.values(id), |row, val| val == wanted[row]);
            if rows != 0 && seen.insert(rows) {
                partial.push((rows, id));
            }
        }
        cx.work += (bank.entries.len() * bank.rows / 8) as u64;
        let pieces = (sort == Sort::List).then(|| Pieces::new(cx, bank, wanted)).flatten();
        Self { bank, guards, goal, partial, pieces, bound, known: FxHashMap::default() }
    }

    /// The cheapest expression for all rows.
    pub fn solve(&mut self, cx: &mut Context) -> Option<Found> {
        let rows = all_rows(self.goal.wanted.len());
        let mut best = self.unsplit(cx, rows).map(|found| (*found).clone());
        self.bound = best.as_ref().map_or(self.bound, |best| best.bits);
        if let Some(found) =
            cx.within(cx.work_left() / 2, |cx| inversion::combine(cx, self.bank, self.goal.wanted, self.bound))
        {
            (self.bound, best) = (found.bits, Some(found));
        }
        if let Some(found) = self.by_components(cx) {
            (self.bound, best) = (found.bits, Some(found));
        }
        self.bound = self.bound.min(self.goal.allowance(rows) * 2 / 3 + SLACK);
        for splits in 1..=MAX_SPLITS {
            if let Some(found) = self.split(cx, rows, splits, self.bound) {
                (self.bound, best) = (found.bits, Some(found));
            }
        }
        best
    }

    /// A decision list of up to `splits` guards.
    fn split(&mut self, cx: &mut Context, rows: Rows, splits: usize, mut bound: Bits) -> Option<Found> {
        let mut best = None;
        for guard in self.guards {
            let spent = SPLIT_BITS + guard.bits;
            cx.work += 1;
            if spent + 2 * LEAST_BITS >= bound || cx.is_spent() {
                break;
            }
            let Some((holds, fails)) = guard.split(rows) else { continue };
            // The larger part is the likelier to have no solution.
            let larger_first = if holds.count_ones() >= fails.count_ones() { [holds, fails] } else { [fails, holds] };
            for first in larger_first.into_iter().take(if splits > 1 { 2 } else { 1 }) {
                let Some(one) = self.unsplit(cx, first).filter(|one| spent + one.bits + LEAST_BITS < bound) else {
                    continue;
                };
                let left = bound - spent - one.bits;
                let rest = self.unsplit(cx, rows ^ first).filter(|rest| rest.bits < left).map(|rest| (*rest).clone());
                let rest =
                    rest.or_else(|| (splits > 1).then(|| self.split(cx, rows ^ first, splits - 1, left)).flatten());
                let Some(rest) = rest else { continue };
                bound = spent + one.bits + rest.bits;
                let [then, otherwise] =
                    if first == holds { [one.expr.clone(), rest.expr] } else { [rest.expr, one.expr.clone()] };
                let expr = Op::If.of([guard.expr.clone(), then, otherwise]);
                best = Some(Found { expr, bits: bound, method: "splitting the examples into cases" });
            }
        }
        best
    }

    /// The cheapest expression without cases for `rows`.
    fn unsplit(&mut self, cx: &mut Context, rows: Rows) -> Option<Rc<Found>> {
        cx.work += 2;
        if let Some(known) = self.known.get(&rows) {
            return known.clone();
        }
        let mut bound = if rows == all_rows(self.bank.rows) {
            self.bound
        } else {
            self.bound.min(FREE_BITS + self.goal.allowance(rows))
        };
        let mut best = None;
        let mut consider = |found: Option<Found>, bound: &mut Bits| {
            if let Some(found) = found.filter(|found| found.bits < *bound) {
                (*bound, best) = (found.bits, Some(Rc::new(found)));
            }
        };
        consider(self.constant(cx, rows), &mut bound);
        consider(self.listed(cx, rows, bound), &mut bound);
        consider(linear::fit(cx, self.bank, self.goal.wanted, rows, bound), &mut bound);
        consider(self.pieces.as_ref().and_then(|pieces| pieces.join(cx, self.bank, rows, bound)), &mut bound);
        self.known.insert(rows, best.clone());
        best
    }

    fn constant(&self, cx: &Context, rows: Rows) -> Option<Found> {
        let val = members(rows).map(|row| self.goal.wanted[row]).all_equal_value().ok()?;
        Some(Found {
            expr: Expr::Const(val),
            bits: cx.constant_bits(val),
            method: "seeing that the output never varies",
        })
    }

    fn listed(&self, cx: &mut Context, rows: Rows, bound: Bits) -> Option<Found> {
        let bits = |id: Id| self.bank.entries[id as usize].bits;
        let affordable = &self.partial[..self.partial.partition_point(|&(_, id)| bits(id) < bound)];
        cx.work += affordable.len() as u64 / 16;
        let &(_, id) = affordable.iter().find(|(right, _)| rows & !right == 0)?;
        Some(Found { expr: self.bank.expr(id), bits: bits(id), method: "listing expressions in order of length" })
    }

    /// If every row wants a term of one shape, solves its arguments apart.
    fn by_components(&self, cx: &mut Context) -> Option<Found> {
        let shape = |&val: &Val| cx.store.parts(val).map(|(name, args)| Predicate::new(name, args.len()));
        let functor = self.goal.wanted.iter().map(shape).all_equal_value().ok()??;
        if functor.name == sym::NIL && functor.arity() > MAX_COMPONENTS {
            return None;
        }
        let (mut args, mut bits) = (Vec::new(), SPLIT_BITS + functor.arity() as Bits);
        for at in 0..functor.arity() {
            let wanted = self.goal.wanted.iter().filter_map(|&val| Some(cx.store.parts(val)?.1[at])).collect_vec();
            let evidence = self.goal.evidence.iter().map(|bits| bits.div_ceil(functor.arity() as Bits)).collect_vec();
            let mut solver = Solver::new(
                cx,
                self.bank,
                self.guards,
                Goal { wanted: &wanted, evidence: &evidence },
                self.bound.checked_sub(bits)?,
            );
            let found = cx.within(cx.work_left() / 2, |cx| solver.solve(cx))?;
            bits += found.bits;
            args.push(found.expr);
        }
        let expr = match functor.name {
            sym::NIL => args.iter().rev().fold(Expr::NIL, |rest, item| Primitive::Cons.of([item, &rest])),
            _ => Op::Build(functor).of(args),
        };
        (bits < self.bound).then_some(Found { expr, bits, method: "solving each part of the output alone" })
    }
}
