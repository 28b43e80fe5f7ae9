//! The check that every learner's theory passes before anyone sees it: it ends without error on each example,
//! and each of its clauses is of use.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::clause_counts::{count_by_clause, recount_list};
use crate::engine::Fault;
use crate::engine::solver::has_cut;
use crate::learn::objective::assessment::Labelling;
use crate::learn::{Data, Goal, Learned, Problem};
use crate::logic::{Clause, Term, Value, sym};

/// Mends or drops the clauses that fail the check, and fills in the figures of what is left.
pub(in crate::learn) fn verify(problem: &Problem, goal: &Goal, learned: &mut Learned) {
    let read_otherwise = (learned.output != problem.output)
        .then(|| problem.with_data(Data { output: learned.output, ..Data::clone(problem) }));
    let problem = read_otherwise.as_ref().unwrap_or(problem);
    let proposed = learned.clauses.len();
    learned.assessment = problem.assess(&learned.clauses);
    // A program has been run on every example. What it does on other atoms of a closed world is no fault of it.
    if !learned.is_program {
        make_proofs_end(problem, learned);
    }
    count_by_clause(problem, learned);
    // A single clause that the user asked for may be waiting for its base case.
    if matches!(goal, Goal::Definition) && !learned.is_program {
        drop_dead_clauses(problem, learned);
    }
    if learned.clauses.len() < proposed {
        recount_list(problem, learned);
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
        !Labelling { positives: &[example], negatives: &[], complement: None, ..problem.labelling() }
            .assess(&engine)
            .unresolved
            .is_empty()
    };
    clauses
        .iter()
        .positions(|clause| clause.predicate() == Some(problem.target))
        .find(fails_with)
        .unwrap_or(clauses.len() - 1)
}

fn drop_dead_clauses(problem: &Problem, learned: &mut Learned) {
    while let Some(position) = (0..learned.clauses.len()).rfind(|&position| is_dead(problem, learned, position))
        && !problem.is_abandoned()
    {
        learned.remove_clause(position);
        learned.assessment = problem.assess(&learned.clauses);
        count_by_clause(problem, learned);
    }
}

/// No positive needs the clause, and neither does a negative that it keeps from being proved.
fn is_dead(problem: &Problem, learned: &Learned, position: usize) -> bool {
    let (clause, clauses) = (&learned.clauses[position], &learned.clauses);
    // An ordered list keeps its default, which is there for the rows that are yet to come.
    let is_default = clause.body.is_empty() && clauses[..position].iter().flat_map(|rule| &rule.body).any(has_cut);
    if learned.needed_by[position].positive > 0 || is_default || clause.tabled().is_some() {
        return false;
    }
    if clause.predicate() != Some(problem.target) {
        // A helper can also serve by making a negation fail. Its last clause stays while anything calls it.
        let is_only = clauses.iter().filter(|other| other.predicate() == clause.predicate()).count() == 1;
        if is_only {
            return !clause.predicate().is_some_and(|helper| clauses.iter().any(|other| other.calls(helper)));
        }
    }
    if problem.output.is_some() && clause.predicate() == Some(problem.target) {
        return true;
    }
    let without = [&clauses[..position], &clauses[position + 1..]].concat();
    let may_reject = clause.predicate() != Some(problem.target) || clause.body.contains(&sym::CUT.into());
    !may_reject
        || problem
            .proved_with(&without, &problem.negatives)
            .is_subset(&problem.proved_with(clauses, &problem.negatives))
}
