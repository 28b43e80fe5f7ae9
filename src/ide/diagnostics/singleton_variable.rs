//! Singleton variables and undefined predicates.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::undefined_predicate::Excuses;
use crate::engine::solver::provided_predicates;
use crate::ide::db::names::calls::{Position, extended};
use crate::ide::db::names::{Name, Names, Usage};
use crate::ide::{Analysis, Diagnostic, Place};
use crate::logic::{Clause, Predicate, Symbol, Term};

use crate::task::dialect::aleph::HOOKS;
use crate::task::settings::nearest;
use crate::task::{FileId, Layout, Location, Severity, Task, WrittenClause};

/// The most findings of each kind in one file.
const MAX_FINDINGS: usize = 100;

pub fn lint(analysis: &Analysis) -> Vec<Diagnostic> {
    let names = Names::new(&analysis.task);
    let excuses = OnceCell::new();
    (0..analysis.task.files.len()).flat_map(|file| in_file(&names, file, &excuses)).collect()
}

fn in_file(names: &Names, file: FileId, excuses: &OnceCell<Excuses>) -> Vec<Diagnostic> {
    let task = names.task;
    let clauses = || task.clauses.iter().filter(move |written| written.location.file == file);
    let mut findings = Vec::new();
    if !names.source(file).directive_goals().any(|goal| goal.to_string() == "style_check(-singleton)") {
        findings.extend(clauses().flat_map(|written| singletons(names, written)).take(MAX_FINDINGS));
    }
    let is_excused = |called| excuses.get_or_init(|| Excuses::of(names)).cover(called);
    let is_hook = |written: &WrittenClause| {
        let is_hook =
            |&(name, arity): &(&str, usize)| written.clause.predicate() == Some(Predicate::named(name, arity));
        task.layout != Layout::Plain && HOOKS.iter().any(is_hook)
    };
    let undefined = clauses().flat_map(|written| {
        let mut missing = calls_in(names, &written.clause);
        missing.retain(|&called| !task.program.can_call(called) && !is_excused(called) && !is_hook(written));
        undefined(names, written.location, &missing)
    });
    findings.extend(undefined.take(MAX_FINDINGS));
    findings.sort_by_key(|finding| finding.place.span);
    findings
}

fn singletons(names: &Names, written: &WrittenClause) -> Vec<Diagnostic> {
    let counts = written.clause.occurrences();
    let named = || written.variables.iter().zip(&counts).filter(|(name, _)| !name.starts_with('_'));
    if named().all(|(_, &count)| count != 1) {
        return Vec::new();
    }
    let lone: FxHashSet<Symbol> =
        named().filter(|&(_, &count)| count == 1).map(|(name, _)| Symbol::new(name)).collect();
    let Location { file, span } = written.location;
    let occurrences = names.in_clause(file, span).into_iter();
    let finding = |(name, span): (&'static str, _)| {
        let others = named().map(|(other, _)| other.as_str()).filter(|other| *other != name && name.len() > 2);
        let hint = match nearest(name, others) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("write `_` or `_{name}` if any value will do"),
        };
        let place = Place::in_task(names.task, Location { file, span });
        Diagnostic::new(
            "singleton-variable",
            Severity::Warning,
            place,
            format!("`{name}` occurs only once in this clause"),
        )
        .with_hint(hint)
    };
    let is_lone = |name: Name| matches!(name, Name::Variable(symbol) if lone.contains(&symbol));
    let found = occurrences.filter(|found| is_lone(found.name)).map(|found| (found.name.symbol().name(), found.span));
    found.take(MAX_FINDINGS).map(finding).collect()
}

fn calls_in(names: &Names, clause: &Clause) -> Vec<Predicate> {
    let mut called = Vec::new();
    let mut add = |term: &Term, position| {
        if let Position::Goal(extra) = position {
            called.extend(term.predicate().map(|functor| extended(functor, extra)));
        }
    };
    clause.body.iter().for_each(|goal| names.calls.visit(goal, Position::Goal(0), &mut add));
    called
}

fn undefined(names: &Names, Location { file, span }: Location, missing: &[Predicate]) -> Vec<Diagnostic> {
    let occurrences = if missing.is_empty() { Vec::new() } else { names.in_clause(file, span) };
    let finding = |found: crate::ide::db::names::Occurrence| {
        let Name::Predicate(called) = found.name else { return None };
        (found.usage == Usage::Call && missing.contains(&called)).then(|| {
            let place = Place::in_task(names.task, Location { file, span: found.span });
            let message = format!("`{called}` has no clauses here, and is not a built-in that Hornsmith knows");
            let hint = match nearest_predicate(names.task, called) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("define it, or declare `:- dynamic {called}.`"),
            };
            Diagnostic::new("undefined-predicate", Severity::Warning, place, message).with_hint(hint)
        })
    };
    occurrences.into_iter().filter_map(finding).take(MAX_FINDINGS).collect()
}

/// The task's own come first.
fn nearest_predicate(task: &Task, called: Predicate) -> Option<Predicate> {
    [task.program.predicates(), &provided_predicates()]
        .into_iter()
        .find_map(|known| closest_predicate(called, known, |_| true))
}

/// The same name with another arity, or else a close name with the same that `may_be_meant`.
pub fn closest_predicate(
    written: Predicate,
    known: &[Predicate],
    may_be_meant: impl Fn(&str) -> bool,
) -> Option<Predicate> {
    let namesakes = known.iter().copied().filter(|other| other.name == written.name);
    namesakes.min_by_key(|other| other.arity().abs_diff(written.arity())).or_else(|| {
        let alike = known.iter().filter(|other| other.arity() == written.arity()).map(|other| other.name.name());
        let name = nearest(written.name.name(), alike.filter(|other| may_be_meant(other)))?;
        Some(Predicate::named(name, written.arity()))
    })
}
