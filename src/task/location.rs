//! Places in a task's files.

use crate::logic::Clause;
use crate::syntax::Span;

/// A position in [`super::Task::files`].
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
