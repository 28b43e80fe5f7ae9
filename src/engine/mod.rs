//! Proves examples: the fact store, the solver, joins over both, and coverage.

mod bindings;
mod cancel;
pub mod coverage;
mod effort;
pub mod gain;
mod groups;
mod index;
mod matcher;
mod memo;
mod probe;
mod program;
mod query;
mod relation;
pub mod solver;
mod var_set;

use std::sync::Arc;

pub use bindings::Bindings;
pub use cancel::Cancel;
pub use index::Answers;
pub use probe::{Probe, RowLoop};
pub use program::{Definition, Part, Program, Rule, RuleId};
pub use query::{Query, Search};
pub use relation::Relation;
pub use solver::{Culprit, Fault, Limits, Outcome, Solver};
pub use var_set::VarSet;

use crate::logic::Clause;

/// A program, with what one piece of work has found out about it. Cheap to make.
pub struct Engine {
    program: Arc<Program>,
    memos: memo::Memos,
    cancel: Cancel,
}

impl Engine {
    pub fn new(program: Arc<Program>, cancel: Cancel) -> Self {
        Self { program, memos: memo::Memos::default(), cancel }
    }

    /// An engine in which `clauses` replace the definitions of their predicates.
    pub fn with_theory(&self, clauses: &[Clause]) -> Self {
        let rules = clauses.iter().map(|clause| Rule { clause: clause.clone(), id: None });
        Self::new(Arc::new(self.program.with_rules(rules)), self.cancel.clone())
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    pub fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    pub fn solver(&self, limits: Limits) -> Solver<'_> {
        Solver::new(&self.program, limits, &self.cancel)
    }
}
