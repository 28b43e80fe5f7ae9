//! An example about something that no fact mentions.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::findings::{Findings, Fix};
use crate::ide::db::bias_text::are_siblings;
use crate::ide::db::names::atoms_in_facts;
use crate::ide::{Analysis, Diagnostic, Example, wording};
use crate::logic::{Symbol, Term, Value};
use crate::syntax::{NodeKind, quote_atom};
use crate::task::{Code, Location, Severity, Task, UnknownConstant};

const MAX_FINDINGS: usize = 10;
/// With more cells in the facts than this, the nearest constant is looked for only when a fix is asked for.
const QUICK_CELLS: usize = 20_000;

pub fn check(findings: &mut Findings) {
    let (analysis, task) = (findings.analysis, &*findings.analysis.task);
    let cells: usize = task.fact_columns().map(<[Value]>::len).sum();
    for target in task.targets.iter().filter(|_| cells > 0) {
        let example =
            |constant: &UnknownConstant| Example { target, is_positive: constant.is_positive, index: constant.index };
        let in_rules = std::cell::LazyCell::new(|| atoms_in_rules(task));
        let is_covered =
            |constant: &UnknownConstant| constant.is_positive && analysis.outcome(example(constant)).is_proved();
        let unknown =
            task.unknown_constants(target).iter().filter(|found| !is_covered(found) && !in_rules.contains(&found.name));
        let unknown = unknown.collect_vec();
        let known = std::cell::LazyCell::new(|| atoms_in_facts(task, usize::MAX));
        for (number, constant) in unknown.iter().take(MAX_FINDINGS).enumerate() {
            let (example, UnknownConstant { name, is_exception, .. }) = (example(constant), **constant);
            let near = (cells <= QUICK_CELLS).then(|| nearest(name, &known)).flatten();
            let Some(location) = location_of(analysis, example, name) else { continue };
            if near.is_none() && !(is_exception && example.is_positive) {
                continue;
            }
            let (written, atom) = (quote_atom(name), wording::atom(example.atom()));
            let consequence = if example.is_positive { "cannot be covered through it" } else { "rules out nothing" };
            let message = format!("no fact mentions `{written}`, so `{atom}` {consequence}");
            let severity =
                if near.is_some() && example.is_positive { Severity::Warning } else { Severity::Information };
            let hint = near.map_or("add facts about it, or check its spelling".into(), |near| {
                format!("did you mean `{}`?", quote_atom(near))
            });
            let mut diagnostic =
                Diagnostic::new(Code::UnknownConstant, severity, analysis.place(location), message).with_hint(hint);
            if number + 1 == MAX_FINDINGS && unknown.len() > MAX_FINDINGS {
                diagnostic.details.push(format!(
                    "not marked: {}",
                    wording::count(unknown.len() - MAX_FINDINGS, "more such constant")
                ));
            }
            findings.add(diagnostic, || {
                let meant = quote_atom(near.or_else(|| nearest(name, &known))?);
                Some(Fix::replacing(format!("Change `{written}` to `{meant}`"), analysis, [location], &meant))
            });
        }
    }
}

/// The atoms that the task's rules hold.
fn atoms_in_rules(task: &Task) -> FxHashSet<Symbol> {
    let mut pending: Vec<Term> = task.clauses.iter().flat_map(|written| written.clause.literals()).cloned().collect();
    let mut atoms = FxHashSet::default();
    while let Some(term) = pending.pop() {
        atoms.extend(term.as_atom());
        pending.extend_from_slice(&term.args());
    }
    atoms
}

/// Stricter than for the names of settings: among many short constants, some are always two letters apart.
fn nearest(written: Symbol, known: &[Symbol]) -> Option<Symbol> {
    let name = written.name();
    let letters = |name: &'static str| name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase);
    let respelt = known.iter().copied().find(|other| letters(other.name()).eq(letters(name)));
    respelt.or_else(|| {
        let tolerance = match name.chars().count() {
            ..=2 => return None,
            3..=7 => 1,
            _ => 2,
        };
        let alike = known.iter().filter(|other| other.name().len().abs_diff(name.len()) <= tolerance);
        let close =
            alike.map(|&other| (strsim::osa_distance(name, other.name()), other)).filter(|found| found.0 <= tolerance);
        let misspellings = close.filter(|(_, other)| !are_siblings(name, other.name()));
        Some(misspellings.min_by_key(|&(distance, other)| (distance, other.name()))?.1)
    })
}

fn location_of(analysis: &Analysis, example: Example, name: Symbol) -> Option<Location> {
    let location = example.location()?;
    let sentence = analysis.sentence(location)?;
    let node = sentence
        .root
        .descendants()
        .find(|node| matches!(node.kind, NodeKind::Constant(value) if value == name.value()))?;
    Some(Location { span: node.span, ..location })
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::*;

    #[test]
    fn an_unknown_constant_is_changed_to_the_nearest() {
        let text = [FACTS, EXAMPLES].concat();
        for slip in ["mray", "'Mary'"] {
            let fixture = Fixture::new(&text.replace("daughter(mary", &format!("daughter({slip}")));
            assert_eq!(
                fixed(fixture, Code::UnknownConstant, [slip, "cannot be covered", "Change"]).text_of("main.pl"),
                text
            );
        }
        let classes = "red(a). red(b). colour(a, yet).\npos(class(a, yes)). pos(class(b, yes)). neg(class(a, no)).";
        assert!(Fixture::new(classes).findings(Code::UnknownConstant).is_empty());
    }
}
