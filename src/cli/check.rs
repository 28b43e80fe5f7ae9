//! `hornsmith check`.

use std::io::Write;
use std::process::ExitCode;

use itertools::Itertools;
use serde_json::{Value, json};

use super::arguments::{Format, TaskArguments};
use super::{Failure, printer};
use crate::ide::db::discovery::Discovery;
use crate::ide::diagnostics::{self, Pass};
use crate::ide::{Diagnostic, Place, Workspace, wording};
use crate::task::{Files, LoadError, Severity, normalise};

#[derive(clap::Args)]
#[command(after_help = "\
A folder is checked with all the tasks in it. The exit status is 1 if there is an error.

Examples:
  hornsmith check examples/trains
  hornsmith check examples/people.pl --discover on --deny-warnings
  hornsmith check examples/family.pl --format json")]
pub struct Arguments {
    #[command(flatten)]
    task: TaskArguments,
    /// Read PATH as lines of subject, relation and object, and check them for patterns
    #[arg(long)]
    triples: bool,
    /// Exit with 1 on a warning too
    #[arg(long)]
    deny_warnings: bool,
    /// How to print the diagnostics
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<ExitCode, Failure> {
    let (found, checked) = if arguments.triples { of_triples(&arguments.task)? } else { of_tasks(&arguments.task)? };
    let count = |severity| found.iter().filter(|found| found.severity == severity).count();
    match arguments.format {
        Format::Json => writeln!(out, "{:#}", found.iter().map(to_json).collect::<Value>())?,
        Format::Text => {
            let colour = anstream::AutoStream::choice(&std::io::stdout());
            found.iter().try_for_each(|found| writeln!(out, "{}\n", printer::render(found, colour)))?;
            out.flush()?;
            let errors = wording::count(count(Severity::Error), "error");
            let counts = format!("{errors}, {}", wording::count(count(Severity::Warning), "warning"));
            super::failure::tell(&format!("checked {checked}"), &counts);
        }
    }
    let has_failed = count(Severity::Error) > 0 || (arguments.deny_warnings && count(Severity::Warning) > 0);
    Ok(if has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// Also says what was checked.
fn of_tasks(arguments: &TaskArguments) -> Result<(Vec<Diagnostic>, String), Failure> {
    let workspace = Box::leak(Box::<Workspace>::default());
    workspace.update(&Files::default(), &arguments.options(None));
    let snapshots = match workspace.tasks_of(&normalise(&arguments.path)) {
        Err(error @ LoadError::NotProlog(_)) => {
            super::failure::tell("note", &error.to_string());
            Vec::new()
        }
        other => other?,
    };
    let analyses = snapshots.iter().map(|snapshot| snapshot.analysis().clone()).collect_vec();
    Ok((diagnostics::of_tasks(&analyses, Pass::Full), wording::count(analyses.len(), "task")))
}

fn of_triples(arguments: &TaskArguments) -> Result<(Vec<Diagnostic>, String), Failure> {
    let (path, settings) = (normalise(&arguments.path), &arguments.flags.0);
    let (discovery, start) = Discovery::of_triples(&path, settings)?;
    Ok((diagnostics::of_discovery(&discovery, settings, &start), "1 file of triples".into()))
}

fn to_json(diagnostic: &Diagnostic) -> Value {
    let at = |place: &Place, message: &str| {
        let file = printer::shown_path(&place.path);
        json!({ "file": file, "line": place.line(), "column": place.column(), "message": message })
    };
    let mut object = at(&diagnostic.place, &diagnostic.full_message());
    object["severity"] = json!(diagnostic.severity);
    object["code"] = diagnostic.code.name().into();
    object["related"] = diagnostic.related.iter().map(|related| at(&related.place, &related.message)).collect();
    object
}
