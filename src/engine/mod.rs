//! Proves examples: the fact store, the solver, joins over both, and coverage.

mod bindings;
mod cancel;
mod complement;
pub mod coverage;
pub mod first_answers;
pub mod gain;
mod groups;
mod index;
mod matcher;
mod memo;
mod probe;
mod program;
mod query;
mod rationing;
pub mod recursive;
mod relation;
mod runaways;
pub mod solver;
mod var_set;

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;

pub use bindings::Bindings;
pub use cancel::Cancel;
pub use complement::Complement;
pub use index::{Answers, RowLoop};
pub use probe::Probe;
pub use program::{Definition, Part, Program, Rule, RuleId};
pub use query::{JoinResult, Query};
pub use relation::Relation;
pub use solver::{Culprit, Fault, Limits, Outcome, Solver};
pub use var_set::VarSet;

use crate::logic::{Clause, Predicate};

/// A program, with what one piece of work has found out about it. Cheap to make.
pub struct Engine {
    program: Arc<Program>,
    memos: memo::Memos,
    cancel: Cancel,
    undecided_calls: Arc<Mutex<BTreeMap<String, String>>>,
}

impl Engine {
    pub fn new(program: Arc<Program>, cancel: Cancel) -> Self {
        Self { program, memos: memo::Memos::default(), cancel, undecided_calls: Arc::default() }
    }

    /// An engine for another program, as part of the same piece of work.
    pub fn with_program(&self, program: Arc<Program>) -> Self {
        Self { undecided_calls: self.undecided_calls.clone(), ..Self::new(program, self.cancel.clone()) }
    }

    /// The predicates whose answers a join of this piece of work had to go without, each with the reason.
    pub fn undecided_calls(&self) -> BTreeMap<String, String> {
        self.undecided_calls.lock().clone()
    }

    /// Of several reasons the least is kept, whichever thread meets it first.
    fn note_undecided_call(&self, called: Predicate, reason: &str) {
        let mut calls = self.undecided_calls.lock();
        let known = calls.entry(called.to_string()).or_insert_with(|| reason.to_owned());
        *known = reason.min(known).to_owned();
    }

    /// An engine in which `clauses` replace the definitions of their predicates.
    pub fn with_theory(&self, clauses: &[Clause]) -> Self {
        let rules = clauses.iter().map(|clause| Rule { clause: clause.clone(), id: None });
        self.with_program(Arc::new(self.program.with_rules(rules)))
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
