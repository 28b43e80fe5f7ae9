//! A stretch of a file.

use std::path::PathBuf;
use std::sync::Arc;

use crate::syntax::lines::overlaps;
use crate::syntax::{Source, Span};
use crate::task::{Location, Task};

/// It keeps the text that its offsets count in, so it stays meaningful after an edit.
#[derive(Clone)]
pub struct Place {
    pub path: PathBuf,
    pub source: Arc<Source>,
    pub span: Span,
}

impl Place {
    pub fn in_task(task: &Task, location: Location) -> Self {
        let file = &task.files[location.file];
        Self { path: file.path.clone(), source: file.source.clone(), span: location.span }
    }

    pub fn touches(&self, other: &Self) -> bool {
        self.path == other.path && overlaps(self.span, other.span)
    }

    /// From 1.
    pub fn line(&self) -> usize {
        self.source.text().byte_to_line(self.span.start) + 1
    }

    /// In characters, from 1.
    pub fn column(&self) -> usize {
        let text = self.source.text();
        text.byte_to_char(self.span.start) - text.line_to_char(self.line() - 1) + 1
    }
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        (&self.path, self.span) == (&other.path, other.span)
    }
}

/// Such as `bk.pl:12`.
impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.path.file_name().unwrap_or_default().display(), self.line())
    }
}

impl std::fmt::Debug for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{self} `{}`", self.source.slice(self.span))
    }
}
