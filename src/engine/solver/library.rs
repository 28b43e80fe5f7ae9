//! The predicates that every program may call without defining them.

use std::sync::LazyLock;

use super::builtins;
use crate::engine::{Program, Rule};
use crate::logic::{Clause, Predicate};
use crate::syntax::{ItemKind, Source};

const SOURCES: [&str; 3] =
    [include_str!("library/control.pl"), include_str!("library/lists.pl"), include_str!("library/numbers.pl")];

pub fn is_provided(predicate: Predicate) -> bool {
    builtins::find(predicate).is_some() || program().definition(predicate).is_some()
}

/// The built-in and library predicates, in order of name.
pub fn provided_predicates() -> Vec<Predicate> {
    let mut all: Vec<Predicate> = builtins::predicates().chain(program().predicates().iter().copied()).collect();
    all.retain(|predicate| !predicate.name.name().starts_with('$'));
    all.sort_by_key(|predicate| (predicate.name.name(), predicate.arity()));
    all
}

/// Whether SWI-Prolog refuses a user's clauses for `predicate`, as it does for ISO's built-ins.
pub fn is_protected(predicate: Predicate) -> bool {
    let names = match predicate.arity() {
        0 => "! true fail false halt nl repeat flush_output at_end_of_stream",
        1 => {
            "\\+ call var nonvar atom number integer float atomic compound callable ground acyclic_term throw once halt nl \
             write writeq write_canonical read asserta assertz retract retractall abolish dynamic discontiguous multifile \
             initialization current_predicate close put_char get_char peek_char flush_output current_input current_output"
        }
        2 => {
            ", ; -> = \\= == \\== @< @> @=< @>= < > =< >= =:= =\\= is =.. call copy_term length sort keysort atom_codes atom_chars \
             char_code atom_length number_codes number_chars term_variables subsumes_term unify_with_occurs_check clause \
             phrase write writeq write_term read read_term close set_prolog_flag current_prolog_flag"
        }
        3 => "call compare functor arg findall bagof setof catch atom_concat op current_op phrase open numbervars",
        4 => "call open",
        5 => "call sub_atom",
        6..=8 => "call",
        _ => "",
    };
    names.split_ascii_whitespace().any(|name| name == predicate.name.name())
}

/// Read on first use: a task of plain facts never pays for it.
pub(super) fn program() -> &'static Program {
    static LIBRARY: LazyLock<Program> = LazyLock::new(|| {
        let mut empty = Program::default();
        empty.is_library = true;
        empty.with_rules(SOURCES.into_iter().flat_map(clauses).map(|clause| Rule { clause, id: None }))
    });
    &LIBRARY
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
