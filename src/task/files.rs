//! The one place that reads the disk, with open buffers laid over it.

use std::fs::{File, Metadata};
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use itertools::Itertools;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::boostsrl;
use crate::syntax::Source;

pub const MAX_FILE_BYTES: u64 = 1 << 30;
const DELIMITED: [&str; 2] = ["csv", "tsv"];
const SQLITE_MAGIC: &[u8; 16] = b"SQLite format 3\0";

/// Paths must be [`normalise`]d. A clone is a snapshot of the buffers, and shares the disk cache.
#[derive(Clone, Default)]
pub struct Files {
    buffers: FxHashMap<PathBuf, Arc<Source>>,
    on_disk: Arc<Mutex<FxHashMap<PathBuf, Cached>>>,
    /// Every path that was looked at, as it was then.
    watched: Arc<Mutex<FxHashMap<PathBuf, Option<Stamp>>>>,
    listings: Arc<Mutex<Vec<Listing>>>,
}

#[derive(Clone)]
pub struct TaskFile {
    pub path: PathBuf,
    pub source: Arc<Source>,
    pub role: FileRole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileRole {
    Prolog,
    /// An Aleph `.f` file.
    Positives,
    /// An Aleph `.n` file.
    Negatives,
    /// Popper's `bias.pl`, which is not Prolog: use only the text of its source.
    AnswerSet,
    /// Not Prolog either, and its source has no clauses.
    Table(TableFormat),
}

/// The files with one extension that a folder was found to hold.
struct Listing {
    folder: PathBuf,
    extension: String,
    stamp: Option<Stamp>,
    paths: Vec<PathBuf>,
}

/// A file's size, and when it was changed and made.
type Stamp = (u64, Option<SystemTime>, Option<SystemTime>);
type Cached = (Stamp, Arc<Source>);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot read {path}: {reason}")]
pub struct ReadError {
    pub path: PathBuf,
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableFormat {
    /// CSV or TSV.
    Delimited,
    Sqlite,
}

impl TableFormat {
    /// A database has no one extension, so it is known by its first bytes.
    pub fn of(path: &Path) -> Option<Self> {
        if DELIMITED.iter().any(|extension| has_extension(path, extension)) {
            return Some(Self::Delimited);
        }
        let mut opening = [0; SQLITE_MAGIC.len()];
        let may_be_one = !has_extension(path, "pl") && path.is_file();
        let has_read = may_be_one && File::open(path).and_then(|mut file| file.read_exact(&mut opening)).is_ok();
        (has_read && opening == *SQLITE_MAGIC).then_some(Self::Sqlite)
    }
}

impl ReadError {
    pub(super) fn new(path: &Path, reason: impl ToString) -> Self {
        Self { path: path.to_owned(), reason: reason.to_string() }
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
        let metadata = readable(path, self.look_at(path)).inspect_err(|_| drop(self.on_disk.lock().remove(path)))?;
        let stamp = stamp(&metadata);
        if let Some((_, source)) = self.on_disk.lock().get(path).filter(|(known, _)| *known == stamp) {
            return Ok(source.clone());
        }
        // SQLite reads a database itself.
        let bytes =
            if TableFormat::of(path) == Some(TableFormat::Sqlite) { Vec::new() } else { Self::read_bytes(path)? };
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        if memchr::memchr(0, text.as_bytes()).is_some() {
            return Err(ReadError::new(path, "it is a binary file"));
        }
        let source = Arc::new(Self::source_of(path, &text));
        self.on_disk.lock().insert(path.to_owned(), (stamp, source.clone()));
        Ok(source)
    }

    /// The text as Prolog, unless the file is a table or BoostSRL's.
    pub fn source_of(path: &Path, text: &str) -> Source {
        if TableFormat::of(path).is_some() {
            Source::unparsed(text)
        } else if has_extension(path, "txt") && boostsrl::set_of(path).is_some() {
            Source::boostsrl(text)
        } else {
            Source::new(text)
        }
    }

    /// The file on disk as it is, for a caller that will write it back.
    pub fn read_bytes(path: &Path) -> Result<Vec<u8>, ReadError> {
        readable(path, std::fs::metadata(path))?;
        std::fs::read(path).map_err(|error| ReadError::new(path, error.kind()))
    }

    /// The same for every path that leads to one file.
    pub fn identity(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| path.to_owned())
    }

