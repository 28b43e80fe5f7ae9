//! The strategy for labels and tables: rules over the columns of the examples' table.
//!
//! A function gets an ordered list. The rules for a test go to the pool, and may join the pool's own clauses.

mod grow;
mod list;

use std::cell::Cell;
use std::cmp::Reverse;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use self::grow::Grower;
use self::list::{List, ListSearch};
use super::scheduler::{Strategy, Turn};
use super::store::Store;
use super::tuning::{ERRORS_PER_BIT, FIRST_WIDTH, SEARCH_WEIGHT, WEIGHT, WIDENING};
use crate::learn::Problem;
use crate::learn::objective::example_bits::Prices;
use crate::learn::objective::tuning::HANDFUL;
use crate::learn::search::sequential_covering::select;
use crate::learn::search::window;
use crate::learn::space::column::Column;
use crate::learn::space::language::{Bounds, Language, State, Violation};
use crate::learn::space::table::{Condition, Examples, Table};
use crate::logic::{Clause, Term, Value, Var, sym};
use crate::task::{Mode, Role};

/// Rules are learned from at most so many rows of each class of atoms, and counted on all.
const MAX_ROWS: usize = 60_000;
/// How many of the pool's clauses become columns.
const MAX_JOINED: usize = 100;

#[derive(Default)]
pub struct RuleLists {
    turns: u32,
    is_due: bool,
}

/// The examples of one turn, as a table.
struct Rows {
    table: Table,
    /// For each conclusion, the rows of which it is right.
    right: Vec<FixedBitSet>,
    /// For a function: each conclusion's output, with the literals that give it.
    outputs: Vec<(Term, Vec<Term>)>,
    /// How many examples each row of a positive, and of a negative, stands for.
    weights: [f64; 2],
}

impl Strategy for RuleLists {
    fn turn(&mut self, store: &mut Store, budget: u64) -> Turn {
        let problem = store.problem;
        // Under a declared bias, the scheduler is left to say whether a table is worth its making.
        if problem.bias.is_declared && !std::mem::replace(&mut self.is_due, true) {
            return Turn { work: 0, next_work: Some(problem.totals().total() * problem.bias.body.len() as u64 * 100) };
        }
        let (width, cost_before) = (WIDENING.pow(self.turns), store.least_cost());
        let Some(rows) = (!store.is_settled() && !store.leader().is_program)
            .then(|| Rows::new(store, 2 * FIRST_WIDTH * width))
            .flatten()
        else {
            return Turn::NOTHING;
        };
        store.table_work = rows.table.work;
        store.is_relational = Some(rows.table.is_relational || problem.bias.is_declared);
        let (mut all, work) = (FixedBitSet::with_capacity(rows.table.rows), Cell::new(rows.table.work));
        all.insert_range(..);
        let logarithms = (0..=rows.table.rows).map(|count| (count as f64).log2()).collect_vec();
        let max_conditions = problem.settings.max_body.unwrap_or(2 * store.refiner.language.bounds.max_body);
        let search = |prices| ListSearch {
            grower: Grower { table: &rows.table, prices, max_conditions, logarithms: &logarithms, work: &work },
            right: &rows.right,
            rows: &all,
            fixed_default: problem.output.is_none().then_some(1),
            width: if problem.is_handful() { 4 * width } else { width },
            budget,
            cancel: problem.engine.cancel(),
        };
        match problem.output {
            Some(output) => self.offer_lists(store, &rows, output, search),
            None => {
                let entries = store.pool.entries.len();
                self.pool_rules(store, &rows, search);
                work.set(work.get() + (store.pool.entries.len() - entries) as u64 * store.pool.work_per_entry());
            }
        }
        store.has_table_helped |= store.least_cost() < cost_before - 1.0;
        self.turns += 1;
        let is_more = rows.table.is_truncated
            || (self.turns < 3 && !problem.bias.is_declared && problem.positives.len() < 8 * HANDFUL as usize);
        Turn::widening(work.get(), is_more)
    }
}

impl RuleLists {
    pub fn at_once() -> Self {
        Self { turns: 0, is_due: true }
    }

