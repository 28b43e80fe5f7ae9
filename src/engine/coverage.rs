//! Which examples a clause or a theory proves. The answers are those that SWI-Prolog would give.

use std::sync::atomic::{AtomicUsize, Ordering};

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use rayon::prelude::*;

use super::{Engine, Limits, Outcome, Part, Query, Search, Solver};
use crate::logic::{Clause, Predicate, Term, Value, sym};

/// Examples are shared among threads in chunks of this many.
pub(super) const CHUNK: usize = 2048;

/// Each example's outcome under the engine's own definition of `target`. With none, all fail.
pub fn outcomes(engine: &Engine, target: Predicate, examples: &[Value]) -> Vec<Outcome> {
    let Some(definition) = engine.program.definition(target) else { return vec![Outcome::Failed; examples.len()] };
    let compile = |part: &Part| match part {
        Part::Rule(rule) if can_join(&rule.clause) && !engine.program.is_tabled(target) => {
            Some(Query::new(engine, &rule.clause))
        }
        _ => None,
    };
    let queries: Option<Vec<Query>> = definition.parts().iter().map(compile).collect();
    let runaways = AtomicUsize::new(0);
    in_chunks(examples, |chunk| {
        let mut solver = engine.solver(Limits::DEFAULT);
        let outcome = |&example: &Value| {
            let search = queries.as_ref().map_or(Search::Unsure, |queries| {
                let mut results = queries.iter().map(|query| query.search(example, &mut { Query::EFFORT }));
                results.find(|&result| result != Search::Exhausted).unwrap_or(Search::Exhausted)
            });
            settle(&mut solver, search, &runaways, || Term::Ground(example))
        };
        chunk.iter().map(outcome).collect()
    })
}

/// The examples that `clause` proves. A recursive call in it runs the engine's definition.
pub fn of_clause(engine: &Engine, clause: &Clause, examples: &[Value]) -> FixedBitSet {
    let query = can_join(clause).then(|| Query::new(engine, clause));
    let runaways = AtomicUsize::new(0);
    let proves = |solver: &mut Solver, example: Value| {
        let search = query.as_ref().map_or(Search::Unsure, |query| query.search(example, &mut { Query::EFFORT }));
        let goal = || {
            let matches = Term::compound(sym::UNIFY, [clause.head.clone(), example.into()]);
            Term::compound(sym::COMMA, [matches, Term::conjunction(&clause.body)])
        };
        settle(solver, search, &runaways, goal).is_proved()
    };
    bits(in_chunks(examples, |chunk| {
        let mut solver = engine.solver(Limits::DEFAULT);
        chunk.iter().map(|&example| proves(&mut solver, example)).collect()
    }))
}

/// The examples that `theory` proves when its clauses replace their predicates' definitions.
pub fn of_theory(engine: &Engine, theory: &[Clause], target: Predicate, examples: &[Value]) -> FixedBitSet {
    if !theory.iter().any(|clause| clause.predicate() == Some(target)) {
        return FixedBitSet::with_capacity(examples.len());
    }
    bits(outcomes(&engine.with_theory(theory), target, examples).iter().map(Outcome::is_proved).collect())
}

#[inline]
fn settle(solver: &mut Solver, search: Search, runaways: &AtomicUsize, goal: impl FnOnce() -> Term) -> Outcome {
    match search {
        Search::Found => Outcome::Proved,
        Search::Exhausted => Outcome::Failed,
        Search::Unsure => {
            solver.limits = Limits::DEFAULT.after_runaways(runaways.load(Ordering::Relaxed));
            let outcome = solver.prove(&goal());
            if matches!(outcome, Outcome::Undecided(_)) {
                runaways.fetch_add(1, Ordering::Relaxed);
            }
            outcome
        }
    }
}

/// A cut reaches beyond its literal, so a join cannot run it. Nor does a join gain on recursion.
fn can_join(clause: &Clause) -> bool {
    fn cuts(goal: &Term) -> bool {
        let mut branches = [sym::COMMA, sym::SEMICOLON, sym::BAR, sym::IF_THEN, sym::SOFT_IF]
            .into_iter()
            .filter_map(|name| goal.args_of::<2>(name));
        goal.as_atom() == Some(sym::CUT) || branches.any(|sides| sides.iter().any(cuts))
    }
    !clause.body.iter().any(cuts) && !clause.is_recursive()
}

fn in_chunks<T: Send>(examples: &[Value], work: impl Fn(&[Value]) -> Vec<T> + Sync + Send) -> Vec<T> {
    if examples.len() <= CHUNK {
        return work(examples);
    }
    examples.par_chunks(CHUNK).map(work).collect::<Vec<_>>().into_iter().concat()
}

fn bits(flags: Vec<bool>) -> FixedBitSet {
    let mut set = FixedBitSet::with_capacity(flags.len());
    set.extend(flags.iter().enumerate().filter(|(_, flag)| **flag).map(|(position, _)| position));
    set
}
