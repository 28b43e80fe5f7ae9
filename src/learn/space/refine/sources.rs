//! Where the literals of a refinement come from.

use super::thresholds::Comparison;
use super::{Expansion, Pattern, for_each_pattern};
use crate::task::Mode;

/// Every search, and the editor's completions and quick fixes, get their literals from a list of these.
pub trait LiteralSource: Sync {
    /// Counts each literal of its kind that could follow the node's clause, and offers those that are wanted.
    fn offer(&self, expansion: &mut Expansion);
}

/// All the predicates of one argument that are facts.
pub(super) struct UnaryTests;

/// `X = Y` and `X \= Y`.
pub(super) struct Equalities;

/// A predicate over old and new variables, with any constants, and its negation.
pub(super) struct Calls<'a>(pub &'a Mode);

/// A comparison of a variable with a constant.
pub(super) struct Thresholds<'a>(pub &'a Mode, pub Comparison);

impl LiteralSource for UnaryTests {
    fn offer(&self, expansion: &mut Expansion) {
        expansion.property_tests();
    }
}

impl LiteralSource for Equalities {
    fn offer(&self, expansion: &mut Expansion) {
        expansion.equalities();
    }
}

impl LiteralSource for Calls<'_> {
    fn offer(&self, expansion: &mut Expansion) {
        if expansion.wanted.recursion || self.0.predicate() != Some(expansion.refiner.target) {
            visit_patterns(expansion, self.0, |expansion, pattern| {
                if pattern.constants > 0 { expansion.constants(pattern) } else { expansion.literal(pattern) }
            });
        }
    }
}

impl LiteralSource for Thresholds<'_> {
    fn offer(&self, expansion: &mut Expansion) {
        visit_patterns(expansion, self.0, |expansion, pattern| expansion.thresholds(pattern, self.1));
    }
}

fn visit_patterns(expansion: &mut Expansion, mode: &Mode, visit: impl Fn(&mut Expansion, &Pattern) -> bool) {
    let (refiner, node, repeats) = (expansion.refiner, expansion.node, expansion.wanted.repeated_variables);
    let mut visit = |pattern: &Pattern| !refiner.engine.cancel().is_cancelled() && visit(expansion, pattern);
    for_each_pattern(&refiner.language, &node.draft, mode, repeats, &mut visit);
}
