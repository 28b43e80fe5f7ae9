//! `hornsmith export`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use itertools::Itertools;

use super::arguments::TaskArguments;
use super::{Failure, printer};
use crate::engine::{Part, Relation};
use crate::logic::{Clause, Predicate, Term};
use crate::syntax::write_clause;
use crate::task::Task;
use crate::task::tables::{self, Theory, Usage};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hornsmith export shop --theory theory.pl --to sql > churn.sql
  hornsmith export iris.csv --theory theory.pl --to python > iris_rules.py")]
pub struct Arguments {
    #[command(flatten)]
    task: TaskArguments,
    /// Export the clauses in FILE instead of the written ones
    #[arg(long, value_name = "FILE")]
    theory: Option<PathBuf>,
    /// The language to write
    #[arg(long, value_name = "LANGUAGE")]
    to: Language,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Language {
    Prolog,
    Sql,
    Python,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<ExitCode, Failure> {
    let (task, _) = arguments.task.load_with_theory(arguments.theory.as_deref())?;
    let code = printer::report_notes(task);
    if arguments.to == Language::Prolog {
        return Ok(write_prolog(task, out).map(|()| code)?);
    }
    let name = if arguments.to == Language::Sql { "SQL" } else { "Python" };
    let refusal = |reason: &str| Failure::because(format!("the theory cannot be written in {name}: {reason}"));
    let labelled = task.schema.as_deref().and_then(|schema| Some((schema, schema.label?)));
    let (schema, label) = labelled.ok_or_else(|| refusal("its target is no column of a table"))?;
    let theory = Theory { schema, label, program: &task.program, clauses: &task.clauses };
    let text = match arguments.to {
        Language::Sql => {
            let sheets: Vec<_> =
                schema.tables.iter().map(|table| tables::sheet_of(table, &task.files)).try_collect()?;
            theory.to_sql(&sheets)
        }
        _ => theory.to_python(),
    };
    out.write_all(text.map_err(|reason| refusal(&reason))?.as_bytes())?;
    Ok(code)
}

/// The columns that no clause calls, then the background, then the theory.
fn write_prolog(task: &Task, out: &mut impl Write) -> std::io::Result<()> {
    writeln!(out, ":- encoding(utf8).")?;
    for column in task.schema.iter().flat_map(|schema| &schema.tables).flat_map(|table| &table.columns) {
        let predicate = Predicate::new(column.names[0], 2);
        if column.usage != Usage::Label && column.facts.rows() > 0 && task.program.definition(predicate).is_none() {
            writeln!(out)?;
            write_facts(predicate, &column.facts, out)?;
        }
    }
    for &predicate in task.program.predicates().iter().sorted_by_key(|&&predicate| task.target(predicate).is_some()) {
        let parts = task.program.definition(predicate).map_or(&[][..], |definition| definition.parts());
        writeln!(out)?;
        for (directive, is_needed) in [("dynamic", parts.is_empty()), ("table", task.program.is_tabled(predicate))] {
            if is_needed {
                writeln!(out, ":- {directive} {predicate}.")?;
            }
        }
        let mut confidences =
            task.target(predicate).map(|target| task.confidences(target)).unwrap_or_default().into_iter();
        for part in parts {
            if let Some(confidence) = confidences.next().flatten() {
                writeln!(out, "% hornsmith: confidence {confidence}")?;
            }
            match part {
                Part::Facts(facts) => write_facts(predicate, facts, out)?,
                Part::Rule(rule) => {
                    let names = rule.id.map_or(&[][..], |id| &task.clause(id).variables);
                    writeln!(out, "{}", write_clause(&rule.clause, names))?;
                }
            }
        }
    }
    Ok(())
}

fn write_facts(predicate: Predicate, facts: &Relation, out: &mut impl Write) -> std::io::Result<()> {
    let fact = |row: usize| Clause::fact(Term::compound(predicate.name, facts.row(row).map_into()));
    (0..facts.rows()).try_for_each(|row| writeln!(out, "{}", write_clause(&fact(row), &[])))
}
