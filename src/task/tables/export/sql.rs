//! A plan as one `SELECT`, in SQLite's dialect.
//!
//! A conjunction becomes a join with conditions, and a helper predicate is unfolded where it is called.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::plan::{Argument, Expression, Plan, PlannedClause, Refusal, Step};
use super::sql_tables::{self, POSITION, ROW, literal};
use crate::logic::Value;
use crate::task::tables::keys::ColumnId;
use crate::task::tables::sqlite::quoted_name;
use crate::task::tables::{Schema, Sheet};

/// The most alternatives that one clause may unfold into.
const MAX_BRANCHES: usize = 400;

/// `sheets` are in step with the schema's tables, of which the target's is at `table`.
pub fn write(plan: &Plan, schema: &Schema, sheets: &[Sheet], table: usize) -> Result<String, Refusal> {
    let mut writer = Writer { plan, schema, used: BTreeSet::new(), aliases: 0, calls: Vec::new() };
    let row = format!("t0.{ROW}");
    let outer = Branch { rows: vec![(table, row.clone(), "t0".into())], ..Branch::default() };
    let arms = writer.within(0, |writer| writer.arms(0, &[row], &outer))?;
    let prediction = case(&arms, "\n    ");
    let tables = writer.used.iter().map(|&(table, _)| table).chain([table]).sorted().dedup();
    let definitions: Vec<String> =
        tables.map(|table| sql_tables::definition(schema, &sheets[table], table, &writer.used)).try_collect()?;
    let (key, name) = (sql_tables::key(&schema.tables[table]), sql_tables::name(schema, table));
    Ok(format!(
        "WITH {}\nSELECT\n  {key},\n  {prediction} AS prediction\nFROM {name} AS t0\nORDER BY t0.{POSITION}\n",
        definitions.join(",\n")
    ))
}

struct Writer<'a> {
    plan: &'a Plan,
    schema: &'a Schema,
    used: BTreeSet<ColumnId>,
    aliases: usize,
    /// The procedures that are being unfolded.
    calls: Vec<usize>,
}

/// One way through a conjunction.
#[derive(Clone, Default)]
struct Branch {
    /// Each table that it joins, with its alias.
    from: Vec<(String, String)>,
    conditions: Vec<String>,
    /// The SQL for each register's value.
    registers: Vec<String>,
    /// The rows that have an alias, here or in an enclosing query: the table, the row's SQL, and the alias.
    rows: Vec<(usize, String, String)>,
}

/// `WHEN` the first `THEN` the second.
type Arm = (String, String);

