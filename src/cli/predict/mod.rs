//! `hornsmith predict`.

mod atoms;
mod output;
mod rows;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::{Value, json};

use self::output::Format;
use super::arguments::TaskArguments;
use super::{Failure, printer};
use crate::syntax::write_term;
use crate::task::{Target, Task, WrittenClause};

#[derive(clap::Args)]
#[command(after_help = "\
For tables it prints each row of the target's table with `prediction`, `confidence` and `rule` added.
For facts it prints each derived `atom`, with `confidence` and `rule`.

Examples:
  hornsmith predict next_month.csv --theory theory.pl
  hornsmith predict facts.pl --theory theory.pl --format json")]
pub struct Arguments {
    #[command(flatten)]
    task: TaskArguments,
    /// Apply the clauses in FILE instead of the written ones
    #[arg(long, value_name = "FILE")]
    theory: Option<PathBuf>,
    /// How to print the predictions
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<ExitCode, Failure> {
    let (task, targets) = arguments.task.load_with_theory(arguments.theory.as_deref())?;
    let code = printer::report_notes(task);
    let is_whole = match targets.iter().find_map(|target| Some((target, task.labelled_table(target.predicate)?))) {
        Some((target, table)) => rows::write(task, target, table, arguments.format, out)?,
        None => atoms::write(task, &targets, arguments.format, out)?,
    };
    Ok(if is_whole { code } else { ExitCode::FAILURE })
}

/// The fields `confidence` and `rule` for each of the target's clauses.
fn reasons(task: &Task, target: &Target) -> Vec<[Value; 2]> {
    let on_one_line = |WrittenClause { clause, variables, .. }: &WrittenClause| {
        let mut literals = clause.literals().map(|literal| write_term(literal, variables));
        let (head, body) = (literals.next().unwrap_or_default(), literals.collect::<Vec<_>>().join(", "));
        if body.is_empty() { format!("{head}.") } else { format!("{head} :- {body}.") }
    };
    let reason = |(&id, confidence)| [json!(confidence), json!(on_one_line(task.clause(id)))];
    target.theory.iter().zip(task.confidences(target)).map(reason).collect()
}
