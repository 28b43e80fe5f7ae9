//! The strategy for clauses over facts: covering passes with ever wider beams fill the pool.

mod exhaustive;
mod pass;
mod search;

pub use self::pass::{Passes, Plan};
use super::pool::Pool;
use super::scheduler::{Strategy, Turn};
use super::set_cover::Selection;
use super::store::Store;
use super::tuning::{FIRST_WIDTH, SEARCH_WEIGHT, TRIAL_WORK, WEIGHT, WIDENING, WORK_PER_BIT};
use crate::learn::classic::foil;
use crate::learn::objective::example_bits::Prices;
use crate::learn::{Data, Goal, Request};

/// The exhaustive search has no hope of ending for a theory with more literals.
const MAX_PROVABLE_SIZE: usize = 10;

pub struct ClauseSearch<'a> {
    request: &'a Request<'a>,
    turns: u32,
    asks_foil: bool,
    /// The pool's best theory that may cover negatives, and its best that covers none.
    tolerant: Selection,
    exact: Selection,
}

impl<'a> ClauseSearch<'a> {
    pub fn new(request: &'a Request<'a>, asks_foil: bool) -> Self {
        Self { request, turns: 0, asks_foil, tolerant: Selection::default(), exact: Selection::default() }
    }

    /// Noise would make errors of both kinds, so a theory that only covers too much is likelier to be too general.
    fn is_too_general(&self, pool: &Pool) -> bool {
        let (needed, covers) = (pool.code.totals.positive, self.tolerant.fit.covers);
        3 * (needed - covers.positive) < covers.negative.min(needed / 3)
    }

    /// FOIL's determinate literals reach down long chains that gain nothing on the way, which a narrow beam loses.
    fn pool_foils_clauses(store: &mut Store) -> u64 {
        let (problem, budget) = (store.problem, 3 * TRIAL_WORK);
        if problem.output.is_some() || problem.is_positive_only {
            return 0;
        }
        let clauses =
            foil::learn_within(problem, &Request::new(Goal::Definition), store.refiner.language, budget).clauses;
        let work = (1 + clauses.len() as u64) * store.pool.work_per_entry();
        for clause in clauses.into_iter().filter(|clause| !clause.is_recursive()) {
            store.pool.add(clause);
        }
        work
    }

    /// Clauses with few other answers, for which the size principle pays: a pass that takes those for negatives.
    fn pass_against_unlabelled(store: &mut Store, plan: Plan) -> u64 {
        let problem = store.problem;
        let copies = problem.unlabelled.atoms.len().div_ceil(4 * problem.negatives.len().max(1));
        let negatives = [problem.negatives.repeat(copies), problem.unlabelled.atoms.clone()].concat();
        let closed = problem.with_data(Data { negatives, unlabelled: Default::default(), ..Data::clone(problem) });
        let (mut inner, request) = (Store::new(&closed, store.refiner), Request::new(Goal::Definition));
        let prices = inner.pool.code.prices(None, SEARCH_WEIGHT);
        let mut passes = Passes::new(&closed, &request);
        passes.run(&mut inner, Plan { prices: Prices { negative: prices.negative / 4.0, ..prices }, ..plan }, &[], &[]);
        for entry in inner.pool.entries.into_values() {
            store.pool.add(entry.clause);
        }
        passes.work
    }
}

impl Strategy for ClauseSearch<'_> {
    fn turn(&mut self, store: &mut Store, budget: u64) -> Turn {
        let problem = store.problem;
        // A table has all that a clause could say of rows that lead nowhere, and is searched more quickly.
        let is_table = store.is_relational == Some(false) && (problem.output.is_some() || !problem.is_handful());
        if is_table
            || store.pool.needed.is_clear()
            || (problem.output.is_some() && store.is_settled())
            || (store.leader().is_program && (store.is_exact() || !problem.is_handful()))
        {
            return Turn::NOTHING;
        }
        // Where a table has explained much already, the beam gets no more than the rest is worth.
        let worth = |store: &Store| ((store.bits_at_stake() * WORK_PER_BIT) as u64).max(TRIAL_WORK);
        let is_second = store.has_table_helped && !store.has_beam_helped && !problem.is_handful();
        if is_second && store.table_work > worth(store) {
            return Turn::NOTHING;
        }
        let (budget, cost_before) = (if is_second { budget.min(worth(store)) } else { budget }, store.least_cost());
        let width = problem.settings.beam.unwrap_or(FIRST_WIDTH * WIDENING.pow(self.turns)).max(1);
        let (mut passes, exact) = (Passes::new(problem, self.request), Plan { prices: Prices::EXACT, width, budget });
        let kept = self.exact.convincing(&store.pool).clauses(&store.pool);
        if !problem.is_positive_only && !problem.expects_noise() {
            passes.run(store, exact, &kept, &[]);
            [self.tolerant, self.exact] = store.select(WEIGHT);
        }
        if !store.is_settled() && problem.settings.noise != Some(0) {
            // Precise clauses can be joined, and crude ones cannot be split, yet some data rewards the crude ones.
            let caution = if self.turns.is_multiple_of(2) { 1.0 } else { 2.0 };
            let known = (self.turns > 0 && !self.tolerant.chosen.is_empty() && problem.closed_world.is_some())
                .then_some(self.tolerant.fit.covers);
            let prices = store.pool.code.prices(known, SEARCH_WEIGHT).on_samples(1.0, caution);
            let budget = if store.is_nearly_right() { budget.min(worth(store)) } else { budget };
            passes.run(store, Plan { prices, budget, width }, &[], &[]);
            [self.tolerant, self.exact] = store.select(WEIGHT);
        }
        if self.turns == 0
            && self.asks_foil
            && !store.is_exact()
            && (problem.is_handful() || problem.settings.negation == Some(true))
        {
            passes.work += Self::pool_foils_clauses(store);
            [self.tolerant, self.exact] = store.select(WEIGHT);
        }
        if !store.is_exact()
            && !problem.is_positive_only
            && !problem.expects_noise()
            && self.is_too_general(&store.pool)
        {
            // Splitting a clause that is nearly right is far easier than finding its parts from nothing.
            passes.run(store, exact, &kept, &self.tolerant.clauses(&store.pool));
            [self.tolerant, self.exact] = store.select(WEIGHT);
        }
        if !problem.unlabelled.atoms.is_empty() && problem.output.is_none() && !store.is_settled() {
            passes.work += Self::pass_against_unlabelled(store, exact);
            [self.tolerant, self.exact] = store.select(WEIGHT);
        }
        let size: usize = self.exact.chosen.iter().map(|&position| store.pool.entries[position].clause.size()).sum();
        if self.turns == 0
            && self.exact.fit.covers.positive == store.pool.code.totals.positive
            && size <= MAX_PROVABLE_SIZE
        {
            let is_smallest;
            (self.exact, is_smallest) = exhaustive::shrink(
                store.refiner,
                &mut store.pool,
                self.exact.clone(),
                exhaustive::Pruning::ALL,
                TRIAL_WORK / 4,
            );
            store.offer_selection(&self.exact).into_iter().for_each(|candidate| candidate.is_smallest = is_smallest);
            store.select(WEIGHT);
        }
        store.has_beam_helped |= store.least_cost() < cost_before - 1.0;
        self.turns += 1;
        Turn::widening(passes.work, passes.is_truncated && problem.settings.beam.is_none())
    }
}
