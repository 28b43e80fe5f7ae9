//! "One city for each person": some arguments that no two facts share.

use itertools::Itertools;
use rayon::prelude::*;

use crate::learn::discover::facts::Table;
use crate::learn::discover::overlap::{Overlaps, Place};
use crate::learn::discover::pattern::{inequality, literal};
use crate::learn::discover::{Counts, Facts, Kind, NEARLY_ALWAYS, Pattern, chance};
use crate::logic::{Term, Value, Var};

/// A wider predicate is tried for keys of one argument only.
const MAX_ARITY_FOR_COMPOUND_KEYS: usize = 12;

pub(super) fn find(facts: &Facts, overlaps: &Overlaps) -> Vec<Pattern> {
    let hypotheses = facts.tables.iter().map(|table| candidates(table.arity()).count()).sum::<usize>() as f64;
    let keys_of = |position: usize| {
        let table = &facts.tables[position];
        let (mut unique, mut found) = (Vec::<Vec<usize>>::new(), Vec::new());
        for key in candidates(table.arity()) {
            if unique.iter().any(|smaller| smaller.iter().all(|argument| key.contains(argument))) {
                continue;
            }
            let counts = Counts::of(table.distinct(&key), table.rows());
            if chance::is_significant(evidence(facts, overlaps, position, &key, counts), hypotheses) {
                let pattern = Pattern::denial(Kind::Key, two_facts_sharing(table, &key), counts);
                found.push(Pattern { is_listed: !(table.is_column && key == [0]), ..pattern });
            }
            unique.extend((counts.confidence() >= NEARLY_ALWAYS).then_some(key));
        }
        found
    };
    (0..facts.tables.len()).into_par_iter().flat_map_iter(keys_of).collect()
}

/// One argument, two, or all but one; the smaller first.
fn candidates(arity: usize) -> impl Iterator<Item = Vec<usize>> {
    let is_tried =
        move |&size: &usize| size == 1 || (arity <= MAX_ARITY_FOR_COMPOUND_KEYS && (size == 2 || size == arity - 1));
    (1..arity).filter(is_tried).flat_map(move |size| (0..arity).combinations(size))
}

/// Against facts with keys drawn at random repeating so few of them.
fn evidence(facts: &Facts, overlaps: &Overlaps, position: usize, key: &[usize], counts: Counts) -> f64 {
    let table = &facts.tables[position];
    let (rows, repeats) = (table.rows() as f64, (counts.cases - counts.support) as f64);
    // Where no column repeats its values or shares them with another, they may all come from a vast population.
    let has_repeating_column = table.columns.iter().any(|column| 2 * column.values.len() <= table.rows());
    let population_of = |&argument: &usize| {
        let place = Place { table: position, position: argument };
        match key.len() {
            1 => overlaps.population(facts, place).or(has_repeating_column.then(|| place.size(facts) as f64)),
            // Each part of a compound key has repeats of its own, whose rate tells its population.
            _ => Some((rows - 1.0) / (place.column(facts).fan_out - 1.0)),
        }
    };
    let Some(population) = key.iter().map(population_of).product::<Option<f64>>() else { return 0.0 };
    // Two draws that agree on the other arguments too are one fact, and no repeat.
    let others = table.columns.iter().enumerate().filter(|(argument, _)| !key.contains(argument));
    let population = population / (1.0 - others.map(|(_, column)| column.fan_out / rows).product::<f64>());
    let expected = rows + population * (-rows / population).exp_m1();
    if expected >= 1.0 && chance::is_far_below(repeats, expected) {
        chance::repeat_evidence(population, rows, repeats)
    } else {
        0.0
    }
}

fn two_facts_sharing(table: &Table, key: &[usize]) -> Vec<Term> {
    let arity = table.arity();
    let others = (0..arity).filter(|argument| !key.contains(argument)).collect_vec();
    let in_second = |argument| others.iter().position(|&other| other == argument).map_or(argument, |at| arity + at);
    let tuple = |vars: Vec<usize>| match vars[..] {
        [only] => Term::Var(only as Var),
        _ => Term::list(vars.into_iter().map(|var| Term::Var(var as Var)), Value::NIL.into()),
    };
    let second = literal(table.predicate, (0..arity).map(|argument| in_second(argument) as Var));
    let differ = inequality(tuple(others.clone()), tuple((arity..arity + others.len()).collect()));
    vec![table.predicate.most_general_goal(), second, differ]
}
