//! Singleton variables and undefined predicates.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::calls::{Position, extended};
use super::{Name, Names, Usage};
use crate::engine::solver::provided_predicates;
use crate::ide::{Analysis, Diagnostic, Place};
use crate::logic::{Clause, Predicate, Symbol, Term, sym};
use crate::syntax::{ItemKind, Source};
use crate::task::dialect::aleph::HOOKS;
use crate::task::settings::nearest;
use crate::task::{FileId, Layout, Location, Severity, Task, WrittenClause};

/// The most findings of each kind in one file.
const MAX_FINDINGS: usize = 100;

/// A file that loads any other library may call predicates that we cannot know.
const KNOWN_LIBRARIES: [&str; 9] =
    ["aggregate", "aleph", "apply", "assoc", "clpfd", "lists", "ordsets", "pairs", "yall"];

/// What Aleph and Progol define for the hooks and their helpers to call.
const FOR_HOOKS: [(&str, usize); 5] =
    [("hypothesis", 3), ("bottom", 1), ("example", 3), ("example_saturated", 1), ("setting", 2)];

pub fn lint(analysis: &Analysis) -> Vec<Diagnostic> {
    let names = Names::new(&analysis.task);
    let excuses = OnceCell::new();
    (0..analysis.task.files.len()).flat_map(|file| in_file(&names, file, &excuses)).collect()
}

fn in_file(names: &Names, file: FileId, excuses: &OnceCell<Excuses>) -> Vec<Diagnostic> {
    let task = names.task;
    let clauses = || task.clauses.iter().filter(move |written| written.location.file == file);
    let mut findings = Vec::new();
    if !directives(names.source(file)).any(|goal| goal.to_string() == "style_check(-singleton)") {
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
    let finding = |found: super::Occurrence| {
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

/// Why a predicate without clauses may be no mistake.
struct Excuses {
    /// Code that we cannot see may define anything.
    is_open: bool,
    predicates: FxHashSet<Predicate>,
    /// The heads of clauses that do not read yet.
    being_typed: FxHashSet<Symbol>,
}

impl Excuses {
    fn of(names: &Names) -> Self {
        let task = names.task;
        let mut predicates: FxHashSet<Predicate> =
            [sym::POS, sym::NEG].map(|label| Predicate::new(label, 1)).into_iter().collect();
        if !matches!(task.layout, Layout::Plain | Layout::Popper) {
            predicates.extend(FOR_HOOKS.map(|(name, arity)| Predicate::named(name, arity)));
        }
        let mut being_typed = FxHashSet::default();
        let mut is_open = task.notes.iter().any(|note| note.code == "missing-file")
            || ["term_expansion", "goal_expansion"].iter().any(|name| names.is_defined(Predicate::named(name, 2)));
        let mut goals: Vec<Term> = task.clauses.iter().flat_map(|written| written.clause.body.clone()).collect();
        for file in (0..task.files.len()).filter(|&file| !names.is_bias(file)) {
            goals.extend(directives(names.source(file)));
            let broken = names.source(file).items().filter(|item| matches!(item.kind, ItemKind::Invalid(_)));
            let heads = broken.take(MAX_FINDINGS).filter_map(|item| names.in_clause(file, item.span).first().copied());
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
            task.sharing().for_each(|other| predicates.extend(other.program.predicates()));
        }
        Self { is_open, predicates, being_typed }
    }

    fn cover(&self, called: Predicate) -> bool {
        self.is_open || self.predicates.contains(&called) || self.being_typed.contains(&called.name)
    }
}

fn directives(source: &Source) -> impl Iterator<Item = Term> {
    let goals =
        source.items().filter_map(|item| if let ItemKind::Directive(goal) = item.kind { Some(goal) } else { None });
    goals.flat_map(|goal| goal.conjuncts())
}

fn loads_unknown_code(task: &Task, goal: &Term) -> bool {
    let named = match goal.predicate().map(|called| (called.name.name(), called.arity())) {
        Some(("[|]", 2)) => goal.clone(),
        Some(("use_module" | "ensure_loaded" | "consult" | "load_files" | "reexport" | "autoload", 1 | 2)) => {
            goal.args()[0].clone()
        }
        Some((name, 1..)) => return name.ends_with("foreign_library"),
        _ => return false,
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
    !named.list_items().unwrap_or_else(|| vec![named]).iter().all(is_known)
}
