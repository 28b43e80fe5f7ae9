//! The predicates that every program may call without defining them.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::builtins::{self, Builtin};
use crate::engine::{Definition, Program, Rule};
use crate::logic::{Clause, Predicate};
use crate::syntax::{ItemKind, Source};

const SOURCES: [&str; 7] = [
    include_str!("library/control.pl"),
    include_str!("library/solutions.pl"),
    include_str!("library/lists.pl"),
    include_str!("library/apply.pl"),
    include_str!("library/sets.pl"),
    include_str!("library/text.pl"),
    include_str!("library/numbers.pl"),
];

static PROTECTED: LazyLock<FxHashSet<Predicate>> = LazyLock::new(|| listed(include_str!("library/protected.txt")));
static EFFECTS: LazyLock<FxHashSet<Predicate>> = LazyLock::new(|| listed(include_str!("library/effects.txt")));
static UNSUPPORTED: LazyLock<FxHashSet<Predicate>> = LazyLock::new(|| listed(include_str!("library/unsupported.txt")));

/// Whether a call needs no definition from the user. The call may still be one that the solver declines.
pub fn is_provided(predicate: Predicate) -> bool {
    find(predicate, false).is_some() || why_declined(predicate).is_some()
}

/// The built-in and library predicates that the solver runs, in order of name.
pub fn provided_predicates() -> Vec<Predicate> {
    let mut all: Vec<Predicate> = table().keys().copied().filter(|&predicate| is_public(predicate)).collect();
    all.sort_by_key(|predicate| (predicate.name.name(), predicate.arity()));
    all
}

/// Whether SWI-Prolog refuses a user's clauses for `predicate`, as it does for ISO's built-ins.
pub fn is_protected(predicate: Predicate) -> bool {
    PROTECTED.contains(&predicate)
}

#[derive(Clone, Copy)]
pub(super) enum Provided {
    Builtin(Builtin),
    Clauses(&'static Definition),
}

/// Only the library itself may call the helpers whose names start with `$`.
#[inline]
pub(super) fn find(predicate: Predicate, is_from_library: bool) -> Option<Provided> {
    table().get(&predicate).filter(|(_, is_public)| is_from_library || *is_public).map(|(provided, _)| *provided)
}

/// Why the solver does not run a predicate that SWI-Prolog has.
pub fn why_declined(predicate: Predicate) -> Option<String> {
    if EFFECTS.contains(&predicate) {
        return Some(format!("`{predicate}` has a side effect, and Hornsmith runs none"));
    }
    (UNSUPPORTED.contains(&predicate) || is_protected(predicate)).then(|| format!("`{predicate}` is not supported"))
}

fn is_public(predicate: Predicate) -> bool {
    !predicate.name.name().starts_with('$')
}

/// Read on first use: a task of plain facts never pays for it.
#[inline]
fn table() -> &'static FxHashMap<Predicate, (Provided, bool)> {
    static PROGRAM: LazyLock<Program> = LazyLock::new(|| {
        let mut empty = Program::default();
        empty.is_library = true;
        empty.with_rules(SOURCES.into_iter().flat_map(clauses).map(|clause| Rule { clause, id: None }))
    });
    static TABLE: LazyLock<FxHashMap<Predicate, (Provided, bool)>> = LazyLock::new(|| {
        let defined = |&predicate| Some((predicate, Provided::Clauses(PROGRAM.definition(predicate)?)));
        let builtins = builtins::all().map(|(predicate, builtin)| (predicate, Provided::Builtin(builtin)));
        let all = PROGRAM.predicates().iter().filter_map(defined).chain(builtins);
        all.map(|(predicate, provided)| (predicate, (provided, is_public(predicate)))).collect()
    });
    &TABLE
}

/// Reads words such as `read/1,2`, skipping comment lines.
fn listed(text: &'static str) -> FxHashSet<Predicate> {
    let words = text.lines().filter(|line| !line.starts_with('%')).flat_map(str::split_ascii_whitespace);
    let predicates = |(name, arities): (&'static str, &'static str)| {
        arities.split(',').filter_map(move |arity| Some(Predicate::named(name, arity.parse().ok()?)))
    };
    words.filter_map(|word| word.rsplit_once('/')).flat_map(predicates).collect()
}

fn clauses(text: &str) -> Vec<Clause> {
    // One block, because the thread pool may be waiting for this very library.
    let source = Source::with_block_size(text, text.len());
    let mut clauses = Vec::new();
    for item in source.items() {
        match item.kind {
            ItemKind::Clause(term, _) => clauses.push((item.span, Clause::from_term(&term))),
            other => debug_assert!(matches!(other, ItemKind::Directive(_)), "{other:?}"),
        }
    }
    for (start, run) in source.fact_runs() {
        clauses.extend((0..run.rows()).map(|row| (run.span(start, row), Clause::fact(run.fact(row).into()))));
    }
    clauses.sort_by_key(|(span, _)| *span);
    clauses.into_iter().map(|(_, clause)| clause).collect()
}
