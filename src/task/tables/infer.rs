//! Puts a schema together from sheets.

use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Request;
use super::cells::{self, ColumnKind, MISSING, Typed};
use super::keys::{ColumnId, Tables};
use super::label::Columns;
use super::names::{self, is_identifier, singular, snake_case};
use super::schema::{Column, Label, Schema, Table, Usage};
use super::sheet::Sheet;
use crate::engine::Relation;
use crate::logic::{Predicate, Symbol, Value};
use crate::task::{Code, LoadError, Location, Note, Severity};

/// With no more cells than this, that they all differ says nothing.
const FEW_CELLS: usize = 20;

pub fn schema(mut sheets: Vec<Sheet>, request: Request) -> Result<Schema, LoadError> {
    let names = names::of_columns(&sheets)?;
    let columns = Columns { sheets: &sheets, names: &names };
    let choice = columns.label(&request).map_err(LoadError::Refused)?;
    let label = choice.as_ref().and_then(|choice| Some((choice.table, choice.column?)));
    if let Some((table, _)) =
        label.filter(|&(table, _)| sheets[table].origin.rows.is_empty() && request.theory.is_empty())
    {
        return Err(sheets[table].origin.error(format!("`{}` has a header, but no rows", sheets[table].name)).into());
    }
    let mut ignored = Vec::new();
    for wanted in &request.ignored {
        // Where a theory is applied, the column may well be gone.
        if request.theory.is_empty() || !columns.matching(wanted).is_empty() {
            ignored.push(columns.find(wanted).map_err(LoadError::Refused)?);
        }
    }
    let type_sheet = |(table, sheet)| {
        cells::type_columns(sheet, request.preferences, |column| {
            label == Some((table, column)) || ignored.contains(&(table, column))
        })
    };
    let mut typed: Vec<Vec<Typed>> = sheets.iter().enumerate().map(type_sheet).try_collect()?;

    let tables =
        Tables { sheets: &sheets, columns: &typed, label, label_table: choice.as_ref().map(|choice| choice.table) };
    let keys: Vec<Option<usize>> = (0..sheets.len()).map(|table| tables.key_of(table)).try_collect()?;
    let usages = usages(&tables, &keys, &ignored);
    let mut notes = label.map(|label| suspect_columns(&tables, &usages, label)).unwrap_or_default();
    notes.extend(sheets.iter_mut().flat_map(|sheet| std::mem::take(&mut sheet.notes)));
    for (column, usage) in typed.iter_mut().flatten().zip(usages.iter().flatten()) {
        notes.extend(column.note.take().filter(|_| usage.is_offered() || *usage == Usage::Label));
    }

    let parts = itertools::izip!(sheets, typed, names, usages, keys);
    let mut tables =
        parts.map(|(sheet, typed, names, usages, key)| table(sheet, typed, names, usages, key)).collect_vec();
    name_types(&mut tables);
    let label = choice.map(|choice| Label {
        table: choice.table,
        column: choice.column,
        predicate: Predicate::new(choice.name, 2),
    });
    Ok(Schema { tables, label, notes, request })
}

fn usages(tables: &Tables, keys: &[Option<usize>], ignored: &[ColumnId]) -> Vec<Vec<Usage>> {
    let usage = |id @ (table, column): ColumnId| {
        let Typed { kind, values, .. } = &tables.columns[table][column];
        let is_named_so = || is_identifier(&snake_case(&tables.sheets[table].columns[column].header));
        match () {
            _ if tables.label == Some(id) => Usage::Label,
            _ if ignored.contains(&id) => Usage::Ignored,
            _ if let Some(to) = tables.reference(id, keys) => Usage::Reference(to),
            _ if keys[table] == Some(column) => Usage::Key,
            _ if values.iter().all(|&value| value == MISSING) => Usage::Empty,
            _ if is_named_so() && share_distinct(values) > 0.5 => Usage::Identifier,
            _ if *kind == ColumnKind::Category && share_distinct(values) > 0.9 => Usage::FreeText,
            _ => Usage::Attribute,
        }
    };
    let of_table = |(table, columns): (usize, &Vec<Typed>)| {
        (0..columns.len()).into_par_iter().map(|column| usage((table, column))).collect()
    };
    let mut usages: Vec<Vec<Usage>> = tables.columns.iter().enumerate().map(of_table).collect();
    for usage in usages.concat() {
        // A join needs the facts of both its ends, unless one end is the row itself.
        if let Usage::Reference((table, column)) = usage
            && matches!(usages[table][column], Usage::Identifier | Usage::FreeText)
        {
            usages[table][column] = Usage::Attribute;
        }
    }
    usages
}

