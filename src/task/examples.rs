//! A target's labelled examples.

use super::Location;
use crate::logic::{Clause, Predicate, Symbol, Term, Value, sym};

/// An example where it is written.
#[derive(Clone, Copy, Debug)]
pub struct Labelled {
    pub atom: Value,
    /// The whole clause that states it.
    pub location: Location,
}

/// In written order, so a repeated example counts each time. A variable in one is frozen as `'$VAR'(N)`.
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

/// A constant that the facts know nothing of, with the first example that has it.
#[derive(Clone, Copy, Debug)]
pub struct UnknownConstant {
    pub name: Symbol,
    pub is_positive: bool,
    /// The example's position among those of its class.
    pub index: usize,
    /// Whether the facts know most values of this argument. Otherwise it may be a label, such as `yes`.
    pub is_exception: bool,
}

impl Examples {
    /// Without those of the closed world.
    pub fn written_negatives(&self) -> &[Value] {
        &self.negatives[..self.negative_locations.len()]
    }

    pub(super) fn of(target: Predicate, positives: &[Labelled], negatives: &[Labelled]) -> Self {
        let own = |labelled: &[Labelled]| -> (Vec<Value>, Vec<Location>) {
            let own = labelled.iter().filter(|example| example.atom.predicate() == Some(target));
            own.map(|example| (example.atom, example.location)).unzip()
        };
        let ((positives, positive_locations), (negatives, negative_locations)) = (own(positives), own(negatives));
        Self { positives, negatives, positive_locations, negative_locations, closed_world: None }
    }
}

/// The atom with its variables as `'$VAR'(0)`, `'$VAR'(1)` and so on, in order of first occurrence.
pub(super) fn freeze(atom: &Term) -> Value {
    let atom = Clause::fact(atom.clone()).renumbered().head;
    let frozen = |number: u32| Value::compound(sym::FROZEN, &[Value::int(number.into())]);
    atom.instantiate(&(0..atom.var_count()).map(frozen).collect::<Vec<_>>())
}
