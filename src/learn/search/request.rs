//! What a learner is asked for, and what it gives back.

use super::trace::Trace;
use crate::engine::gain::Counts;
use crate::learn::objective::assessment::Assessment;
use crate::learn::objective::estimate::{Estimate, Rival};
use crate::learn::problem::StopReason;
use crate::learn::space::language::{Draft, Language};
use crate::logic::{Clause, Value};

#[derive(Clone, Debug)]
pub enum Goal {
    /// Clauses for all the positives that the written ones leave.
    Definition,
    /// One more clause, which must cover `seed` and extend `start` if they are given.
    Clause { seed: Option<Value>, start: Option<Clause> },
}

#[derive(Clone)]
pub struct Request<'a> {
    pub goal: Goal,
    pub trace: &'a Trace,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

#[derive(Clone, Debug)]
pub struct Progress {
    /// From 0 to 1.
    pub fraction: f64,
    pub message: String,
}

#[derive(Clone, Debug, Default)]
pub struct Learned {
    /// The new clauses, in the order in which they run.
    pub clauses: Vec<Clause>,
    /// In step with `clauses`, or empty: how each did, where its own cover would mislead, as in a list.
    pub comments: Vec<String>,
    /// The decision tree that the clauses come from, as text.
    pub drawing: Option<String>,
    /// For [`Goal::Clause`], other good clauses, best first.
    pub alternatives: Vec<Clause>,
    /// Sentences for the user, such as why some positives are still not covered.
    pub remarks: Vec<String>,
    /// The best clause that was turned down, when nothing good was found.
    pub nearest_miss: Option<Clause>,
    /// How the written and the new clauses do on the examples.
    pub assessment: Assessment,
    /// In step with `clauses`: the examples whose proof needs each.
    pub needed_by: Vec<Counts>,
    /// The clauses are one program, so none is to be reordered or dropped, even if no example needs it.
    pub is_program: bool,
    /// The search has proved that the bias holds no smaller theory that fits the examples.
    pub is_smallest: bool,
    pub stop: StopReason,
    /// The argument that the clauses compute, if they are judged as a function.
    pub output: Option<usize>,
    /// In step with `clauses`: the chance that an answer of each is right. A helper's has none.
    pub confidences: Vec<Option<f64>>,
    pub estimate: Option<Estimate>,
    /// The cheapest first.
    pub rivals: Vec<Rival>,
}

/// Why a learner cannot take a task, as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unfit(pub String);

impl Request<'_> {
    /// With no trace and no progress.
    pub fn new(goal: Goal) -> Self {
        static OFF: Trace = Trace::OFF;
        Self { goal, trace: &OFF, progress: &|_| {} }
    }

    pub fn seed(&self) -> Option<Value> {
        if let Goal::Clause { seed, .. } = self.goal { seed } else { None }
    }

    /// The clauses to refine: the requested start, or else the heads that fit the seed or the positives.
    pub(in crate::learn) fn roots(&self, language: &Language, positives: &[Value]) -> Vec<Draft> {
        match (self.start(), self.seed()) {
            (Some(start), _) => vec![language.read(start).0],
            (None, Some(seed)) => language.roots([seed]),
            (None, None) => language.roots(positives.iter().copied()),
        }
    }

    pub fn start(&self) -> Option<&Clause> {
        if let Goal::Clause { start, .. } = &self.goal { start.as_ref() } else { None }
    }
}

impl Learned {
    pub fn of(clauses: Vec<Clause>) -> Self {
        Self { clauses, ..Self::default() }
    }

    pub(in crate::learn) fn remove_clause(&mut self, position: usize) {
        self.clauses.remove(position);
        if position < self.comments.len() {
            self.comments.remove(position);
        }
        self.is_smallest = false;
    }
}
