//! A call of a predicate that nothing defines.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::findings::Findings;
use crate::engine::solver::provided_predicates;
use crate::ide::db::names::calls::{Position, extended};
use crate::ide::db::names::{Name, Names, Occurrence, Usage, closest_predicate};
use crate::ide::{Diagnostic, Place};
use crate::logic::{Clause, Predicate, Symbol, Term, sym};
use crate::syntax::{ItemKind, loaded_by};
use crate::task::dialect::aleph::HOOKS;
use crate::task::{Code, Files, Location, Severity, Task, WrittenClause, sharing};

/// The most findings in one file.
const MAX_FINDINGS: usize = 100;
/// How many of a file's broken clauses are looked at.
const MAX_BROKEN: usize = 100;
/// A file that loads any other library may call predicates that we cannot know.
const KNOWN_LIBRARIES: [&str; 9] =
    ["aggregate", "aleph", "apply", "assoc", "clpfd", "lists", "ordsets", "pairs", "yall"];

/// What Aleph and Progol define for the hooks and their helpers to call.
const FOR_HOOKS: [(&str, usize); 5] =
    [("hypothesis", 3), ("bottom", 1), ("example", 3), ("example_saturated", 1), ("setting", 2)];

pub fn check(findings: &mut Findings) {
    let (task, names) = (&*findings.analysis.task, Names::new(&findings.analysis.task));
    let elsewhere = LazyCell::new(|| DefinedElsewhere::of(&names, &findings.analysis.files));
    let is_hook = |written: &WrittenClause| {
        let is_hook =
            |&(name, arity): &(&str, usize)| written.clause.predicate() == Some(Predicate::named(name, arity));
        !task.layout.is_plain_prolog() && HOOKS.iter().any(is_hook)
    };
    for file in 0..task.files.len() {
        let found = task.clauses.iter().filter(|written| written.location.file == file).flat_map(|written| {
            let mut missing = calls_in(&names, &written.clause);
            missing.retain(|&called| {
                !task.program.can_call(called) && !elsewhere.may_include(called) && !is_hook(written)
            });
            undefined(&names, written.location, &missing)
        });
        findings.diagnostics.extend(found.take(MAX_FINDINGS));
    }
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
    let finding = |found: Occurrence| {
        let Name::Predicate(called) = found.name else { return None };
        (found.usage == Usage::Call && missing.contains(&called)).then(|| {
            let place = Place::in_task(names.task, Location { file, span: found.span });
            let message = format!("`{called}` has no clauses here, and is not a built-in that Hornsmith knows");
            let hint = match nearest_predicate(names.task, called) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("define it, or declare `:- dynamic {called}.`"),
            };
            Diagnostic::new(Code::UndefinedPredicate, Severity::Warning, place, message).with_hint(hint)
        })
    };
    occurrences.into_iter().filter_map(finding).take(MAX_FINDINGS).collect()
}

/// The closest of the task's predicates, or else of the built-ins.
fn nearest_predicate(task: &Task, called: Predicate) -> Option<Predicate> {
    [task.program.predicates(), &provided_predicates()]
        .into_iter()
        .find_map(|known| closest_predicate(called, known, |_| true))
}

/// The predicates that may be defined although the task has no clause for them.
struct DefinedElsewhere {
    /// Code that we cannot see may define anything.
    is_open: bool,
    predicates: FxHashSet<Predicate>,
    /// The heads of clauses that do not read yet.
    being_typed: FxHashSet<Symbol>,
}

