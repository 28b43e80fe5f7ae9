//! How likely a pattern is in facts that are drawn at random. Evidence is in nats: minus the log of that chance.

use super::Facts;
use super::facts::Table;
use super::overlap::{Overlaps, Place};
use crate::engine::Probe;
use crate::logic::{Value, Var};

/// How often random facts may give some pattern of one kind. The bounds below are loose, so it is far rarer.
const FALSE_ALARMS: f64 = 0.05;
/// A pattern has at most this share of the exceptions that chance would leave. With many facts, even a slight
/// flaw in the model of chance would be significant.
const MAX_SHARE_OF_CHANCE: f64 = 0.25;

/// The chance that an atom is a fact, if the facts were shuffled with each value kept as frequent as it is.
pub(super) enum Shuffled<'f> {
    /// Busy things are in more classes, so a value is compared with those that are about as frequent in the column
    /// that holds most of the class. `shares` has the class's share of them, by the log of that frequency.
    Unary {
        overall: f64,
        witness: Option<(Probe<'f>, usize)>,
        shares: Vec<f64>,
    },
    Wider {
        by_key: Probe<'f>,
        by_output: Probe<'f>,
        rows: f64,
    },
}

impl<'f> Shuffled<'f> {
    pub fn new(facts: &'f Facts, overlaps: &Overlaps, table: usize, output: usize) -> Self {
        let (place, table) = (Place { table, position: 0 }, &facts.tables[table]);
        if table.arity() == 1 {
            return Self::of_class(facts, overlaps, place);
        }
        Self::Wider {
            by_key: probe(facts, table, |position| position != output),
            by_output: probe(facts, table, |position| position == output),
            rows: table.rows() as f64,
        }
    }

    fn of_class(facts: &'f Facts, overlaps: &Overlaps, class: Place) -> Self {
        let size = class.size(facts) as f64;
        let overall = size / overlaps.population(facts, class).unwrap_or(size);
        // A predicate that lists nearly all of a type, as `person/1` does, sets it apart from the other types.
        if overall >= 0.95 {
            return Self::Unary { overall: size / overlaps.constants as f64, witness: None, shares: Vec::new() };
        }
        let columns = overlaps.with(class).iter().filter(|(place, _)| facts.tables[place.table].arity() > 1);
        let (is_member, mut tallies) = (probe(facts, &facts.tables[class.table], |_| true), [(0, 0); 33]);
        let witness = columns.max_by_key(|(_, shared)| shared).map(|&(place, _)| {
            let (column, table) = (place.column(facts), &facts.tables[place.table]);
            for (&value, frequency) in column.values.iter().zip(&column.frequencies) {
                let (members, all) = &mut tallies[frequency.ilog2() as usize];
                (*members, *all) = (*members + is_member.answers(&[value]).count, *all + 1u32);
            }
            (probe(facts, table, |position| position == place.position), table.arity())
        });
        let shares = tallies.iter().map(|&(members, all)| f64::from(members) / f64::from(all.max(1))).collect();
        Self::Unary { overall, witness, shares }
    }

    pub fn chance_of(&self, args: &[Value]) -> f64 {
        match self {
            Self::Unary { overall, witness, shares } => {
                let frequency =
                    witness.as_ref().map_or(0, |(probe, arity)| probe.answers(&vec![args[0]; *arity]).count);
                // A rule picks the busy values, which are busier than any one column shows.
                frequency
                    .checked_ilog2()
                    .map_or(*overall, |level| shares[level as usize].max(shares[level as usize + 1]))
            }
            Self::Wider { by_key, by_output, rows } => {
                (f64::from(by_key.answers(args).count) * f64::from(by_output.answers(args).count) / rows).min(1.0)
            }
        }
    }
}

/// Looks up the table's facts by some of their arguments.
fn probe<'f>(facts: &'f Facts, table: &Table, is_given: impl Fn(usize) -> bool) -> Probe<'f> {
    let given = (0..table.arity()).filter(|&position| is_given(position)).map(|position| position as Var);
    Probe::with_repeats(&facts.engine, &table.predicate.most_general_goal(), &given.collect())
}

/// Whether `evidence` is enough for the best of so many `hypotheses`.
pub(super) fn is_significant(evidence: f64, hypotheses: f64) -> bool {
    evidence > (hypotheses.max(1.0) / FALSE_ALARMS).ln()
}

/// Whether there are far fewer `exceptions` than the `expected` ones.
pub(super) fn is_far_below(exceptions: f64, expected: f64) -> bool {
    exceptions <= expected * MAX_SHARE_OF_CHANCE
}

/// Against getting this many `hits` in independent `trials` that each succeed by `chance`: the Chernoff bound.
/// It is zero unless the odds of a miss are far below those of chance.
pub(super) fn binomial_evidence(hits: f64, trials: f64, chance: f64) -> f64 {
    let rate = hits / trials;
    if trials <= 0.0 || rate <= chance || !is_far_below((1.0 - rate) / rate, (1.0 - chance) / chance) {
        return 0.0;
    }
    let term = |seen: f64, expected: f64| if seen > 0.0 { seen * (seen / expected).ln() } else { 0.0 };
    trials * (term(rate, chance) + term(1.0 - rate, 1.0 - chance))
}

/// Against two random subsets of a `population`, of these `sizes`, having just `shared` members in common.
pub(super) fn overlap_evidence(population: f64, sizes: [f64; 2], shared: f64) -> f64 {
    let ways = |of: f64, chosen: f64| ln_factorial(of) - ln_factorial(chosen) - ln_factorial(of - chosen);
    ways(population, sizes[1]) - ways(sizes[0], shared) - ways(population - sizes[0], sizes[1] - shared)
}

/// Against so many `draws` from a `population` having so few `repeats`.
pub(super) fn repeat_evidence(population: f64, draws: f64, repeats: f64) -> f64 {
    let which_repeat = repeats * (draws * draws / 2.0).ln() - ln_factorial(repeats);
    let which_values = ln_factorial(population) - ln_factorial(population - (draws - repeats));
    draws * population.ln() - which_repeat - which_values
}

/// Stirling's series.
fn ln_factorial(n: f64) -> f64 {
    if n <= 1.0 { 0.0 } else { n * n.ln() - n + (std::f64::consts::TAU * n).ln() / 2.0 + 1.0 / (12.0 * n) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn evidence_agrees_with_chances_that_are_worked_out_exactly() {
        let is_near = |evidence: f64, chance: f64| (evidence + chance.ln()).abs() < 0.15;
        assert!(is_near(binomial_evidence(10.0, 10.0, 0.5), 1.0 / 1024.0));
        assert!(is_near(overlap_evidence(20.0, [10.0, 10.0], 1.0), 100.0 / 184_756.0));
        assert!(is_near(repeat_evidence(10.0, 11.0, 1.0), 55.0 * 3_628_800.0 / 1e11));
        assert_eq!(binomial_evidence(5200.0, 10_000.0, 0.5), 0.0);
    }
}
