//! Handles that keep an analysis running, and the latest one of each task.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::ide::Analysis;
use crate::task::{self, Entry, Files, Options, Task, TaskFile};

/// A counted handle on an analysis. When the last one goes, work that still runs on the analysis stops.
#[derive(Clone)]
pub struct Snapshot(Arc<AbandonOnDrop>);

struct AbandonOnDrop(Arc<Analysis>);

/// The tasks as they were last loaded, for a reader that cannot wait for the workspace. Clones share them.
#[derive(Clone, Default)]
pub struct SnapshotCache(pub(super) Arc<Mutex<BTreeMap<Entry, Snapshot>>>);

impl Snapshot {
    pub(super) fn new(previous: Option<&Self>, task: Task, files: &Files) -> Self {
        Self(Arc::new(AbandonOnDrop(Arc::new(Analysis::after(
            previous.map(|previous| &**previous.analysis()),
            task,
            files,
        )))))
    }

    pub fn analysis(&self) -> &Arc<Analysis> {
        &self.0.0
    }
}

impl Drop for AbandonOnDrop {
    fn drop(&mut self) {
        self.0.abandon();
    }
}

impl SnapshotCache {
    /// The known task that holds `path`, with the buffers of `files`. `None` if that would take long.
    ///
    /// It may lag behind the disk and the settings, so no edit should be computed from it.
    pub fn task_of(&self, path: &Path, files: &Files, options: &Options) -> Option<Snapshot> {
        let known = (self.0.lock().values())
            .filter(|snapshot| snapshot.analysis().task.file_id(path).is_some())
            .min_by_key(|snapshot| snapshot.analysis().task.targets.is_empty())?
            .clone();
        let task = &known.analysis().task;
        let is_current = |file: &TaskFile| {
            files.buffer(&file.path).is_none_or(|buffer| buffer.text().is_instance(file.source.text()))
        };
        if task.files.iter().all(is_current) {
            return Some(known);
        }
        if known.analysis().is_large() {
            return None;
        }
        task::load_entry(files, &task.entry, options, Some(task))
            .ok()
            .map(|task| Snapshot::new(Some(&known), task, files))
    }
}
