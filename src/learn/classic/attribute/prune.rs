//! C4.5's pruning, for a rule over attributes or for any clause.

use crate::engine::gain::Counts;
use crate::engine::{VarSet, coverage};
use crate::learn::Problem;
use crate::learn::objective::score;
use crate::logic::{Clause, Term, sym};

/// How many standard deviations the pessimistic estimate takes off: 95% confidence.
const Z: f64 = 1.96;

/// A clause, with the examples that it covers and its pessimistic accuracy.
#[derive(Clone, Debug)]
pub struct Estimated {
    pub clause: Clause,
    pub covers: Counts,
    pub estimate: f64,
}

/// The accuracy less 1.96 standard deviations. The deviation is that of the estimate itself (Wilson's
/// bound); the observed accuracy's would be 0 for a rule that is right once and never wrong.
pub fn pessimistic(covers: Counts) -> f64 {
    let (size, accuracy) = ((covers.positive + covers.negative) as f64, score::precision(covers));
    let spread = Z * (size * accuracy * (1.0 - accuracy) + Z * Z / 4.0).sqrt();
    ((size * accuracy + Z * Z / 2.0 - spread) / (size + Z * Z)).max(0.0)
}

/// Moves to the best `shorter` rule for as long as that does not lower the estimate. A rule that is not
/// allowed has no estimate.
pub(super) fn greedily<R>(
    mut rule: R,
    shorter: impl Fn(&R) -> Vec<R>,
    estimate: impl Fn(&R) -> Option<f64>,
) -> (R, f64) {
    let mut current = estimate(&rule).unwrap_or(0.0);
    loop {
        let estimated = shorter(&rule).into_iter().filter_map(|shorter| Some((estimate(&shorter)?, shorter)));
        match estimated.max_by(|(a, _), (b, _)| a.total_cmp(b)) {
            Some((estimate, shorter)) if estimate >= current => (rule, current) = (shorter, estimate),
            _ => return (rule, current),
        }
    }
}

/// The clause before and after pruning. Its variables keep their numbers, and what follows a cut stays.
pub fn clause(problem: &Problem, clause: &Clause) -> [Estimated; 2] {
    let engine = problem.with_positives_as_facts();
    let cut = clause.body.iter().position(|literal| literal.as_atom() == Some(sym::CUT));
    let (conditions, tail) = clause.body.split_at(cut.unwrap_or(clause.body.len()));
    // A clause that ends in `!, fail` is right about the negatives that reach its cut.
    let rejects = tail.last().and_then(Term::as_atom).is_some_and(|last| matches!(last, sym::FAIL | sym::FALSE));
    let estimated = |conditions: &Vec<Term>| {
        let whole = Clause::new(clause.head.clone(), [conditions, tail].concat());
        let judged = if rejects { Clause::new(clause.head.clone(), conditions.clone()) } else { whole.clone() };
        let covers = coverage::counts(&engine, &judged, &problem.positives, &problem.negatives);
        let swapped = Counts { positive: covers.negative, negative: covers.positive };
        let estimate = pessimistic(if rejects { swapped } else { covers });
        Estimated { clause: whole, covers, estimate }
    };
    let before = estimated(&conditions.to_vec());
    let shorter = |conditions: &Vec<Term>| {
        let needed = |var| tail.iter().any(|literal| literal.vars().contains(&var));
        let binds = |body: &[Term]| {
            body.iter().flat_map(Term::vars).chain(clause.head.vars()).filter(|&var| needed(var)).collect::<VarSet>()
        };
        let all = (0..conditions.len()).map(|position| without(problem, &clause.head, conditions, position));
        all.filter(|body| !body.is_empty() && binds(body) == binds(conditions)).collect()
    };
    let estimate = |conditions: &Vec<Term>| {
        let after = (!problem.is_cancelled()).then(|| estimated(conditions))?;
        let is_allowed = rejects || after.covers.negative <= before.covers.negative || problem.tolerates(after.covers);
        (is_allowed && after.estimate > 0.0).then_some(after.estimate)
    };
    let after = estimated(&greedily(conditions.to_vec(), shorter, estimate).0);
    [before, after]
}

/// The body without one literal, and without those that cannot run on what it no longer binds.
fn without(problem: &Problem, head: &Term, body: &[Term], dropped: usize) -> Vec<Term> {
    let mut was_bound: VarSet = head.vars().into_iter().collect();
    let (mut is_bound, mut kept) = (was_bound.clone(), Vec::new());
    for (position, literal) in body.iter().enumerate() {
        let is_fact = literal.predicate().is_some_and(|called| problem.engine.program().relation(called).is_some());
        let lacks_input = literal.vars().into_iter().any(|var| was_bound.contains(var) && !is_bound.contains(var));
        was_bound.bind(literal);
        if position != dropped && (is_fact || !lacks_input) {
            is_bound.bind(literal);
            kept.push(literal.clone());
        }
    }
    kept
}
