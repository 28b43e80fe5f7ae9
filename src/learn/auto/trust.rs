//! Settles on a theory, or on none, and says how far to trust it.

use itertools::Itertools;

use super::presentation;
use super::set_cover::{self, Selection};
use super::store::{Candidate, Store};
use super::tuning::{RIVAL_BITS, WEIGHT};
use super::validation::Validation;
use crate::engine::first_answers;
use crate::engine::gain::Counts;
use crate::learn::objective::estimate::{Estimate, Method, Rival};
use crate::learn::objective::tuning::HANDFUL;
use crate::learn::{Learned, Problem};
use crate::logic::Clause;

/// How many rivals are run to see whether they differ from the best theory.
const MAX_RIVALS: usize = 12;

pub fn conclude(store: &mut Store, validation: Option<Validation>) -> Learned {
    let problem = store.problem;
    // At their full price, a theory's bits pay for the luck of having tried so many. A handful are taken as meant.
    let is_significant = !store.best(1.0).clauses.is_empty()
        || (problem.is_handful() && store.leader().example_bits < store.code.label_bits(store.leader().fit))
        || (store.leader().is_program && store.is_fitted_by(store.leader()))
        || validation.as_ref().is_some_and(|it| it.is_better_than_chance);
    let weight = validation.as_ref().map_or(WEIGHT, |it| it.weight);
    let chosen = [weight, WEIGHT].map(|weight| store.best(weight)).into_iter().find(|best| !best.clauses.is_empty());
    let best = chosen.filter(|_| is_significant).unwrap_or(&store.candidates[0]).clone();
    if best.clauses.is_empty() {
        return without_a_theory(store);
    }
    let fits = store.is_fitted_by(&best);
    let may_be_smallest =
        !problem.may_recurse() && !problem.may_invent() && problem.theory.is_empty() && !problem.bias.allows_aggregates;
    let mut learned = Learned {
        clauses: presentation::present(problem, &best),
        output: best.output,
        is_program: best.is_program,
        remarks: best.notes.clone(),
        is_smallest: best.is_smallest && may_be_smallest,
        nearest_miss: store.nearest_miss.take().filter(|_| problem.is_handful()),
        ..Learned::default()
    };
    // Among a handful, the diagnosis names each positive that is left out.
    if !fits && !problem.is_positive_only && (!problem.is_handful() || best.fit.covers.negative > 0) {
        learned.remarks.push("no short theory fits every example, so some were taken for noise or exceptions".into());
    }
    learned.estimate = match validation {
        Some(Validation { covers, totals, .. }) => {
            Some(Estimate::new(Method::CrossValidation, covers, totals, problem.output.is_some(), guess(problem)))
        }
        None if !problem.is_handful() && (problem.closed_world.is_none() || problem.output.is_some()) => {
            Some(Estimate::by_size(
                best.theory_bits + best.example_bits.max(0.0),
                problem.totals(),
                problem.output.is_some(),
                guess(problem),
            ))
        }
        None => None,
    };
    if fits && !best.is_program && problem.positives.len() <= 2 * HANDFUL as usize {
        learned.rivals = rivals(store, &best);
    }
    learned
}

/// The share of the examples that the commonest label or class gets right.
fn guess(problem: &Problem) -> f64 {
    let Counts { positive, negative } = problem.totals();
    match problem.output {
        Some(_) => problem.commonest_answer().map_or(0.0, |(_, count)| count as f64 / positive as f64),
        None => positive.max(negative) as f64 / (positive + negative) as f64,
    }
}

