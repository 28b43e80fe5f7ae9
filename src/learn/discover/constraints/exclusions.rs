//! "Nobody is both": two predicates that hold of the same arguments far less often than they would by chance.

use std::collections::BTreeMap;

use itertools::Itertools;
use rayon::prelude::*;

use crate::learn::discover::chance::{self, Shuffled};
use crate::learn::discover::join::{Join, View};
use crate::learn::discover::overlap::{Overlaps, Place};
use crate::learn::discover::pattern::literal;
use crate::learn::discover::{Counts, Facts, Kind, Options, Pattern};
use crate::logic::{Value, Var};

/// Among many small classes, each two exclude one another. Only those that chance would overlap by this share of
/// the smaller are listed unasked, and between relations only those are looked for.
const NOTABLE: f64 = 0.2;

pub(super) fn find(facts: &Facts, overlaps: &Overlaps, options: &Options) -> Vec<Pattern> {
    let hypotheses = (facts.tables.len() as f64).powi(2) / 2.0;
    let mut found = between_classes(facts, overlaps, hypotheses, options);
    let tables = (0..facts.tables.len()).into_par_iter().filter(|&table| facts.tables[table].arity() > 1);
    found.par_extend(tables.flat_map_iter(|table| between_relations(facts, overlaps, table, hypotheses)));
    found
}

/// Two classes are of one type if some column holds members of both, and chance is reckoned within that column.
fn between_classes(facts: &Facts, overlaps: &Overlaps, hypotheses: f64, options: &Options) -> Vec<Pattern> {
    let is_class = |place: Place| facts.tables[place.table].arity() == 1;
    let places_of = |table: usize| (0..facts.tables[table].arity()).map(move |position| Place { table, position });
    // For each pair, the population and the two classes' parts of it, where they should overlap most.
    let mut best: BTreeMap<[Place; 2], [usize; 3]> = BTreeMap::new();
    let expected = |[population, a, b]: [usize; 3]| a as f64 * b as f64 / population as f64;
    for column in (0..facts.tables.len()).flat_map(places_of) {
        let classes = overlaps.with(column).iter().filter(|&&(place, _)| is_class(place) && place != column);
        for [&(a, in_a), &(b, in_b)] in classes.array_combinations() {
            let sizes = [column.size(facts), in_a, in_b];
            let known = best.entry([a, b]).or_insert(sizes);
            *known = if expected(sizes) > expected(*known) { sizes } else { *known };
        }
        // Two lists that meet each other and nothing else make up their type.
        if let &[(a, _), (b, _)] = overlaps.with(column)
            && [a, b].iter().all(|&class| is_class(class) && overlaps.with(class).len() == 2)
        {
            let sizes = [a, b].map(|class| class.size(facts));
            best.insert([a, b], [sizes[0] + sizes[1] - overlaps.between(a, b), sizes[0], sizes[1]]);
        }
    }
    let exclusion = |([a, b], sizes): ([Place; 2], [usize; 3])| {
        let (both, smaller) = (overlaps.between(a, b), a.size(facts).min(b.size(facts)));
        let [population, in_a, in_b] = sizes.map(|size| size as f64);
        let evidence = chance::overlap_evidence(population, [in_a, in_b], both as f64);
        let body = [a, b].map(|class| literal(facts.tables[class.table].predicate, [0])).into();
        let is_listed = options.all || expected(sizes) >= NOTABLE * smaller as f64;
        (chance::is_far_below(both as f64, expected(sizes)) && chance::is_significant(evidence, hypotheses)).then(
            || Pattern { is_listed, ..Pattern::denial(Kind::Exclusion, body, Counts::of(smaller - both, smaller)) },
        )
    };
    best.into_iter().filter_map(exclusion).collect()
}

/// With each relation that is no smaller, a binary one also turned round. That includes asymmetry.
fn between_relations(facts: &Facts, overlaps: &Overlaps, position: usize, hypotheses: f64) -> Vec<Pattern> {
    const SAMPLE: usize = 200;
    let table = &facts.tables[position];
    let exclusion = |&(place, _): &(Place, usize)| {
        let other = &facts.tables[place.table];
        let order: Vec<usize> = match (place.position, other.arity()) {
            (0, arity) if arity == table.arity() && place.table != position => (0..arity).collect(),
            (1, 2) if table.arity() == 2 => vec![1, 0],
            _ => return None,
        };
        let meets = |(at, &own): (usize, &usize)| {
            overlaps.between(Place { table: position, position: own }, Place { table: place.table, position: at }) > 0
        };
        if (other.rows(), place.table) < (table.rows(), position) || !order.iter().enumerate().all(meets) {
            return None;
        }
        let args = |row: usize| order.iter().map(move |&own| table.relation.columns()[own][row]);
        let (shuffled, sample) = (Shuffled::new(facts, overlaps, place.table, other.output()), table.sample());
        let chance_of = |&row: &usize| shuffled.chance_of(&args(row).collect::<smallvec::SmallVec<[Value; 4]>>());
        let chance = sample.iter().take(SAMPLE).map(chance_of).sum::<f64>() / sample.len().min(SAMPLE) as f64;
        if chance < NOTABLE {
            return None;
        }
        let body =
            vec![table.predicate.most_general_goal(), literal(other.predicate, order.iter().map(|&own| own as Var))];
        let (second, mut binding) = (Join::new(facts, [&body[1]], &body[0].vars()), vec![Value::NIL; table.arity()]);
        let is_both =
            |&row: &usize| table.bind(row, &body[0], &mut binding) && second.any(View::default(), &mut binding);
        let (both, rows) = ((0..table.rows()).filter(is_both).count(), table.rows());
        let uses = if place.table == position { 2.0 } else { 1.0 };
        let evidence = chance::binomial_evidence((rows - both) as f64, rows as f64, 1.0 - chance.min(0.999)) / uses;
        chance::is_significant(evidence, hypotheses)
            .then(|| Pattern::denial(Kind::Exclusion, body, Counts::of(rows - both, rows)))
    };
    overlaps.with(Place { table: position, position: 0 }).iter().filter_map(exclusion).collect()
}