    fn pool_rules<'a>(&self, store: &mut Store, rows: &Rows, search: impl Fn(Prices) -> ListSearch<'a>) {
        let (problem, mut found) = (store.problem, Vec::new());
        let mut learn = |prices: Prices| {
            let search = search(prices.on_samples(rows.weights[0], rows.weights[1]));
            let mut list = search.cover(&[0, 1], |rule| found.push(rule.to_vec()));
            search.revise(&mut list);
            found.extend(list.rules.iter().map(|rule| rule.conditions.clone()));
            search.errors(&list)
        };
        let code = store.pool.code;
        let errors = learn(code.prices(None, SEARCH_WEIGHT).on_samples(1.0, 2.0));
        learn(code.prices(None, WEIGHT));
        if (errors <= HANDFUL as usize || problem.settings.noise == Some(0)) && !problem.is_positive_only {
            learn(Prices::EXACT);
        }
        let language = store.refiner.language;
        for tests in found.iter().map(|rule| rule.iter().map(|condition| &condition.test).collect_vec()).unique() {
            let clause = rows.table.clause(tests, &[]);
            if is_allowed(problem, &language, &clause) && !problem.is_cancelled() {
                store.pool.add(clause);
            }
        }
        store.select(WEIGHT);
    }

    /// From a list that believes every example, if few need it, to one of a few rules.
    fn offer_lists<'a>(
        &self,
        store: &mut Store,
        rows: &Rows,
        output: usize,
        search: impl Fn(Prices) -> ListSearch<'a>,
    ) {
        let at = |errors_per_bit: f64| search(Prices { positive: 1.0, negative: 1.0, theory: errors_per_bit });
        let rarest_first = (0..rows.right.len())
            .sorted_by_key(|&conclusion| (rows.right[conclusion].count_ones(..), Reverse(conclusion)))
            .collect_vec();
        let mut random = fastrand::Rng::with_seed(self.turns.into());
        let is_small = rows.table.rows < 8 * HANDFUL as usize;
        // Which class is easiest to describe is not known, so a small table gets several orders.
        let shuffled = (0..if is_small { 4 * WIDENING.pow(self.turns) } else { 0 }).map(|_| {
            let mut order = rarest_first.clone();
            random.shuffle(&mut order);
            order
        });
        let orders = [rarest_first.clone()].into_iter().chain(shuffled).unique().collect_vec();
        let best_of = |search: &ListSearch, start: Option<List>| {
            let lists = orders.iter().map(|order| search.cover(order, |_| {})).chain(start).map(|mut list| {
                search.revise(&mut list);
                list
            });
            lists.min_by(|a, b| search.cost(a).total_cmp(&search.cost(b)))
        };
        let Some(mut list) = best_of(&at(ERRORS_PER_BIT[0]), None) else { return };
        let mut lists = vec![list.clone()];
        if at(1.0).errors(&list) <= HANDFUL as usize {
            lists.extend(best_of(&at(Prices::EXACT.theory), Some(list.clone())));
        }
        for errors_per_bit in &ERRORS_PER_BIT[1..] {
            at(*errors_per_bit).polish(&mut list);
            lists.push(list.clone());
        }
        for list in
            lists.into_iter().filter(|list| !list.rules.is_empty() || rows.outputs[list.default].0.as_var().is_some())
        {
            let clauses = rows.clauses(&list, output);
            if clauses.iter().all(|clause| is_allowed(store.problem, &store.refiner.language, clause)) {
                store.offer(clauses);
            }
        }
    }
}

impl Rows {
    /// `None` if the bias wants another head than one with a variable for each argument.
    fn new(store: &Store, width: usize) -> Option<Self> {
        let (problem, head) = (store.problem, Clause::fact(store.problem.target.most_general_goal()));
        let (mut root, violations) = store.refiner.language.read(&head);
        let has_constants = |mode: &Mode| mode.slots.iter().any(|slot| slot.role == Role::Constant);
        if !violations.is_empty()
            || (problem.output.is_none() && problem.bias.heads.iter().any(has_constants))
            || store.pool.needed.is_clear()
        {
            return None;
        }
        let all = [
            &select(&problem.positives, &store.pool.needed)[..],
            if problem.output.is_some() { &[] } else { &problem.negatives },
        ];
        let [positives, negatives] = all.map(|atoms| window::sample(atoms, MAX_ROWS));
        let weights =
            [all[0].len() as f64 / positives.len() as f64, all[1].len().max(1) as f64 / negatives.len().max(1) as f64];
        let labels = problem.output.map(|output| Column::new(positives.iter().map(|atom| Some(atom.args()[output]))));
        let classes = labels.as_ref().map_or_else(
            || [vec![0; positives.len()], vec![1; negatives.len()]].concat(),
            |labels| labels.codes.clone(),
        );
        problem.output.into_iter().for_each(|output| root.variables[output].state = State::Local);

        let promising =
            store.pool.entries.values().filter(|entry| entry.covers.negative > 0 && problem.output.is_none());
        let joined = promising
            .sorted_by_key(|entry| Reverse(entry.covers.positive))
            .take(MAX_JOINED)
            .map(|entry| entry.clause.clone())
            .collect_vec();
        let examples = Examples { root: &root, atoms: &[positives, negatives].concat(), classes: &classes };
        let table = Table::new(store.refiner, &store.pool.vocabulary, &examples, width, &joined);

        let mut right =
            vec![FixedBitSet::with_capacity(classes.len()); labels.as_ref().map_or(2, |labels| labels.values.len())];
        classes.iter().enumerate().for_each(|(row, &class)| right[class as usize].insert(row));
        let mut rows = Self { table, right, outputs: Vec::new(), weights };
        labels.into_iter().for_each(|labels| rows.add_outputs(&labels));
        Some(rows)
    }

