//! How a proof can end.

use std::sync::Arc;

use crate::engine::RuleId;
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
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// A phrase such as "`foo/2` is not defined".
    pub message: String,
    /// The term that was thrown, for an error.
    pub ball: Option<Term>,
    pub culprit: Option<Culprit>,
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

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Calls of predicates. Walking a large term counts as several.
    pub steps: u64,
}

impl Limits {
    pub const DEFAULT: Self = Self { steps: 2_000_000 };

    /// Once several proofs have run away, the rest get less, so that a loop in the background costs a
    /// moment and not a moment per example.
    pub fn after_runaways(self, runaways: usize) -> Self {
        match runaways {
            0..4 => self,
            4..32 => Self { steps: self.steps / 20 },
            _ => Self { steps: (self.steps / 1000).max(1000) },
        }
    }
}
