//! Keeps the tasks of the open files up to date, and loads again only what a change can have touched.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::snapshot::{Snapshot, SnapshotCache};
use crate::task::{self, Entry, Files, LoadError, Options, Outline, Task};

#[derive(Default)]
pub struct Workspace {
    files: Files,
    options: Options,
    /// The result of [`task::entries_for`] for each path.
    entries: FxHashMap<PathBuf, Result<Vec<Entry>, LoadError>>,
    /// The result of [`task::consulting`] for each path.
    consulting: FxHashMap<PathBuf, Vec<Entry>>,
    loaded: BTreeMap<Entry, Loaded>,
    /// The files of each task seen so far. A task may consult a file that lies far from it.
    known: BTreeMap<Entry, Vec<PathBuf>>,
    disk_changes: u64,
    snapshot_cache: SnapshotCache,
}

struct Loaded {
    snapshot: Snapshot,
    is_current: bool,
}

/// The tasks of all the open files.
#[derive(Default)]
pub struct OpenTasks {
    pub snapshots: Vec<Snapshot>,
    /// The open files whose task could not be loaded.
    pub failures: Vec<(PathBuf, LoadError)>,
}

impl Workspace {
    pub fn snapshot_cache(&self) -> SnapshotCache {
        self.snapshot_cache.clone()
    }

    /// Adopts the editor's buffers and settings, and any changes on disk.
    pub fn update(&mut self, files: &Files, options: &Options) {
        let mut has_layout_changed =
            *options != self.options || files.buffers().count() != self.files.buffers().count();
        for (path, source) in files.buffers() {
            match self.files.buffer(path) {
                Some(before) if Arc::ptr_eq(before, source) => continue,
                before => has_layout_changed |= before.is_none_or(|before| Outline::of(before) != Outline::of(source)),
            }
            for loaded in self.loaded.values_mut() {
                loaded.is_current &= loaded.snapshot.analysis().task.file_id(path).is_none();
            }
        }
        (self.files, self.options) = (files.clone(), options.clone());
        self.check_disk();
        if has_layout_changed {
            self.forget_layout();
        }
    }

    /// How many times the disk has been found changed.
    pub fn check_disk(&mut self) -> u64 {
        if self.files.has_disk_changed() {
            self.disk_changes += 1;
            self.forget_layout();
        }
        self.disk_changes
    }

    /// The tasks that `path` is a part of or, for a folder, that lie in it. Never empty.
    pub fn tasks_of(&mut self, path: &Path) -> Result<Vec<Snapshot>, LoadError> {
        let mut own = self.entries_for(path)?;
        // Opening a table does not make it a task: it needs a theory beside it, or a task that names it.
        own.retain(|entry| self.files.buffer(path).is_none() || !entry.is_bare_table(&self.files));
        let mut snapshots: Vec<Snapshot> = own.iter().map(|entry| self.load(entry)).try_collect()?;
        let has_targets = |snapshot: &Snapshot| !snapshot.analysis().task.targets.is_empty();
        let is_ordinary = own == [Entry::File(path.to_owned())] && !has_targets(&snapshots[0]);
        let known = self.known.iter().filter(|(_, paths)| paths.iter().any(|known| known == path));
        let mut others: BTreeSet<Entry> = known.map(|(entry, _)| entry.clone()).collect();
        if is_ordinary {
            let consulting = self.consulting.entry(path.to_owned());
            others.extend(consulting.or_insert_with(|| task::consulting(&self.files, path)).iter().cloned());
        }
        for entry in others.into_iter().filter(|entry| !own.contains(entry)) {
            let is_still_a_task = self.entries_for(entry.path()).is_ok_and(|entries| entries.contains(&entry));
            match is_still_a_task.then(|| self.load(&entry)) {
                Some(Ok(other)) => snapshots.extend(other.analysis().task.file_id(path).map(|_| other.clone())),
                _ => drop(self.known.remove(&entry)),
            }
        }
        // A file that a program consults is not also a program of its own.
        if is_ordinary && snapshots.len() > 1 {
            snapshots.remove(0);
            snapshots.sort_by_key(|snapshot| !has_targets(snapshot));
        }
        if snapshots.is_empty() { Err(LoadError::NotProlog(path.to_owned())) } else { Ok(snapshots) }
    }

    /// Also frees every other task.
    pub fn open_tasks(&mut self) -> OpenTasks {
        let paths = self.files.buffers().map(|(path, _)| path.clone()).sorted().collect_vec();
        // A task must be known before a file in another folder can be found to belong to it.
        paths.iter().for_each(|path| drop(self.tasks_of(path)));
        let (mut live, mut failures) = (BTreeMap::new(), Vec::new());
        for path in paths {
            match self.tasks_of(&path) {
                Ok(found) => live.extend(found.into_iter().map(|found| (found.analysis().task.entry.clone(), found))),
                Err(error) => failures.push((path, error)),
            }
        }
        self.loaded.retain(|entry, _| live.contains_key(entry) || self.files.buffer(entry.path()).is_some());
        self.snapshot_cache.0.lock().retain(|entry, _| live.contains_key(entry));
        self.files.release_unwatched();
        OpenTasks { snapshots: live.into_values().collect(), failures }
    }

    fn forget_layout(&mut self) {
        self.entries.clear();
        self.consulting.clear();
        self.loaded.values_mut().for_each(|loaded| loaded.is_current = false);
        self.files.restart_watch();
    }

    fn entries_for(&mut self, path: &Path) -> Result<Vec<Entry>, LoadError> {
        self.entries.entry(path.to_owned()).or_insert_with(|| task::entries_for(&self.files, path)).clone()
    }

    fn load(&mut self, entry: &Entry) -> Result<Snapshot, LoadError> {
        let previous = match self.loaded.remove(entry) {
            Some(loaded) if loaded.is_current => {
                return Ok(self.loaded.entry(entry.clone()).or_insert(loaded).snapshot.clone());
            }
            stale => stale.map(|loaded| loaded.snapshot),
        };
        let previous_task = previous.as_ref().map(|snapshot| &*snapshot.analysis().task);
        let task = task::load_entry(&self.files, entry, &self.options, previous_task)?;
        if task.files.len() > 1 {
            self.known.insert(entry.clone(), task.files.iter().map(|file| file.path.clone()).collect());
        } else {
            self.known.remove(entry);
        }
        let snapshot = match previous {
            Some(previous) if is_same(&previous.analysis().task, &task) => previous,
            _ => Snapshot::new(previous.as_ref(), task, &self.files),
        };
        self.snapshot_cache.0.lock().insert(entry.clone(), snapshot.clone());
        self.loaded.insert(entry.clone(), Loaded { snapshot: snapshot.clone(), is_current: true });
        Ok(snapshot)
    }
}

/// Whether every figure computed for one holds for the other.
fn is_same(before: &Task, after: &Task) -> bool {
    let same_file = |(before, after): (&task::TaskFile, &task::TaskFile)| {
        before.path == after.path && before.source.text().is_instance(after.source.text())
    };
    before.files.len() == after.files.len()
        && before.files.iter().zip(&after.files).all(same_file)
        && (&before.settings, &before.notes) == (&after.settings, &after.notes)
}
