//! Sequential covering: learn a clause, set aside the positives that it covers, repeat.

use fixedbitset::FixedBitSet;

use super::trace::Step;
use crate::engine::{Engine, coverage};
use crate::learn::{Goal, Learned, Problem, Progress, Request};
use crate::logic::{Clause, Value};

/// What a learner makes of the positives that are left.
pub enum Attempt {
    /// Acceptable clauses, best first. With none, the loop ends.
    Found(Vec<Clause>),
    /// The first of the positives cannot be covered; go on with the others.
    SkipSeed,
}

/// Calls `learn_one` with the uncovered positives and the clauses so far. A requested seed comes first.
/// `engine` says what each clause covers.
pub fn cover(
    problem: &Problem,
    request: &Request,
    engine: &Engine,
    learn_one: impl FnMut(&[Value], &[Clause]) -> Attempt,
) -> Learned {
    cover_by(problem, request, |_, clause, remaining| coverage::of_clause(engine, clause, remaining), learn_one)
}

/// Like [`cover`], but `covers` says which of the remaining positives a clause covers, given the earlier ones.
pub fn cover_by(
    problem: &Problem,
    request: &Request,
    covers: impl Fn(&[Clause], &Clause, &[Value]) -> FixedBitSet,
    mut learn_one: impl FnMut(&[Value], &[Clause]) -> Attempt,
) -> Learned {
    let mut remaining = select(&problem.positives, &problem.uncovered());
    if let Some(seed) = request.seed() {
        remaining.retain(|&example| example != seed);
        remaining.insert(0, seed);
    }

    let (total, mut learned) = (remaining.len(), Learned::default());
    while !remaining.is_empty() && learned.clauses.len() < problem.room() && !problem.is_cancelled() {
        let message = format!("clause {}, {} positives left", learned.clauses.len() + 1, remaining.len());
        (request.progress)(Progress { fraction: 1.0 - remaining.len() as f64 / total as f64, message });
        request.trace.record(|| Step::NewClause { uncovered: remaining.len() });
        let mut found = match learn_one(&remaining, &learned.clauses) {
            Attempt::Found(clauses) if !clauses.is_empty() => clauses,
            Attempt::SkipSeed if request.seed().is_none() => {
                remaining.remove(0);
                continue;
            }
            _ => break,
        };
        found.retain(|clause| problem.has_room_for(learned.clauses.iter().chain([clause])));
        if found.is_empty() {
            break;
        }
        let clause = found.remove(0);
        let mut left = covers(&learned.clauses, &clause, &remaining);
        if left.is_clear() {
            break;
        }
        left.toggle_range(..);
        remaining = select(&remaining, &left);
        request.trace.record(|| Step::Accept(clause.clone()));
        learned.clauses.push(clause);
        if matches!(request.goal, Goal::Clause { .. }) {
            learned.alternatives = found;
            break;
        }
    }
    // Recursive clauses only seemed to cover anything, if no base case was found.
    if matches!(request.goal, Goal::Definition)
        && problem.theory.iter().chain(&learned.clauses).all(Clause::is_recursive)
    {
        learned.clauses.clear();
    }
    learned
}

pub fn select(examples: &[Value], chosen: &FixedBitSet) -> Vec<Value> {
    chosen.ones().map(|position| examples[position]).collect()
}