impl Writer<'_> {
    fn within<T>(
        &mut self,
        procedure: usize,
        work: impl FnOnce(&mut Self) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        if self.calls.contains(&procedure) {
            return Err(format!("`{}` is recursive", self.plan[procedure].name));
        }
        self.calls.push(procedure);
        let result = work(self);
        self.calls.pop();
        result
    }

    /// The procedure's first answer: its output, or `TRUE` if it has none.
    fn arms(&mut self, procedure: usize, inputs: &[String], outer: &Branch) -> Result<Vec<Arm>, Refusal> {
        let mut arms = Vec::new();
        for clause @ PlannedClause { guard, after_cut, outputs, .. } in &self.plan[procedure].clauses {
            let output = |branch: &Branch| Ok(outputs.first().map_or("TRUE".into(), |output| branch.value(output)));
            let start = Branch { registers: inputs.to_vec(), ..outer.nested() };
            let branches = self.steps(guard, start, false)?;
            arms.extend(first_of(&branches, clause, |branch| match after_cut {
                Some(rest) => Ok(case(&first_of(&self.steps(rest, branch.nested(), false)?, clause, output)?, " ")),
                None => output(branch),
            })?);
        }
        Ok(arms)
    }

    /// `counts` is whether the number of solutions matters.
    fn steps(&mut self, steps: &[Step], start: Branch, counts: bool) -> Result<Vec<Branch>, Refusal> {
        steps.iter().try_fold(vec![start], |branches, step| {
            let next: Vec<Branch> =
                branches.into_iter().map(|branch| self.step(step, branch, counts)).flatten_ok().try_collect()?;
            if next.len() > MAX_BRANCHES {
                Err(format!("a clause unfolds into more than {MAX_BRANCHES} alternatives"))
            } else {
                Ok(next)
            }
        })
    }

    fn step(&mut self, step: &Step, mut branch: Branch, counts: bool) -> Result<Vec<Branch>, Refusal> {
        match step {
            Step::Fail => return Ok(Vec::new()),
            Step::Lookup { column, row, value } => self.look_up(*column, row, value, &mut branch),
            Step::Compare { left, operator, right, .. } => {
                let [left, right] = [left, right].map(|side| branch.tested(side));
                branch.conditions.push(format!("{left} {} {right}", operator.replace("==", "=").replace("!=", "<>")));
            }
            Step::IsAmong(value, items) => {
                let test =
                    format!("{} IN ({})", branch.tested(value), items.iter().map(|item| branch.value(item)).join(", "));
                branch.conditions.push(test);
            }
            Step::IsNumber(value) => {
                let test = format!("typeof({}) IN ('integer', 'real')", branch.tested(value));
                branch.conditions.push(test);
            }
            Step::Not(steps) => {
                let negate = |inner: &Branch| {
                    if inner.from.is_empty() {
                        format!("({}) IS NOT TRUE", inner.holds())
                    } else {
                        format!("NOT {}", inner.holds())
                    }
                };
                let negated = self.steps(steps, branch.nested(), false)?.iter().map(negate).collect_vec();
                branch.conditions.extend(negated);
            }
            Step::Aggregate { function, of, body, result } => {
                let value = aggregate(function, of, &self.steps(body, branch.nested(), true)?);
                branch.conditions.extend((*function != "sum").then(|| not_null(&value)));
                branch.set(*result, value);
            }
            Step::Call { procedure, inputs, outputs } => {
                let inputs = inputs.iter().map(|input| branch.value(input)).collect_vec();
                if !outputs.is_empty() || counts {
                    return self.within(*procedure, |writer| {
                        writer.unfold(*procedure, &inputs, outputs.start, &branch, counts)
                    });
                }
                let arms = self.within(*procedure, |writer| writer.arms(*procedure, &inputs, &branch))?;
                let is_union = !arms.is_empty() && arms.iter().all(|(_, value)| value == "TRUE");
                branch.conditions.push(if is_union {
                    format!("({})", arms.iter().map(|arm| &arm.0).join(" OR "))
                } else {
                    case(&arms, " ")
                });
            }
        }
        Ok(vec![branch])
    }

    fn look_up(&mut self, (table, column): ColumnId, row: &Argument, value: &Argument, branch: &mut Branch) {
        self.used.insert((table, column));
        let given = if let Argument::Given(row) = row { Some(branch.value(row)) } else { None };
        let known = branch.rows.iter().find(|known| known.0 == table && Some(&known.1) == given.as_ref());
        let alias = known.map(|known| known.2.clone()).unwrap_or_else(|| {
            self.aliases += 1;
            let alias = format!("t{}", self.aliases);
            let own = format!("{alias}.{ROW}");
            branch.from.push((sql_tables::name(self.schema, table), alias.clone()));
            branch.rows.push((table, given.unwrap_or(own.clone()), alias.clone()));
            branch.unify(row, own);
            alias
        });
        let cell = format!("{alias}.{}", quoted_name(self.schema.tables[table].columns[column].names[0].name()));
        branch.conditions.extend(matches!(value, Argument::Found(_)).then(|| not_null(&cell)));
        branch.unify(value, cell);
    }

    /// A branch for each clause, with the outputs in the caller's registers from `first_output` on.
    fn unfold(
        &mut self,
        procedure: usize,
        inputs: &[String],
        first_output: usize,
        caller: &Branch,
        counts: bool,
    ) -> Result<Vec<Branch>, Refusal> {
        let mut branches = Vec::new();
        for clause in &self.plan[procedure].clauses {
            if clause.after_cut.is_some() {
                return Err(format!("`{}` has a cut, and its answers are used or counted", self.plan[procedure].name));
            }
            for callee in self.steps(&clause.guard, Branch { registers: inputs.to_vec(), ..caller.clone() }, counts)? {
                let outputs = clause.outputs.iter().map(|output| callee.value(output)).collect_vec();
                let mut branch = Branch { registers: caller.registers.clone(), ..callee };
                (first_output..).zip(outputs).for_each(|(register, value)| branch.set(register, value));
                branches.push(branch);
            }
        }
        Ok(branches)
    }
}

impl Branch {
    /// The start of a subquery, which sees this branch's values.
    fn nested(&self) -> Self {
        Self { registers: self.registers.clone(), rows: self.rows.clone(), ..Self::default() }
    }

    fn set(&mut self, register: usize, value: String) {
        self.registers.resize(self.registers.len().max(register + 1), String::new());
        self.registers[register] = value;
    }

