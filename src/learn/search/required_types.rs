//! Gives each learned clause a variable of every type that the bias requires one of.
//!
//! Such a variable need not reject any negative, so no search would add it for its own sake.

use std::cmp::Reverse;

use super::sequential_covering::select;
use crate::engine::{Engine, coverage};
use crate::learn::space::language::{Bounds, Draft, Language, State};
use crate::learn::space::refine::for_each_pattern;
use crate::learn::{Learned, Problem};
use crate::logic::{Clause, Value};

/// How many longer clauses are tried for one that lacks a type.
const MAX_TRIED: usize = 2000;

pub(in crate::learn) fn supply(problem: &Problem, learned: &mut Learned) {
    if problem.bias.required_types.is_empty() {
        return;
    }
    let (language, engine) = (Language::new(problem, Bounds::NONE), problem.with_positives_as_facts());
    let lacking = |clause: &Clause| {
        let (draft, violations) = language.read(clause);
        let type_name = language.lacking_types(&draft).next().filter(|_| violations.is_empty())?;
        Some((draft, type_name))
    };
    learned.alternatives.retain(|clause| lacking(clause).is_none());
    if learned.clauses.iter().all(|clause| lacking(clause).is_none()) {
        return;
    }
    (learned.comments, learned.is_smallest) = (Vec::new(), false);
    for clause in std::mem::take(&mut learned.clauses) {
        let Some((draft, type_name)) = lacking(&clause) else {
            learned.clauses.push(clause);
            continue;
        };
        let mut left = select(&problem.positives, &coverage::of_clause(&engine, &clause, &problem.positives));
        let candidates = extensions(problem, &language, &engine, draft, &left);
        let gain = |clause: &Clause, left: &[Value]| coverage::of_clause(&engine, clause, left).count_ones(..);
        while let Some(best) = candidates.iter().min_by_key(|candidate| Reverse(gain(candidate, &left)))
            && gain(best, &left) > 0
            && problem.has_room_for(learned.clauses.iter().chain([best]))
        {
            let mut missed = coverage::of_clause(&engine, best, &left);
            missed.toggle_range(..);
            left = select(&left, &missed);
            learned.clauses.push(best.clone());
        }
        if !left.is_empty() {
            let name = type_name.name();
            learned.remarks.push(format!(
                "the bias wants a variable of type `{name}` in each clause, and none was found for `{}`",
                left[0]
            ));
            learned.nearest_miss = Some(clause);
        }
    }
}

/// The shortest ways to bring in the lacking types that keep some of `positives`.
fn extensions(
    problem: &Problem,
    language: &Language,
    engine: &Engine,
    draft: Draft,
    positives: &[Value],
) -> Vec<Clause> {
    let (mut level, mut tried) = (vec![draft], 0);
    while !level.is_empty() {
        let mut next = Vec::new();
        for draft in level.iter().filter(|draft| draft.clause.body.len() < language.bounds.max_body) {
            for mode in problem.bias.body.iter().filter(|mode| mode.predicate() != Some(problem.target)) {
                for_each_pattern(language, draft, mode, false, &mut |pattern| {
                    let binds = pattern.new_variables.iter().any(|variable| variable.state == State::Bound);
                    if binds && pattern.constants == 0 && tried < MAX_TRIED {
                        tried += 1;
                        next.push(draft.with(std::slice::from_ref(&pattern.literal), &pattern.new_variables));
                    }
                    tried < MAX_TRIED
                });
            }
        }
        next.retain(|draft| !coverage::of_clause(engine, &draft.clause, positives).is_clear());
        let whole = next.iter().filter(|draft| language.lacking_types(draft).next().is_none());
        let whole: Vec<Clause> = whole.map(|draft| draft.clause.clone()).collect();
        if !whole.is_empty() {
            return whole;
        }
        level = next;
    }
    Vec::new()
}
