//! Which task a path belongs to.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::gather::Gathered;
use super::hypothesis::{self, is_hypothesis};
use super::outline::{
    holds_only_examples, is_background, is_perl, names_files, sole_label, stated_targets, states_a_task,
};
use super::{FileRole, Files, LoadError, Settings, Task};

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
