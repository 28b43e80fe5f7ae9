//! What a task is, once its files are read.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::settings::{Correction, InvalidSetting};
use super::tables::{Schema, Table};
use super::{
    Bias, Code, Declarations, Entry, Examples, Files, Layout, Options, Settings, Stranger, TableFormat, Types, infer,
    load_entry, locate, strangers,
};
use crate::engine::{Cancel, Engine, Program, RuleId};
use crate::logic::{Clause, Predicate, Value};
use crate::syntax::{Source, Span};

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
    /// What the task was loaded from.
    pub(super) disk: Files,
}

#[derive(Clone)]
pub struct TaskFile {
    pub path: PathBuf,
    pub source: Arc<Source>,
    pub role: FileRole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileRole {
    Prolog,
    /// An Aleph `.f` file.
    Positives,
    /// An Aleph `.n` file.
    Negatives,
    /// Popper's `bias.pl`, which is not Prolog: use only the text of its source.
    AnswerSet,
    /// Not Prolog either, and its source has no clauses.
    Table(TableFormat),
}

/// A position in [`Task::files`].
pub type FileId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Location {
    pub file: FileId,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct WrittenClause {
    pub clause: Clause,
    /// The variables' names by number.
    pub variables: Vec<String>,
    pub location: Location,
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
    pub strangers: OnceLock<Vec<Stranger>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub location: Location,
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    pub correction: Option<Correction>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Information,
    Hint,
}

impl Target {
    /// Whether this is `earlier`, loaded again with the same facts, examples and bias.
    pub fn has_same_data(&self, earlier: &Self) -> bool {
        Arc::ptr_eq(&self.inferred, &earlier.inferred) && self.declared == earlier.declared
    }
}

impl Note {
    pub fn new(location: Location, severity: Severity, code: Code, message: impl Into<String>) -> Self {
        Self { location, severity, code, message: message.into(), correction: None }
    }

    pub(super) fn invalid_setting(location: Location, InvalidSetting { message, correction }: InvalidSetting) -> Self {
        Self { correction, ..Self::new(location, Severity::Warning, Code::InvalidSetting, message) }
    }

    pub(super) fn not_honoured(location: Location, message: impl Into<String>) -> Self {
        Self::new(location, Severity::Information, Code::NotHonoured, message)
    }
}

impl Task {
    pub fn engine(&self, cancel: &Cancel) -> Engine {
        Engine::new(self.program.clone(), cancel.clone())
    }

    /// The tasks and programs nearby that load one of this task's files too.
    pub fn sharing(&self) -> impl Iterator<Item = Task> {
        let load = |entry| load_entry(&self.disk, &entry, &Options::default(), Some(self)).ok();
        locate::sharing(&self.disk, self).into_iter().filter_map(load)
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
        target.inferred.types.get_or_init(|| Types::infer(self, target.predicate, &target.examples))
    }

    /// The constants of the target's examples that no ground fact mentions.
    pub fn strangers<'a>(&self, target: &'a Target) -> &'a [Stranger] {
        target.inferred.strangers.get_or_init(|| strangers::find(self, target))
    }

    /// Each argument of each predicate's ground facts.
    pub fn fact_columns(&self) -> impl Iterator<Item = &[Value]> {
        let definitions = self.program.predicates().iter().filter_map(|&predicate| self.program.definition(predicate));
        definitions.flat_map(|known| known.relations()).flat_map(|relation| relation.columns()).map(Vec::as_slice)
    }

    /// The declared bias, with modes inferred from the facts where it has none.
    pub fn bias(&self, target: &Target) -> Bias {
        infer::complete(self, target)
    }
}
