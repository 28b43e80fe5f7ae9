//! `hornsmith learn`.

use std::io::Write;
use std::process::ExitCode;

use itertools::Itertools;
use signal_hook::consts::SIGINT;

use super::arguments::TaskArguments;
use super::progress::Bar;
use super::{Failure, printer};
use crate::engine::Cancel;
use crate::engine::gain::Counts;
use crate::ide::wording;
use crate::learn::space::naming;
use crate::learn::{self, Goal, Learned, Problem, Request, StopReason};
use crate::syntax::write_clause;
use crate::task::{Target, Task};

/// The exit status that shells give a process that Ctrl-C has ended.
const INTERRUPTED: u8 = 130;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hornsmith learn examples/family.pl
  hornsmith learn facts.pl --target grandparent/2 --algorithm foil")]
pub struct Arguments {
    #[command(flatten)]
    task: TaskArguments,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<ExitCode, Failure> {
    let task = arguments.task.load(None)?;
    let code = printer::report_notes(task);
    printer::report_schema(task);
    let cancel = interruptible()?;
    let (targets, bar) = (arguments.task.targets(task)?, Bar::new());
    let request = Request { progress: &|progress| bar.show(progress), ..Request::new(Goal::Definition) };
    let results = learn::learn_each(task, &targets, &cancel, &request)?;
    drop(bar);
    for (target, (problem, learned)) in targets.iter().zip(&results) {
        print_theory(task, target, problem, learned, out)?;
    }
    std::mem::forget(results);
    Ok(if cancel.is_interrupted() { ExitCode::from(INTERRUPTED) } else { code })
}

/// A first Ctrl-C ends the search as the time limit would, and a second ends the process.
fn interruptible() -> std::io::Result<Cancel> {
    let cancel = Cancel::default();
    signal_hook::flag::register_conditional_shutdown(SIGINT, INTERRUPTED.into(), cancel.interrupt().clone())?;
    signal_hook::flag::register(SIGINT, cancel.interrupt().clone())?;
    Ok(cancel)
}

fn print_theory(
    task: &Task,
    target: &Target,
    problem: &Problem,
    learned: &Learned,
    out: &mut impl Write,
) -> std::io::Result<()> {
    if let Some(column) = task.labelled_table(target.predicate).and_then(|_| task.schema.as_ref()?.target_setting()) {
        writeln!(out, "% hornsmith: target {column}")?;
    }
    writeln!(out, "% {} covers {}.", target.predicate, wording::coverage(&learned.assessment.confusion))?;
    if let Some(unresolved) = wording::unresolved_with_cause(&learned.assessment) {
        writeln!(out, "{}", wording::commented(&unresolved))?;
    }
    if learned.output.is_some() {
        writeln!(
            out,
            "% It is a function: the first answer counts, and any other for an example's input is negative."
        )?;
    } else if problem.closed_world.is_some() {
        let role = if problem.is_positive_only { "are only unlabelled" } else { "count as negative" };
        writeln!(out, "% No negatives are given, so the other atoms over the arguments' types {role}.")?;
    }
    if let Some(estimate) = &learned.estimate {
        writeln!(out, "% {}", wording::estimate(estimate))?;
    }
    if learned.is_smallest {
        writeln!(out, "% It is the smallest theory within the bias that fits the examples.")?;
    }
    if learned.stop.is_early() {
        let cause = if learned.stop == StopReason::Interrupted { "An interrupt" } else { "The time limit" };
        writeln!(out, "% {cause} ended the search; this is the best theory so far.")?;
    }

    learned.drawing.iter().flat_map(|drawing| drawing.lines()).try_for_each(|line| writeln!(out, "% {line}"))?;

    for directive in learned.clauses.iter().filter(|clause| clause.tabled().is_some()) {
        writeln!(out, "{}", write_clause(directive, &[]))?;
    }
    // The helpers in a hypothesis file are not background, so the theory needs them beside it.
    let hypothesis = task.file_id(&task.hypothesis_path).filter(|_| task.files.len() > 1);
    for written in &task.clauses {
        let predicate = written.clause.predicate();
        let is_helper = Some(written.location.file) == hypothesis
            && predicate.is_some_and(|predicate| task.target(predicate).is_none());
        if is_helper || predicate == Some(target.predicate) {
            writeln!(out, "{}", write_clause(&written.clause, &written.variables))?;
        }
    }
    let has_several = problem.theory.len() + learned.clauses.len() > 1;
    for (position, clause) in learned.clauses.iter().enumerate().filter(|(_, clause)| clause.tabled().is_none()) {
        if let Some(confidence) = learned.confidences[position] {
            writeln!(out, "% hornsmith: confidence {confidence:.2}")?;
        }
        write!(out, "{}", naming::write(clause, &problem.bias))?;
        if let Some(comment) = learned.comments.get(position) {
            write!(out, "  % {comment}")?;
        } else if has_several && clause.predicate() == Some(target.predicate) {
            let Counts { positive, negative } = learned.needed_by[position];
            let about = if learned.assessment.confusion.is_sampled { "~" } else { "" };
            write!(out, "  % +{positive}")?;
            if !problem.is_positive_only {
                write!(out, " -{about}{negative}")?;
            }
        }
        writeln!(out)?;
    }
    let nearest_miss =
        learned.nearest_miss.iter().map(|clause| format!("nearest miss: {}", naming::write(clause, &problem.bias)));
    let rival = wording::rivals(&learned.rivals).map(|sentence| {
        let clauses = learned.rivals[0].clauses.iter().map(|clause| naming::write(clause, &problem.bias));
        format!(
            "{sentence}:\n{}",
            clauses.flat_map(|text| text.lines().map(|line| format!("  {line}")).collect_vec()).join("\n")
        )
    });
    for remark in learned.remarks.iter().chain(&rival).map(|remark| format!("note: {remark}")).chain(nearest_miss) {
        remark.lines().try_for_each(|line| writeln!(out, "% {line}"))?;
    }
    Ok(())
}
