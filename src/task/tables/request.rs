//! All that a schema depends on.

use std::sync::Arc;

use itertools::Itertools;

use super::cells::Preferences;
use crate::logic::{Clause, Symbol};
use crate::syntax::Source;
use crate::task::definitions::{Definitions, Piece};
use crate::task::{FileId, FileRole, Settings, TaskFile};

#[derive(PartialEq)]
pub(in crate::task) struct Request {
    pub(super) sources: Vec<(FileId, Snapshot)>,
    pub(super) first_test_file: FileId,
    /// Whether the tables are the whole task.
    pub(super) needs_label: bool,
    /// Whether a theory is given, so that the rows need no labels even if it has no clause.
    pub(super) has_theory_file: bool,
    /// The target, if it is stated as a column.
    pub(super) column: Option<String>,
    /// The targets that are stated as predicates of two arguments.
    pub(super) predicates: Vec<Symbol>,
    /// The written predicates of two arguments. One that no other calls has the names that it calls on its row.
    pub(super) theory: Vec<(Symbol, Option<Vec<Symbol>>)>,
    pub(super) ignored: Vec<String>,
    pub(super) preferences: Preferences,
}

/// Equal only to the same reading of a file.
pub(super) struct Snapshot(Arc<Source>);

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Request {
    pub fn new(
        files: &[TaskFile],
        first_test_file: FileId,
        needs_label: bool,
        has_theory_file: bool,
        settings: &Settings,
        definitions: &Definitions,
    ) -> Self {
        let tables = files.iter().enumerate().filter(|(_, file)| matches!(file.role, FileRole::Table(_)));
        let sources = tables.map(|(id, file)| (id, Snapshot(file.source.clone()))).collect_vec();
        Self {
            theory: if sources.is_empty() { Vec::new() } else { written_predicates(definitions) },
            sources,
            first_test_file,
            needs_label,
            has_theory_file,
            column: settings.target_column.clone(),
            predicates: settings
                .targets
                .iter()
                .filter(|target| target.arity() == 2)
                .map(|target| target.name)
                .collect(),
            ignored: settings.ignored_columns.clone(),
            preferences: Preferences { decimal_mark: settings.decimal_mark, date_order: settings.date_order },
        }
    }

    pub(super) fn defines(&self, name: Symbol) -> bool {
        self.theory.iter().any(|(own, _)| *own == name)
    }
}

fn written_predicates(definitions: &Definitions) -> Vec<(Symbol, Option<Vec<Symbol>>)> {
    let clauses = definitions.pieces.values().flatten();
    let clauses = clauses.filter_map(Piece::as_clause).map(|written| &written.clause).collect_vec();
    let calls_on_row = |clause: &Clause| {
        let on_row = clause.goals().into_iter().filter(|goal| goal.args().first() == clause.head.args().first());
        on_row.filter_map(|goal| Some(goal.predicate()?.name)).collect_vec()
    };
    let binary = definitions.pieces.keys().copied().filter(|predicate| predicate.arity() == 2);
    let described = binary.map(|predicate| {
        let (own, others): (Vec<&Clause>, Vec<&Clause>) =
            clauses.iter().partition(|clause| clause.predicate() == Some(predicate));
        let is_called = others.iter().flat_map(|clause| clause.goals()).any(|goal| goal.predicate() == Some(predicate));
        (
            predicate.name,
            (!is_called && !own.is_empty()).then(|| own.into_iter().flat_map(calls_on_row).unique().collect()),
        )
    });
    described.collect()
}
