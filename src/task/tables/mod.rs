//! Tables as facts. A column `petal length` of a row is `petal_length(Row, Value)`, and an empty cell is no fact.

mod cells;
mod delimited;
mod export;
mod facts;
mod infer;
mod keys;
mod label;
mod names;
mod notation;
mod request;
mod schema;
mod sheet;
mod sqlite;

use std::sync::Arc;

use itertools::Itertools;

pub use self::cells::ColumnKind;
pub use self::export::Theory;
pub(super) use self::facts::{define_columns, examples, head_mode};
pub(super) use self::request::Request;
pub use self::schema::{Column, Label, Schema, Table, Usage};
pub use self::sheet::{Cells, Sheet};
use super::files::TableFormat;
use super::{FileId, FileRole, LoadError, ReadError, TaskFile};

/// `None` if there is no table among the files. `previous` is used again if nothing has changed for it.
pub(super) fn read(
    files: &[TaskFile],
    request: Request,
    previous: Option<&Arc<Schema>>,
) -> Result<Option<Arc<Schema>>, LoadError> {
    let Some((first, _)) = request.sources.first() else { return Ok(None) };
    if let Some(previous) = previous.filter(|previous| previous.request == request) {
        return Ok(Some(previous.clone()));
    }
    let mut sheets: Vec<Sheet> =
        request.sources.iter().map(|&(id, _)| sheets_in(id, &files[id])).flatten_ok().try_collect()?;
    let held_out = sheets.extract_if(.., |sheet| sheet.origin.file >= request.first_test_file).collect_vec();
    let has_test_tables = request.sources.iter().any(|(id, _)| *id >= request.first_test_file);
    if has_test_tables && held_out.is_empty() || sheets.is_empty() && held_out.is_empty() {
        let last = request.sources.last().map_or(*first, |(id, _)| *id);
        return Err(ReadError::new(&files[last].path, "it holds no table").into());
    }
    if has_test_tables {
        replace(&mut sheets, held_out);
    }
    Ok(Some(Arc::new(infer::schema(sheets, request)?)))
}

/// The table as it is written. A schema keeps no text, so it is read again.
pub fn sheet_of(table: &Table, files: &[TaskFile]) -> Result<Sheet, ReadError> {
    let sheets = sheets_in(table.origin.file, &files[table.origin.file])?;
    let is_same = |sheet: &Sheet| {
        (&sheet.name, sheet.origin.rows.len(), sheet.columns.len())
            == (&table.name, table.rows.len(), table.columns.len())
    };
    sheets.into_iter().find(is_same).ok_or_else(|| table.origin.error("it changed while it was read"))
}

fn sheets_in(id: FileId, file: &TaskFile) -> Result<Vec<Sheet>, ReadError> {
    match file.role {
        FileRole::Table(TableFormat::Sqlite) => sqlite::read(id, file),
        _ => Ok(delimited::read(id, file)?.into_iter().collect()),
    }
}

/// A test set's table takes the place of the one with its name, or else of the one with most of its columns.
fn replace(sheets: &mut Vec<Sheet>, held_out: Vec<Sheet>) {
    for mut new in held_out {
        let headers = |sheet: &Sheet| sheet.columns.iter().map(|cells| names::snake_case(&cells.header)).collect_vec();
        let likeness = |old: &Sheet| {
            (old.name == new.name, headers(old).iter().filter(|name| headers(&new).contains(name)).count())
        };
        let is_alike = |old: &&mut Sheet| {
            old.origin.file < new.origin.file && (old.name == new.name || 2 * likeness(old).1 > new.columns.len())
        };
        if let Some(old) = sheets.iter_mut().filter(is_alike).max_by_key(|old| likeness(old)) {
            new.name = std::mem::take(&mut old.name);
            *old = new;
        } else if let [only] = &mut sheets[..] {
            *only = new;
        } else {
            sheets.push(new);
        }
    }
}