    fn unify(&mut self, argument: &Argument, value: String) {
        match argument {
            Argument::Found(register) => self.set(*register, value),
            Argument::Given(given) => {
                let given = self.tested(given);
                self.conditions.push(format!("{value} = {given}"));
            }
        }
    }

    /// The value of an expression that is about to be tested, which a null would fail anyway.
    fn tested(&mut self, expression: &Expression) -> String {
        let value = self.value(expression);
        self.conditions.retain(|condition| *condition != not_null(&value));
        value
    }

    fn value(&self, expression: &Expression) -> String {
        match expression {
            Expression::Register(register) => self.registers[*register].clone(),
            Expression::Constant(value) => literal(*value),
            Expression::Apply(name, operands) => {
                let mut operands = operands.iter().map(|operand| self.value(operand));
                match *name {
                    "/" => format!("(1.0 * {})", operands.join(" / ")),
                    "+" | "-" | "*" => format!("({})", operands.join(&format!(" {name} "))),
                    _ => format!("{name}({})", operands.join(", ")),
                }
            }
        }
    }

    fn select(&self, value: &str) -> String {
        let part = |keyword: &str, text: String| if text.is_empty() { text } else { format!(" {keyword} {text}") };
        let from = self.from.iter().map(|(table, alias)| format!("{table} AS {alias}")).join(", ");
        format!("SELECT {value}{}{}", part("FROM", from), part("WHERE", self.conditions.join(" AND ")))
    }

    fn holds(&self) -> String {
        match (&self.from[..], &self.conditions[..]) {
            ([], []) => "TRUE".into(),
            ([], conditions) => conditions.join(" AND "),
            _ => format!("EXISTS ({})", self.select("1")),
        }
    }
}

/// The `value` of the first solution, in Prolog's order.
fn first_of(
    branches: &[Branch],
    clause: &PlannedClause,
    value: impl FnMut(&Branch) -> Result<String, Refusal>,
) -> Result<Vec<Arm>, Refusal> {
    let values: Vec<String> = branches.iter().map(value).try_collect()?;
    let varies =
        |(branch, value): (&Branch, &String)| branch.from.iter().any(|(_, alias)| value.contains(&format!("{alias}.")));
    // Prolog tries all the alternatives for one row of a join before the next row.
    let share_a_join = branches.iter().flat_map(|branch| &branch.from).duplicates().next().is_some();
    if share_a_join && (!values.iter().all_equal() || branches.iter().zip(&values).any(varies)) {
        return Err(format!("the answer of `{}` depends on the order of alternatives after a join", clause.text));
    }
    let arm = |(branch, value): (&Branch, &String)| {
        let order = || branch.from.iter().map(|(_, alias)| format!("{alias}.{POSITION}")).join(", ");
        (
            branch.holds(),
            if varies((branch, value)) {
                format!("({} ORDER BY {} LIMIT 1)", branch.select(value), order())
            } else {
                value.clone()
            },
        )
    };
    Ok(branches.iter().zip(&values).map(arm).collect())
}

/// Null if no arm holds.
fn case(arms: &[Arm], gap: &str) -> String {
    let last = arms.iter().position(|(condition, _)| condition == "TRUE");
    let whens = arms[..last.unwrap_or(arms.len())]
        .iter()
        .map(|(condition, value)| format!("{gap}WHEN {condition} THEN {value}"))
        .join("");
    match (whens.is_empty(), last.map(|last| &arms[last].1)) {
        (true, otherwise) => otherwise.map_or("NULL".into(), String::clone),
        (false, Some(otherwise)) => format!("CASE{whens}{gap}ELSE {otherwise}{gap}END"),
        (false, None) => format!("CASE{whens}{gap}END"),
    }
}

fn aggregate(function: &str, of: &Expression, branches: &[Branch]) -> String {
    let is_sum = function == "sum";
    match branches {
        [] => (if is_sum { "0" } else { "NULL" }).into(),
        [only] if is_sum && *of == Expression::Constant(Value::int(1)) => format!("({})", only.select("count(*)")),
        // Without the inner query, SQL would give an aggregate of the outer query's columns to that query.
        _ => {
            let values = branches
                .iter()
                .map(|branch| branch.select(&format!("{} AS value", branch.value(of))))
                .join(" UNION ALL ");
            format!(
                "(SELECT {} FROM ({values}))",
                if is_sum { "coalesce(sum(value), 0)".into() } else { format!("{function}(value)") }
            )
        }
    }
}

fn not_null(value: &str) -> String {
    format!("{value} IS NOT NULL")
}
