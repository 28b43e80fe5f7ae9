//! The check that every learner's theory passes before anyone sees it: it ends without error on each example,
//! and each of its clauses is of use.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::sequential_covering::select;
use crate::engine::gain::Counts;
use crate::engine::solver::has_cut;
use crate::engine::{Fault, coverage};
use crate::learn::objective::assessment::Assessment;
use crate::learn::{Goal, Learned, Problem};
use crate::logic::{Clause, Predicate, Term, Value, sym};

/// Mends or drops the clauses that fail the check, and fills in the figures of what is left.
pub(in crate::learn) fn verify(problem: &Problem, goal: &Goal, learned: &mut Learned) {
    learned.assessment = problem.assess(&learned.clauses);
    // A program has been run on every example. What it does on other atoms of a closed world is no fault of it.
    if !learned.is_program {
        make_proofs_end(problem, learned);
    }
    learned.needed_by = needed_by(problem, &learned.clauses, &learned.assessment);
    // A single clause that the user asked for may be waiting for its base case.
    if matches!(goal, Goal::Definition) && !learned.is_program {
        drop_dead_clauses(problem, learned);
    }
}

fn make_proofs_end(problem: &Problem, learned: &mut Learned) {
    if learned.assessment.unresolved.is_empty() || learned.clauses.is_empty() {
        return;
    }
    let excused: FxHashSet<Value> = problem.assess(&[]).unresolved.into_iter().map(|(example, _)| example).collect();
    while let Some((example, fault)) =
        learned.assessment.unresolved.iter().find(|(example, _)| !excused.contains(example))
        && !learned.clauses.is_empty()
        && !problem.is_abandoned()
    {
        if !guard_comparison(&mut learned.clauses, fault) {
            let position = offending_clause(problem, &learned.clauses, *example);
            let example = Term::thawed(*example);
            learned.remarks.push(format!("a clause was left out, because on `{example}` {}", fault.message));
            learned.remove_clause(position);
        }
        learned.assessment = problem.assess(&learned.clauses);
    }
}

/// If a comparison met a missing value, puts `number/1` in front of it.
fn guard_comparison(clauses: &mut [Clause], fault: &Fault) -> bool {
    let Some(culprit) = fault.culprit.as_ref().filter(|culprit| culprit.rule.is_none()) else { return false };
    for clause in clauses.iter_mut().filter(|clause| clause.predicate() == Some(culprit.predicate)) {
        let Some(literal) = clause.body.get(culprit.position).filter(|literal| literal.is_comparison()) else {
            continue;
        };
        let is_missing = |(side, value): &(&Term, &Term)| {
            side.as_var().is_some() && value.as_value().is_some_and(|value| value.as_number().is_none())
        };
        let (sides, values) = (literal.args(), culprit.goal.args());
        let guard = sides
            .iter()
            .zip(values.iter())
            .find(is_missing)
            .map(|(side, _)| Term::compound(sym::NUMBER, [side.clone()]));
        if let Some(guard) = guard.filter(|guard| !clause.body[..culprit.position].contains(guard)) {
            clause.body.insert(culprit.position, guard);
            return true;
        }
    }
    false
}

/// The first clause with which the proof of `example` no longer ends cleanly.
fn offending_clause(problem: &Problem, clauses: &[Clause], example: Value) -> usize {
    let helpers = || clauses.iter().filter(|clause| clause.predicate() != Some(problem.target));
    let fails_with = |&position: &usize| {
        let own = clauses[..=position].iter().filter(|clause| clause.predicate() == Some(problem.target));
        let engine = problem.engine_with(&own.chain(helpers()).cloned().collect_vec());
        coverage::outcomes(&engine, problem.target, &[example])[0].fault().is_some()
    };
    clauses
        .iter()
        .positions(|clause| clause.predicate() == Some(problem.target))
        .find(fails_with)
        .unwrap_or(clauses.len() - 1)
}

