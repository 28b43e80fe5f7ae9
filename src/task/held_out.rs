//! A test set: files whose facts and rules join the background, and whose examples replace the task's.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::definitions::{Content, Definitions, Piece};
use super::entry::is_hypothesis;
use super::outline::states_a_task;
use super::sections::Section;
use super::{Entry, FileRole, Files, LoadError, boostsrl};
use crate::logic::{Clause, Predicate, Value};

const ALEPH_FILES: [(&str, FileRole); 3] =
    [("b", FileRole::Prolog), ("f", FileRole::Positives), ("n", FileRole::Negatives)];

/// The files that `path` stands for: a folder's, those of an Aleph triple, or just itself.
pub(super) fn files_of(disk: &Files, path: &Path, has_tables: bool) -> Result<Vec<(PathBuf, FileRole)>, LoadError> {
    let mut found = Vec::new();
    if let Some(set) = boostsrl::set_of(path) {
        let own = Entry::BoostSrl(set.clone()).roots(disk).into_iter().filter(|(path, _)| path.starts_with(&set));
        found.extend(own.filter(|(path, _)| disk.exists(path) && *path != boostsrl::part(&set, "bk")));
    } else if disk.is_folder(path) {
        for (extension, role) in [("pl", FileRole::Prolog)].into_iter().chain(ALEPH_FILES) {
            let is_data = |path: &PathBuf| !is_hypothesis(path) && !path.ends_with("bias.pl");
            found.extend(disk.list(path, extension).into_iter().filter(is_data).map(|path| (path, role)));
        }
        if has_tables {
            // Whatever else lies beside tables, such as their theory, is no part of them.
            let tables = disk.list_tables(path).into_iter().map(|path| (path, FileRole::Prolog)).collect_vec();
            let states_examples = |path: &Path| disk.read(path).is_ok_and(|source| states_a_task(&source));
            found.retain(|(path, _)| tables.is_empty() || states_examples(path));
            found.extend(tables);
        }
    } else {
        let triple = ALEPH_FILES.map(|(extension, role)| (path.with_extension(extension), role));
        if triple.iter().any(|(member, _)| member == path) {
            found.extend(triple.into_iter().filter(|(member, _)| member == path || disk.exists(member)));
        } else {
            found.push((path.to_owned(), FileRole::Prolog));
        }
    }
    for (path, _) in &found {
        disk.read(path)?;
    }
    if found.is_empty() { Err(LoadError::NoTask(path.to_owned())) } else { Ok(found) }
}

/// Adds the test set's clauses to the task's. Test sets often hold a copy of the background, which must not
/// give each answer twice, so what the task already states is left out.
pub(super) fn join<'a>(task: &mut Definitions<'a>, mut test: Definitions<'a>, targets: &[Predicate]) {
    for (predicate, mut pieces) in test.pieces {
        let known = task.pieces.get(&predicate).map_or(&[][..], Vec::as_slice);
        if let Some(last) = known.last() {
            if !targets.contains(&predicate) {
                pieces = unknown_parts(pieces, known);
            }
            // They continue the task's last file, where a file of their own would replace its clauses.
            pieces.iter_mut().for_each(|piece| (piece.unit, piece.order) = (last.unit, last.order + 1 + piece.order));
        }
        pieces.into_iter().for_each(|piece| task.add(Section::Background, predicate, piece));
    }
    task.directives.append(&mut test.directives);
    task.positives.append(&mut test.positives);
    task.negatives.append(&mut test.negatives);
    task.dialect_errors.append(&mut test.dialect_errors);
}

fn unknown_parts<'a>(pieces: Vec<Piece<'a>>, known: &[Piece]) -> Vec<Piece<'a>> {
    let mut facts = Vec::new();
    known.iter().for_each(|piece| piece.add_examples(&mut facts, false));
    let facts: FxHashSet<Value> = facts.iter().map(|fact| fact.atom).collect();
    let rules: FxHashSet<&Clause> = known.iter().filter_map(Piece::as_clause).map(|written| &written.clause).collect();

    let mut parts = Vec::new();
    for piece in pieces {
        match piece.content {
            Content::Clause(ref written) if rules.contains(&written.clause) => {}
            Content::Clause(_) => parts.push(piece),
            Content::Facts { file, block_start, run, rows } => {
                let new = rows.filter(|&row| !facts.contains(&run.fact(row))).collect_vec();
                for stretch in new.chunk_by(|row, next| row + 1 == *next) {
                    let rows = stretch[0]..stretch[0] + stretch.len();
                    parts.push(Piece { content: Content::Facts { file, block_start, run, rows }, ..piece });
                }
            }
        }
    }
    parts.sort_by_key(|piece| (piece.order, piece.location()));
    parts
}
