//! What is known of one target.

use std::sync::Arc;

use crate::engine::gain::Counts;
use crate::engine::{Complement, Program};
use crate::learn::objective::assessment::Labelling;
use crate::logic::{Clause, Predicate, Value};
use crate::task::{Bias, ClosedWorld, Layout, Target, Task};

#[derive(Clone)]
pub struct Data {
    /// The background, with the written theory.
    pub program: Arc<Program>,
    pub target: Predicate,
    pub positives: Vec<Value>,
    pub negatives: Vec<Value>,
    pub closed_world: Option<ClosedWorld>,
    /// The whole closed world, if the negatives are only a sample of it.
    pub complement: Option<Complement>,
    pub bias: Bias,
    pub layout: Layout,
    /// The target's written clauses, which are kept.
    pub theory: Vec<Clause>,
    /// Whether the negatives are only unlabelled atoms.
    pub is_positive_only: bool,
}

impl Data {
    pub fn of(task: &Task, target: &Target) -> Self {
        Self {
            program: task.program.clone(),
            target: target.predicate,
            positives: target.examples.positives.clone(),
            negatives: target.examples.negatives.clone(),
            closed_world: target.examples.closed_world,
            complement: task.complement(target),
            bias: task.bias(target),
            layout: task.layout,
            theory: task.theory(target),
            is_positive_only: task.is_positive_only(target),
        }
    }

    pub fn may_recurse(&self) -> bool {
        self.bias.body.iter().any(|mode| mode.predicate() == Some(self.target))
    }

    pub fn totals(&self) -> Counts {
        Counts::of(&self.positives, &self.negatives)
    }

    pub fn labelling(&self) -> Labelling<'_> {
        Labelling {
            target: self.target,
            positives: &self.positives,
            negatives: &self.negatives,
            complement: self.complement.as_ref(),
            is_positive_only: self.is_positive_only,
        }
    }
}
