//! `hornsmith learn`.

use std::io::Write;
use std::process::ExitCode;

use super::arguments::TaskArguments;
use super::progress::Bar;
use super::{Failure, printer};
use crate::engine::gain::Counts;
use crate::engine::{Cancel, coverage};
use crate::learn::evaluate::Confusion;
use crate::learn::{self, Goal, Learned, Problem, Request, naming};
use crate::syntax::write_clause;
use crate::task::{Target, Task};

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
    for target in arguments.task.targets(task)? {
        let problem = Problem::new(task, target, &Cancel::default());
        let bar = Bar::new();
        let request = Request { progress: &|progress| bar.show(progress), ..Request::new(Goal::Definition) };
        let learned = learn::learn(&problem, task.settings.learner(), &request)?;
        drop(bar);
        print_theory(task, target, &problem, &learned, out)?;
        std::mem::forget(problem);
    }
    Ok(code)
}

fn print_theory(
    task: &Task,
    target: &Target,
    problem: &Problem,
    learned: &Learned,
    out: &mut impl Write,
) -> std::io::Result<()> {
    let confusion = learned
        .confusion
        .unwrap_or_else(|| Confusion::of(problem, &learned.clauses, &problem.positives, &problem.negatives));
    let (positives, negatives) = (problem.positives.len(), problem.negatives.len());
    let Confusion { true_positives, false_positives, .. } = confusion;
    writeln!(
        out,
        "% {} covers {true_positives} of {positives} positives and {false_positives} of {negatives} negatives.",
        target.predicate
    )?;
    if let Some(world) = problem.closed_world {
        let sampled = if world.is_sampled { format!(", sampled from {:.0}", world.size) } else { String::new() };
        let role = if problem.is_positive_only() { "are only unlabelled" } else { "count as negative" };
        writeln!(out, "% No negatives are given, so the other atoms over the arguments' types {role}{sampled}.")?;
    }
    if learned.is_smallest {
        writeln!(out, "% It is the smallest theory within the bias that fits the examples.")?;
    }
    if learned.stopped_early {
        writeln!(out, "% The time limit ended the search; this is the best theory so far.")?;
    }

    learned.drawing.iter().flat_map(|drawing| drawing.lines()).try_for_each(|line| writeln!(out, "% {line}"))?;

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
    let engine = task.engine(&Cancel::default()).with_theory(&[&problem.theory[..], &learned.clauses].concat());
    let has_several = problem.theory.len() + learned.clauses.len() > 1;
    // What the theory does not prove, none of its clauses does.
    let contested = if false_positives == 0 { &[] } else { &problem.negatives[..] };
    for (position, clause) in learned.clauses.iter().enumerate() {
        write!(out, "{}", naming::write(clause, &problem.bias))?;
        if let Some(comment) = learned.comments.get(position) {
            write!(out, "  % {comment}")?;
        } else if has_several && clause.predicate() == Some(target.predicate) {
            let Counts { positive, negative } = coverage::counts(&engine, clause, &problem.positives, contested);
            write!(out, "  % +{positive} -{negative}")?;
        }
        writeln!(out)?;
    }
    let nearest_miss =
        learned.nearest_miss.iter().map(|clause| format!("nearest miss: {}", naming::write(clause, &problem.bias)));
    for remark in learned.remarks.iter().map(|remark| format!("note: {remark}")).chain(nearest_miss) {
        remark.lines().try_for_each(|line| writeln!(out, "% {line}"))?;
    }
    Ok(())
}
