//! Learning again with the false atoms that a theory proves, where the negatives do not list them all.

use rustc_hash::FxHashSet;

use super::trace::Step;
use super::window;
use crate::engine::Limits;
use crate::learn::{Learned, Problem, Request, Unfit};
use crate::logic::{Term, Value};

/// Learning ends after this many rounds that found no better theory.
const PATIENCE: usize = 2;
/// How many false atoms are taken from one theory, or from one negative with variables.
const MAX_COUNTEREXAMPLES: usize = 5000;

/// The theory with the fewest errors that `learn` gives, as its own counterexamples join the negatives.
pub(in crate::learn) fn with_counterexamples(
    problem: &Problem,
    request: &Request,
    learn: impl Fn(&Problem) -> Result<Learned, Unfit>,
) -> Result<Learned, Unfit> {
    let mut best = learn(problem)?;
    let (mut negatives, mut idle_rounds) = (problem.negatives.clone(), 0);
    let mut found = counterexamples(problem, &best, &negatives);
    while !found.is_empty() && idle_rounds < PATIENCE && !problem.is_cancelled() {
        request.trace.record(|| {
            Step::Remark(format!(
                "The theory also proves `{}`, which is false, so the search starts again with such atoms as negatives.",
                found[0]
            ))
        });
        negatives.append(&mut found);
        let mut learned = learn(&problem.with_examples(problem.positives.clone(), negatives.clone()))?;
        found = counterexamples(problem, &learned, &negatives);
        if learned.assessment.confusion.errors() < best.assessment.confusion.errors() {
            std::mem::swap(&mut best, &mut learned);
        } else {
            idle_rounds += 1;
        }
    }
    Ok(best)
}

/// The ground atoms that make the theory wrong, and that the learner has not seen among `negatives`.
fn counterexamples(problem: &Problem, learned: &Learned, negatives: &[Value]) -> Vec<Value> {
    let covered = &learned.assessment.covered_negatives;
    let has_unlisted = problem.complement.is_some() || covered.iter().any(|negative| negative.has_frozen_variable());
    if problem.is_positive_only || learned.is_program || !has_unlisted {
        return Vec::new();
    }
    let engine = problem.engine_with(&learned.clauses);
    let (open, mut ground): (Vec<Value>, Vec<Value>) =
        covered.iter().partition(|negative| negative.has_frozen_variable());
    for goal in open.into_iter().map(Term::thawed) {
        let enough = ground.len() + MAX_COUNTEREXAMPLES;
        engine.solver(Limits::DEFAULT).solve(&goal, &[], |values| {
            ground.extend(goal.map_vars(&mut |var| values[var as usize].clone()).as_value());
            ground.len() < enough
        });
    }
    let mut seen: FxHashSet<Value> = negatives.iter().copied().collect();
    ground.retain(|&atom| seen.insert(atom));
    window::sample(&ground, MAX_COUNTEREXAMPLES)
}
