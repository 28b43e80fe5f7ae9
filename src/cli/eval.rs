//! `hornsmith eval`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use itertools::Itertools;

use super::arguments::{Format, TaskArguments};
use super::failure::tell;
use super::progress::Bar;
use super::{Failure, printer};
use crate::engine::Cancel;
use crate::learn::evaluate::{Confusion, CrossValidation, Fold};
use crate::learn::{self, Goal, Problem, Progress, Request, Unfit};
use crate::task::{self, Algorithm, Files, Options, Target, Task, normalise};

const DEFAULT_FOLDS: usize = 10;

#[derive(clap::Args)]
#[command(after_help = "\
With no theory written or given, one is learned: from all the examples if there is a --test file,
and otherwise in 10-fold cross-validation.

Examples:
  hornsmith eval examples/noisy.pl --folds 5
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
    /// Cross-validate every learner that fits the task, and print one table
    #[arg(long, conflicts_with_all = ["theory", "test", "algorithm"])]
    compare: bool,
    /// How to print the scores
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<ExitCode, Failure> {
    let task = arguments.task.load(arguments.theory.as_deref())?;
    let held_out = arguments.test.as_deref().map(|path| load_for_testing(arguments, path)).transpose()?;
    let code = printer::report_notes(held_out.as_ref().unwrap_or(task));
    if arguments.compare {
        let targets = arguments.task.targets(task)?;
        return super::compare::run(task, &targets, arguments.folds, arguments.format, out).map(|()| code);
    }
    let mut total = Confusion::default();
    for target in arguments.task.targets(task)? {
        let (confusion, method) = evaluate(arguments, task, target, held_out.as_ref())?;
        total = total + confusion;
        if arguments.format == Format::Text {
            writeln!(out, "{}, {method}\n", target.predicate)?;
            print_matrix(&confusion, out)?;
        }
    }
    if total == Confusion::default() {
        return Err(Failure::because("there is no example of the target to score on"));
    }
    if arguments.format == Format::Json {
        writeln!(out, "{}", to_json(&total))?;
    }
    Ok(code)
}

fn load_for_testing(arguments: &Arguments, test: &Path) -> Result<Task, Failure> {
    let options = Options { test: Some(normalise(test)), ..arguments.task.options(arguments.theory.as_deref()) };
    Ok(task::load(&Files::default(), &normalise(&arguments.task.path), &options)?)
}

/// The counts, and how they were got.
fn evaluate(
    arguments: &Arguments,
    task: &Task,
    target: &Target,
    held_out: Option<&Task>,
) -> Result<(Confusion, String), Failure> {
    let algorithm = task.settings.learner();
    let has_theory = arguments.theory.is_some() || !target.theory.is_empty();
    if arguments.folds.is_some() || (!has_theory && held_out.is_none()) {
        let (validation, folds) = prepare(task, target, arguments.folds);
        let (confusion, _) = validate(&validation, algorithm, folds)?;
        return Ok((confusion, format!("learned by {} in {folds}-fold cross-validation", algorithm.name())));
    }
    let (mut clauses, mut theory) = (Vec::new(), "as written".to_owned());
    if !has_theory {
        let bar = Bar::new();
        let request = Request { progress: &|progress| bar.show(progress), ..Request::new(Goal::Definition) };
        clauses = learn::learn(&Problem::new(task, target, &Cancel::default()), algorithm, &request)?.clauses;
        theory = format!("learned by {}", algorithm.name());
    }
    let (task, target, examples) = match held_out.and_then(|test| Some((test, test.target(target.predicate)?))) {
        Some((test, target)) => (test, target, "held-out examples"),
        None => (task, target, "the task's own examples"),
    };
    let problem = Problem::new(task, target, &Cancel::default());
    Ok((Confusion::of(&problem, &clauses, &problem.positives, &problem.negatives), format!("{theory}, on {examples}")))
}

/// A target's cross-validation, and its number of folds. Tells of the predicates that it does not see.
pub(super) fn prepare(task: &Task, target: &Target, folds: Option<usize>) -> (CrossValidation, usize) {
    let validation = CrossValidation::new(task, target, &Cancel::default());
    if !validation.helpers.is_empty() {
        let names = validation.helpers.iter().map(|helper| format!("`{helper}`")).join(", ");
        tell("note", &format!("cross-validation sets aside the written theory, with its clauses for {names}"));
    }
    let folds = folds.unwrap_or(DEFAULT_FOLDS.min(validation.most_folds()));
    (validation, folds)
}

/// Cross-validates under a progress bar, and sums the folds' counts.
pub(super) fn validate(
    validation: &CrossValidation,
    algorithm: Algorithm,
    folds: usize,
) -> Result<(Confusion, Vec<Fold>), Unfit> {
    let bar = Bar::new();
    let on_fold = |done: usize| {
        let message = format!("{}, fold {} of {folds}", algorithm.name(), done + 1);
        bar.show(Progress { fraction: done as f64 / folds as f64, message });
    };
    let results = validation.run(algorithm, folds, &on_fold)?;
    Ok((results.iter().fold(Confusion::default(), |sum, fold| sum + fold.confusion), results))
}

fn measures(confusion: &Confusion) -> [(&'static str, Option<f64>); 5] {
    [
        ("precision", confusion.precision()),
        ("recall", confusion.recall()),
        ("F1", confusion.f1()),
        ("accuracy", confusion.accuracy()),
        ("balanced accuracy", confusion.balanced_accuracy()),
    ]
}

fn print_matrix(confusion: &Confusion, out: &mut impl Write) -> std::io::Result<()> {
    writeln!(out, "{:10}{:>9}{:>13}", "", "covered", "not covered")?;
    writeln!(out, "{:10}{:>9}{:>13}", "positive", confusion.true_positives, confusion.false_negatives)?;
    writeln!(out, "{:10}{:>9}{:>13}\n", "negative", confusion.false_positives, confusion.true_negatives)?;
    for (name, value) in measures(confusion) {
        writeln!(out, "{name:19}{}", value.map_or("undefined".into(), |value| format!("{value:.3}")))?;
    }
    Ok(())
}

pub(super) fn to_json(confusion: &Confusion) -> serde_json::Value {
    let mut object = serde_json::json!(confusion);
    for (name, value) in measures(confusion) {
        object[name.to_lowercase().replace(' ', "_")] = value.into();
    }
    object
}
