//! Which task a path belongs to.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::gather::{Gathered, is_aleph_itself, loads_files};
use super::hypothesis::{self, is_hypothesis};
use super::{FileRole, Files, LoadError, Settings, Task, dialect};
use crate::logic::{Clause, Predicate, Symbol, sym};
use crate::syntax::{ItemKind, Source, Span};

const POPPER_FILES: [&str; 4] = ["bk.pl", "exs.pl", "bias.pl", hypothesis::NAME];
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
                let mut paths = if takes_neighbours(files, file) { companions(files, file) } else { Vec::new() };
                paths.push(file.clone());
                paths.into_iter().map(|path| (path, FileRole::Prolog)).collect()
            }
        }
    }
}

/// All that a file's text has to say about which files make up which task.
#[derive(PartialEq)]
pub struct Outline {
    states_a_task: bool,
    holds_only_examples: bool,
    is_perl: bool,
    sole_label: Option<Symbol>,
    targets: Vec<Predicate>,
    declarations: Vec<ItemKind>,
}

impl Outline {
    pub fn of(source: &Source) -> Self {
        let is_declaration = |kind: &ItemKind| matches!(kind, ItemKind::Directive(_) | ItemKind::Setting(_));
        Self {
            states_a_task: states_a_task(source),
            holds_only_examples: holds_only_examples(source),
            is_perl: is_perl(source),
            sole_label: sole_label(source),
            targets: stated_targets(source).into_iter().unique().collect(),
            declarations: source.items().map(|item| item.kind).filter(is_declaration).collect(),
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
    let stem = [".b", ".f", ".n", hypothesis::SUFFIX].into_iter().find_map(|suffix| name.strip_suffix(suffix));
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
    if owners.contains(&Entry::File(path.to_owned())) {
        owners.clear();
    }
    owners.retain(|entry| loads(files, entry, path));
    // A task that names the file has a better claim than examples that only lie beside it.
    let names_its_files = |entry: &Entry| !matches!(entry, Entry::File(file) if takes_neighbours(files, file));
    if owners.iter().any(names_its_files) {
        owners.retain(names_its_files);
    }
    Ok(if owners.is_empty() { vec![Entry::File(path.to_owned())] } else { owners })
}

/// The programs beside `path`, and in the folder above, that consult it. A task may be among them.
pub fn consulting(files: &Files, path: &Path) -> Vec<Entry> {
    let folders = path.ancestors().skip(1).take(2);
    let candidates = folders.flat_map(|folder| [neighbours(files, folder), files.list(folder, "b")].concat());
    let consults =
        candidates.filter(|other| other != path && files.read(other).is_ok_and(|source| names_files(&source)));
    let mut entries: Vec<Entry> = consults.flat_map(|other| entries_for(files, &other).unwrap_or_default()).collect();
    entries.sort();
    entries.dedup();
    entries.retain(|entry| loads(files, entry, path));
    entries
}

/// The other tasks and programs nearby that load one of the task's files.
pub(super) fn sharing(files: &Files, task: &Task) -> Vec<Entry> {
    let mut entries = entries_in(files, task.entry.folder());
    entries.retain(|entry| *entry != task.entry && task.files.iter().any(|file| loads(files, entry, &file.path)));
    entries.extend(task.files.iter().flat_map(|file| consulting(files, &file.path)));
    entries.into_iter().unique().filter(|entry| *entry != task.entry && task.file_id(entry.path()).is_none()).collect()
}

/// Whether a task that comes before `file` in its folder already keeps one of its targets in `hypothesis.pl`.
pub(super) fn has_earlier_rival(files: &Files, file: &Path) -> bool {
    let Ok(source) = files.read(file) else { return false };
    let (folder, targets) = (folder_of(file), stated_targets(&source));
    // Bare examples are held out from their neighbours' task, and are there to try its theory.
    if targets.is_empty() || holds_only_examples(&source) {
        return false;
    }
    let is_popper = is_popper_folder(files, folder);
    neighbours(files, folder).iter().any(|other| {
        files.read(other).is_ok_and(|source| {
            let is_earlier =
                (is_popper && other.ends_with("exs.pl")) || (other.as_path() < file && names_files(&source));
            is_earlier && stated_targets(&source).iter().any(|target| targets.contains(target))
        })
    })
}

fn loads(files: &Files, entry: &Entry, path: &Path) -> bool {
    Gathered::new(files, entry, &Settings::default(), None).contains(path)
}

fn takes_neighbours(files: &Files, file: &Path) -> bool {
    files.read(file).is_ok_and(|source| holds_only_examples(&source))
}

/// The background beside a file of examples and, if the classes have a file each, the other class.
fn companions(files: &Files, file: &Path) -> Vec<PathBuf> {
    let folder = folder_of(file);
    let popper_bias = is_popper_folder(files, folder).then(|| folder.join("bias.pl"));
    let (mut paths, mut of_one_class) = (Vec::new(), Vec::new());
    for path in neighbours(files, folder) {
        let Ok(source) = files.read(&path) else { continue };
        if let Some(label) = sole_label(&source) {
            of_one_class.push((label, path));
        } else if is_background(&source) && !is_hypothesis(&path) && popper_bias.as_ref() != Some(&path) {
            paths.push(path);
        }
    }
    if let [(label, first), (other_label, second)] = &of_one_class[..]
        && label != other_label
        && (first == file || second == file)
    {
        paths.push(if first == file { second } else { first }.clone());
    }
    paths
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

/// The predicates of a file's labelled examples, `target` comments and head modes.
fn stated_targets(source: &Source) -> Vec<Predicate> {
    let mut settings = Settings::default();
    let labelled = source.fact_runs().filter(|(_, run)| dialect::plain::is_labelled(run));
    settings.targets.extend(labelled.filter_map(|(_, run)| run.columns[0][0].predicate()));
    for item in source.items() {
        match item.kind {
            ItemKind::Setting(text) => drop(text.strip_prefix("target").map(|name| settings.set("target", name, None))),
            ItemKind::Directive(goal) => {
                settings.targets.extend(goal.args_of(Symbol::new("modeh")).and_then(|[_, head]| head.predicate()))
            }
            _ => {}
        }
    }
    settings.targets
}

fn is_background(source: &Source) -> bool {
    !states_a_task(source) && !is_perl(source) && !is_aleph_itself(source)
}

fn names_files(source: &Source) -> bool {
    source.items().any(|item| match &item.kind {
        ItemKind::Directive(goal) => loads_files(goal),
        ItemKind::Setting(setting) => setting.starts_with("background"),
        _ => false,
    })
}

/// Clauses for the examples' own predicate do not count, so that typing one keeps the background.
fn holds_only_examples(source: &Source) -> bool {
    if !source.fact_runs().any(|(_, run)| dialect::plain::is_labelled(run)) {
        return false;
    }
    let targets = stated_targets(source);
    let belongs = |head: Predicate| matches!(head.name, sym::POS | sym::NEG) || targets.contains(&head);
    let is_background_clause = |kind: ItemKind| match kind {
        ItemKind::Clause(term, _) => !Clause::from_term(&term).predicate().is_some_and(belongs),
        _ => false,
    };
    source.fact_runs().all(|(_, run)| belongs(run.predicate))
        && !source.items().any(|item| is_background_clause(item.kind))
        && !names_files(source)
}

/// `pos` or `neg`, for a file of examples that are all of that class.
fn sole_label(source: &Source) -> Option<Symbol> {
    let labels = source.fact_runs().filter(|(_, run)| dialect::plain::is_labelled(run));
    labels.map(|(_, run)| run.predicate.name).all_equal_value().ok().filter(|_| holds_only_examples(source))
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
