//! What identifies a task, what it is loaded with, and why that may fail.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::{Files, ReadError, Settings};

pub(super) const HYPOTHESIS: &str = "hypothesis.pl";
pub(super) const HYPOTHESIS_SUFFIX: &str = ".hypothesis.pl";
pub(super) const POPPER_FILES: [&str; 4] = ["bk.pl", "exs.pl", "bias.pl", HYPOTHESIS];

/// What identifies a task.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Entry {
    /// The folder.
    Popper(PathBuf),
    /// The `.b` file.
    Aleph(PathBuf),
    /// A file with examples or a target, or else an ordinary program.
    File(PathBuf),
    /// A file of one or more tables.
    Table(PathBuf),
    /// A folder of such files.
    Tables(PathBuf),
    /// The folder of one data set, such as `train`.
    BoostSrl(PathBuf),
}

impl Entry {
    pub fn path(&self) -> &Path {
        let (Self::Popper(path)
        | Self::Aleph(path)
        | Self::File(path)
        | Self::Table(path)
        | Self::Tables(path)
        | Self::BoostSrl(path)) = self;
        path
    }

    pub fn folder(&self) -> &Path {
        match self {
            Self::Popper(folder) | Self::Tables(folder) => folder,
            Self::Aleph(file) | Self::File(file) | Self::Table(file) | Self::BoostSrl(file) => folder_of(file),
        }
    }

    /// Whether this is a table with no theory beside it.
    pub fn is_bare_table(&self, files: &Files) -> bool {
        matches!(self, Self::Table(_)) && !files.exists(&own_hypothesis(self))
    }

    /// Whether the file is the task's by its name alone, whichever other tasks load it.
    pub fn names(&self, path: &Path) -> bool {
        match self {
            Self::Popper(folder) => POPPER_FILES.iter().any(|name| folder.join(name) == path),
            Self::Aleph(file) => ["b", "f", "n", HYPOTHESIS].iter().any(|end| file.with_extension(end) == path),
            Self::File(file) => file == path,
            Self::Table(file) => file == path || file.with_extension(HYPOTHESIS) == path,
            Self::Tables(_) | Self::BoostSrl(_) => self.folder().join(HYPOTHESIS) == path,
        }
    }
}

/// What comes from outside the task's files.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// The editor's settings, which the files override.
    pub defaults: Settings,
    /// Command-line flags, which override the files. A target here is added to the task's own.
    pub flags: Settings,
    /// A file whose clauses replace the targets' written ones.
    pub theory: Option<PathBuf>,
    /// A file or folder whose facts and rules join the background, and whose examples replace the task's.
    pub test: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    /// A Perl or Fortran file.
    #[error("{0} is neither Prolog nor part of an Aleph triple")]
    NotProlog(PathBuf),
    #[error("{0} holds no Prolog file and no table")]
    NoTask(PathBuf),
    #[error("this path fits several tasks; name one of: {}", .0.iter().map(|entry| entry.path().display()).join(", "))]
    SeveralTasks(Vec<Entry>),
    /// The settings do not fit the tables.
    #[error("{0}")]
    Refused(String),
}

pub(super) fn is_hypothesis(path: &Path) -> bool {
    path.ends_with(HYPOTHESIS) || path.to_string_lossy().ends_with(HYPOTHESIS_SUFFIX)
}

/// Where the first clause goes, for a task that has `file_count` files without it, unless another task has that file.
pub(super) fn usual_hypothesis(files: &Files, entry: &Entry, file_count: usize) -> PathBuf {
    match entry {
        Entry::Aleph(_) | Entry::Table(_) => own_hypothesis(entry),
        Entry::File(file) if file_count <= 1 => file.clone(),
        Entry::File(_) if files.exists(&own_hypothesis(entry)) => own_hypothesis(entry),
        _ => entry.folder().join(HYPOTHESIS),
    }
}

/// `STEM.hypothesis.pl`, which no other task uses.
pub(super) fn own_hypothesis(entry: &Entry) -> PathBuf {
    entry.path().with_extension(HYPOTHESIS)
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}
