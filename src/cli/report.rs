//! `hornsmith report`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::arguments::TaskArguments;
use super::failure::{Failure, tell};
use super::printer;
use super::progress::Bar;
use super::save::save;
use crate::engine::Cancel;
use crate::task::{Files, Task, normalise};
use crate::viewer::Recording;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  hornsmith report examples/family.pl --algorithm foil -o search.html")]
pub struct Arguments {
    #[command(flatten)]
    task: TaskArguments,
    /// The HTML file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<ExitCode, Failure> {
    let task = arguments.task.load(None)?;
    let code = printer::report_notes(task);
    if let Some(output) = &arguments.output {
        check_destination(task, output)?;
    }
    let targets = arguments.task.targets(task)?;
    if targets.len() > 1 {
        tell("note", &format!("showing `{}`; choose another with `--target NAME/ARITY`", targets[0].predicate));
    }
    let bar = Bar::new();
    let recording = Recording {
        task,
        target: targets[0],
        algorithm: task.settings.learner(),
        start: None,
        cancel: &Cancel::default(),
        progress: &|progress| bar.show(progress),
        link: &|_| None,
    };
    let html = recording.run()?.html(None);
    drop(bar);
    match &arguments.output {
        Some(output) => save(output, &html).map_err(Failure::because)?,
        None => out.write_all(html.as_bytes())?,
    }
    Ok(code)
}

fn check_destination(task: &Task, output: &Path) -> Result<(), Failure> {
    let files = Files::default();
    let destination = files.identity(&normalise(output));
    let mut own = task.files.iter().map(|file| &file.path).chain([&task.hypothesis_path]);
    if own.any(|path| files.identity(path) == destination) {
        let output = output.display();
        return Err(Failure::because(format!(
            "{output} is one of the task's files; name another, such as search.html"
        )));
    }
    Ok(())
}
