//! Which task a path belongs to.

use std::path::{Path, PathBuf};

use super::gather::Gathered;
use super::{FileRole, Files, LoadError, Settings, dialect};
use crate::logic::sym;
use crate::syntax::{ItemKind, Source, Span};

pub(super) const HYPOTHESIS: &str = "hypothesis.pl";
const POPPER_FILES: [&str; 4] = ["bk.pl", "exs.pl", "bias.pl", HYPOTHESIS];
/// In a folder with more Prolog files than this, a file is not looked for in its neighbours' tasks.
const MAX_NEIGHBOURS: usize = 200;

/// What identifies a task.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Entry {
    /// The folder.
    Popper(PathBuf),
    /// The `.b` file.
    Aleph(PathBuf),
    /// A file with examples or a target, or else an ordinary program.
    File(PathBuf),
}

impl Entry {
    pub fn path(&self) -> &Path {
        let (Self::Popper(path) | Self::Aleph(path) | Self::File(path)) = self;
        path
    }

    pub fn folder(&self) -> &Path {
        match self {
            Self::Popper(folder) => folder,
            Self::Aleph(file) | Self::File(file) => folder_of(file),
        }
    }

    /// The files that the layout itself names, in loading order. They need not all exist.
    pub(super) fn roots(&self, files: &Files) -> Vec<(PathBuf, FileRole)> {
        match self {
            Self::Popper(folder) => {
                [("bias.pl", FileRole::AnswerSet), ("bk.pl", FileRole::Prolog), ("exs.pl", FileRole::Prolog)]
                    .map(|(name, role)| (folder.join(name), role))
                    .into()
            }
            Self::Aleph(background) => {
                [("b", FileRole::Prolog), ("f", FileRole::Positives), ("n", FileRole::Negatives)]
                    .map(|(extension, role)| (background.with_extension(extension), role))
                    .into()
            }
            Self::File(file) => {
                let mut paths = Vec::new();
                if files.read(file).is_ok_and(|source| holds_only_examples(&source)) {
                    paths = neighbours(files, self.folder());
                    paths.retain(|path| {
                        !is_hypothesis(path) && files.read(path).is_ok_and(|source| is_background(&source))
                    });
                }
                paths.into_iter().chain([file.clone()]).map(|path| (path, FileRole::Prolog)).collect()
            }
        }
    }
}

/// The tasks that `path` is a part of or, for a folder, that lie in it. Never empty.
pub fn entries_for(files: &Files, path: &Path) -> Result<Vec<Entry>, LoadError> {
    if files.is_folder(path) {
        let mut entries = entries_in(files, path);
        if entries.is_empty() {
            entries.extend(neighbours(files, path).into_iter().filter(|path| !is_hypothesis(path)).map(Entry::File));
        }
        return if entries.is_empty() { Err(LoadError::NoTask(path.to_owned())) } else { Ok(entries) };
    }
    let source = files.read(path)?;
    let (folder, name) = (folder_of(path), path.file_name().unwrap_or_default().to_string_lossy());
    if POPPER_FILES.contains(&&*name) && is_popper_folder(files, folder) {
        return Ok(vec![Entry::Popper(folder.to_owned())]);
    }
    let stem = [".b", ".f", ".n", ".hypothesis.pl"].into_iter().find_map(|suffix| name.strip_suffix(suffix));
    if let Some(background) = stem.map(|stem| folder.join(format!("{stem}.b"))) {
        if is_aleph_triple(files, &background) {
            return Ok(vec![Entry::Aleph(background)]);
        }
        if name.ends_with(".f") || name.ends_with(".n") {
            return Err(LoadError::NotProlog(path.to_owned()));
        }
    }
    if is_perl(&source) {
        return Err(LoadError::NotProlog(path.to_owned()));
    }
    let mut owners = entries_in(files, folder);
    if !owners.contains(&Entry::File(path.to_owned())) {
        owners.retain(|entry| Gathered::new(files, entry, &Settings::default(), None).contains(path));
    } else {
        owners.clear();
    }
    Ok(if owners.is_empty() { vec![Entry::File(path.to_owned())] } else { owners })
}

