//! Which examples a clause or a theory proves. The answers are those that SWI-Prolog would give.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock};

use fixedbitset::{Block, FixedBitSet};
use itertools::Itertools;

use super::gain::Counts;
use super::solver::has_cut;
use super::{
    Definition, Engine, Fault, JoinResult, Limits, Outcome, Part, Program, Query, Rule, Solver, rationing, runaways,
};
use crate::logic::{Clause, Predicate, Symbol, Term, Value};

/// Each example's outcome under the engine's own definition of `target`. With none, all fail.
///
/// This is what users are told, so unlike the searches' counts it takes up again the proofs that were cut short.
pub fn outcomes(engine: &Engine, target: Predicate, examples: &[Value]) -> Vec<Outcome> {
    let mut outcomes = outcomes_at_first_try(engine, target, examples);
    runaways::retry(engine, examples, &mut outcomes);
    outcomes
}

pub fn outcomes_at_first_try(engine: &Engine, target: Predicate, examples: &[Value]) -> Vec<Outcome> {
    of_definition(engine, target, examples, |outcome| outcome)
}

/// The examples that `clause` proves. A recursive call in it runs the engine's definition.
pub fn of_clause(engine: &Engine, clause: &Clause, examples: &[Value]) -> FixedBitSet {
    let wrapped = LazyLock::new(|| {
        let wrapper = Predicate::named("$covered", 1);
        let clause = Clause::new(Term::compound(wrapper.name, [clause.head.clone()]), clause.body.clone());
        (engine.program.with_rules([Rule { clause, id: None }]), wrapper.name)
    });
    let fallback = || (&wrapped.0, Some(wrapped.1));
    let joined = can_join(engine, clause).then_some([clause]);
    to_set(&settle(engine, joined.as_ref().map(|only| &only[..]), examples, fallback, |outcome| outcome.is_proved()))
}

/// Whether the body only looks up facts and compares terms, so that no rule has a say in what it covers.
pub fn needs_only_facts(engine: &Engine, clause: &Clause) -> bool {
    can_join(engine, clause) && Query::new(engine, clause).is_pure
}

/// Like [`of_clause`], by the join alone. `None` if that cannot settle every example.
pub fn of_join(engine: &Engine, clause: &Clause, examples: &[Value]) -> Option<FixedBitSet> {
    let (query, is_unsure) = (Query::new(engine, clause), AtomicBool::new(false));
    let stretches =
        rationing::fold(examples, &engine.cancel, Default::default, |(), flags: &mut Vec<bool>, example, _| {
            if !is_unsure.load(Relaxed) {
                match query.search(example, &mut query.budget(Limits::DEFAULT)) {
                    search if search == JoinResult::Unsure || example.has_frozen_variable() => {
                        is_unsure.store(true, Relaxed)
                    }
                    search => flags.push(search == JoinResult::Found),
                }
            }
            false
        });
    Some(stretches.concat()).filter(|flags| flags.len() == examples.len()).map(|flags| to_set(&flags))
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
    to_set(&of_definition(&engine.with_theory(theory), target, examples, |outcome| outcome.is_proved()))
}

fn of_definition<T: Clone + Send>(
    engine: &Engine,
    target: Predicate,
    examples: &[Value],
    keep: impl Fn(Outcome) -> T + Sync,
) -> Vec<T> {
    let Some(definition) = engine.program.definition(target) else {
        return vec![keep(Outcome::Failed); examples.len()];
    };
    let joinable = |part| match part {
        &Part::Rule(Rule { ref clause, .. }) if can_join(engine, clause) && !engine.program.is_tabled(target) => {
            Some(clause)
        }
        _ => None,
    };
    let joined: Option<Vec<&Clause>> = definition.parts().iter().map(joinable).collect();
    let joined = joined.filter(|_| !memos_are_wasted(engine, definition, examples));
    settle(engine, joined.as_deref(), examples, || (engine.program.as_ref(), None), keep)
}

