//! `auto`: several strategies add theories to one store, and the one that costs the fewest bits is the result.

mod beam;
mod beam_diversity;
mod closure;
mod invention;
mod pool;
mod presentation;
mod programs;
mod rule_lists;
mod scheduler;
mod set_cover;
mod single_clause;
mod store;
mod synthesis;
mod trial;
mod trust;
mod tuning;
mod validation;

use self::beam::ClauseSearch;
use self::closure::Closure;
use self::invention::Invention;
use self::rule_lists::RuleLists;
use self::scheduler::Strategy;
use self::store::Store;
use self::synthesis::Synthesis;
use self::tuning::{BOUNDS, MAX_WORK};
use super::search::trace::Step;
use super::space::language::Language;
use super::space::refine::Refiner;
use super::{Goal, Learned, Problem, Request};
use crate::task::TypeKind;

pub(super) fn learn(problem: &Problem, request: &Request) -> Learned {
    let refiner = Refiner::new(&problem.engine, Language::new(problem, BOUNDS), problem.target);
    let mut store = Store::new(problem, &refiner);
    if !matches!(request.goal, Goal::Definition) {
        return single_clause::learn(&mut store, request);
    }
    let (lists, clauses) = (Box::new(RuleLists::default()), Box::new(ClauseSearch::new(request, true)));
    let (closure, synthesis, invention) =
        (Box::new(Closure::default()), Box::new(Synthesis { request }), Box::new(Invention::default()));
    let has_terms = problem
        .positives
        .iter()
        .any(|example| example.args().iter().any(|&arg| TypeKind::of(&[arg]) == TypeKind::Term));
    let mut strategies: Vec<Box<dyn Strategy>> = match (problem.bias.is_declared, has_terms) {
        // A declared bias says where the answer lies, and leaves a table little to add.
        (true, false) => vec![clauses, closure, synthesis, invention, lists],
        (true, true) if programs::applies(problem) => vec![synthesis, clauses, invention],
        (true, true) => vec![clauses, invention, lists],
        // With no negatives to stop them, clauses over terms would only memorise.
        (false, true) if problem.closed_world.is_some() => vec![synthesis],
        (false, true) => vec![synthesis, lists, clauses],
        (false, false) => vec![lists, clauses, closure, synthesis, invention],
    };
    let stop = scheduler::run(&mut store, &mut strategies, MAX_WORK, request);
    let validation = validation::validate(&mut store);
    let learned = Learned { stop, ..trust::conclude(&mut store, validation) };
    request.trace.record(|| Step::Verdict(learned.clauses.clone()));
    learned
}
