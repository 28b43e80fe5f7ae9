//! How a proof can end.

use std::sync::Arc;

use crate::engine::{RuleId, rationing};
use crate::logic::{Predicate, Term};

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Proved,
    Failed,
    /// A limit was reached, or the proof needs something that the solver does not do.
    Undecided(Arc<Fault>),
    Error(Arc<Fault>),
}

impl Outcome {
    pub fn is_proved(&self) -> bool {
        matches!(self, Self::Proved)
    }

    /// Why the goal neither succeeded nor failed.
    pub fn fault(&self) -> Option<&Arc<Fault>> {
        if let Self::Undecided(fault) | Self::Error(fault) = self { Some(fault) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// A phrase such as "`foo/2` is not defined".
    pub message: String,
    /// The term that was thrown, for an error.
    pub ball: Option<Term>,
    pub culprit: Option<Culprit>,
}

impl Fault {
    pub(in crate::engine) const CANCELLED: &str = "the proof was cancelled";
    pub(in crate::engine) const OUT_OF_STEPS: &str = "the proof reached the limit on steps";
    pub(in crate::engine) const LOOPS: &str = "the proof loops: a goal calls itself with the same arguments";
}

/// The innermost literal of a user's rule that was running.
#[derive(Clone, Debug, PartialEq)]
pub struct Culprit {
    pub predicate: Predicate,
    pub rule: Option<RuleId>,
    /// Its position in [`crate::logic::Clause::body`].
    pub position: usize,
    /// The literal with the values that its variables had.
    pub goal: Term,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// Calls of predicates. Walking a large term counts as several.
    pub steps: u64,
}

impl Limits {
    pub const DEFAULT: Self = Self { steps: 2_000_000 };

    /// What is left for one proof once others have run away.
    pub fn after_runaways(self, runaways: usize) -> Self {
        Self { steps: (self.steps / rationing::divisor(runaways)).max(self.steps.min(1000)) }
    }
}