/// A join keeps the answer to each call of a rule. If rules build new terms for examples that share no argument,
/// that only costs time and memory. The trial starts with empty memos, so that earlier work does not sway it.
fn memos_are_wasted(engine: &Engine, definition: &Definition, examples: &[Value]) -> bool {
    const COMPARED: usize = 1024;
    const TRIED: usize = 8;
    let Some(sample) = examples.get(..COMPARED) else { return false };
    let trial = Engine::new(engine.program.clone(), engine.cancel.clone());
    for query in definition.rules().map(|rule| Query::new(&trial, &rule.clause)).filter(|query| query.needs_solver) {
        for &example in &sample[..TRIED] {
            query.search(example, &mut 100);
        }
    }
    let is_unshared = |position: usize| sample.iter().map(|example| example.args().get(position)).all_unique();
    trial.memos.hold_compound_terms() && (0..sample[0].args().len()).all(is_unshared)
}

/// Tries the clauses as joins, and has the solver prove an example of which they are unsure. `fallback` gives the
/// program for that, and any functor to wrap the example in.
fn settle<'p, T: Clone + Send>(
    engine: &'p Engine,
    joined: Option<&[&Clause]>,
    examples: &[Value],
    fallback: impl Fn() -> (&'p Program, Option<Symbol>) + Sync,
    keep: impl Fn(Outcome) -> T + Sync,
) -> Vec<T> {
    let compile = |limits: Limits| {
        let queries: Vec<Query> = joined?.iter().map(|clause| Query::new(engine, clause)).collect();
        // A join calls a rule with the full limits, which is too dear once proofs are rationed.
        (limits == Limits::DEFAULT || queries.iter().all(|query| !query.needs_solver)).then_some(queries)
    };
    let start = || ((None, None), Vec::with_capacity(examples.len().min(rationing::MAX_CHUNK)));
    let stretches = rationing::fold(examples, &engine.cancel, start, |(solver, plan), kept, example, runaways| {
        let (limits, queries) = plan.get_or_insert_with(|| {
            let limits = Limits::DEFAULT.after_runaways(runaways);
            (limits, compile(limits))
        });
        let search =
            queries.as_ref().filter(|_| !example.has_frozen_variable()).map_or(JoinResult::Unsure, |queries| {
                let mut results = queries.iter().map(|query| query.search(example, &mut query.budget(*limits)));
                results.find(|&result| result != JoinResult::Exhausted).unwrap_or(JoinResult::Exhausted)
            });
        if search != JoinResult::Unsure {
            kept.push(keep(if search == JoinResult::Found { Outcome::Proved } else { Outcome::Failed }));
            return false;
        }
        let (program, wrapper) = fallback();
        let solver = solver.get_or_insert_with(|| Solver::new(program, *limits, &engine.cancel));
        let goal = Term::thawed(example);
        let outcome = solver.prove(&wrapper.into_iter().fold(goal, |goal, name| Term::compound(name, [goal])));
        let has_run_away = matches!(outcome, Outcome::Undecided(_));
        kept.push(keep(outcome));
        has_run_away
    });
    let mut all = Vec::with_capacity(examples.len());
    stretches.into_iter().for_each(|mut stretch| all.append(&mut stretch));
    if all.len() < examples.len() {
        let fault = Fault { message: Fault::CANCELLED.into(), ball: None, culprit: None };
        all.resize(examples.len(), keep(Outcome::Undecided(Arc::new(fault))));
    }
    all
}

/// A cut reaches beyond its literal, so a join cannot run it. Nor does a join gain on a call that really recurses.
fn can_join(engine: &Engine, clause: &Clause) -> bool {
    let has_table = || clause.predicate().is_some_and(|target| engine.program.relation(target).is_some());
    !clause.body.iter().any(has_cut) && (!clause.is_recursive() || has_table())
}

fn to_set(flags: &[bool]) -> FixedBitSet {
    let block = |flags: &[bool]| flags.iter().rev().fold(0, |block, &flag| block << 1 | Block::from(flag));
    FixedBitSet::with_capacity_and_blocks(flags.len(), flags.chunks(Block::BITS as usize).map(block))
}
