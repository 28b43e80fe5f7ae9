//! `auto`: several searches propose theories, and the cheapest that really runs is kept.

mod beam;
mod beam_diversity;
mod best;
mod cost;
mod exact;
mod flat;
mod invention;
mod noise;
mod pass;
mod pool;
mod programs;
mod set_cover;

use itertools::Itertools;

use self::best::Best;
use self::cost::Cost;
use self::flat::Effort;
use self::pass::{Passes, Plan};
use self::pool::Pool;

use super::classic::foil;
use super::search::trace::Step;
use super::space::language::{Bounds, Language};
use super::space::refine::Refiner;
use super::{Goal, Learned, Problem, Request};

const BOUNDS: Bounds = Bounds { max_body: 8, max_vars: 10, max_depth: 8 };
/// Budgets, in rows visited.
const FOIL_BUDGET: u64 = 30_000_000;
const CLAUSE_BUDGET: u64 = 100_000_000;
/// What the budget for recursion is divided by where nothing suggests it.
const LONG_SHOT: u64 = 40;
/// The beam for a single clause.
const CLAUSE_WIDTH: usize = 24;

pub(super) fn learn(problem: &Problem, request: &Request) -> Learned {
    if !matches!(request.goal, Goal::Definition) {
        return one_clause(problem, request);
    }
    let mut advice = None;
    if programs::applies(problem) && !problem.bias.is_declared {
        let found = programs::learn(problem, programs::BUDGET);
        if let Some(best) = found.candidates.into_iter().next() {
            let (bits, outputs) = (best.bits, best.outputs.iter().map(|at| at + 1).join(" and "));
            let reading = if outputs.is_empty() {
                "a test".into()
            } else {
                format!("a function with argument {outputs} as output")
            };
            request
                .trace
                .record(|| Step::Remark(format!("Read as {reading}, auto {} ({bits:.0} bits).", best.derivation)));
            request.trace.record(|| Step::Verdict(best.clauses.clone()));
            return Learned { remarks: best.notes, is_program: true, ..Learned::of(best.clauses) };
        }
        advice = found.advice;
        if problem.closed_world.is_some() && problem.positives.iter().any(|example| example.depth() > 1) {
            return Learned { remarks: advice.into_iter().collect(), ..Learned::default() };
        }
    }
    let mut best = Best::new(problem);
    let may_recurse = problem.may_recurse();
    if may_recurse {
        learn_with_recursion(problem, request, &mut best);
    } else {
        best.offer(flat::learn(problem, request, Effort::FULL));
    }
    let may_invent = problem.settings.invention.unwrap_or(!problem.bias.is_declared);
    if may_invent {
        invention::theories(problem, &best.learned.clauses)
            .into_iter()
            .for_each(|theory| best.offer(Learned::of(theory)));
    }
    // The search proves nothing about theories that it never tries, nor about the written clauses.
    best.learned.remarks.extend(advice.filter(|_| best.learned.clauses.is_empty()));
    best.learned.is_smallest &= !may_recurse && !may_invent && problem.theory.is_empty();
    request.trace.record(|| Step::Verdict(best.learned.clauses.clone()));
    best.learned
}

/// A user who allows recursion in a bias expects to need it; without a bias it is a long shot.
fn learn_with_recursion(problem: &Problem, request: &Request, best: &mut Best) {
    let is_expected = problem.bias.is_declared;
    best.offer(flat::learn(problem, request, if is_expected { Effort::GLANCE } else { Effort::FULL }));
    let share = match (is_expected, best.is_exact()) {
        (true, false) => 1,
        (true, true) => 5,
        (false, _) => LONG_SHOT,
    };
    if !best.is_settled() && (is_expected || !programs::applies(problem)) {
        for found in programs::learn(problem, programs::BUDGET / share).candidates {
            best.offer(Learned { is_program: true, ..Learned::of(found.clauses) });
        }
    }
    if is_expected && !best.is_settled() && !best.is_exact() {
        best.offer(flat::learn(problem, request, Effort::FULL));
    }
}

fn one_clause(problem: &Problem, request: &Request) -> Learned {
    if let Some(start) = request.start().filter(|_| programs::applies(problem))
        && let Some(clause) = programs::finish(problem, start, programs::BUDGET / 4)
    {
        return Learned { is_program: true, ..Learned::of(vec![clause]) };
    }
    let refiner = Refiner::new(&problem.engine, language_for(problem), problem.target);
    let mut passes = Passes::new(Pool::new(problem), &refiner, request);
    let tolerant = noise::search_cost(Cost::tolerant(problem, 1.0), 1.5);
    let plan = |cost| Plan {
        cost,
        width: problem.settings.beam.unwrap_or(CLAUSE_WIDTH),
        budget: CLAUSE_BUDGET,
        patience: usize::MAX,
    };
    let mut best = Best::new(problem);
    for cost in [Cost::Exact, tolerant].into_iter().skip(usize::from(problem.is_positive_only)) {
        best.offer(passes.run(plan(cost), &[], &[]));
        if best.is_exact()
            || problem.positives.len() < noise::MIN_POSITIVES as usize && !best.learned.clauses.is_empty()
        {
            break;
        }
    }
    // Only FOIL grows a single recursive clause.
    if !best.is_exact() && problem.may_recurse() {
        best.offer(foil::learn_within(problem, request, language_for(problem), FOIL_BUDGET));
    }
    best.learned.nearest_miss = best.learned.nearest_miss.or(passes.nearest_miss);
    best.learned
}

fn language_for(problem: &Problem) -> Language<'_> {
    Language::new(problem, BOUNDS)
}
