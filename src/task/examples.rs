//! A target's labelled examples.

use std::path::Path;

use super::value_set::ValueSet;
use super::{Files, Location, ReadError};
use crate::logic::{Predicate, Value, sym};
use crate::syntax::ItemKind;

/// An example where it is written.
#[derive(Clone, Copy, Debug)]
pub struct Labelled {
    pub atom: Value,
    /// The whole clause that states it.
    pub location: Location,
}

/// Each atom is listed once per class, in order of first appearance.
#[derive(Clone, Debug, Default)]
pub struct Examples {
    pub positives: Vec<Value>,
    pub negatives: Vec<Value>,
    /// In step with `positives`.
    pub positive_locations: Vec<Location>,
    /// In step with `negatives`, or empty if those come from the closed world.
    pub negative_locations: Vec<Location>,
    pub closed_world: Option<ClosedWorld>,
}

/// No negatives were given, so every other atom over the arguments' types is taken for one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClosedWorld {
    /// How many such atoms there are.
    pub size: f64,
    /// Whether the negatives are only a sample of them.
    pub is_sampled: bool,
}

impl Examples {
    /// Without those of the closed world.
    pub fn written_negatives(&self) -> &[Value] {
        &self.negatives[..self.negative_locations.len()]
    }

    pub(super) fn of(target: Predicate, positives: &[Labelled], negatives: &[Labelled]) -> Self {
        let distinct = |labelled: &[Labelled]| {
            let (mut seen, room) = (ValueSet::default(), labelled.len());
            let (mut atoms, mut locations) = (Vec::with_capacity(room), Vec::with_capacity(room));
            for example in labelled {
                if example.atom.predicate() == Some(target) && seen.insert(example.atom) {
                    atoms.push(example.atom);
                    locations.push(example.location);
                }
            }
            (atoms, locations)
        };
        let ((positives, positive_locations), (negatives, negative_locations)) =
            (distinct(positives), distinct(negatives));
        Self { positives, negatives, positive_locations, negative_locations, closed_world: None }
    }
}

/// The positives and negatives of a held-out file of `pos/1` and `neg/1` facts, repeats included.
pub fn read_labelled(files: &Files, path: &Path) -> Result<[Vec<Value>; 2], ReadError> {
    let source = files.read(path)?;
    let fail = |offset, reason: &str| ReadError {
        path: path.to_owned(),
        reason: format!("line {}: {reason}", source.text().byte_to_line(offset) + 1),
    };
    for item in source.items() {
        match item.kind {
            ItemKind::Invalid(error) => return Err(fail(error.span.start, &error.message)),
            ItemKind::Clause(term, _)
                if term.predicate().is_some_and(|head| matches!(head.name, sym::POS | sym::NEG)) =>
            {
                return Err(fail(item.span.start, "an example may not hold a variable"));
            }
            _ => {}
        }
    }
    Ok([sym::POS, sym::NEG].map(|label| {
        let runs = source.fact_runs().filter(|(_, run)| run.predicate == Predicate::new(label, 1));
        runs.flat_map(|(_, run)| run.columns[0].iter().copied()).collect()
    }))
}
