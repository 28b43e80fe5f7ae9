//! The timed runs, and what they share.

mod discover;
mod document;
mod latency;
mod memory;
mod open;
mod rules;
mod scaling;
mod wide;

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::Result;
use crate::editor::Editor;
use crate::generate::{self, Kind, Options, Written};
use crate::process::{self, Finished};

#[derive(clap::Parser)]
pub struct Bench {
    /// Such as `open` or `wide/server/rename`
    #[arg(default_value = "", hide_default_value = true)]
    filter: String,
    /// The size of the `open` task. The other runs' sizes follow from it
    #[arg(long, default_value_t = 1_000_000)]
    facts: usize,
    /// A task's folder for `latency`, which leaves it as it is [default: a generated one]
    #[arg(long = "task", value_name = "DIR")]
    tasks: Vec<PathBuf>,
    /// How many runs a median is taken over
    #[arg(long, default_value_t = 3)]
    repeats: usize,
    /// How many requests a percentile is taken over
    #[arg(long, default_value_t = 100)]
    samples: usize,
    /// For `memory`
    #[arg(long, default_value_t = 10_000)]
    edits: usize,
    /// The seconds after which a process or a request counts as failed
    #[arg(long, default_value_t = 300)]
    limit: u32,
    #[arg(skip)]
    attempts: Cell<usize>,
    #[arg(skip)]
    failures: Cell<usize>,
}

/// A generated task in a temporary folder.
struct Scratch {
    folder: TempDir,
    files: Written,
    theory: &'static str,
    summary: String,
}

impl Bench {
    pub fn run(&self) -> Result<()> {
        println!("# {}", self.hornsmith().get_program().display());
        for run in [open::run, latency::run, rules::run, scaling::run, memory::run, wide::run, discover::run] {
            run(self);
        }
        match (self.attempts.get(), self.failures.get()) {
            (0, _) => Err(format!("no run's name starts with `{}`", self.filter).into()),
            (_, 0) => Ok(()),
            (_, failures) => Err(format!("{failures} of the runs failed").into()),
        }
    }

    /// Runs `work`, which is given `name`, if the filter allows. A failure does not stop the other runs.
    fn attempt(&self, name: &str, work: impl FnOnce(&str) -> Result<()>) {
        if !name.starts_with(&self.filter) && !self.filter.starts_with(&format!("{name}/")) {
            return;
        }
        self.attempts.update(|count| count + 1);
        if let Err(error) = work(name) {
            println!("# {name} failed: {error}");
            self.failures.update(|count| count + 1);
        }
    }

    fn hornsmith(&self) -> Command {
        Command::new(std::env::var_os("HORNSMITH").unwrap_or_else(|| env!("CARGO_BIN_EXE_hornsmith").into()))
    }

    /// `words` are a subcommand and its flags.
    fn on_task(&self, words: &str, task: &Path) -> Command {
        let mut command = self.hornsmith();
        command.args(words.split(' ')).arg(task);
        command
    }

    fn measure(&self, command: &Command) -> Result<Finished> {
        process::measure(command, self.repeats, self.limit)
    }

    fn editor(&self) -> Result<Editor> {
        Editor::start(self.hornsmith(), self.limit)
    }
}

impl Scratch {
    fn new(kind: Kind, facts: usize, options: &Options) -> Result<Self> {
        let (task, folder) = (generate::task(kind, facts, options), tempfile::tempdir()?);
        let files = task.write(folder.path(), options.layout)?;
        Ok(Self { folder, files, theory: task.domain.theory, summary: task.summary() })
    }
}
