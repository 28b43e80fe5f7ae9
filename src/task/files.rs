//! The one place that reads the disk, with open buffers laid over it.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::syntax::Source;

pub const MAX_FILE_BYTES: u64 = 1 << 30;

/// Paths must be [`normalise`]d. A clone is a snapshot of the buffers, and shares the disk cache.
#[derive(Clone, Default)]
pub struct Files {
    buffers: FxHashMap<PathBuf, Arc<Source>>,
    on_disk: Arc<Mutex<FxHashMap<PathBuf, Cached>>>,
}

/// A file as it was read, with the size and time that it had.
type Cached = ((u64, Option<SystemTime>), Arc<Source>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    pub path: PathBuf,
    pub reason: String,
}

impl std::fmt::Display for ReadError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "cannot read {}: {}", self.path.display(), self.reason)
    }
}

impl Files {
    pub fn set_buffer(&mut self, path: PathBuf, source: Arc<Source>) {
        self.on_disk.lock().remove(&path);
        self.buffers.insert(path, source);
    }

    pub fn close_buffer(&mut self, path: &Path) {
        self.buffers.remove(path);
    }

    pub fn buffer(&self, path: &Path) -> Option<&Arc<Source>> {
        self.buffers.get(path)
    }

    /// The buffer if one is open, else the file, which is read again only if its size or time changed.
    pub fn read(&self, path: &Path) -> Result<Arc<Source>, ReadError> {
        if let Some(source) = self.buffers.get(path) {
            return Ok(source.clone());
        }
        let fail = |reason: String| ReadError { path: path.to_owned(), reason };
        let cached = self.on_disk.lock().remove(path);
        let metadata = std::fs::metadata(path).map_err(|error| fail(error.kind().to_string()))?;
        if !metadata.is_file() {
            return Err(fail("it is not a regular file".into()));
        }
        if metadata.len() > MAX_FILE_BYTES {
            return Err(fail(format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20)));
        }
        let stamp = (metadata.len(), metadata.modified().ok());
        let source = match cached {
            Some((known, source)) if known == stamp => source,
            _ => {
                let bytes = std::fs::read(path).map_err(|error| fail(error.kind().to_string()))?;
                let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
                if memchr::memchr(0, text.as_bytes()).is_some() {
                    return Err(fail("it is a binary file".into()));
                }
                Arc::new(Source::new(&text))
            }
        };
        self.on_disk.lock().insert(path.to_owned(), (stamp, source.clone()));
        Ok(source)
    }

    /// Whether there is a buffer, or anything but a folder, at `path`.
    pub fn exists(&self, path: &Path) -> bool {
        self.buffers.contains_key(path) || std::fs::metadata(path).is_ok_and(|metadata| !metadata.is_dir())
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    /// The files and buffers directly in `folder` that have this extension, in order of name.
    pub fn list(&self, folder: &Path, extension: &str) -> Vec<PathBuf> {
        let on_disk = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let open = self.buffers.keys().filter(|path| path.parent() == Some(folder)).cloned();
        let mut paths: Vec<PathBuf> =
            on_disk.chain(open).filter(|path| path.extension().is_some_and(|found| found == extension)).collect();
        paths.sort();
        paths.dedup();
        paths
    }
}

/// The absolute path without `.` and `..`. Links are kept, because editors name files by them.
pub fn normalise(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        if component == Component::ParentDir {
            normal.pop();
        } else {
            normal.push(component);
        }
    }
    normal
}
