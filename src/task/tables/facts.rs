//! What tables add to a task.

use itertools::Itertools;

use super::schema::{Label, Schema, Usage};
use crate::engine::{Part, Program, solver};
use crate::logic::{Clause, Predicate, Value};
use crate::task::{Labelled, LoadError, Mode, Role, Slot, Task};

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

impl Task {
    /// Refuses `clauses` if they call a column that the tables lack.
    pub fn check_columns<'a>(&self, clauses: impl IntoIterator<Item = &'a Clause>) -> Result<(), LoadError> {
        let Some(schema) = &self.schema else { return Ok(()) };
        let clauses = clauses.into_iter().collect_vec();
        let is_defined = |called| {
            self.program.definition(called).is_some() || clauses.iter().any(|clause| clause.predicate() == Some(called))
        };
        let mut missing = Vec::new();
        for clause in &clauses {
            for goal in clause.goals() {
                let Some(called) = goal.predicate().filter(|&called| called.arity() == 2 && !is_defined(called)) else {
                    continue;
                };
                // A column may have the name of a library predicate, such as `name/2`.
                let is_about_the_row =
                    !solver::is_protected(called) && goal.args().first() == clause.head.args().first();
                let is_column = !solver::is_provided(called)
                    || (is_about_the_row
                        && clause.predicate() == schema.label.map(|label| label.predicate)
                        && called.name.name() != "memberchk");
                missing.extend(is_column.then(|| format!("`{}`", called.name.name())));
            }
        }
        match missing.iter().unique().join(", ") {
            names if names.is_empty() => Ok(()),
            names => Err(LoadError::Refused(format!("the theory needs a column that the data lacks: {names}"))),
        }
    }
}
