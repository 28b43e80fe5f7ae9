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
mod recursion;
mod set_cover;

use rustc_hash::FxHashSet;

use self::best::Best;
use self::cost::Cost;
use self::flat::Effort;
use self::pass::{Passes, Plan};
use self::pool::Pool;
use self::recursion::Stage;

use super::classic::foil;
use super::search::trace::Step;
use super::space::language::{Bounds, Language};
use super::space::refine::Refiner;
use super::{Goal, Learned, Problem, Request};

use crate::logic::{Clause, Value};

const BOUNDS: Bounds = Bounds { max_body: 8, max_vars: 10, max_depth: 8 };
/// Budgets, in rows visited.
const FOIL_BUDGET: u64 = 30_000_000;
const RECURSION_BUDGET: u64 = 400_000_000;
const CLAUSE_BUDGET: u64 = 100_000_000;
/// What the budget for recursion is divided by where nothing suggests it.
const LONG_SHOT: u64 = 40;
/// The beam for a single clause.
const CLAUSE_WIDTH: usize = 24;

pub(super) fn learn(problem: &Problem, request: &Request) -> Learned {
    if !matches!(request.goal, Goal::Definition) {
        return one_clause(problem, request);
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
    best.learned.is_smallest &= !may_recurse && !may_invent && problem.theory.is_empty();
    request.trace.record(|| Step::Verdict(best.learned.clauses.clone()));
    best.learned
}

/// A user who allows recursion in a bias expects to need it; without a bias it is a long shot.
fn learn_with_recursion(problem: &Problem, request: &Request, best: &mut Best) {
    let is_expected = problem.bias.is_declared;
    best.offer(flat::learn(problem, request, if is_expected { Effort::GLANCE } else { Effort::FULL }));
    let share = if is_expected || problem.positives.iter().any(|example| example.depth() > 1) { 1 } else { LONG_SHOT };

    let by_foil = |best: &mut Best| {
        if problem.positives.len() >= 3 && !problem.is_positive_only && !best.is_settled() {
            let clauses =
                foil::learn_within(problem, request, language_for(problem), FOIL_BUDGET / share.min(10)).clauses;
            if clauses.iter().any(Clause::is_recursive) {
                best.offer(Learned::of(clauses));
            }
        }
    };
    let by_programs = |best: &mut Best, stage| {
        let (size_limit, share) = if best.is_exact() {
            (Cost::Exact.total_length(&best.learned.clauses).ceil() as usize, share.max(5))
        } else {
            (usize::MAX, share)
        };
        if problem.theory.is_empty() && !best.is_settled() {
            recursion::search(problem, stage, size_limit, RECURSION_BUDGET / share, &mut |program| {
                best.offer(Learned::of(program));
                best.is_settled()
            });
        }
    };
    let is_table = is_table(&problem.positives);
    by_programs(best, Stage::Quick);
    if is_table {
        by_foil(best);
    }
    by_programs(best, Stage::Thorough);
    if !is_table {
        by_foil(best);
    }
    if is_expected && !best.is_settled() && !best.is_exact() {
        best.offer(flat::learn(problem, request, Effort::FULL));
    }
}

/// Whether the positives may hold the answers to their own recursive calls, so that FOIL can look those up:
/// they are about constants, or the parts of their terms have examples too.
fn is_table(positives: &[Value]) -> bool {
    let arguments: FxHashSet<Value> = positives.iter().flat_map(|example| example.args()).copied().collect();
    let has_its_parts = |argument: &&Value| argument.args().last().is_none_or(|part| arguments.contains(part));
    let compound = || arguments.iter().filter(|argument| argument.is_compound());
    10 * compound().filter(has_its_parts).count() >= 9 * compound().count()
}

fn one_clause(problem: &Problem, request: &Request) -> Learned {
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