/// 0 if there are too few cells to tell.
fn share_distinct(values: &[Value]) -> f64 {
    let present = values.iter().filter(|&&value| value != MISSING);
    let count = present.clone().count();
    if count > FEW_CELLS { present.collect::<FxHashSet<_>>().len() as f64 / count as f64 } else { 0.0 }
}

/// Warns of a label that is no label, and of the columns that give it away.
fn suspect_columns(tables: &Tables, usages: &[Vec<Usage>], (table, label): ColumnId) -> Vec<Note> {
    let (sheet, columns) = (&tables.sheets[table], &tables.columns[table]);
    let (labels, name) = (&columns[label].values, &sheet.columns[label].header);
    let location = Location { file: sheet.origin.file, span: sheet.origin.header };
    let warning = |message: String| Note::new(location, Severity::Warning, Code::SuspectColumn, message);
    if share_distinct(labels) > 0.5 {
        return vec![warning(format!(
            "most rows have a `{name}` of their own, but a target must be a label that rows share"
        ))];
    }
    let copies = (0..columns.len())
        .filter(|&column| usages[table][column] == Usage::Attribute && is_recoding(&columns[column].values, labels));
    let warn = |column: usize| {
        let header = &sheet.columns[column].header;
        warning(format!(
            "`{header}` is a copy of `{name}`; unless it is known before the label is, leave it out with `--ignore {}`",
            snake_case(header)
        ))
    };
    copies.map(warn).collect()
}

/// Whether the values and the labels correspond one to one. A missing value counts as one.
fn is_recoding(values: &[Value], labels: &[Value]) -> bool {
    let (mut label_of, mut value_of) = (FxHashMap::default(), FxHashMap::default());
    let mut pairs = values.iter().zip(labels).filter(|(_, label)| **label != MISSING);
    let agrees = |(value, label)| {
        *label_of.entry(value).or_insert(label) == label && *value_of.entry(label).or_insert(value) == value
    };
    pairs.clone().count() > FEW_CELLS / 2 && pairs.all(agrees) && label_of.len() > 1
}

fn table(sheet: Sheet, typed: Vec<Typed>, names: Vec<Vec<Symbol>>, usages: Vec<Usage>, key: Option<usize>) -> Table {
    let Sheet { name, origin, columns, .. } = sheet;
    let headers = columns.into_iter().map(|cells| cells.header).collect_vec();
    let numbers = || (1..=origin.rows.len() as i64).map(Value::int).collect();
    let rows: Vec<Value> = key.map_or_else(numbers, |key| typed[key].values.clone());
    let column =
        |(header, Typed { kind, notation, mut values, .. }, names, usage): (String, Typed, Vec<Symbol>, Usage)| {
            let mut present = Vec::with_capacity(rows.len());
            present.extend(rows.iter().zip(&values).filter(|(_, value)| **value != MISSING).map(|(&row, _)| row));
            values.retain(|&value| value != MISSING);
            let count = values.len();
            let facts = Arc::new(Relation::new(vec![present, values], count));
            Column { header, type_name: names[0], names, kind, notation, usage, facts }
        };
    let columns = itertools::izip!(headers, typed, names, usages).map(column).collect();
    Table { row_type: Symbol::new(&singular(&snake_case(&name))), name, origin, rows, key, columns }
}

/// Each table's rows are a type, and so are each column's values, unless they refer to others.
fn name_types(tables: &mut [Table]) {
    let mut taken = FxHashSet::default();
    let mut fresh = |name: &str, suffix: &str| {
        let names = (0..).map(|count| Symbol::new(&format!("{name}{}", suffix.repeat(count))));
        names.into_iter().find(|&name| taken.insert(name)).expect("the names never end")
    };
    let is_single = tables.len() == 1;
    for table in tables.iter_mut() {
        table.row_type = fresh(if is_single { "row" } else { table.row_type.name() }, "_row");
    }
    for table in tables.iter_mut() {
        for (position, column) in table.columns.iter_mut().enumerate() {
            column.type_name =
                if table.key == Some(position) { table.row_type } else { fresh(column.names[0].name(), "_value") };
        }
    }
    for (table, column) in (0..tables.len())
        .flat_map(|table| (0..tables[table].columns.len()).map(move |column| (table, column)))
        .collect_vec()
    {
        if let Usage::Reference(to) = tables[table].columns[column].usage {
            let referred = &tables[to.0];
            tables[table].columns[column].type_name =
                if referred.key == Some(to.1) { referred.row_type } else { referred.columns[to.1].type_name };
        }
    }
}
