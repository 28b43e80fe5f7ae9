//! Terms as text of a bounded length, with variable names that stay the same from step to step.

use super::data::ClauseText;
use crate::learn::space::naming;
use crate::logic::{Clause, Term, Value};
use crate::syntax::{Style, Writer};
use crate::task::Bias;

const LITERAL_BYTES: usize = 300;
const MAX_LITERALS: usize = 200;
const VALUE_BYTES: usize = 40;

pub fn literal(literal: &Term, names: &[String]) -> String {
    Writer::new(Style::Source, names).cut_at(LITERAL_BYTES).write(literal, 999)
}

/// Short enough for a table's cell.
pub fn value(value: Value) -> String {
    Writer::new(Style::Source, &[]).cut_at(VALUE_BYTES).write(&value.into(), 999)
}

pub fn clause(clause: &Clause, names: &[String]) -> ClauseText {
    let shown = clause.body.iter().take(MAX_LITERALS).map(|goal| literal(goal, names));
    let rest = (clause.body.len() > MAX_LITERALS).then(|| format!("{} more …", clause.body.len() - MAX_LITERALS));
    ClauseText { head: literal(&clause.head, names), body: shown.chain(rest).collect() }
}

/// As `learn` prints it.
pub fn finished(finished: &Clause, bias: &Bias) -> ClauseText {
    clause(finished, &naming::variable_names(finished, bias))
}

/// Names for `clause` that begin with `known`.
pub fn names_after(known: &[String], clause: &Clause, bias: &Bias) -> Vec<String> {
    let natural = naming::all_variable_names(clause, bias);
    distinct(known.iter().take(natural.len()).chain(natural.iter().skip(known.len())).cloned())
}

/// A name that is wanted again becomes `Name_2`, `Name_3`, …
pub fn distinct(wanted: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for name in wanted {
        let mut variants = std::iter::once(name.clone()).chain((2..).map(|number| format!("{name}_{number}")));
        names.extend(variants.find(|variant| !names.contains(variant)));
    }
    names
}
