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

/// A file's size and time of change.
type Stamp = (u64, Option<SystemTime>);
type Cached = (Stamp, Arc<Source>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    pub path: PathBuf,
    pub reason: String,
}

impl ReadError {
    fn new(path: &Path, reason: impl ToString) -> Self {
        Self { path: path.to_owned(), reason: reason.to_string() }
    }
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
        let stamp = stamp_of(path).inspect_err(|_| drop(self.on_disk.lock().remove(path)))?;
        if let Some((_, source)) = self.on_disk.lock().get(path).filter(|(known, _)| *known == stamp) {
            return Ok(source.clone());
        }
        let bytes = Self::read_bytes(path)?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        if memchr::memchr(0, text.as_bytes()).is_some() {
            return Err(ReadError::new(path, "it is a binary file"));
        }
        let source = Arc::new(Source::new(&text));
        self.on_disk.lock().insert(path.to_owned(), (stamp, source.clone()));
        Ok(source)
    }

    /// The file on disk as it is, for a caller that will write it back.
    pub fn read_bytes(path: &Path) -> Result<Vec<u8>, ReadError> {
        stamp_of(path)?;
        std::fs::read(path).map_err(|error| ReadError::new(path, error.kind()))
    }

    /// The same for every path that leads to one file.
    pub fn identity(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| path.to_owned())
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

/// Refuses devices and pipes, which could be read for ever.
fn stamp_of(path: &Path) -> Result<Stamp, ReadError> {
    let metadata = std::fs::metadata(path).map_err(|error| match error.kind() {
        std::io::ErrorKind::NotFound => ReadError::new(path, "there is no such file"),
        kind => ReadError::new(path, kind),
    })?;
    if !metadata.is_file() {
        return Err(ReadError::new(path, "it is not a regular file"));
    }
    if metadata.len() > MAX_FILE_BYTES {
        return Err(ReadError::new(path, format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20)));
    }
    Ok((metadata.len(), metadata.modified().ok()))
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
