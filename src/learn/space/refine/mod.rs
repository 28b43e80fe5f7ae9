//! The refinement operator: every literal that may be added to a clause, counted in one pass each over
//! the clause's binding tables.

mod constants;
mod expansion;
mod node;
mod patterns;
mod properties;
mod sources;
mod tally;
#[cfg(test)]
mod tests;
mod thresholds;
mod unary_tests;

use itertools::Itertools;

pub use expansion::Expansion;
pub use node::{Child, Node};
pub use patterns::{Pattern, for_each_pattern};
pub use sources::LiteralSource;
pub use tally::{Extent, Tally, tally};

use self::properties::Properties;
use self::sources::{Calls, Equalities, Thresholds, UnaryTests};
use self::thresholds::Comparison;
use super::language::Language;
use crate::engine::Engine;
use crate::logic::Predicate;
use crate::task::{Mode, Role};

/// A node whose rows, times its variables and the modes, are fewer than this is not worth a second thread.
const SHARED_ROWS: usize = 10_000;

#[derive(Default)]
pub struct Family {
    pub children: Vec<Child>,
    /// In rows visited.
    pub work: u64,
}

/// Which children are wanted, and what is counted for them.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    /// With this, bindings are counted, and a literal is given up as soon as its Foil_Gain must be less.
    /// Determinate literals are kept all the same.
    pub least_gain: Option<f64>,
    /// Drops a child, or keeps it and says what later children must gain.
    pub judge: &'a (dyn Fn(&Child) -> Option<f64> + Sync),
    pub lookahead: bool,
    pub recursion: bool,
    /// Also literals in which a new variable occurs twice.
    pub repeated_variables: bool,
    /// The fewest positives that a child must keep.
    pub least_positives: usize,
}

impl Wanted<'_> {
    /// Every single literal that is not recursive, with counts of examples.
    pub const ALL: Self = Self {
        least_gain: None,
        judge: &|_| Some(f64::NEG_INFINITY),
        lookahead: false,
        recursion: false,
        repeated_variables: false,
        least_positives: 1,
    };
}

pub struct Refiner<'a> {
    pub engine: &'a Engine,
    pub language: Language<'a>,
    target: Predicate,
    sources: Vec<Box<dyn LiteralSource + 'a>>,
    /// Whether some mode is a threshold, of which only a few are offered.
    pub has_thresholds: bool,
    properties: Vec<Properties>,
}

impl<'a> Refiner<'a> {
    pub fn new(engine: &'a Engine, language: Language<'a>, target: Predicate) -> Self {
        let callable = language
            .bias
            .body
            .iter()
            .filter(|mode| mode.predicate().is_some_and(|called| engine.program().can_call(called)));
        let (unary, modes): (Vec<&Mode>, Vec<&Mode>) =
            callable.partition(|mode| Properties::answers_for(engine, mode) && mode.predicate() != Some(target));
        let generators = unary.iter().copied().filter(|mode| mode.slots[0].role == Role::Output);
        let (mut sources, mut has_thresholds): (Vec<Box<dyn LiteralSource>>, _) = (vec![Box::new(UnaryTests)], false);
        for mode in modes.into_iter().chain(generators) {
            let comparison = Comparison::of(engine, mode);
            has_thresholds |= comparison.is_some();
            sources.push(match comparison {
                Some(comparison) => Box::new(Thresholds(mode, comparison)),
                None => Box::new(Calls(mode)),
            });
        }
        sources.push(Box::new(Equalities));
        Self { engine, language, target, sources, has_thresholds, properties: Properties::of(engine, &unary) }
    }

    pub fn with_source(mut self, source: impl LiteralSource + 'a) -> Self {
        self.sources.push(Box::new(source));
        self
    }

    /// The children that keep a positive, in a fixed order.
    pub fn children(&self, node: &Node, wanted: Wanted) -> Family {
        if node.draft.clause.body.len() >= self.language.bounds.max_body {
            return Family::default();
        }
        let stages = 0..self.sources.len();
        if (node.rows() + 60) * stages.len() * node.draft.variables.len() < SHARED_ROWS {
            return Expansion::run(self, node, wanted, stages);
        }
        // Always two halves, whatever the machine, since each raises its own least gain.
        let half = |first| Expansion::run(self, node, wanted, stages.clone().skip(first).step_by(2));
        let (even, odd) = rayon::join(|| half(0), || half(1));
        let children = even.children.into_iter().merge_by(odd.children, |a, b| a.stage < b.stage).collect();
        Family { children, work: even.work + odd.work }
    }
}
