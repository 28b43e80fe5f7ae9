//! Which examples a clause or a theory proves. The answers are those that SWI-Prolog would give.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::gain::Counts;
use super::solver::has_cut;
use super::{Definition, Engine, Fault, Limits, Outcome, Part, Query, Search, effort};
use crate::logic::{Clause, Predicate, Term, Value, sym};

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
    let queries = queries.filter(|_| joins_pay(engine, definition, examples));
    settle(engine, queries.as_deref(), examples, Term::Ground)
}

/// A join remembers each call of a rule. Where calls seldom repeat that only costs time and memory, and the
/// solver alone is quicker. It is tried with empty memos, so that earlier work does not sway the choice.
fn joins_pay(engine: &Engine, definition: &Definition, examples: &[Value]) -> bool {
    const TRIED: usize = 32;
    const LIMITS: Limits = Limits { steps: 2000 };
    const LOOK_UPS_PER_MISS: usize = 3;
    let fresh = Engine::new(engine.program.clone(), engine.cancel.clone());
    let queries = || definition.rules().map(|rule| Query::new(&fresh, &rule.clause));
    if examples.len() < 32 * TRIED || !queries().any(|query| query.needs_solver) {
        return true;
    }
    let mut look_ups = 0;
    for query in queries() {
        for &example in &examples[..TRIED] {
            let mut effort = query.effort(LIMITS);
            query.search(example, &mut effort);
            look_ups += (query.effort(LIMITS) - effort) as usize;
        }
    }
    look_ups > LOOK_UPS_PER_MISS * fresh.memos.misses()
}

/// The examples that `clause` proves. A recursive call in it runs the engine's definition.
pub fn of_clause(engine: &Engine, clause: &Clause, examples: &[Value]) -> FixedBitSet {
    let queries = can_join(clause).then(|| vec![Query::new(engine, clause)]);
    let goal = |example: Value| {
        let matches = Term::compound(sym::UNIFY, [clause.head.clone(), example.into()]);
        Term::compound(sym::COMMA, [matches, Term::conjunction(&clause.body)])
    };
    proved(&settle(engine, queries.as_deref(), examples, goal))
}

/// How many of each class `clause` proves.
pub fn counts(engine: &Engine, clause: &Clause, positives: &[Value], negatives: &[Value]) -> Counts {
    let count = |examples| of_clause(engine, clause, examples).count_ones(..) as u64;
    Counts { positive: count(positives), negative: count(negatives) }
}

/// The examples that `theory` proves when its clauses replace their predicates' definitions.
pub fn of_theory(engine: &Engine, theory: &[Clause], target: Predicate, examples: &[Value]) -> FixedBitSet {
    if !theory.iter().any(|clause| clause.predicate() == Some(target)) {
        return FixedBitSet::with_capacity(examples.len());
    }
    proved(&outcomes(&engine.with_theory(theory), target, examples))
}

/// Tries the joins, and has the solver run `goal` for an example of which they are unsure.
fn settle(
    engine: &Engine,
    queries: Option<&[Query]>,
    examples: &[Value],
    goal: impl Fn(Value) -> Term + Sync,
) -> Vec<Outcome> {
    let start = || ((engine.solver(Limits::DEFAULT), None), Vec::new());
    let stretches = effort::fold(examples, &engine.cancel, start, |(solver, limits), outcomes, example, runaways| {
        solver.limits = *limits.get_or_insert_with(|| Limits::DEFAULT.after_runaways(runaways));
        let search = queries.map_or(Search::Unsure, |queries| {
            let mut results = queries.iter().map(|query| query.search(example, &mut query.effort(solver.limits)));
            results.find(|&result| result != Search::Exhausted).unwrap_or(Search::Exhausted)
        });
        outcomes.push(match search {
            Search::Found => Outcome::Proved,
            Search::Exhausted => Outcome::Failed,
            Search::Unsure => solver.prove(&goal(example)),
        });
        matches!(outcomes.last(), Some(Outcome::Undecided(_)))
    });
    let mut outcomes = Vec::with_capacity(examples.len());
    stretches.into_iter().for_each(|mut stretch| outcomes.append(&mut stretch));
    if outcomes.len() < examples.len() {
        let fault = Fault { message: Fault::CANCELLED.into(), ball: None, culprit: None };
        outcomes.resize(examples.len(), Outcome::Undecided(Arc::new(fault)));
    }
    outcomes
}

/// A cut reaches beyond its literal, so a join cannot run it. Nor does a join gain on recursion.
fn can_join(clause: &Clause) -> bool {
    !clause.body.iter().any(has_cut) && !clause.is_recursive()
}

fn proved(outcomes: &[Outcome]) -> FixedBitSet {
    let mut set = FixedBitSet::with_capacity(outcomes.len());
    set.extend((0..outcomes.len()).filter(|&position| outcomes[position].is_proved()));
    set
}
