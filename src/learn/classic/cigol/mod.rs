//! Cigol (Muggleton and Buntine 1988): inverse resolution, steered by compression. The examples stand in
//! for Cigol's oracle. Absorbing facts turns an example into a rule; the other operators then fold the
//! rules together.

mod absorption;
mod compression;

use super::bottom_up::Judge;
use crate::learn::search::sequential_covering;
use crate::learn::search::trace::Step;
use crate::learn::space::language::{Bounds, Language};
use crate::learn::{Goal, Learned, Problem, Request};
use crate::task::Algorithm;

const BUDGET: u64 = 40_000_000;
const BOUNDS: Bounds = Bounds { max_body: 6, max_depth: 3, ..Bounds::NONE };

pub(in crate::learn) fn learn(problem: &Problem, request: &Request) -> Learned {
    request.trace.record(|| Step::Start(Algorithm::Cigol));
    let engine = problem.with_positives_as_facts();
    let language = Language::new(problem, BOUNDS);
    let mut judge = Judge::new(problem, &engine, BUDGET);
    let learned = sequential_covering::cover(problem, request, &engine, |uncovered, clauses| {
        judge.attempt(uncovered, clauses, |judge| absorption::generalise(judge, &language, uncovered, request.trace))
    });
    let mut learned = judge.finish(request, learned);
    if matches!(request.goal, Goal::Definition) && problem.may_invent() {
        learned.clauses = compression::compress(problem, learned.clauses, request.trace);
    }
    learned
}
