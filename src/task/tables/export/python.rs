//! A plan as a Python module with no dependency. Each procedure is a generator of its answers.

use std::collections::BTreeSet;
use std::fmt::Write;

use itertools::Itertools;

use super::plan::{Argument, Expression, Plan, PlannedClause, Procedure, Step};
use crate::logic::Value;
use crate::syntax::plain_text;
use crate::task::tables::keys::ColumnId;
use crate::task::tables::names::snake_case;
use crate::task::tables::notation::date_of;
use crate::task::tables::sheet::MISSING_MARKS;
use crate::task::tables::{ColumnKind, Schema};

/// It ends in a placeholder for the first procedure, so that it can be linted by itself.
const RUNTIME: &str = include_str!("runtime.py");

/// The target's table is at `table`.
pub fn write(plan: &Plan, schema: &Schema, table: usize) -> String {
    let mut writer = Writer { schema, used: BTreeSet::new() };
    let procedures =
        plan.iter().enumerate().map(|(number, procedure)| writer.procedure(number, procedure)).join("\n\n");
    let mut module = "\"\"\"Rules exported by Hornsmith. Call `predict`.\"\"\"\n\n".to_owned();
    module.extend(RUNTIME.split("def _procedure_0").next());

    let table_name = |table: usize| text(&snake_case(&schema.tables[table].name));
    let entry = |name: String, column: ColumnId| {
        format!("    {name}: _Column({}, {}),\n", table_name(column.0), writer.describe(column))
    };
    // The rows of a table that is all there is are only ever compared with each other.
    let tables =
        writer.used.iter().map(|&(table, _)| table).chain([table]).unique().filter(|_| schema.tables.len() > 1);
    let keys = tables.filter_map(|table| Some(entry(table_name(table), (table, schema.tables[table].key?)))).join("");
    let columns = writer.used.iter().map(|&column| entry(writer.name(column), column)).join("");
    let (marks, target) = ([""].into_iter().chain(MISSING_MARKS).map(text).join(", "), table_name(table));
    module
        + &format!(
            "_MISSING = ({marks})\n_TARGET_TABLE = {target}\n_KEYS = {{\n{keys}}}\n_COLUMNS = {{\n{columns}}}\n\n\n{procedures}"
        )
}

struct Writer<'a> {
    schema: &'a Schema,
    used: BTreeSet<ColumnId>,
}

impl Writer<'_> {
    fn procedure(&mut self, number: usize, procedure: &Procedure) -> String {
        let parameters: String = (0..procedure.inputs).map(|register| format!(", v{register}: Any")).collect();
        let header =
            format!("def _procedure_{number}(facts: Mapping[str, _Facts]{parameters}) -> Iterator[tuple[Any, ...]]:\n");
        let body = procedure.clauses.iter().map(|clause| self.clause(clause)).join("");
        header + if body.is_empty() { "    yield from ()\n" } else { &body }
    }

    fn clause(&mut self, PlannedClause { text, guard, after_cut, outputs }: &PlannedClause) -> String {
        let (mut code, answer) =
            (format!("    # {}\n", text.replace(char::is_control, " ")), tuple(outputs.iter().map(value)));
        let _ = match after_cut {
            None => writeln!(code, "    yield from ({answer} {})", self.loops(guard)),
            Some(rest) => {
                let bound = tuple(guard.iter().flat_map(Step::outputs).map(|register| format!("v{register}")));
                let (guard, rest) = (self.loops(guard), self.loops(rest));
                writeln!(
                    code,
                    "    for {bound} in ({bound} {guard}):\n        yield from ({answer} {rest})\n        return"
                )
            }
        };
        code
    }

    /// The `for` and `if` parts of a generator expression, which may nest deeper than statements may.
    fn loops(&mut self, steps: &[Step]) -> String {
        let parts = steps.iter().map(|step| self.step(step)).collect_vec();
        let start = parts.first().is_none_or(|first| !first.starts_with("for")).then(|| "for _ in [0]".to_owned());
        start.into_iter().chain(parts).join(" ")
    }

    fn step(&mut self, step: &Step) -> String {
        match step {
            Step::Lookup { column, row, value: cell } => {
                self.used.insert(*column);
                let [(row, given_row), (cell, given_cell)] = [row, cell].map(|argument| match argument {
                    Argument::Given(given) => ("_".to_owned(), value(given)),
                    Argument::Found(register) => (format!("v{register}"), "None".to_owned()),
                });
                format!("for {row}, {cell} in facts[{}].find({given_row}, {given_cell})", self.name(*column))
            }
            Step::Compare { left, operator, right, is_standard_order: true } => {
                format!("if _order({}) {operator} _order({})", value(left), value(right))
            }
            Step::Compare { left, operator, right, .. } => format!("if {} {operator} {}", value(left), value(right)),
            Step::IsAmong(item, items) => format!("if {} in {}", value(item), tuple(items.iter().map(value))),
            Step::IsNumber(item) => format!("if isinstance({}, (int, float))", value(item)),
            Step::Fail => "if False".into(),
            Step::Not(steps) => format!("if not any(True {})", self.loops(steps)),
            Step::Aggregate { function, of, body, result } => {
                format!("for v{result} in _aggregate(\"{function}\", ({} {}))", value(of), self.loops(body))
            }
            Step::Call { procedure, inputs, outputs } => {
                let inputs: String = inputs.iter().map(|input| format!(", {}", value(input))).collect();
                format!(
                    "for {} in _procedure_{procedure}(facts{inputs})",
                    tuple(outputs.clone().map(|register| format!("v{register}")))
                )
            }
        }
    }

    fn name(&self, (table, column): ColumnId) -> String {
        text(self.schema.tables[table].columns[column].names[0].name())
    }

    /// The fields of a `_Column` after its table.
    fn describe(&self, (table, column): ColumnId) -> String {
        let column = &self.schema.tables[table].columns[column];
        let kind = match column.kind {
            ColumnKind::Number => "number",
            ColumnKind::Date => "date",
            ColumnKind::Category => "category",
        };
        let formats = column.notation.date_formats().filter(|_| column.kind == ColumnKind::Date).map(text);
        let mark = if column.notation.has_decimal_comma { "," } else { "." };
        format!("{}, \"{kind}\", \"{mark}\", {}", text(&column.header), tuple(formats))
    }
}

fn value(expression: &Expression) -> String {
    match expression {
        Expression::Register(register) => format!("v{register}"),
        Expression::Constant(constant) => literal(*constant),
        Expression::Apply(name @ ("+" | "-" | "*" | "/"), operands) => {
            format!("({})", operands.iter().map(value).join(&format!(" {name} ")))
        }
        Expression::Apply(name, operands) => format!("{name}({})", operands.iter().map(value).join(", ")),
    }
}

fn literal(constant: Value) -> String {
    match (constant.as_atom(), date_of(constant)) {
        (Some(_), _) => text(&plain_text(constant)),
        (_, Some(_)) => format!("datetime.{constant}"),
        _ => constant.to_string(),
    }
}

/// JSON's strings are Python's too.
fn text(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn tuple(items: impl Iterator<Item = String>) -> String {
    match &items.collect_vec()[..] {
        [only] => format!("({only},)"),
        items => format!("({})", items.join(", ")),
    }
}
