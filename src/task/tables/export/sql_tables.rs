//! The user's tables as an exported query sees them: each cell read as Hornsmith reads it, whether the database
//! holds it as text or as a number.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::plan::Refusal;
use crate::logic::Value;
use crate::syntax::plain_text;
use crate::task::tables::keys::ColumnId;
use crate::task::tables::names::snake_case;
use crate::task::tables::notation::{self, GROUP_MARKS, UNIT_SIGNS, date_of};
use crate::task::tables::sheet::MISSING_MARKS;
use crate::task::tables::sqlite::quoted_name;
use crate::task::tables::{Cells, Column, ColumnKind, Schema, Sheet, Table};

pub const ROW: &str = "_row";
pub const POSITION: &str = "_position";
const KEY: &str = "_key";

/// Of the common table expression, which must hide none of the user's tables.
pub fn name(schema: &Schema, table: usize) -> String {
    let mut name = format!("{}_facts", schema.tables[table].row_type.name());
    while schema.tables.iter().any(|table| snake_case(&table.name) == name) {
        name.push('_');
    }
    quoted_name(&name)
}

/// The first column of the result.
pub fn key(table: &Table) -> String {
    match table.key {
        Some(key) => format!("t0.{KEY} AS {}", quoted_name(&table.columns[key].header)),
        None => format!("t0.{ROW} AS \"row\""),
    }
}

/// It is materialised, so that SQLite indexes it once for all the subqueries.
pub fn definition(
    schema: &Schema,
    sheet: &Sheet,
    position: usize,
    used: &BTreeSet<ColumnId>,
) -> Result<String, Refusal> {
    let table = &schema.tables[position];
    let value = |column: usize| cell(&table.columns[column], &sheet.columns[column]);
    let number = "row_number() OVER ()".to_owned();
    let mut columns =
        vec![format!("{number} AS {POSITION}"), format!("{} AS {ROW}", table.key.map_or(Ok(number.clone()), value)?)];
    let is_target = schema.label.is_some_and(|label| label.table == position);
    columns.extend(table.key.filter(|_| is_target).map(|key| format!("{} AS {KEY}", stored(&table.columns[key]))));
    for &(_, column) in used.iter().filter(|(own, _)| *own == position) {
        columns.push(format!("{} AS {}", value(column)?, quoted_name(table.columns[column].names[0].name())));
    }
    let (name, source) = (name(schema, position), quoted_name(&table.name));
    Ok(format!(
        "{name} AS MATERIALIZED (\n  SELECT\n    {}\n  FROM {source} AS t NOT INDEXED\n)",
        columns.join(",\n    ")
    ))
}

pub fn literal(value: Value) -> String {
    match (value.as_atom(), date_of(value)) {
        (Some(_), _) => text(&plain_text(value)),
        (_, Some(date)) => text(&date.to_string()),
        _ => value.to_string(),
    }
}

fn text(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''").replace('\0', "' || char(0) || '"))
}

/// Without the table's alias, SQLite would take the name of a missing column for a string.
fn stored(column: &Column) -> String {
    format!("t.{}", quoted_name(&column.header))
}

fn cell(column: &Column, cells: &Cells) -> Result<String, Refusal> {
    let stored = stored(column);
    if column.header.is_empty() {
        return Err(format!("the column `{}` has no header", column.names[0].name()));
    }
    if column.kind == ColumnKind::Date {
        let is_foreign =
            |text: &str| column.notation.date(text).is_some_and(|date| !text.starts_with(&date.to_string()));
        return match cells.present().find(|(_, text)| is_foreign(text)) {
            Some((_, text)) => {
                Err(format!("`{}` has dates such as `{text}`, and SQL compares only YYYY-MM-DD", column.header))
            }
            None => Ok(format!("date(substr(trim({stored}), 1, 10))")),
        };
    }
    // Comparing with a cast turns text into a number only if all of it is one.
    let plain = plain_number(column, cells, &stored);
    let (is_number, number) = (format!("{plain} = CAST({plain} AS NUMERIC)"), format!("CAST({plain} AS NUMERIC)"));
    if column.kind == ColumnKind::Number {
        return Ok(format!("CASE WHEN {is_number} THEN {number} END"));
    }
    let (marks, trimmed) = ([""].into_iter().chain(MISSING_MARKS).map(text).join(", "), format!("trim({stored})"));
    let is_no_code = format!("{trimmed} NOT GLOB '0[0-9]*' AND length({trimmed}) < 20");
    Ok(format!(
        "CASE WHEN {is_number} AND {is_no_code} THEN {number}\n      WHEN {trimmed} NOT IN ({marks}) THEN {trimmed} END"
    ))
}

/// Strips the units and marks that the column's numbers are written with.
fn plain_number(column: &Column, cells: &Cells, stored: &str) -> String {
    let has_comma = column.notation.has_decimal_comma;
    let is_decorated = |text: &&str| {
        notation::number(text, has_comma).is_some_and(|number| notation::plain_number(text) != Some(number))
    };
    let seen: BTreeSet<char> =
        cells.present().map(|(_, text)| text).filter(is_decorated).flat_map(str::chars).collect();
    let dropped =
        UNIT_SIGNS.into_iter().chain(GROUP_MARKS).chain([if has_comma { '.' } else { ',' }]).map(|sign| (sign, ""));
    let changes =
        dropped.chain([('−', "-")]).chain(has_comma.then_some((',', "."))).filter(|(old, _)| seen.contains(old));
    let replaced = changes
        .fold(stored.to_owned(), |inner, (old, new)| format!("replace({inner}, {}, '{new}')", text(&old.to_string())));
    if replaced == stored { replaced } else { format!("iif(typeof({stored}) = 'text', {replaced}, {stored})") }
}
