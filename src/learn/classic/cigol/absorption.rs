//! From an example to a rule, by absorbing one background fact after another.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::engine::gain::{Counts, foil_gain};
use crate::learn::classic::bottom_up::{Judge, inputs_of};
use crate::learn::search::trace::Operation;
use crate::learn::search::trace::{Step, Trace};
use crate::learn::search::{termination, window};
use crate::learn::space::bottom::Bottom;
use crate::learn::space::language::Language;
use crate::logic::{Clause, Term, Value, inverse};

const BEAM: usize = 60;
/// How many positives a clause is scored on.
const SCORED: usize = 100;
/// How many facts longer than the best rule so far a rule may be.
const LOOKAHEAD: usize = 2;
const ALTERNATIVES: usize = 4;

/// Some absorbed facts, and the examples that are covered once their constants are variables.
struct Absorbed {
    /// Positions in the bottom clause, which lists every fact that the modes let the example absorb.
    facts: Vec<usize>,
    positives: Vec<Value>,
    negatives: Vec<Value>,
}

/// Rules for the first of `uncovered` that the negatives allow, the best compression first.
pub fn generalise(judge: &Judge, language: &Language, uncovered: &[Value], trace: &Trace) -> Vec<Clause> {
    let Some(bottom) = judge.saturate(language, uncovered[0]) else { return Vec::new() };
    let root = Absorbed {
        facts: Vec::new(),
        positives: window::sample(uncovered, SCORED),
        negatives: judge.negatives().to_vec(),
    };
    let totals = root.counts();
    let (mut beam, mut seen, mut found) = (vec![root], FxHashSet::default(), Vec::<(usize, Vec<usize>, Clause)>::new());
    for length in 1..=language.bounds.max_body {
        if found.last().is_some_and(|(_, facts, _)| length > facts.len() + LOOKAHEAD) {
            break;
        }
        let mut next = Vec::new();
        for (parent, fact) in
            beam.iter().flat_map(|parent| absorbable(&bottom, language, &parent.facts).map(move |fact| (parent, fact)))
        {
            let to_beat = found.last().map_or(0, |(covered, ..)| *covered);
            if parent.positives.len() <= to_beat || judge.is_spent() {
                continue;
            }
            let facts = [&parent.facts[..], &[fact]].concat();
            let clause = rule(&bottom, &facts);
            judge.spend(20);
            if judge.recurs_too_freely(&clause)
                || !seen.insert(rule(&bottom, &facts.iter().copied().sorted().collect_vec()))
            {
                continue;
            }
            let positives = judge.covered(&clause, &parent.positives);
            if positives.len() <= to_beat {
                continue;
            }
            let (draft, violations) = language.read(&clause);
            judge.spend(100);
            if !violations.is_empty() {
                continue;
            }
            let negatives = judge.not_rejected(&clause, &parent.negatives).collect_vec();
            let is_consistent = negatives.len() <= judge.noise() && draft.is_complete();
            if !is_consistent {
                next.push(Absorbed { facts, positives, negatives });
            } else if termination::is_well_founded(judge.engine, [&clause].into_iter(), &positives) {
                found.push((positives.len(), facts, clause));
            }
        }
        let bits_saved = |absorbed: &Absorbed| foil_gain(totals, absorbed.counts(), absorbed.positives.len() as u64);
        next.sort_by(|a, b| bits_saved(b).total_cmp(&bits_saved(a)));
        next.truncate(BEAM);
        beam = next;
    }
    if let Some((_, facts, _)) = found.last() {
        record_steps(&bottom, facts, uncovered[0], trace);
    }
    let shortened = |(.., clause): (_, _, Clause)| judge.shortened(&clause, language).unwrap_or(clause);
    found.into_iter().rev().take(ALTERNATIVES).map(shortened).collect()
}

impl Absorbed {
    fn counts(&self) -> Counts {
        Counts { positive: self.positives.len() as u64, negative: self.negatives.len() as u64 }
    }
}

/// The further facts that share a term with the example, or with those absorbed so far.
fn absorbable<'a>(
    bottom: &'a Bottom,
    language: &Language,
    facts: &'a [usize],
) -> impl Iterator<Item = usize> + use<'a> {
    let Clause { head, body } = &bottom.draft.clause;
    let mut known = inputs_of(head, language);
    facts.iter().for_each(|&fact| known.bind(&body[fact]));
    (0..body.len()).filter(move |fact| {
        let flow = &bottom.flows[*fact];
        let is_linked = !flow.needs_a_link || flow.outputs.iter().any(|&var| known.contains(var));
        is_linked && flow.inputs.iter().all(|&var| known.contains(var)) && !facts.contains(fact)
    })
}

/// The result of absorbing the facts, with every term that the modes allow made a variable.
fn rule(bottom: &Bottom, facts: &[usize]) -> Clause {
    let Clause { head, body } = &bottom.draft.clause;
    Clause::new(head.clone(), facts.iter().map(|&fact| body[fact].clone()).collect()).renumbered()
}

/// A term becomes a variable with the last fact that holds it; until then it has to stay as it is.
fn record_steps(bottom: &Bottom, facts: &[usize], example: Value, trace: &Trace) {
    let literals = facts.iter().map(|&fact| &bottom.draft.clause.body[fact]).collect_vec();
    let mut clause = Clause::fact(example.into());
    for (position, literal) in literals.iter().enumerate() {
        let is_last_use = |var: &u32| literals[position + 1..].iter().all(|later| !later.vars().contains(var));
        let lifted =
            literal.vars().into_iter().filter(is_last_use).map(|var| bottom.values[var as usize]).collect_vec();
        let fact = literal.instantiate(&bottom.values);
        let absorbed = inverse::absorb_fact(&clause, fact, &lifted);
        let from = vec![std::mem::replace(&mut clause, absorbed), Clause::fact(Term::from(fact))];
        trace.record(|| Step::Rewrite { from, to: vec![clause.clone()], operation: Operation::Absorption });
    }
}