impl DefinedElsewhere {
    fn of(names: &Names, files: &Files) -> Self {
        let task = names.task;
        let mut predicates: FxHashSet<Predicate> =
            [sym::POS, sym::NEG].map(|label| Predicate::new(label, 1)).into_iter().collect();
        if task.layout.has_hook_library() {
            predicates.extend(FOR_HOOKS.map(|(name, arity)| Predicate::named(name, arity)));
        }
        let mut being_typed = FxHashSet::default();
        let mut is_open = task.notes.iter().any(|note| note.code == Code::MissingFile)
            || ["term_expansion", "goal_expansion"].iter().any(|name| names.is_defined(Predicate::named(name, 2)));
        let mut goals: Vec<Term> = task.clauses.iter().flat_map(|written| written.clause.body.clone()).collect();
        for file in (0..task.files.len()).filter(|&file| !names.is_bias(file)) {
            goals.extend(names.source(file).directive_goals());
            let broken = names.source(file).items().filter(|item| matches!(item.kind, ItemKind::Invalid(_)));
            let heads = broken.take(MAX_BROKEN).filter_map(|item| names.in_clause(file, item.span).first().copied());
            being_typed.extend(heads.map(|head| head.name.symbol()));
        }
        for goal in &goals {
            names.calls.visit(goal, Position::Goal(0), &mut |term, position| match position {
                Position::Clause => predicates.extend(Clause::from_term(term).predicate()),
                _ => is_open |= loads_unknown_code(task, term),
            });
        }
        // A part of a larger program may call what the rest defines.
        if task.targets.is_empty() && !is_open {
            sharing(files, task).for_each(|other| predicates.extend(other.program.predicates()));
        }
        Self { is_open, predicates, being_typed }
    }

    fn may_include(&self, called: Predicate) -> bool {
        self.is_open || self.predicates.contains(&called) || self.being_typed.contains(&called.name)
    }
}

fn loads_unknown_code(task: &Task, goal: &Term) -> bool {
    let Some(named) = loaded_by(goal) else {
        return goal
            .predicate()
            .is_some_and(|called| called.arity() > 0 && called.name.name().ends_with("foreign_library"));
    };
    let is_known = |item: &Term| match item.args_of(Symbol::new("library")) {
        Some([name]) => KNOWN_LIBRARIES.contains(&name.to_string().as_str()),
        None => {
            let name = item.as_value().map(|value| value.to_string()).unwrap_or_default();
            let stem = std::path::Path::new(name.trim_matches(['\'', '"'])).file_stem();
            stem.is_some_and(|stem| {
                stem == "aleph" || task.files.iter().any(|file| file.path.file_stem() == Some(stem))
            })
        }
    };
    !named.iter().all(is_known)
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use crate::ide::fixture::*;

    fn linted(text: &str) -> String {
        show_diagnostics(
            &Fixture::new(text).findings(Code::UndefinedPredicate).into_iter().cloned().collect::<Vec<_>>(),
        )
    }

    #[test]
    fn undefined_predicates() {
        let text = "parent(a, b).\np(X) :- parnet(X, _), \\+ parent(X), maplist(lenght, [], []), other(X).";
        assert_snapshot!(linted(text), @r"
        Warning undefined-predicate at main.pl:2 `parnet`
          `parnet/2` has no clauses here, and is not a built-in that Hornsmith knows
          hint: did you mean `parent/2`?
        Warning undefined-predicate at main.pl:2 `parent`
          `parent/1` has no clauses here, and is not a built-in that Hornsmith knows
          hint: did you mean `parent/2`?
        Warning undefined-predicate at main.pl:2 `lenght`
          `lenght/2` has no clauses here, and is not a built-in that Hornsmith knows
          hint: did you mean `length/2`?
        Warning undefined-predicate at main.pl:2 `other`
          `other/1` has no clauses here, and is not a built-in that Hornsmith knows
          hint: define it, or declare `:- dynamic other/1.`
        ");
    }

    #[test]
    fn what_may_be_defined_elsewhere_is_not_marked() {
        for text in [
            ":- dynamic q/1.\np :- q(1).",
            "p :- assertz(q(1)), q(1).",
            ":- use_module(library(dcg/basics)).\np --> blanks.",
            ":- [missing].\np :- q.",
            "p :- other:q, random_between(1, 2, _).",
            "p :- q(1).\nq(X) :- ",
            "%! main.pl\n:- [part].\nq.\n%! part.pl\np$0 :- q.",
            "%! t.b\nfalse :- hypothesis(_, _, _).\n%! t.f\np(a).",
        ] {
            assert_eq!(linted(text), "", "{text}");
        }
        assert!(!linted(":- use_module(library(lists)).\np :- q.").is_empty());
    }
}
