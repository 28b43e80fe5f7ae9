//! A theory of tables in other languages.

mod plan;
mod planner;
mod python;
mod sql;
mod sql_tables;

use super::{Label, Schema, Sheet};
use crate::engine::Program;
use crate::task::WrittenClause;

/// A schema that has a target, with the program that defines it.
pub struct Theory<'a> {
    pub schema: &'a Schema,
    pub label: Label,
    pub program: &'a Program,
    pub clauses: &'a [WrittenClause],
}

impl Theory<'_> {
    /// `sheets` are in step with the schema's tables. The error is part of a sentence.
    pub fn to_sql(&self, sheets: &[Sheet]) -> Result<String, String> {
        sql::write(&self.plan()?, self.schema, sheets, self.label.table)
    }

    pub fn to_python(&self) -> Result<String, String> {
        Ok(python::write(&self.plan()?, self.schema, self.label.table))
    }

    fn plan(&self) -> Result<plan::Plan, String> {
        planner::plan(self.program, self.clauses, self.schema, self.label.predicate)
    }
}
