//! What a task is, once its files are read.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::tables::{Schema, Table};
use super::{
    Bias, Declarations, Entry, Examples, FileId, Layout, Location, Note, Settings, TaskFile, Types, UnknownConstant,
    WrittenClause,
};
use crate::engine::{Cancel, Engine, Program, RuleId};
use crate::logic::{Clause, Predicate, Value};

/// An immutable snapshot. Loading again after an edit shares whatever did not change.
#[derive(Clone)]
pub struct Task {
    pub entry: Entry,
    pub layout: Layout,
    pub files: Vec<TaskFile>,
    /// The background with the targets' written clauses.
    pub program: Arc<Program>,
    /// Every clause that is not a ground background fact, by [`RuleId`].
    pub clauses: Vec<WrittenClause>,
    /// Empty for an ordinary Prolog program.
    pub targets: Vec<Target>,
    /// The tables among the files.
    pub schema: Option<Arc<Schema>>,
    pub settings: Settings,
    pub declarations: Declarations,
    /// Syntax errors, and whatever was read but not honoured.
    pub notes: Vec<Note>,
    /// Where a target's first clause goes. The file need not exist.
    pub hypothesis_path: PathBuf,
}

/// A predicate to learn.
#[derive(Clone)]
pub struct Target {
    pub predicate: Predicate,
    pub examples: Arc<Examples>,
    /// Its written clauses, in order.
    pub theory: Vec<RuleId>,
    /// The comment, declaration or first example that makes it a target.
    pub location: Option<Location>,
    /// Just what the user stated. [`Task::bias`] fills in the rest.
    pub declared: Bias,
    pub(super) inferred: Arc<Inferred>,
}

/// Costs a pass over all facts, so it is worked out on demand and kept while the facts stay the same.
#[derive(Default)]
pub(super) struct Inferred {
    pub types: OnceLock<Types>,
    pub closed_world: OnceLock<Arc<Examples>>,
    pub unknown_constants: OnceLock<Vec<UnknownConstant>>,
}

impl Target {
    /// Whether this is `earlier`, loaded again with the same facts, examples and bias.
    pub fn has_same_data(&self, earlier: &Self) -> bool {
        Arc::ptr_eq(&self.inferred, &earlier.inferred) && self.declared == earlier.declared
    }
}

impl Task {
    pub fn engine(&self, cancel: &Cancel) -> Engine {
        Engine::new(self.program.clone(), cancel.clone())
    }

    pub fn file_id(&self, path: &Path) -> Option<FileId> {
        self.files.iter().position(|file| file.path == path)
    }

    pub fn target(&self, predicate: Predicate) -> Option<&Target> {
        self.targets.iter().find(|target| target.predicate == predicate)
    }

    /// The table whose rows the target gives labels, as `target(Row, Label)`. A row's first answer counts.
    pub fn labelled_table(&self, target: Predicate) -> Option<&Table> {
        let schema = self.schema.as_ref()?;
        schema.label.filter(|label| label.predicate == target).map(|label| &schema.tables[label.table])
    }

    pub fn clause(&self, id: RuleId) -> &WrittenClause {
        &self.clauses[id.0 as usize]
    }

    /// The target's written clauses.
    pub fn theory(&self, target: &Target) -> Vec<Clause> {
        target.theory.iter().map(|&id| self.clause(id).clause.clone()).collect()
    }

    /// The types of the facts' and the examples' arguments, as the data suggests them.
    pub fn types<'a>(&self, target: &'a Target) -> &'a Types {
        target
            .inferred
            .types
            .get_or_init(|| Types::infer(&self.program, self.schema.as_deref(), target.predicate, &target.examples))
    }

    /// Each argument of each predicate's ground facts.
    pub fn fact_columns(&self) -> impl Iterator<Item = &[Value]> {
        let definitions = self.program.predicates().iter().filter_map(|&predicate| self.program.definition(predicate));
        definitions.flat_map(|known| known.relations()).flat_map(|relation| relation.columns()).map(Vec::as_slice)
    }
}
