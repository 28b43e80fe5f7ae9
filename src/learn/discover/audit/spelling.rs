//! A wrong fact and a missing one that differ by a slip in one name are one mistake.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::learn::discover::{Fact, Facts};
use crate::logic::Value;

/// A name that occurs more often than this is meant.
const RARE: usize = 2;

/// Each `(old, new)` of the `doubted` facts and the `wanted` atoms where `old` has a misspelling of a name in `new`.
pub(super) fn corrections<'a>(
    facts: &Facts,
    doubted: impl Iterator<Item = &'a Fact>,
    wanted: impl Iterator<Item = &'a Fact>,
) -> Vec<(Fact, Fact)> {
    let blanked = |fact: &Fact, position: usize| {
        let mut rest = fact.clone();
        rest.args[position] = Value::NIL;
        rest
    };
    let positions = |fact: &'a Fact| (0..fact.args.len()).map(move |position| (fact, position));
    let mut by_rest: FxHashMap<Fact, Vec<&Fact>> = FxHashMap::default();
    wanted.flat_map(positions).for_each(|(new, at)| by_rest.entry(blanked(new, at)).or_default().push(new));
    let mut found = Vec::new();
    for (old, at) in doubted.flat_map(positions) {
        let candidates = by_rest.get(&blanked(old, at)).into_iter().flatten();
        let slips = candidates.filter(|new| is_misspelling(facts, old, new));
        found.extend(slips.map(|&new| (old.clone(), new.clone())));
    }
    found.into_iter().unique().collect()
}

/// Whether the two differ in one name, by a slip. Of two spellings the rarer is the slip, and of equals either.
pub(super) fn is_misspelling(facts: &Facts, old: &Fact, new: &Fact) -> bool {
    let differences = old.args.iter().zip(&new.args).filter(|(written, meant)| written != meant);
    old.predicate == new.predicate
        && differences.exactly_one().is_ok_and(|(&written, &meant)| {
            is_slip_for(written, meant) && facts.occurrences(written) <= facts.occurrences(meant).min(RARE)
        })
}

/// One edit apart, or two in a long name. Numbered things are all close to one another, and are left out.
fn is_slip_for(written: Value, meant: Value) -> bool {
    let (Some(written), Some(meant)) = (written.as_atom(), meant.as_atom()) else { return false };
    let (written, meant) = (written.name(), meant.name());
    let is_numbered = |name: &str| name.contains(|c: char| c.is_ascii_digit());
    !(is_numbered(written) && is_numbered(meant))
        && (1..=1 + usize::from(meant.len() >= 8)).contains(&strsim::osa_distance(written, meant))
}