    /// Each label, and each column that holds the output more often than any label is it.
    fn add_outputs(&mut self, labels: &Column) {
        self.outputs = labels.values.iter().map(|&label| (label.into(), Vec::new())).collect();
        // A result that is different each time is no label, and naming it would only memorise.
        if 2 * labels.values.len() > labels.codes.len()
            && labels.values.iter().any(|label: &Value| label.as_atom().is_none())
        {
            let mut is_kept = self.right.iter().map(|rows| rows.count_ones(..) > 1).collect_vec().into_iter();
            self.outputs.retain(|_| is_kept.next() == Some(true));
            self.right.retain(|rows| rows.count_ones(..) > 1);
        }
        let least = labels.codes.iter().counts().into_values().max().unwrap_or(0).min(labels.codes.len() / 4).max(2);
        for attribute in &self.table.attributes {
            let mut rows = FixedBitSet::with_capacity(labels.codes.len());
            rows.extend((0..labels.codes.len()).filter(|&row| attribute.column.get(row) == labels.get(row)));
            let gives_several = rows.ones().map(|row| labels.codes[row]).unique().nth(1).is_some();
            let is_coincidence = 2 * labels.values.len() < attribute.column.values.len() || labels.values.len() <= 2;
            if rows.count_ones(..) > least
                && gives_several
                && !is_coincidence
                && !attribute.column.codes.contains(&attribute.column.missing())
            {
                self.outputs.push((Term::Var(attribute.var), attribute.goals.clone()));
                self.right.push(rows);
            }
        }
        if self.right.is_empty() {
            self.outputs.push((labels.values[0].into(), Vec::new()));
            self.right.push(FixedBitSet::with_capacity(labels.codes.len()));
        }
    }

    /// The output is unified after the cut, so that no later rule can give a row another, even if the caller names it.
    fn clauses(&self, list: &List, output: usize) -> Vec<Clause> {
        let clause = |conditions: &[Condition], conclusion: usize| {
            let (value, goals) = &self.outputs[conclusion];
            let cut = (!conditions.is_empty()).then_some(sym::CUT.into());
            let last = goals
                .iter()
                .cloned()
                .chain(cut)
                .chain([Term::compound(sym::UNIFY, [Term::Var(output as Var), value.clone()])]);
            self.table.clause(conditions.iter().map(|condition| &condition.test), &last.collect_vec())
        };
        list.rules
            .iter()
            .map(|rule| clause(&rule.conditions, rule.conclusion))
            .chain([clause(&[], list.default)])
            .collect()
    }
}

/// Under inferred modes a table says only what it may, and just the bounds that the user stated are left to check.
fn is_allowed(problem: &Problem, language: &Language, clause: &Clause) -> bool {
    let settings = &problem.settings;
    if !problem.bias.is_declared && settings.max_body.or(settings.max_vars).or(settings.max_depth).is_none() {
        return true;
    }
    let is_commitment = |literal: &Term| *literal == sym::CUT.into();
    let tested = Clause::new(
        clause.head.clone(),
        clause.body.iter().take_while(|literal| !is_commitment(literal)).cloned().collect(),
    );
    let (_, violations) = Language { bounds: Bounds::NONE.unless_stated(settings), ..*language }.read(&tested);
    violations.iter().all(|violation| !problem.bias.is_declared && !matches!(violation, Violation::Bound { .. }))
}