fn entries_in(files: &Files, folder: &Path) -> Vec<Entry> {
    let is_popper = is_popper_folder(files, folder);
    let triples = files.list(folder, "b").into_iter().filter(|background| is_aleph_triple(files, background));
    let mut entries: Vec<Entry> =
        is_popper.then(|| Entry::Popper(folder.to_owned())).into_iter().chain(triples.map(Entry::Aleph)).collect();
    for path in neighbours(files, folder) {
        let is_taken = is_hypothesis(&path) || (is_popper && POPPER_FILES.iter().any(|name| path.ends_with(name)));
        if !is_taken && files.read(&path).is_ok_and(|source| states_a_task(&source)) {
            entries.push(Entry::File(path));
        }
    }
    // A file of examples that another task consults is not a task of its own.
    if entries.len() > 1 {
        let gathered: Vec<Gathered> =
            entries.iter().map(|entry| Gathered::new(files, entry, &Settings::default(), None)).collect();
        let all = entries.clone();
        let includes = |outer: usize, inner: usize| gathered[outer].contains(all[inner].path());
        let is_part = |own: usize| {
            (0..all.len()).any(|other| other != own && includes(other, own) && (other < own || !includes(own, other)))
        };
        entries = (0..all.len()).filter(|&own| !is_part(own)).map(|own| all[own].clone()).collect();
    }
    entries
}

fn neighbours(files: &Files, folder: &Path) -> Vec<PathBuf> {
    Some(files.list(folder, "pl")).filter(|paths| paths.len() <= MAX_NEIGHBOURS).unwrap_or_default()
}

fn is_popper_folder(files: &Files, folder: &Path) -> bool {
    let has = |name| files.exists(&folder.join(name));
    (has("exs.pl") && has("bk.pl")) || (has("bias.pl") && (has("exs.pl") || has("bk.pl")))
}

fn is_aleph_triple(files: &Files, background: &Path) -> bool {
    files.exists(background) && files.exists(&background.with_extension("f"))
}

fn is_hypothesis(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().ends_with(HYPOTHESIS))
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

fn states_a_task(source: &Source) -> bool {
    let has_facts = source
        .fact_runs()
        .any(|(_, run)| dialect::plain::is_labelled(run) || dialect::coursework::declares_task(run.predicate));
    has_facts
        || source.items().any(|item| match &item.kind {
            ItemKind::Setting(setting) => setting.starts_with("target"),
            ItemKind::Directive(goal) => {
                goal.predicate().is_some_and(|called| matches!(called.name.name(), "modeh" | "begin_in_pos"))
            }
            _ => false,
        })
}

fn is_background(source: &Source) -> bool {
    !states_a_task(source) && !is_perl(source)
}

fn holds_only_examples(source: &Source) -> bool {
    let names_background = |kind: &ItemKind| match kind {
        ItemKind::Clause(term, _) => !term.predicate().is_some_and(|head| matches!(head.name, sym::POS | sym::NEG)),
        ItemKind::Directive(goal) => {
            goal.conjuncts().iter().any(|goal| !super::gather::consulted_names(goal).is_empty())
        }
        ItemKind::Setting(setting) => setting.starts_with("background"),
        ItemKind::Dialect(_) | ItemKind::Invalid(_) => false,
    };
    source.fact_runs().next().is_some()
        && source.fact_runs().all(|(_, run)| dialect::plain::is_labelled(run))
        && !source.items().any(|item| names_background(&item.kind))
}

/// Perl shares the `.pl` extension. Only text that does not read as Prolog is examined.
fn is_perl(source: &Source) -> bool {
    const OPENINGS: [&str; 8] = ["use strict", "use warnings", "use v5", "my $", "my @", "my %", "print \"", "print $"];
    let is_perl_line = |line: &str| {
        OPENINGS.iter().any(|opening| line.starts_with(opening))
            || (line.starts_with("sub ") && line.contains('{'))
            || ((line.starts_with("package ") || line.starts_with("use ") || line.starts_with('$'))
                && line.ends_with(';'))
    };
    let text = source.text();
    let opening = source.slice(Span::new(0, text.char_to_byte(text.len_chars().min(8192))));
    opening.lines().next().is_some_and(|line| line.starts_with("#!") && line.contains("perl"))
        || (source.items().any(|item| matches!(item.kind, ItemKind::Invalid(_)))
            && opening.lines().map(str::trim).any(is_perl_line))
}
