//! `hornsmith eval`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use super::arguments::{Format, TaskArguments};
use super::progress::Bar;
use super::{Failure, printer};
use crate::engine::Cancel;
use crate::learn::evaluate::{Confusion, Fold, cross_validate};
use crate::learn::{self, Goal, Problem, Progress, Request, Unfit};
use crate::logic::Value;
use crate::task::{Algorithm, Files, normalise, read_labelled};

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
    /// Score on the pos/1 and neg/1 facts in FILE instead of the task's examples
    #[arg(long, value_name = "FILE")]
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
    let code = printer::report_notes(task);
    if arguments.compare {
        let targets = arguments.task.targets(task)?;
        return super::compare::run(task, &targets, arguments.folds, arguments.format, out).map(|()| code);
    }
    let held_out =
        arguments.test.as_ref().map(|path| read_labelled(&Files::default(), &normalise(path))).transpose()?;
    let mut total = Confusion::default();
    for target in arguments.task.targets(task)? {
        let problem = Problem::new(task, target, &Cancel::default());
        let (confusion, method) = evaluate(arguments, &problem, held_out.as_ref())?;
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

/// The counts, and how they were got.
fn evaluate(
    arguments: &Arguments,
    problem: &Problem,
    held_out: Option<&[Vec<Value>; 2]>,
) -> Result<(Confusion, String), Failure> {
    let algorithm = problem.settings.learner();
    let has_theory = arguments.theory.is_some() || !problem.theory.is_empty();
    let unasked = (!has_theory && held_out.is_none()).then(|| default_folds(problem));
    if let Some(folds) = arguments.folds.or(unasked) {
        let (confusion, _) = validate(problem, algorithm, folds)?;
        return Ok((confusion, format!("learned by {} in {folds}-fold cross-validation", algorithm.name())));
    }
    let bar = Bar::new();
    let request = Request { progress: &|progress| bar.show(progress), ..Request::new(Goal::Definition) };
    let clauses = if has_theory { Vec::new() } else { learn::learn(problem, algorithm, &request)?.clauses };
    let theory = if has_theory { "as written".into() } else { format!("learned by {}", algorithm.name()) };
    let Some(held_out) = held_out else {
        return Ok((
            Confusion::of(problem, &clauses, &problem.positives, &problem.negatives),
            format!("{theory}, on the task's own examples"),
        ));
    };
    let [positives, negatives] = held_out.clone().map(|mut examples| {
        examples.retain(|example| example.predicate() == Some(problem.target));
        examples
    });
    Ok((Confusion::of(problem, &clauses, &positives, &negatives), format!("{theory}, on held-out examples")))
}

pub(super) fn default_folds(problem: &Problem) -> usize {
    DEFAULT_FOLDS.min(problem.positives.len())
}

/// Cross-validates under a progress bar, and sums the folds' counts.
pub(super) fn validate(problem: &Problem, algorithm: Algorithm, folds: usize) -> Result<(Confusion, Vec<Fold>), Unfit> {
    let bar = Bar::new();
    let on_fold = |done: usize| {
        let message = format!("{}, fold {} of {folds}", algorithm.name(), done + 1);
        bar.show(Progress { fraction: done as f64 / folds as f64, message });
    };
    let results = cross_validate(problem, algorithm, folds, &on_fold)?;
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
