//! Progol's single file: facts of a `modeh` predicate are positive, and `:- atom.` is negative.

use itertools::Itertools;

use super::Reading;
use super::aleph::{Alias, alias};
use crate::task::definitions::Definitions;
use crate::task::{Labelled, Location};

pub(super) const ALIASES: &[Alias] = &[
    alias("c", "max-body", 0, "4"),
    alias("i", "max-depth", 0, "3"),
    alias("nodes", "nodes", 0, "200"),
    alias("noise", "min-accuracy", 0, "0"),
    // A file for Aleph that has no separate examples looks just like one for Progol.
    alias("clauselength", "max-body", 1, "4"),
    alias("minacc", "min-accuracy", 0, "0"),
    alias("minpos", "min-positives", 0, "1"),
    alias("evalfn", "score", 0, "compression"),
];

pub(super) const OTHER_SETTINGS: [&str; 4] = ["c", "h", "r", "inflate"];

pub(super) fn read(definitions: &mut Definitions, reading: &mut Reading) {
    // `:- p(a), p(b)` denies only that both hold.
    let goal_counts = definitions.directives.iter().counts_by(|&(_, location)| location);
    definitions.directives.retain(|(goal, location)| {
        let is_target =
            goal_counts[location] == 1 && reading.targets.iter().any(|&(target, _)| goal.predicate() == Some(target));
        let negative = goal.as_value().filter(|_| is_target);
        reading.negatives.extend(negative.map(|atom| Labelled { atom, location: *location }));
        negative.is_none()
    });
}

/// Progol's noise is a percentage of the examples that a clause covers, not a count.
pub(super) fn set_noise(text: &str, location: Location, reading: &mut Reading) {
    let accuracy =
        text.parse::<f64>().map_or_else(|_| text.to_owned(), |percent| ((100.0 - percent) / 100.0).to_string());
    reading.set("min-accuracy", &accuracy, location);
}
