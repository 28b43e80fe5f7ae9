//! Inner cross-validation: sets the weight on the theory, and estimates how it does on unseen examples.

use rayon::prelude::*;

use super::store::{Candidate, Store};
use super::trial::Trial;
use super::tuning::{FOLDS, MAX_WORK, NOISY_WEIGHT, SIGNIFICANT_BITS, WEIGHTS};
use crate::engine::first_answers;
use crate::engine::gain::Counts;
use crate::learn::objective::score;
use crate::learn::objective::tuning::HANDFUL;
use crate::learn::search::window::split;
use crate::learn::{Data, Problem};
use crate::logic::{Clause, Value};

/// With more positives than this, one fold is held out, and not each in turn.
const MANY: usize = 4000;

pub struct Validation {
    pub weight: f64,
    /// What the theories of that weight covered of the held-out examples. For a function, only `positive` counts.
    pub covers: Counts,
    pub totals: Counts,
    pub is_better_than_chance: bool,
}

/// `None` if the best theory fits, or if a fold's search could not find one like it.
pub fn validate(store: &mut Store) -> Option<Validation> {
    let (problem, best) = (store.problem, store.leader());
    let is_flat =
        best.clauses.iter().all(|clause| clause.predicate() == Some(problem.target) && !clause.is_recursive());
    if store.is_fitted_by(best)
        || !is_flat
        || store.is_nearly_right()
        || 2 * problem.positives.len() < HANDFUL as usize
        || problem.is_positive_only
        || problem.is_cancelled()
    {
        return None;
    }
    let folds = if problem.positives.len() > MANY { 1 } else { FOLDS };
    let (refiner, is_relational, has_table) =
        (store.refiner, store.is_relational, store.has_table_helped || !problem.bias.is_declared);
    let turns = usize::from(store.has_beam_helped || !store.has_table_helped);
    let run_fold = |fold: usize| {
        let [(positives, held_positives), (negatives, held_negatives)] =
            [&problem.positives, &problem.negatives].map(|examples| split(examples, fold, FOLDS));
        let training =
            problem.with_data(Data { positives, negatives, unlabelled: Default::default(), ..Data::clone(problem) });
        let mut inner = Store::new(&training, refiner);
        inner.is_relational = is_relational;
        Trial { max_body: usize::MAX, turns, has_table }.fill(&mut inner, MAX_WORK / 8);
        let covers = WEIGHTS
            .map(|weight| held_out(problem, &cheapest(&mut inner, weight).clauses, &held_positives, &held_negatives));
        let clauses: Vec<Clause> = inner.pool.entries.into_values().map(|entry| entry.clause).collect();
        (covers, Counts::of(&held_positives, &held_negatives), clauses)
    };
    let (mut covers, mut totals) = ([Counts::default(); WEIGHTS.len()], Counts::default());
    for (own, held, clauses) in (0..folds).into_par_iter().map(run_fold).collect::<Vec<_>>() {
        covers.iter_mut().zip(own).for_each(|(sum, own)| *sum = *sum + own);
        totals = totals + held;
        // What the folds found is as good as anything else for the final theory.
        for clause in clauses.into_iter().take_while(|_| !problem.is_cancelled()) {
            store.pool.add(clause);
        }
    }
    let merit = |covers: Counts| {
        if problem.output.is_some() {
            covers.positive as f64
        } else {
            correlation(covers, totals, store.code.recall_weight)
        }
    };
    // So few folds are noisy, so a list's weight is judged with its neighbours, and a test's has a prior.
    let last = WEIGHTS.len() - 1;
    let smoothed = |at: usize| {
        [at.saturating_sub(1), at, at, (at + 1).min(last)].map(|near| merit(covers[near])).iter().sum::<f64>()
    };
    let prior = |at: usize| {
        if problem.output.is_none() && WEIGHTS[at] == NOISY_WEIGHT {
            0.5 / (totals.positive as f64).sqrt()
        } else {
            0.0
        }
    };
    let standing = |at: usize| if problem.output.is_some() { smoothed(at) } else { merit(covers[at]) + prior(at) };
    let chosen = (0..WEIGHTS.len()).rev().max_by(|&a, &b| standing(a).total_cmp(&standing(b)))?;
    let evidence = |covers: Counts| match problem.commonest_answer() {
        Some((_, count)) => {
            excess_bits(covers.positive, totals.positive, count as f64 / problem.positives.len() as f64)
        }
        None => correlation(covers, totals, 1.0).signum() * information(covers, totals),
    };
    let is_better_than_chance = covers.iter().any(|&covers| evidence(covers) >= SIGNIFICANT_BITS);
    cheapest(store, 1.0);
    cheapest(store, WEIGHTS[chosen]);
    Some(Validation { weight: WEIGHTS[chosen], covers: covers[chosen], totals, is_better_than_chance })
}

fn cheapest<'s>(store: &'s mut Store, weight: f64) -> &'s Candidate {
    if !store.pool.entries.is_empty() {
        store.select(weight);
    }
    store.best(weight)
}

fn held_out(problem: &Problem, clauses: &[Clause], positives: &[Value], negatives: &[Value]) -> Counts {
    let Some(output) = problem.output else {
        let [positive, negative] =
            [positives, negatives].map(|examples| problem.proved_with(clauses, examples).count_ones(..) as u64);
        return Counts { positive, negative };
    };
    let guess = Vec::from_iter(problem.commonest_answer().filter(|_| clauses.is_empty()).map(|(guess, _)| guess));
    let answers =
        first_answers::of(&problem.engine_with(&[clauses, &guess].concat()), problem.target, output, positives);
    let right =
        positives.iter().zip(answers).filter(|(example, answer)| answer.output() == Some(example.args()[output]));
    Counts { positive: right.count() as u64, negative: 0 }
}

/// Matthews's, with each positive counted `recall_weight` times.
fn correlation(covers: Counts, totals: Counts, recall_weight: f64) -> f64 {
    let [[p, n], [all_p, all_n]] =
        [covers, totals].map(|counts| [counts.positive as f64 * recall_weight, counts.negative as f64]);
    (p * all_n - n * all_p) / (all_p * all_n * (p + n) * (all_p + all_n - p - n)).sqrt().max(1.0)
}

/// The bits that the predictions tell of the held-out labels.
fn information(covers: Counts, totals: Counts) -> f64 {
    let bits =
        |counts: Counts| counts.total() as f64 * score::entropy(&[counts.positive as f64, counts.negative as f64]);
    bits(totals)
        - bits(covers)
        - bits(Counts { positive: totals.positive - covers.positive, negative: totals.negative - covers.negative })
}

/// The bits by which so many `right` are less likely at the rate of `chance` than at their own, if they are more.
fn excess_bits(right: u64, all: u64, chance: f64) -> f64 {
    let (rate, part) = (
        right as f64 / all as f64,
        |own: f64, expected: f64| if own > 0.0 { own * (own / expected).log2() } else { 0.0 },
    );
    if rate > chance { all as f64 * (part(rate, chance) + part(1.0 - rate, 1.0 - chance)) } else { 0.0 }
}
