//! Whether the labels are noisy and, if they are, how hard to prune.

use rayon::prelude::*;

use super::cost::Cost;
use super::flat::{BITS_PER_LITERAL, Effort};
use super::pass::{Passes, Plan};
use super::pool::Pool;
use super::set_cover::{self, Selection};
use crate::learn::evaluate::{Confusion, split};
use crate::learn::objective::score;
use crate::learn::space::refine::Refiner;
use crate::learn::{Goal, Problem, Request};
use crate::logic::Value;

/// With fewer positives there is no telling noise from a rare case, and every label is believed.
pub const MIN_POSITIVES: u64 = 20;
/// What a literal may cost, in missed positives.
const PRICES: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
/// A theory that fits every example may take this many times the bits of one that does not.
const BENEFIT_OF_THE_DOUBT: f64 = 1.25;
const BITS_TO_CLAIM_NOISE: f64 = 35.0;
const FOLDS: usize = 3;
const VALIDATION_WIDTH: usize = 3;

/// With `caution` above 1 the search leans towards precise clauses, which the cover step can join; it
/// cannot split a crude one. Some data rewards the crude ones, so passes differ in this.
pub fn search_cost(cost: Cost, caution: f64) -> Cost {
    match cost {
        Cost::Noisy { per_negative, per_literal } => {
            Cost::Noisy { per_negative: caution * per_negative, per_literal: per_literal / 2.0 }
        }
        other => other,
    }
}

/// Whether the exact theory describes the labels about as briefly as the tolerant one with its exceptions.
pub fn is_clean(pool: &Pool, exact: &Selection, tolerant: &Selection) -> bool {
    let totals = pool.problem.totals();
    let needed = pool.needed.count_ones(..) as u64;
    let bits = |selection: &Selection| {
        let covered = selection.covers.positive + selection.covers.negative;
        let exceptions = score::subset_bits(covered, selection.covers.negative)
            + score::subset_bits(needed + totals.negative - covered, needed - selection.covers.positive);
        (BITS_PER_LITERAL * selection.length, exceptions)
    };
    let ((exact_theory, exact_exceptions), (tolerant_theory, tolerant_exceptions)) = (bits(exact), bits(tolerant));
    if pool.problem.is_positive_only {
        return false;
    }
    if needed < MIN_POSITIVES {
        return exact.covers.positive == needed
            || tolerant.covers.positive <= exact.covers.positive + tolerant.covers.negative;
    }
    let benefit_of_the_doubt = if exact.covers.positive == needed { BENEFIT_OF_THE_DOUBT } else { 1.0 };
    exact_theory + exact_exceptions
        <= benefit_of_the_doubt * (tolerant_theory + tolerant_exceptions + BITS_TO_CLAIM_NOISE)
        && (exact.covers.positive == needed || exact_exceptions <= tolerant_exceptions)
}

/// Chooses the price of a literal by inner cross-validation, and then the cheapest theory at that price.
pub fn prune(passes: &mut Passes, refiner: &Refiner, width: usize, effort: Effort) -> Selection {
    let problem = passes.pool.problem;
    let request = Request::new(Goal::Definition);
    let width = width.min(VALIDATION_WIDTH);
    let plan = |problem: &Problem| Plan {
        cost: search_cost(Cost::tolerant(problem, 0.5), 2.0),
        width,
        budget: effort.most / 8,
        patience: usize::MAX,
    };
    let mut results = [Confusion::default(); PRICES.len()];
    let folds: Vec<_> = (0..FOLDS)
        .map(|fold| {
            let [(positives, held_positives), (negatives, held_negatives)] =
                [&problem.positives, &problem.negatives].map(|examples| split(examples, fold, FOLDS));
            (problem.with_examples(positives, negatives), held_positives, held_negatives)
        })
        .collect();
    let validate = |(training, held_positives, held_negatives): &(Problem, Vec<Value>, Vec<Value>)| {
        let mut inner = Passes::new(Pool::new(training), refiner, &request);
        inner.run(plan(training), &[], &[]);
        let at_price = |price| set_cover::select(&inner.pool, Cost::tolerant(training, price)).clauses(&inner.pool);
        let confusions = PRICES.map(|price| Confusion::of(training, &at_price(price), held_positives, held_negatives));
        (confusions, inner.pool.entries.into_iter().map(|entry| entry.clause).collect::<Vec<_>>())
    };
    // What the folds found is as good as anything else for the final theory.
    for (confusions, clauses) in folds.par_iter().map(validate).collect::<Vec<_>>() {
        results.iter_mut().zip(confusions).for_each(|(sum, confusion)| *sum = *sum + confusion);
        for clause in clauses {
            passes.pool.add(clause);
        }
    }
    let accuracy = |position: usize| results[position].balanced_accuracy().unwrap_or(0.0);
    let best = (0..PRICES.len()).max_by(|&a, &b| accuracy(a).total_cmp(&accuracy(b))).unwrap_or(0);
    set_cover::select(&passes.pool, Cost::tolerant(problem, PRICES[best]))
}
