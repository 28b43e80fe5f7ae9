//! The literals that could come next in a clause, for completion and hints.

use super::Problem;
use super::search::sequential_covering::select;
use super::search::trace::Candidate;
use super::search::{termination, window};
use super::space::language::{Bounds, Language};
use super::space::refine::{Child, Node, Refiner, Wanted};
use crate::engine::gain::Gain;
use crate::logic::{Clause, Value};

/// With more bindings than this, the examples are sampled, and the gains say so.
const MAX_ROWS: usize = 40_000;

/// Literals to append to `clause`, by Foil_Gain over the positives that the written theory leaves
/// uncovered, or over all if it leaves none. New variables are numbered from `clause.var_count()`.
pub fn literals(problem: &Problem, clause: &Clause, limit: usize) -> Vec<Candidate> {
    let uncovered = select(&problem.positives, &problem.uncovered());
    literals_for(problem, clause, if uncovered.is_empty() { &problem.positives } else { &uncovered }, limit)
}

/// Like [`literals`], over the given positives: those that the clauses before this one do not prove.
pub fn literals_for(problem: &Problem, clause: &Clause, positives: &[Value], limit: usize) -> Vec<Candidate> {
    let engine = problem.with_positives_as_facts();
    let language = Language::new(problem, Bounds::NONE);
    let (draft, _) = language.read(clause);
    let sampled = |size: usize| {
        let [positive, negative] = [positives, &problem.negatives].map(|examples| window::sample(examples, size));
        let is_sample = positive.len() + negative.len() < positives.len() + problem.negatives.len();
        Some((Node::new(&engine, draft.clone(), &positive, &negative, MAX_ROWS)?, is_sample))
    };
    // If a sample is needed anyway, a small one keeps a hover quick.
    let all = (positives.len().max(problem.negatives.len()) <= MAX_ROWS).then_some(MAX_ROWS);
    let Some((node, is_sample)) = all.into_iter().chain([MAX_ROWS / 8, MAX_ROWS / 64, 32]).find_map(sampled) else {
        return Vec::new();
    };

    let wanted = Wanted { least_gain: Some(f64::NEG_INFINITY), recursion: true, ..Wanted::ALL };
    let candidate = |child: &Child| Candidate {
        literal: child.literals[0].clone(),
        gain: Gain { is_cut_short: is_sample, ..child.gain(&node) },
    };
    let family = Refiner::new(&engine, language, problem.target).children(&node, wanted);
    let mut candidates: Vec<Candidate> = family.children.iter().map(candidate).collect();
    candidates.sort_by(|a, b| b.gain.value().total_cmp(&a.gain.value()).then(b.gain.extended.cmp(&a.gain.extended)));
    let terminates = |candidate: &Candidate| {
        candidate.literal.predicate() != Some(problem.target)
            || termination::is_well_founded(
                &engine,
                [clause.with_literal(candidate.literal.clone())].iter(),
                &window::sample(positives, 1000),
            )
    };
    candidates.into_iter().filter(terminates).take(limit).collect()
}