    /// Whether there is a buffer, or anything but a folder, at `path`.
    pub fn exists(&self, path: &Path) -> bool {
        self.buffers.contains_key(path) || self.look_at(path).is_ok_and(|metadata| !metadata.is_dir())
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    /// The files at any depth in `folder` that have the extension of a task's file, in order of name.
    /// It looks at no more than `limit` names.
    pub fn walk(folder: &Path, limit: usize) -> impl Iterator<Item = PathBuf> + use<> {
        let is_visible = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() == 0 || !(name.starts_with('.') || name == "node_modules")
        };
        let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visible);
        let files =
            entries.take(limit).flatten().filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path);
        files.filter(|path| match path.extension().and_then(|extension| extension.to_str()) {
            Some("b" | "f" | "n") => ["b", "f"].iter().all(|extension| path.with_extension(extension).is_file()),
            extension => extension == Some("pl"),
        })
    }

    /// The files and buffers directly in `folder` that have this extension, in order of name.
    pub fn list(&self, folder: &Path, extension: &str) -> Vec<PathBuf> {
        let listing = Listing::new(folder, extension);
        let is_wanted = |path: &&PathBuf| path.parent() == Some(folder) && has_extension(path, extension);
        let mut paths: Vec<PathBuf> = self.buffers.keys().filter(is_wanted).chain(&listing.paths).cloned().collect();
        let mut listings = self.listings.lock();
        if !listings.iter().any(|known| known.folder == folder && known.extension == extension) {
            listings.push(listing);
        }
        paths.sort();
        paths.dedup();
        paths
    }

    /// The CSV and TSV files in `folder`, in order of name, or else its databases.
    pub fn list_tables(&self, folder: &Path) -> Vec<PathBuf> {
        let is_visible = |path: &PathBuf| !path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b".");
        let list = |extensions: &[&str]| -> Vec<PathBuf> {
            let paths = extensions.iter().flat_map(|extension| self.list(folder, extension));
            paths.filter(|path| is_visible(path) && TableFormat::of(path).is_some()).sorted().collect()
        };
        Some(list(&DELIMITED)).filter(|paths| !paths.is_empty()).unwrap_or_else(|| list(&["db", "sqlite", "sqlite3"]))
    }

    /// In no particular order.
    pub fn buffers(&self) -> impl Iterator<Item = (&PathBuf, &Arc<Source>)> {
        self.buffers.iter()
    }

    /// Whether anything that was looked at since [`Self::restart_watch`] is different now.
    pub fn has_disk_changed(&self) -> bool {
        self.watched.lock().iter().any(|(path, known)| stamp_of(path) != *known)
            || self.listings.lock().iter_mut().any(Listing::has_changed)
    }

    pub fn restart_watch(&self) {
        self.watched.lock().clear();
        self.listings.lock().clear();
    }

    /// Frees the files that have not been looked at since [`Self::restart_watch`].
    pub fn release_unwatched(&self) {
        let watched = self.watched.lock();
        self.on_disk.lock().retain(|path, _| watched.contains_key(path));
    }

    fn look_at(&self, path: &Path) -> std::io::Result<Metadata> {
        let metadata = std::fs::metadata(path);
        self.watched.lock().entry(path.to_owned()).or_insert(metadata.as_ref().ok().map(stamp));
        metadata
    }
}

impl Listing {
    fn new(folder: &Path, extension: &str) -> Self {
        let stamp = stamp_of(folder);
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let mut paths: Vec<_> =
            entries.map(|entry| entry.path()).filter(|path| has_extension(path, extension)).collect();
        paths.sort();
        Self { folder: folder.to_owned(), extension: extension.to_owned(), stamp, paths }
    }

    /// A folder's stamp changes with any of its names, an editor's swap files included.
    fn has_changed(&mut self) -> bool {
        if stamp_of(&self.folder) == self.stamp {
            return false;
        }
        let now = Self::new(&self.folder, &self.extension);
        let has_changed = now.paths != self.paths;
        if !has_changed {
            self.stamp = now.stamp;
        }
        has_changed
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| {
        found == extension || (DELIMITED.contains(&extension) && found.eq_ignore_ascii_case(extension))
    })
}

fn stamp_of(path: &Path) -> Option<Stamp> {
    std::fs::metadata(path).ok().as_ref().map(stamp)
}

fn stamp(metadata: &Metadata) -> Stamp {
    (metadata.len(), metadata.modified().ok(), metadata.created().ok())
}

/// Refuses devices and pipes, which could be read for ever.
fn readable(path: &Path, metadata: std::io::Result<Metadata>) -> Result<Metadata, ReadError> {
    let metadata = metadata.map_err(|error| match error.kind() {
        std::io::ErrorKind::NotFound => ReadError::new(path, "there is no such file"),
        kind => ReadError::new(path, kind),
    })?;
    if !metadata.is_file() {
        return Err(ReadError::new(path, "it is not a regular file"));
    }
    if metadata.len() > MAX_FILE_BYTES {
        return Err(ReadError::new(path, format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20)));
    }
    Ok(metadata)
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
