//! `hornsmith explain`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use itertools::Itertools;

use super::arguments::TaskArguments;
use super::{Failure, printer};
use crate::ide::{Analysis, Markup, explain};
use crate::logic::{Value, sym};
use crate::syntax::read_term;
use crate::task::{self, Files, normalise};

#[derive(clap::Args)]
#[command(after_help = "\
p0 and n0 count the positive and negative variable bindings before a literal, p1 and n1 those after it,
and t the positive bindings that it extends. The last two columns count the examples left after it.

Examples:
  hornsmith explain task --theory theory.pl
  hornsmith explain family.pl --example 'grandparent(ann, eve)'")]
pub struct Arguments {
    #[command(flatten)]
    task: TaskArguments,
    /// Explain the clauses in FILE instead of the written ones
    #[arg(long, value_name = "FILE")]
    theory: Option<PathBuf>,
    /// Show the proof of ATOM, or where each clause fails on it
    #[arg(long, value_name = "ATOM", value_parser = parse_example)]
    example: Option<Value>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<ExitCode, Failure> {
    let options = arguments.task.options(arguments.theory.as_deref());
    let task = task::load(&Files::default(), &normalise(&arguments.task.path), &options)?;
    let analysis = &*Box::leak(Box::new(Analysis::new(task, &Files::default())));
    let code = printer::report_notes(&analysis.task);
    let targets = arguments.task.targets(&analysis.task)?;
    let mut markup = Markup::default();
    if let Some(atom) = arguments.example {
        let Some(target) = targets.iter().find(|target| atom.predicate() == Some(target.predicate)) else {
            let names = targets.iter().map(|target| target.predicate).join(" or ");
            return Err(Failure::because(format!("`{atom}` is not an atom of {names}")));
        };
        markup = explain::example(analysis, target, atom);
    } else {
        for target in targets {
            markup.append(explain::theory(analysis, target));
        }
    }
    writeln!(out, "{}", markup.to_plain_text())?;
    Ok(code)
}

/// A line copied from a file of examples will do.
fn parse_example(text: &str) -> Result<Value, String> {
    let term = read_term(text).map_err(|error| error.message)?.root.to_term();
    let labelled = term.args_of(sym::POS).or_else(|| term.args_of(sym::NEG)).map(|[atom]| atom);
    let atom = labelled.filter(|atom| !atom.args().is_empty()).unwrap_or(term);
    atom.as_value().ok_or_else(|| "an example may not hold a variable".into())
}