/// For each clause, the examples that the theory would no longer prove without it.
fn needed_by(problem: &Problem, clauses: &[Clause], assessment: &Assessment) -> Vec<Counts> {
    let [positive, negative] = [&assessment.covered_positives, &assessment.covered_negatives]
        .map(|covered| lost_without_each(problem, clauses, covered));
    let counts = |(positive, negative): (usize, usize)| Counts {
        positive: positive as u64,
        negative: (negative as f64 * assessment.weight).round() as u64,
    };
    positive.into_iter().zip(negative).map(counts).collect()
}

fn lost_without_each(problem: &Problem, clauses: &[Clause], covered: &[Value]) -> Vec<usize> {
    let theory = [&problem.theory, clauses].concat();
    if theory.len() == 1 || covered.is_empty() {
        return vec![covered.len(); clauses.len()];
    }
    let engine = problem.engine_with(clauses);
    let is_flat = theory.iter().all(|clause| {
        clause.predicate() == Some(problem.target) && !clause.body.iter().any(|goal| calls(goal, Some(problem.target)))
    });
    if is_flat && !theory.iter().flat_map(|clause| &clause.body).any(has_cut) {
        let covers = theory.iter().map(|clause| coverage::of_clause(&engine, clause, covered)).collect_vec();
        let mut provers = vec![0u32; covered.len()];
        covers.iter().flat_map(|cover| cover.ones()).for_each(|example| provers[example] += 1);
        let own = &covers[problem.theory.len()..];
        return own.iter().map(|cover| cover.ones().filter(|&example| provers[example] == 1).count()).collect();
    }
    let lost_without = |position: usize| {
        // A clause that fails keeps its predicate defined.
        let mut rest = clauses.to_vec();
        rest[position].body = vec![sym::FAIL.into()];
        let own = is_flat.then(|| select(covered, &coverage::of_clause(&engine, &clauses[position], covered)));
        problem.proved_with(&rest, own.as_deref().unwrap_or(covered)).count_zeroes(..)
    };
    (0..clauses.len()).map(lost_without).collect()
}

fn drop_dead_clauses(problem: &Problem, learned: &mut Learned) {
    while let Some(position) = (0..learned.clauses.len()).rfind(|&position| is_dead(problem, learned, position))
        && !problem.is_abandoned()
    {
        learned.remove_clause(position);
        learned.assessment = problem.assess(&learned.clauses);
        learned.needed_by = needed_by(problem, &learned.clauses, &learned.assessment);
    }
}

/// No positive needs the clause, and neither does a negative that it keeps from being proved.
fn is_dead(problem: &Problem, learned: &Learned, position: usize) -> bool {
    let (clause, clauses) = (&learned.clauses[position], &learned.clauses);
    // An ordered list keeps its default, which is there for the rows that are yet to come.
    let is_default = clause.body.is_empty() && clauses[..position].iter().flat_map(|rule| &rule.body).any(has_cut);
    if learned.needed_by[position].positive > 0 || is_default {
        return false;
    }
    if clause.predicate() != Some(problem.target) {
        // A helper can also serve by making a negation fail. Its last clause stays while anything calls it.
        let is_only = clauses.iter().filter(|other| other.predicate() == clause.predicate()).count() == 1;
        if is_only {
            return !clauses.iter().flat_map(|other| &other.body).any(|literal| calls(literal, clause.predicate()));
        }
    }
    let without = [&clauses[..position], &clauses[position + 1..]].concat();
    let may_reject = clause.predicate() != Some(problem.target) || clause.body.contains(&sym::CUT.into());
    !may_reject
        || problem
            .proved_with(&without, &problem.negatives)
            .is_subset(&problem.proved_with(clauses, &problem.negatives))
}

fn calls(goal: &Term, predicate: Option<Predicate>) -> bool {
    goal.predicate() == predicate || goal.args().iter().any(|inner| calls(inner, predicate))
}
