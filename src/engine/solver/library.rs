//! The predicates that every program may call without defining them.

use std::sync::{LazyLock, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::builtins::{self, Builtin};
use crate::engine::{Definition, Program, Rule};
use crate::logic::{Clause, Predicate, Symbol};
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
    let public = NAMES.values().filter(|entry| entry.is_public);
    let mut all: Vec<Predicate> = public.flat_map(Entry::provided).map(|(predicate, _)| *predicate).collect();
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
    let entry = NAMES.get(&predicate.name).filter(|entry| is_from_library || entry.is_public)?;
    entry.provided().iter().find(|(known, _)| *known == predicate).map(|(_, provided)| *provided)
}

/// Why the solver does not run a predicate that SWI-Prolog has.
pub fn why_declined(predicate: Predicate) -> Option<String> {
    if EFFECTS.contains(&predicate) {
        return Some(format!("`{predicate}` has a side effect, and Hornsmith runs none"));
    }
    (UNSUPPORTED.contains(&predicate) || is_protected(predicate)).then(|| format!("`{predicate}` is not supported"))
}

/// What is provided under one name. Its clauses are read on first use, so a task pays only for what it calls.
#[derive(Default)]
struct Entry {
    is_public: bool,
    builtins: Vec<(Predicate, Builtin)>,
    lines: Vec<&'static str>,
    program: OnceLock<Program>,
    provided: OnceLock<Vec<(Predicate, Provided)>>,
}

static NAMES: LazyLock<FxHashMap<Symbol, Entry>> = LazyLock::new(|| {
    let mut names: FxHashMap<Symbol, Entry> = FxHashMap::with_capacity_and_hasher(512, Default::default());
    for source in SOURCES {
        let (mut directive, mut name) = (None, None);
        for line in source.lines().filter(|line| !line.is_empty() && !line.starts_with('%')) {
            if line.starts_with(":-") {
                directive = Some(line);
                continue;
            }
            if !line.starts_with(' ') {
                name = Some(Symbol::new(head_name(line)));
            }
            if let Some(name) = name {
                let lines = &mut names.entry(name).or_default().lines;
                let first = directive.filter(|_| lines.is_empty());
                lines.extend(first.into_iter().chain([line]));
            }
        }
    }
    builtins::all().for_each(|builtin| names.entry(builtin.0.name).or_default().builtins.push(builtin));
    names.iter_mut().for_each(|(name, entry)| entry.is_public = !name.name().starts_with('$'));
    names
});

impl Entry {
    #[inline]
    fn provided(&'static self) -> &'static [(Predicate, Provided)] {
        self.provided.get_or_init(|| {
            let program = self.program.get_or_init(|| {
                let mut empty = Program::default();
                empty.is_library = true;
                empty.with_rules(clauses(&self.lines.join("\n")).into_iter().map(|clause| Rule { clause, id: None }))
            });
            let defined = |&predicate| Some((predicate, Provided::Clauses(program.definition(predicate)?)));
            let builtins = self.builtins.iter().map(|&(predicate, builtin)| (predicate, Provided::Builtin(builtin)));
            builtins.chain(program.predicates().iter().filter_map(defined)).collect()
        })
    }
}

/// The name that a clause defines, from its first line. An infix head has spaces around its operator.
fn head_name(line: &str) -> &str {
    if line.starts_with(|first: char| first.is_ascii_uppercase() || matches!(first, '_' | '(')) {
        return line.split(' ').nth(1).unwrap_or(line);
    }
    line.split(['(', ' ', '.']).next().unwrap_or(line).trim_matches('\'')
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
    if text.is_empty() {
        return Vec::new();
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reading_by_name_gives_the_clauses_of_reading_it_all() {
        let whole: Vec<Clause> = SOURCES.into_iter().flat_map(clauses).collect();
        for predicate in whole.iter().filter_map(Clause::predicate) {
            let Some(Provided::Clauses(definition)) = find(predicate, true) else { panic!("{predicate} is missing") };
            let expected = whole.iter().filter(|clause| clause.predicate() == Some(predicate));
            assert!(definition.rules().map(|rule| &rule.clause).eq(expected), "{predicate}");
        }
    }
}
