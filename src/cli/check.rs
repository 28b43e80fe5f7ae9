//! `hornsmith check`.

use std::io::Write;
use std::process::ExitCode;

use itertools::Itertools;
use serde_json::{Value, json};

use super::arguments::{Format, TaskArguments};
use super::{Failure, printer};
use crate::ide::diagnostics::{self, Pass};
use crate::ide::{Diagnostic, Place, Workspace, wording};
use crate::task::{Files, LoadError, Severity, normalise};

#[derive(clap::Args)]
#[command(after_help = "\
A folder is checked with all the tasks in it. The exit status is 1 if there is an error.

Examples:
  hornsmith check examples/trains
  hornsmith check examples/family.pl --format json")]
pub struct Arguments {
    #[command(flatten)]
    task: TaskArguments,
    /// How to print the diagnostics
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<ExitCode, Failure> {
    let workspace = Box::leak(Box::<Workspace>::default());
    workspace.update(&Files::default(), &arguments.task.options(None));
    let snapshots = match workspace.tasks_of(&normalise(&arguments.task.path)) {
        Err(error @ LoadError::NotProlog(_)) => {
            super::failure::tell("note", &error.to_string());
            Vec::new()
        }
        other => other?,
    };
    let analyses = snapshots.iter().map(|snapshot| snapshot.analysis().clone()).collect_vec();
    let found = diagnostics::of_tasks(&analyses, Pass::Full);
    let count = |severity| found.iter().filter(|found| found.severity == severity).count();
    match arguments.format {
        Format::Json => writeln!(out, "{:#}", found.iter().map(to_json).collect::<Value>())?,
        Format::Text => {
            let colour = anstream::AutoStream::choice(&std::io::stdout());
            found.iter().try_for_each(|found| writeln!(out, "{}\n", printer::render(found, colour)))?;
            out.flush()?;
            let errors = wording::count(count(Severity::Error), "error");
            let counts = format!("{errors}, {}", wording::count(count(Severity::Warning), "warning"));
            super::failure::tell(&format!("checked {}", wording::count(analyses.len(), "task")), &counts);
        }
    }
    Ok(if count(Severity::Error) > 0 { ExitCode::FAILURE } else { ExitCode::SUCCESS })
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
