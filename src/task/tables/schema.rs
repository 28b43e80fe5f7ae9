//! What the tables are taken to be: their keys, the kinds of their columns, and the facts that those stand for.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::Request;
use super::cells::ColumnKind;
use super::keys::ColumnId;
use super::names::snake_case;
use super::notation::Notation;
use super::sheet::Origin;
use crate::engine::Relation;
use crate::logic::{Predicate, Symbol, Value};
use crate::task::Note;

pub struct Schema {
    pub tables: Vec<Table>,
    /// `None` if the tables are only background.
    pub label: Option<Label>,
    pub(in crate::task) notes: Vec<Note>,
    pub(super) request: Request,
}

#[derive(Clone, Copy)]
pub struct Label {
    pub table: usize,
    /// `None` if the rows have no labels.
    pub column: Option<usize>,
    pub predicate: Predicate,
}

pub struct Table {
    pub name: String,
    pub origin: Origin,
    /// What stands for each row in the facts: its key, or else its number.
    pub rows: Vec<Value>,
    pub row_type: Symbol,
    pub key: Option<usize>,
    pub columns: Vec<Column>,
}

pub struct Column {
    pub header: String,
    /// What a theory may call it. Learners use the first.
    pub names: Vec<Symbol>,
    pub kind: ColumnKind,
    pub notation: Notation,
    pub usage: Usage,
    pub type_name: Symbol,
    /// A row and its value, for each cell that has one.
    pub facts: Arc<Relation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Attribute,
    Label,
    Reference(ColumnId),
    Key,
    /// Names things that no table describes.
    Identifier,
    FreeText,
    Empty,
    Ignored,
}

impl Schema {
    /// The column that a call of `predicate` looks up.
    pub fn column(&self, predicate: Predicate) -> Option<ColumnId> {
        let is_called = |column: &Column| predicate.arity() == 2 && column.names.contains(&predicate.name);
        self.tables
            .iter()
            .enumerate()
            .find_map(|(position, table)| Some((position, table.columns.iter().position(is_called)?)))
    }

    /// The value of the `target` setting that names the label, here or where the theory is applied.
    pub fn target_setting(&self) -> Option<String> {
        let Label { table, predicate, .. } = self.label?;
        let (table, name) =
            (snake_case(&self.tables[table].name), predicate.name.name().replace(char::is_control, " "));
        Some(if self.tables.len() == 1 {
            name
        } else {
            format!("{table}.{}", name.strip_prefix(&format!("{table}_")).unwrap_or(&name))
        })
    }

    fn describe(&self, column: &Column) -> (usize, &'static str, String) {
        let name = crate::syntax::quote_atom(column.names[0]).into_owned();
        let with = |remark: &str| format!("{name} ({remark})");
        match (column.usage, column.kind) {
            (Usage::Key, _) => (0, "key", name),
            (Usage::Label, _) => {
                (1, "target", with(&counted(column.facts.columns()[1].iter().unique().count(), "label")))
            }
            (Usage::Reference((to, _)), _) => (2, "joins", with(&format!("to {}", self.tables[to].name))),
            (Usage::Attribute, ColumnKind::Number) => (3, "numbers", name),
            (Usage::Attribute, ColumnKind::Date) => (4, "dates", name),
            (Usage::Attribute, ColumnKind::Category) => (5, "categories", name),
            (Usage::Identifier, _) => (6, "left out", with("an identifier")),
            (Usage::FreeText, _) => (6, "left out", with("free text")),
            (Usage::Empty, _) => (6, "left out", with("empty")),
            (Usage::Ignored, _) => (6, "left out", with("ignored")),
        }
    }
}

impl Usage {
    /// Whether learners are offered the column. The others are facts only for a clause that calls them.
    pub fn is_offered(self) -> bool {
        matches!(self, Self::Attribute | Self::Reference(_))
    }
}

impl fmt::Display for Schema {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for table in &self.tables {
            let name = table.name.replace(char::is_control, " ");
            writeln!(f, "{name}: {}", counted(table.rows.len(), "row"))?;
            let described =
                table.columns.iter().map(|column| self.describe(column)).sorted_by_key(|(order, ..)| *order);
            for (heading, columns) in &described.chunk_by(|(_, heading, _)| *heading) {
                writeln!(
                    f,
                    "  {heading:10}  {}",
                    columns.map(|(.., text)| text.replace(char::is_control, " ")).join(", ")
                )?;
            }
        }
        Ok(())
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
