//! Which task a path belongs to.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::gather::Gathered;
use super::hypothesis::{self, is_hypothesis};
use super::outline::{
    holds_only_examples, is_background, is_perl, names_a_column, names_files, names_its_positives, sole_label,
    stated_targets, states_a_task,
};
use super::{FileRole, Files, LoadError, Settings, TableFormat, Task};
use crate::logic::Predicate;

const POPPER_FILES: [&str; 4] = ["bk.pl", "exs.pl", "bias.pl", hypothesis::NAME];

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
}

impl Entry {
    pub fn path(&self) -> &Path {
        let (Self::Popper(path) | Self::Aleph(path) | Self::File(path) | Self::Table(path) | Self::Tables(path)) = self;
        path
    }

    pub fn folder(&self) -> &Path {
        match self {
            Self::Popper(folder) | Self::Tables(folder) => folder,
            Self::Aleph(file) | Self::File(file) | Self::Table(file) => folder_of(file),
        }
    }

    /// Whether the file is the task's by its name alone, whichever other tasks load it.
    pub fn names(&self, path: &Path) -> bool {
        match self {
            Self::Popper(folder) => POPPER_FILES.iter().any(|name| folder.join(name) == path),
            Self::Aleph(file) => ["b", "f", "n", hypothesis::NAME].iter().any(|end| file.with_extension(end) == path),
            Self::File(file) => file == path,
            Self::Table(file) => file == path || file.with_extension(hypothesis::NAME) == path,
            Self::Tables(folder) => folder.join(hypothesis::NAME) == path,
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
                let beside = takes_neighbours(files, file).then(|| Companions::in_folder(files, folder_of(file)));
                let mut paths = beside.map(|beside| beside.of(file)).unwrap_or_default();
                paths.push(file.clone());
                as_roots(paths)
            }
            Self::Table(file) => as_roots(vec![file.clone()]),
            Self::Tables(folder) => as_roots(files.list_tables(folder)),
        }
    }
}

/// The tasks that `path` is a part of or, for a folder, that lie in it. Never empty.
pub fn entries_for(files: &Files, path: &Path) -> Result<Vec<Entry>, LoadError> {
    if files.is_folder(path) {
        let mut entries = entries_in(files, path);
        if entries.is_empty() && !files.list_tables(path).is_empty() {
            entries.push(Entry::Tables(path.to_owned()));
        } else if entries.is_empty() {
            entries = programs_in(files, path);
        }
        return if entries.is_empty() { Err(LoadError::NoTask(path.to_owned())) } else { Ok(entries) };
    }
    let source = files.read(path)?;
    let (folder, name) = (folder_of(path), path.file_name().unwrap_or_default().to_string_lossy());
    if TableFormat::of(path).is_some() {
        return Ok(owners_of_table(files, path));
    }
    if let Some(tables) = tables_of_hypothesis(files, path) {
        return Ok(vec![tables]);
    }
    if POPPER_FILES.contains(&&*name) && is_popper_folder(files, folder) {
        return Ok(vec![Entry::Popper(folder.to_owned())]);
    }
    let stem = [".b", ".f", ".n", hypothesis::SUFFIX].into_iter().find_map(|suffix| name.strip_suffix(suffix));
    if let Some(background) = stem.map(|stem| folder.join(format!("{stem}.b"))) {
        if is_aleph_triple(files, &background) {
            return Ok(vec![Entry::Aleph(background)]);
        }
        if name.ends_with(".f") || name.ends_with(".n") {
            let owners = entries_in(files, folder).into_iter().filter(|entry| loads(files, entry, path)).collect_vec();
            return if owners.is_empty() { Err(LoadError::NotProlog(path.to_owned())) } else { Ok(owners) };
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

/// Each Prolog file in the folder as a program of its own.
pub(super) fn programs_in(files: &Files, folder: &Path) -> Vec<Entry> {
    files.list(folder, "pl").into_iter().filter(|path| !is_hypothesis(path)).map(Entry::File).collect()
}

/// The tasks that name the table or whose theory lies beside it, or else the table alone.
fn owners_of_table(files: &Files, table: &Path) -> Vec<Entry> {
    let theories = [table.with_extension(hypothesis::NAME), folder_of(table).join(hypothesis::NAME)];
    let mut owners = theories.iter().filter_map(|theory| tables_of_hypothesis(files, theory)).collect_vec();
    owners.extend(consulting(files, table));
    if owners.is_empty() { vec![Entry::Table(table.to_owned())] } else { owners }
}

/// `STEM.hypothesis.pl` is about `STEM.csv`, and a `hypothesis.pl` that names a column is about its folder's tables.
fn tables_of_hypothesis(files: &Files, path: &Path) -> Option<Entry> {
    let source =
        Some(path).filter(|path| is_hypothesis(path) && files.exists(path)).and_then(|path| files.read(path).ok())?;
    let (folder, tables) = (folder_of(path), files.list_tables(folder_of(path)));
    let own = tables.iter().find(|table| table.with_extension(hypothesis::NAME) == path);
    let is_shared = path.ends_with(hypothesis::NAME) && !tables.is_empty() && names_a_column(&source);
    let entry = own.cloned().map(Entry::Table).or(is_shared.then(|| Entry::Tables(folder.to_owned())))?;
    // Another task may use the same file.
    entries_in(files, folder).iter().all(|other| !loads(files, other, path)).then_some(entry)
}

/// The programs beside `path`, and in the folder above, that consult it. A task may be among them.
pub fn consulting(files: &Files, path: &Path) -> Vec<Entry> {
    let folders = path.ancestors().skip(1).take(2);
    let candidates = folders.flat_map(|folder| [files.list(folder, "pl"), files.list(folder, "b")].concat());
    let consults = candidates.filter(|other| {
        let names_any = files.read(other).is_ok_and(|source| names_files(&source));
        other != path && names_any && loads(files, &Entry::File(other.clone()), path)
    });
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
        Entry::Aleph(_) | Entry::Table(_) | Entry::Tables(_) => false,
        Entry::File(other) => has_a_target(other) && has_several_files(other),
    });
    entries
}

fn loads(files: &Files, entry: &Entry, path: &Path) -> bool {
    if is_hypothesis(path) {
        Gathered::new(files, entry, &Settings::default(), None).contains(path)
    } else {
        Gathered::of_roots(files, entry.roots(files)).contains(path)
    }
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

fn entries_in(files: &Files, folder: &Path) -> Vec<Entry> {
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

fn is_popper_folder(files: &Files, folder: &Path) -> bool {
    let has = |name| files.exists(&folder.join(name));
    (has("exs.pl") && has("bk.pl")) || (has("bias.pl") && (has("exs.pl") || has("bk.pl")))
}

fn is_aleph_triple(files: &Files, background: &Path) -> bool {
    let names_examples = || files.read(background).is_ok_and(|source| names_its_positives(&source));
    files.exists(background) && (files.exists(&background.with_extension("f")) || names_examples())
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}
