//! The file that holds a task's learned clauses, which unrelated tasks in a folder must not mix up.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::definitions::{Content, Definitions};
use super::{Entry, FileId, Files};
use crate::logic::{Predicate, Symbol, Term};

pub(super) const NAME: &str = "hypothesis.pl";
pub(super) const SUFFIX: &str = ".hypothesis.pl";

pub(super) fn is_hypothesis(path: &Path) -> bool {
    path.ends_with(NAME) || path.to_string_lossy().ends_with(SUFFIX)
}

/// Where the first clause goes, for a task that has `file_count` files without it, unless a rival has that file.
pub(super) fn usual_path(files: &Files, entry: &Entry, file_count: usize) -> PathBuf {
    match entry {
        Entry::Aleph(_) | Entry::Table(_) => own_path(entry),
        Entry::File(file) if file_count <= 1 => file.clone(),
        Entry::File(_) if files.exists(&own_path(entry)) => own_path(entry),
        _ => entry.folder().join(NAME),
    }
}

/// `STEM.hypothesis.pl`, which no other task uses.
pub(super) fn own_path(entry: &Entry) -> PathBuf {
    entry.path().with_extension(NAME)
}

/// Drops the clauses in `file` that none of `wanted` leads to: they are another task's.
pub(super) fn drop_foreign(definitions: &mut Definitions, file: FileId, wanted: impl Iterator<Item = Predicate>) {
    // Names stand for predicates, because a meta-call hides the arity.
    let mut pending: Vec<Symbol> = wanted.map(|predicate| predicate.name).collect();
    let mut own = Vec::new();
    for (predicate, pieces) in &definitions.pieces {
        for piece in pieces {
            let Content::Clause(written) = &piece.content else { continue };
            let mut called = Vec::new();
            written.clause.body.iter().for_each(|goal| names_in(goal, &mut called));
            if written.location.file == file { own.push((predicate.name, called)) } else { pending.extend(called) }
        }
    }
    let mut reached = FxHashSet::default();
    while let Some(name) = pending.pop() {
        if reached.insert(name) {
            pending.extend(own.iter().filter(|(head, _)| *head == name).flat_map(|(_, called)| called));
        }
    }
    for (_, pieces) in definitions.pieces.iter_mut().filter(|(predicate, _)| !reached.contains(&predicate.name)) {
        pieces.retain(|piece| piece.location().file != file);
    }
}

pub(super) fn names_in(goal: &Term, names: &mut Vec<Symbol>) {
    let mut pending = vec![goal.clone()];
    while let Some(term) = pending.pop() {
        names.extend(term.predicate().map(|predicate| predicate.name));
        pending.extend_from_slice(&term.args());
    }
}
