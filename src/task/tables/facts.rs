//! What tables add to a task.

use super::schema::{Label, Schema, Usage};
use crate::engine::{Part, Program};
use crate::logic::{Predicate, Value};
use crate::task::{Labelled, Mode, Role, Slot};

/// Defines the columns that learners are offered, and any other name of a column that `is_called`.
pub fn define_columns(schema: &Schema, program: &mut Program, is_called: impl Fn(Predicate) -> bool) {
    for column in schema.tables.iter().flat_map(|table| &table.columns).filter(|column| column.usage != Usage::Label) {
        for (position, &name) in column.names.iter().enumerate() {
            let predicate = Predicate::new(name, 2);
            if (position == 0 && column.usage.is_offered()) || is_called(predicate) {
                let facts = (column.facts.rows() > 0).then(|| Part::Facts(column.facts.clone()));
                program.define(predicate, facts.into_iter().collect());
            }
        }
    }
}

/// A positive for each row that has a label.
pub fn examples(schema: &Schema, label: Label) -> Vec<Labelled> {
    let table = &schema.tables[label.table];
    let Some([rows, labels]) = label.column.map(|column| table.columns[column].facts.columns()) else {
        return Vec::new();
    };
    let mut all_rows = table.rows.iter().enumerate();
    let example = |(&row, &value): (&Value, &Value)| {
        let (position, _) = all_rows.find(|(_, known)| **known == row)?;
        Some(Labelled {
            atom: Value::compound(label.predicate.name, &[row, value]),
            location: table.origin.location(position),
        })
    };
    rows.iter().zip(labels).filter_map(example).collect()
}

/// The label is computed from the row.
pub fn head_mode(schema: &Schema, label: Label) -> Mode {
    let table = &schema.tables[label.table];
    let label_type = label.column.map_or(label.predicate.name, |column| table.columns[column].type_name);
    Mode::flat(
        label.predicate.name,
        vec![Slot::new(Role::Input, Some(table.row_type)), Slot::new(Role::Output, Some(label_type))],
    )
}