fn without_a_theory(store: &mut Store) -> Learned {
    let problem = store.problem;
    let mut learned = Learned { nearest_miss: store.nearest_miss.take(), output: problem.output, ..Learned::default() };
    learned.remarks.extend(store.advice.take());
    let Some(best) = store.candidates[1..]
        .iter()
        .min_by(|a, b| a.cost(1.0).total_cmp(&b.cost(1.0)))
        .filter(|_| !store.pool.needed.is_clear())
    else {
        learned.clauses.extend(default_label(problem));
        return learned;
    };
    learned.remarks.push(match store.is_fitted_by(best) {
        true => {
            "the theories that fit the examples are no shorter than a list of them, so they would only memorise".into()
        }
        false => "no rule was found that does better than chance".into(),
    });
    learned.nearest_miss =
        best.clauses.iter().find(|clause| clause.tabled().is_none()).cloned().or(learned.nearest_miss);
    learned.clauses.extend(default_label(problem));
    learned
}

/// Many rows of a few labels still need an answer each.
fn default_label(problem: &Problem) -> Option<Clause> {
    let (clause, count) = problem.commonest_answer().filter(|_| !problem.is_handful() && problem.theory.is_empty())?;
    (count > 2).then_some(clause)
}

/// The theories that fit too, cost little more, and differ on an atom that is not labelled. The cheapest first.
fn rivals(store: &mut Store, best: &Candidate) -> Vec<Rival> {
    let problem = store.problem;
    if let Some(chosen) = best.clauses.iter().map(|clause| store.pool.position(clause)).collect::<Option<Vec<_>>>() {
        let start = Selection::of(&store.pool, chosen);
        for &barred in &start.chosen {
            store.offer_selection(&set_cover::cheapest_without(&store.pool, 1.0, &start, Some(barred)));
        }
    }
    let fitting = store
        .pool
        .entries
        .values()
        .positions(|entry| entry.is_exact() && entry.covers.positive == store.pool.code.totals.positive);
    for position in fitting.take(MAX_RIVALS).collect_vec() {
        store.offer_selection(&Selection::of(&store.pool, vec![position]));
    }
    let is_near = |other: &&Candidate| {
        other.clauses != best.clauses && store.is_fitted_by(other) && other.cost(1.0) <= best.cost(1.0) + RIVAL_BITS
    };
    let near = store
        .candidates
        .iter()
        .filter(is_near)
        .sorted_by(|a, b| a.cost(1.0).total_cmp(&b.cost(1.0)))
        .take(MAX_RIVALS)
        .collect_vec();
    let open = if problem.closed_world.is_some() && problem.output.is_none() {
        &problem.negatives
    } else {
        &problem.unlabelled.atoms
    };
    let verdicts = |candidate: &Candidate| match problem.output {
        Some(output) => {
            let answers = first_answers::of(&problem.engine_with(&candidate.clauses), problem.target, output, open);
            open.iter().zip(answers).map(|(atom, answer)| answer.output() == Some(atom.args()[output])).collect_vec()
        }
        None => {
            let proved = problem.proved_with(&candidate.clauses, open);
            (0..open.len()).map(|position| proved[position]).collect_vec()
        }
    };
    let own = if near.is_empty() { return Vec::new() } else { verdicts(best) };
    // One that these facts cannot tell from the best is worth naming only if the best could well be an accident.
    let is_doubtful = problem.output.is_none() && store.code.bits_without_theory() < best.theory_bits / 2.0;
    let rival = |(verdicts, other): (Vec<bool>, &Candidate)| {
        let position = (0..open.len()).find(|&position| verdicts[position] != own[position]);
        let (clauses, extra_bits) = (presentation::present(problem, other), other.cost(1.0) - best.cost(1.0));
        (position.is_some() || is_doubtful).then(|| Rival {
            clauses,
            extra_bits,
            question: position.map(|position| (open[position], verdicts[position])),
        })
    };
    let distinct = near
        .into_iter()
        .map(|other| (verdicts(other), other))
        .enumerate()
        .unique_by(|(place, (verdicts, _))| (verdicts.clone(), (*verdicts == own).then_some(*place)));
    distinct.filter_map(|(_, other)| rival(other)).sorted_by_key(|rival| rival.question.is_none()).collect()
}
