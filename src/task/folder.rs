//! Which tasks a folder holds, and which files each starts from.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::entry::{POPPER_FILES, folder_of, is_hypothesis};
use super::gather::Gathered;
use super::outline::{
    holds_only_examples, is_background, names_files, names_its_positives, sole_label, stated_targets, states_a_task,
};
use super::{Entry, FileRole, Files, boostsrl};
use crate::logic::Predicate;

impl Entry {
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
                let beside = takes_neighbours(files, file).then(|| Companions::in_folder(files, folder_of(file)));
                let mut paths = beside.map(|beside| beside.of(file)).unwrap_or_default();
                paths.push(file.clone());
                as_roots(paths)
            }
            Self::BoostSrl(set) => {
                let parts = [
                    ("bk", FileRole::Prolog),
                    ("facts", FileRole::Prolog),
                    ("pos", FileRole::Positives),
                    ("neg", FileRole::Negatives),
                ];
                let parts = parts.map(|(word, role)| (boostsrl::part(set, word), role));
                [(boostsrl::background(set), FileRole::Prolog)].into_iter().chain(parts).collect()
            }
            Self::Table(file) => as_roots(vec![file.clone()]),
            Self::Tables(folder) => as_roots(files.list_tables(folder)),
        }
    }
}

/// The other tasks of several files in the folder of `file` that have one of `targets`.
pub(super) fn rivals(files: &Files, file: &Path, targets: &[Predicate]) -> Vec<Entry> {
    let folder = folder_of(file);
    let has_a_target = |other: &Path| {
        let is_wanted = |target: &Predicate| targets.contains(target);
        other != file && files.read(other).is_ok_and(|source| stated_targets(&source).iter().any(is_wanted))
    };
    // Telling the folder's tasks apart costs more than this look, which mostly finds nothing.
    if targets.is_empty() || !files.list(folder, "pl").iter().any(|other| has_a_target(other)) {
        return Vec::new();
    }
    let has_several_files =
        |other: &Path| files.read(other).is_ok_and(|source| names_files(&source) || holds_only_examples(&source));
    let mut entries = entries_in(files, folder);
    entries.retain(|entry| match entry {
        Entry::Popper(_) => has_a_target(&folder.join("exs.pl")),
        Entry::Aleph(_) | Entry::Table(_) | Entry::Tables(_) | Entry::BoostSrl(_) => false,
        Entry::File(other) => has_a_target(other) && has_several_files(other),
    });
    entries
}

pub(super) fn takes_neighbours(files: &Files, file: &Path) -> bool {
    files.read(file).is_ok_and(|source| holds_only_examples(&source))
}

/// What a file that holds only examples takes from its folder.
struct Companions {
    background: Vec<PathBuf>,
    /// The files of positives and of negatives, if the classes have one each.
    classes: Option<[PathBuf; 2]>,
}

impl Companions {
    fn in_folder(files: &Files, folder: &Path) -> Self {
        let popper_bias = is_popper_folder(files, folder).then(|| folder.join("bias.pl"));
        let (mut background, mut of_one_class) = (Vec::new(), Vec::new());
        for path in files.list(folder, "pl") {
            let Ok(source) = files.read(&path) else { continue };
            if let Some(label) = sole_label(&source) {
                of_one_class.push((label, path));
            } else if is_background(&source) && !is_hypothesis(&path) && popper_bias.as_ref() != Some(&path) {
                background.push(path);
            }
        }
        let pair = of_one_class.into_iter().collect_array().filter(|[(label, _), (other, _)]| label != other);
        Self { background, classes: pair.map(|pair| pair.map(|(_, path)| path)) }
    }

    fn of(&self, file: &Path) -> Vec<PathBuf> {
        self.background.iter().chain(self.other_class(file)).cloned().collect()
    }

    fn other_class(&self, file: &Path) -> Option<&PathBuf> {
        let classes = self.classes.as_ref().filter(|classes| classes.iter().any(|class| class == file))?;
        classes.iter().find(|class| *class != file)
    }
}

fn as_roots(paths: Vec<PathBuf>) -> Vec<(PathBuf, FileRole)> {
    paths.into_iter().map(|path| (path, FileRole::Prolog)).collect()
}

pub(super) fn entries_in(files: &Files, folder: &Path) -> Vec<Entry> {
    let is_popper = is_popper_folder(files, folder);
    let triples = files.list(folder, "b").into_iter().filter(|background| is_aleph_triple(files, background));
    let mut entries: Vec<Entry> =
        is_popper.then(|| Entry::Popper(folder.to_owned())).into_iter().chain(triples.map(Entry::Aleph)).collect();
    for path in files.list(folder, "pl") {
        let is_taken = is_hypothesis(&path) || (is_popper && POPPER_FILES.iter().any(|name| path.ends_with(name)));
        if !is_taken && files.read(&path).is_ok_and(|source| states_a_task(&source)) {
            entries.push(Entry::File(path));
        }
    }
    if entries.len() > 1 { without_parts(files, folder, entries) } else { entries }
}

/// A file of examples that another task loads is not a task of its own. Of two that load each other, the first stays.
fn without_parts(files: &Files, folder: &Path, entries: Vec<Entry>) -> Vec<Entry> {
    let positions: FxHashMap<&Path, usize> = entries.iter().map(Entry::path).zip(0..).collect();
    let entries_loaded_by = |roots| -> Vec<usize> {
        let loaded = Gathered::of_roots(files, roots).files;
        loaded.iter().filter_map(|file| positions.get(&*file.path).copied()).collect()
    };
    // Files of bare examples all have the same background, so it is gathered once.
    let beside = LazyCell::new(|| Companions::in_folder(files, folder));
    let loaded_by_background = LazyCell::new(|| entries_loaded_by(as_roots(beside.background.clone())));
    let mut inclusions = FxHashSet::default();
    for (outer, entry) in entries.iter().enumerate() {
        let loaded = match entry {
            Entry::File(file) if takes_neighbours(files, file) => {
                let other_class = beside.other_class(file).and_then(|other| positions.get(&**other));
                loaded_by_background.iter().chain(other_class).copied().collect()
            }
            _ => entries_loaded_by(entry.roots(files)),
        };
        inclusions.extend(loaded.into_iter().map(|inner| (outer, inner)));
    }
    let is_part = |&&(outer, inner): &&(usize, usize)| outer < inner || !inclusions.contains(&(inner, outer));
    let parts: FxHashSet<usize> = inclusions.iter().filter(is_part).map(|&(_, inner)| inner).collect();
    entries.iter().enumerate().filter(|(at, _)| !parts.contains(at)).map(|(_, entry)| entry.clone()).collect()
}

pub(super) fn is_popper_folder(files: &Files, folder: &Path) -> bool {
    let has = |name| files.exists(&folder.join(name));
    (has("exs.pl") && has("bk.pl")) || (has("bias.pl") && (has("exs.pl") || has("bk.pl")))
}

pub(super) fn is_aleph_triple(files: &Files, background: &Path) -> bool {
    let names_examples = || files.read(background).is_ok_and(|source| names_its_positives(&source));
    files.exists(background) && (files.exists(&background.with_extension("f")) || names_examples())
}
