//! Go to definition, references and highlights.

use std::path::Path;

use itertools::Itertools;

use super::symbols::defined_in;
use crate::ide::Place;
use crate::ide::db::names::{Name, Names, Occurrence, Usage};
use crate::logic::Predicate;
use crate::syntax::{ItemKind, Span};
use crate::task::{FileId, FileRole, Files, Location, Task, TaskFile, consulted_names, normalise, sharing};

/// No editor's list is of use beyond this.
pub const MAX_REFERENCES: usize = 10_000;
/// Highlights are looked for this many bytes either side of the cursor.
const HIGHLIGHT_REACH: usize = 32 << 10;

/// A predicate's first clause in each file, a consulted file, or else where the name is introduced.
pub fn definition(task: &Task, files: &Files, file: FileId, offset: usize) -> Vec<Place> {
    let names = Names::new(task);
    let Some(found) = names.at(file, offset) else { return consulted_file(task, file, offset).into_iter().collect() };
    let place = |file, found: Occurrence| Place::in_task(task, Location { file, span: found.span });
    let first_of = |file| names.find_in_file(found.name, file).next().map(|found| place(file, found));
    match found.name {
        Name::Variable(_) => {
            let first = names.find(found.name, file, inside(found.span)).next();
            first.map(|first| place(file, first)).into_iter().collect()
        }
        Name::Constant(_) | Name::Type(_) => (0..task.files.len()).find_map(first_of).into_iter().collect(),
        Name::Predicate(predicate) if names.is_defined(predicate) => {
            let clauses = first_clauses(task, predicate);
            if clauses.is_empty() { (0..task.files.len()).find_map(first_of).into_iter().collect() } else { clauses }
        }
        Name::Predicate(predicate) if task.program.can_call(predicate) => Vec::new(),
        Name::Predicate(predicate) => {
            let mut elsewhere = sharing(files, task).map(|other| first_clauses(&other, predicate));
            elsewhere.find(|clauses| !clauses.is_empty()).unwrap_or_default()
        }
    }
}

/// One more than [`MAX_REFERENCES`] means that the list is cut short.
pub fn references(task: &Task, files: &Files, file: FileId, offset: usize, with_definitions: bool) -> Vec<Place> {
    let Some(found) = Names::new(task).at(file, offset) else { return Vec::new() };
    let others = sharing_the_name(task, files, found.name);
    let wanted = |found: &Occurrence| with_definitions || found.usage != Usage::Definition;
    places(task, &others, file, found, wanted, MAX_REFERENCES + 1)
}

pub fn highlights(task: &Task, file: FileId, offset: usize) -> Vec<Occurrence> {
    let names = Names::new(task);
    let Some(found) = names.at(file, offset) else { return Vec::new() };
    let nearby = Span::new(offset.saturating_sub(HIGHLIGHT_REACH), offset + HIGHLIGHT_REACH);
    let range = if matches!(found.name, Name::Variable(_)) { inside(found.span) } else { nearby };
    names.find(found.name, file, range).collect()
}

/// The tasks that have the name in a file which they share with `task`.
pub(super) fn sharing_the_name(task: &Task, files: &Files, name: Name) -> Vec<Task> {
    if matches!(name, Name::Variable(_)) {
        return Vec::new();
    }
    let names = Names::new(task);
    let shares = |other: &Task| {
        let mut shared = other.files.iter().filter_map(|file| task.file_id(&file.path));
        shared.any(|file| names.find_in_file(name, file).next().is_some())
    };
    sharing(files, task).filter(shares).collect()
}

/// The first `limit` places of the name that `origin` has in `file`, file by file.
pub(super) fn places(
    task: &Task,
    others: &[Task],
    file: FileId,
    origin: Occurrence,
    wanted: impl Fn(&Occurrence) -> bool,
    limit: usize,
) -> Vec<Place> {
    let all: Vec<Names> = [task].into_iter().chain(others).map(Names::new).collect();
    let place =
        |names: &Names, file, found: Occurrence| Place::in_task(names.task, Location { file, span: found.span });
    if matches!(origin.name, Name::Variable(_)) {
        let in_clause = all[0].find(origin.name, file, inside(origin.span));
        return in_clause.map(|found| place(&all[0], file, found)).collect();
    }
    let files = all.iter().flat_map(|names| (0..names.task.files.len()).map(move |file| (names, file)));
    let found = files.unique_by(|&(names, file)| &names.task.files[file].path).flat_map(|(names, file)| {
        names.find_in_file(origin.name, file).filter(&wanted).map(move |found| place(names, file, found))
    });
    found.take(limit).collect()
}

/// A range that touches only the clause which holds `span`.
pub(super) fn inside(span: Span) -> Span {
    Span::empty(span.end)
}

fn first_clauses(task: &Task, predicate: Predicate) -> Vec<Place> {
    if let Some(&first) = task.target(predicate).and_then(|target| target.theory.first()) {
        let Location { file, span } = task.clause(first).location;
        let heads = Names::new(task).in_clause(file, span).into_iter().filter(|found| found.usage == Usage::Definition);
        return heads.map(|head| Place::in_task(task, Location { file, span: head.span })).collect();
    }
    let prolog = task.files.iter().filter(|file| file.role != FileRole::AnswerSet);
    let first = |file: &TaskFile| {
        let symbol = defined_in(&file.source).into_iter().find(|symbol| symbol.predicate == predicate)?;
        Some(Place { path: file.path.clone(), source: file.source.clone(), span: symbol.name_span })
    };
    prolog.filter_map(first).collect()
}

fn consulted_file(task: &Task, file: FileId, offset: usize) -> Option<Place> {
    let source = &task.files[file].source;
    let item = source.items().find(|item| item.span.touches(offset))?;
    let name = match &item.kind {
        ItemKind::Setting(setting) => setting.strip_prefix("background")?.trim().trim_matches(['\'', '"']).to_owned(),
        ItemKind::Directive(goal) => {
            let sentence = source.sentence(item.span)?;
            let leaf = sentence.root.descendants().filter(|node| node.span.touches(offset)).last()?;
            let written = source.slice(leaf.span);
            let mut consulted = goal.conjuncts().into_iter().flat_map(|goal| consulted_names(&goal));
            consulted.find(|name| Path::new(name).ends_with(written.trim_matches(['\'', '"'])))?
        }
        _ => return None,
    };
    let path = |name| normalise(&task.files[file].path.with_file_name(name));
    let file = [format!("{name}.pl"), name].into_iter().find_map(|name| task.file_id(&path(name)))?;
    Some(Place::in_task(task, Location { file, span: Span::default() }))
}
