//! `hornsmith eval`.

mod experiment;
mod json;
mod text;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use itertools::Itertools;

use self::experiment::{Design, Experiment, Results};
use super::arguments::{Format, TaskArguments};
use super::{Failure, printer};
use crate::learn::evaluate::Learner;
use crate::task::{self, Algorithm, Files, Options, Target, Task, normalise};

#[derive(clap::Args)]
#[command(after_help = "\
With no theory written or given, one is learned: from all the examples if there is a --test set,
and otherwise in 10-fold cross-validation.

Examples:
  hornsmith eval examples/noisy.pl --folds 5 --repeats 3
  hornsmith eval examples/noisy.pl --compare
  hornsmith eval task --theory theory.pl --test held_out.pl --format json")]
pub struct Arguments {
    #[command(flatten)]
    task: TaskArguments,
    /// Score the clauses in FILE instead of the written ones
    #[arg(long, value_name = "FILE")]
    theory: Option<PathBuf>,
    /// Score on the examples in a file or folder, whose other clauses join the background
    #[arg(long, value_name = "PATH")]
    test: Option<PathBuf>,
    /// Cross-validate the learner in K stratified folds
    #[arg(long, value_name = "K", conflicts_with_all = ["theory", "test"])]
    folds: Option<usize>,
    /// Cross-validate N times, each time in other folds
    #[arg(long, value_name = "N", conflicts_with_all = ["theory", "test"], value_parser = clap::value_parser!(u32).range(1..))]
    repeats: Option<u32>,
    /// The seed that deals the examples into folds [default: 0]
    #[arg(long, value_name = "N", conflicts_with_all = ["theory", "test"])]
    seed: Option<u64>,
    /// Score every learner that fits the task, and print one table
    #[arg(long, conflicts_with_all = ["theory", "algorithm"])]
    compare: bool,
    /// How to print the scores
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<ExitCode, Failure> {
    let task = arguments.task.load(arguments.theory.as_deref())?;
    let test = arguments.test.as_deref().map(|path| load_for_testing(arguments, path)).transpose()?;
    let code = printer::report_notes(test.as_ref().unwrap_or(task));
    let evaluate = |target| evaluate(arguments, task, target, test.as_ref());
    let results: Vec<Results> = arguments.task.targets(task)?.into_iter().map(evaluate).try_collect()?;
    if results.iter().all(|results| results.baseline.total().confusion == Default::default()) {
        return Err(Failure::because("there is no example of the target to score on"));
    }
    match (arguments.format, arguments.compare) {
        (Format::Json, true) => writeln!(out, "{}", json::comparison(&results))?,
        (Format::Json, false) => writeln!(out, "{}", json::evaluation(&results))?,
        (Format::Text, true) => write!(out, "{}", results.iter().map(text::comparison).join("\n"))?,
        (Format::Text, false) => write!(out, "{}", results.iter().map(text::evaluation).join("\n"))?,
    }
    Ok(code)
}

fn load_for_testing(arguments: &Arguments, test: &Path) -> Result<Task, Failure> {
    let options = Options { test: Some(normalise(test)), ..arguments.task.options(arguments.theory.as_deref()) };
    Ok(task::load(&Files::default(), &normalise(&arguments.task.path), &options)?)
}

fn evaluate(arguments: &Arguments, task: &Task, target: &Target, test: Option<&Task>) -> Result<Results, Failure> {
    let Arguments { folds, repeats, seed, compare, .. } = *arguments;
    let asks_for_learning = compare || folds.is_some() || repeats.is_some() || seed.is_some();
    if !asks_for_learning && (arguments.theory.is_some() || !target.theory.is_empty()) {
        let scored = test.unwrap_or(task);
        scored.check_columns(scored.clauses.iter().map(|written| &written.clause))?;
        return Ok(experiment::of_written_theory(task, target, test)?);
    }
    let design = match test {
        Some(_) => Design::HeldOut,
        None => Design::CrossValidation { folds, repeats: repeats.unwrap_or(1), seed: seed.unwrap_or(0) },
    };
    let algorithms = if compare { Algorithm::ALL } else { &[task.settings.learner()] };
    let learners = algorithms.iter().map(|&algorithm| Learner::Search(algorithm)).collect_vec();
    let results = Experiment::new(task, target, test, design).run(&learners)?;
    let learned = results.series.iter().flat_map(|series| &series.runs).flat_map(|run| &run.clauses);
    test.map(|test| test.check_columns(learned)).transpose()?;
    Ok(results)
}
