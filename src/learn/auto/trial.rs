//! A short search for clauses over facts, as part of a larger one.

use super::beam::ClauseSearch;
use super::rule_lists::RuleLists;
use super::scheduler::Strategy;
use super::store::Store;
use super::tuning::{BOUNDS, TRIAL_WORK, WEIGHT};
use crate::learn::space::language::{Bounds, Language};
use crate::learn::space::refine::Refiner;
use crate::learn::{Goal, Problem, Request};
use crate::logic::Clause;

/// How hard a trial looks.
#[derive(Clone, Copy)]
pub struct Trial {
    pub max_body: usize,
    pub turns: usize,
    pub has_table: bool,
}

impl Trial {
    /// The cheapest theory that it finds, and the work.
    pub fn run(self, problem: &Problem) -> (Vec<Clause>, u64) {
        let language = Language::new(problem, BOUNDS);
        let bounds = Bounds { max_body: language.bounds.max_body.min(self.max_body), ..language.bounds };
        let refiner = Refiner::new(&problem.engine, Language { bounds, ..language }, problem.target);
        let mut store = Store::new(problem, &refiner);
        let work = self.fill(&mut store, TRIAL_WORK);
        // What the invented predicate costs is added later, so even a theory that does not pay yet is of interest.
        let cheapest = store.candidates[1..].iter().min_by(|a, b| a.cost(WEIGHT).total_cmp(&b.cost(WEIGHT)));
        (cheapest.map_or_else(Vec::new, |best| best.clauses.clone()), work)
    }

    pub fn fill(self, store: &mut Store, budget: u64) -> u64 {
        let request = Request::new(Goal::Definition);
        let (mut lists, mut clauses) =
            (RuleLists::at_once(), ClauseSearch::new(&request, store.problem.bias.is_declared && self.has_table));
        let mut work = 2 * store.pool.work_per_entry();
        if self.has_table && !store.problem.bias.is_declared {
            work += lists.turn(store, budget).work;
        }
        for _ in 0..self.turns {
            work += if store.is_settled() { 0 } else { clauses.turn(store, budget).work };
        }
        if self.has_table && store.problem.bias.is_declared {
            work += lists.turn(store, budget).work;
        }
        work
    }
}
