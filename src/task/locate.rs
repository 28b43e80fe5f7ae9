//! Finds the task that a path belongs to, and loads it.

use std::path::Path;

use itertools::Itertools;

use super::assemble::assemble;
use super::entry::{HYPOTHESIS, HYPOTHESIS_SUFFIX, POPPER_FILES, folder_of, is_hypothesis};
use super::folder::{entries_in, is_aleph_triple, is_popper_folder, takes_neighbours};
use super::gather::Gathered;
use super::outline::{is_perl, names_a_column, names_files};
use super::{Entry, Files, LoadError, Options, Settings, TableFormat, Task, boostsrl, claims, normalise};

/// Loads the one task that a normalised `path` belongs to.
pub fn load(files: &Files, path: &Path, options: &Options) -> Result<Task, LoadError> {
    if TableFormat::of(path).is_some() {
        return load_entry(files, &Entry::Table(path.to_owned()), options, None);
    }
    let mut entries = entries_for(files, path)?;
    // A predicate to learn means the Prolog files that lie beside the tables.
    if matches!(entries[..], [Entry::Tables(_)]) && files.is_folder(path) && !options.flags.targets.is_empty() {
        entries = Some(programs_in(files, path)).filter(|programs| !programs.is_empty()).unwrap_or(entries);
    }
    // Held-out examples beside a Popper or Aleph task do not make its folder ambiguous.
    if entries.iter().any(|entry| !matches!(entry, Entry::File(_))) {
        entries.retain(|entry| !matches!(entry, Entry::File(_)));
    }
    match entries.as_slice() {
        [entry] => load_entry(files, entry, options, None),
        // A file's patterns do not depend on which task has it as background.
        _ if options.flags.discover == Some(true) && !files.is_folder(path) => {
            load_entry(files, &Entry::File(path.to_owned()), options, None)
        }
        _ => Err(LoadError::SeveralTasks(entries)),
    }
}

/// `previous` is the same task before an edit; whatever is unchanged is shared with it.
pub fn load_entry(files: &Files, entry: &Entry, options: &Options, previous: Option<&Task>) -> Result<Task, LoadError> {
    let given = options
        .flags
        .background
        .iter()
        .map(|path| normalise(Path::new(path)))
        .filter(|path| !files.is_folder(path))
        .chain(options.theory.clone());
    for path in entry.roots(files).into_iter().map(|(path, _)| path).filter(|path| files.exists(path)).chain(given) {
        files.read(&path)?;
    }
    assemble(claims::gather(files, entry, &options.flags, options.theory.as_deref()), entry, options, previous)
}

/// The tasks that `path` is a part of or, for a folder, that lie in it. Never empty.
pub fn entries_for(files: &Files, path: &Path) -> Result<Vec<Entry>, LoadError> {
    if let Some(set) = boostsrl::set_of(path) {
        return Ok(vec![Entry::BoostSrl(set)]);
    }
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
    let stem = [".b", ".f", ".n", HYPOTHESIS_SUFFIX].into_iter().find_map(|suffix| name.strip_suffix(suffix));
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
fn programs_in(files: &Files, folder: &Path) -> Vec<Entry> {
    files.list(folder, "pl").into_iter().filter(|path| !is_hypothesis(path)).map(Entry::File).collect()
}

/// The tasks that name the table or whose theory lies beside it, or else the table alone.
fn owners_of_table(files: &Files, table: &Path) -> Vec<Entry> {
    let theories = [table.with_extension(HYPOTHESIS), folder_of(table).join(HYPOTHESIS)];
    let mut owners = theories.iter().filter_map(|theory| tables_of_hypothesis(files, theory)).collect_vec();
    owners.extend(consulting(files, table));
    if owners.is_empty() { vec![Entry::Table(table.to_owned())] } else { owners }
}

/// `STEM.hypothesis.pl` is about `STEM.csv`, and a `hypothesis.pl` that names a column is about its folder's tables.
fn tables_of_hypothesis(files: &Files, path: &Path) -> Option<Entry> {
    let source =
        Some(path).filter(|path| is_hypothesis(path) && files.exists(path)).and_then(|path| files.read(path).ok())?;
    let (folder, tables) = (folder_of(path), files.list_tables(folder_of(path)));
    let own = tables.iter().find(|table| table.with_extension(HYPOTHESIS) == path);
    let is_shared = path.ends_with(HYPOTHESIS) && !tables.is_empty() && names_a_column(&source);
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
pub fn sharing(files: &Files, task: &Task) -> impl Iterator<Item = Task> {
    let mut entries = entries_in(files, task.entry.folder());
    entries.retain(|entry| *entry != task.entry && task.files.iter().any(|file| loads(files, entry, &file.path)));
    entries.extend(task.files.iter().flat_map(|file| consulting(files, &file.path)));
    let others =
        entries.into_iter().unique().filter(|entry| *entry != task.entry && task.file_id(entry.path()).is_none());
    others.filter_map(|entry| load_entry(files, &entry, &Options::default(), Some(task)).ok())
}

fn loads(files: &Files, entry: &Entry, path: &Path) -> bool {
    if is_hypothesis(path) {
        claims::gather(files, entry, &Settings::default(), None).contains(path)
    } else {
        Gathered::of_roots(files, entry.roots(files)).contains(path)
    }
}
