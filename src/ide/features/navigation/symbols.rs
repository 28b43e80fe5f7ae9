//! A file's outline: one symbol for each predicate, however many clauses it has.

use std::path::PathBuf;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::ide::db::names::{Name, Names, Occurrence};
use crate::ide::{Place, wording};
use crate::logic::Predicate;
use crate::syntax::lines::whole;
use crate::syntax::{ItemKind, NodeKind, Source, Span};
use crate::task::{FileId, Files, Task, to_clause};

/// The limits of a search through the workspace.
const MAX_FILES: usize = 1000;
const MAX_BYTES: usize = 64 << 20;
const MAX_MATCHES: usize = 500;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PredicateSymbol {
    pub predicate: Predicate,
    /// From its first clause to its last, or just the first if others' clauses come between.
    pub span: Span,
    /// The name in its first clause.
    pub name_span: Span,
    pub facts: usize,
    pub rules: usize,
}

impl PredicateSymbol {
    /// Such as `2 rules, 1 fact`.
    pub fn detail(&self) -> String {
        let counts = [(self.rules, "rule"), (self.facts, "fact")].into_iter().filter(|&(count, _)| count > 0);
        let phrases = counts.map(|(count, noun)| wording::count(count, noun));
        phrases.collect_vec().join(", ")
    }
}

/// The predicates that a file defines or, for Popper's bias, declares.
pub fn document_symbols(task: &Task, file: FileId) -> Vec<PredicateSymbol> {
    let names = Names::new(task);
    if !names.is_bias(file) {
        return defined_in(names.source(file));
    }
    let occurrences = names.within(file, whole(names.source(file)));
    let symbol = |found: Occurrence| {
        let Name::Predicate(predicate) = found.name else { return None };
        Some(PredicateSymbol { predicate, span: found.span, name_span: found.span, facts: 0, rules: 0 })
    };
    occurrences.into_iter().filter_map(symbol).unique_by(|symbol| symbol.predicate).collect()
}

/// The predicates whose `name/arity` has the letters of `query` in order, whatever their case: those
/// in `paths`, in that order, as far as the limits reach.
pub fn workspace_symbols(files: &Files, paths: impl Iterator<Item = PathBuf>, query: &str) -> Vec<(Predicate, Place)> {
    let query = query.to_lowercase();
    let is_match = |symbol: &PredicateSymbol| {
        let name = symbol.predicate.to_string().to_lowercase();
        let mut letters = name.chars();
        query.chars().all(|wanted| letters.any(|letter| letter == wanted))
    };
    let (mut found, mut bytes) = (Vec::new(), 0);
    for path in paths.unique().filter(|path| !path.ends_with("bias.pl")).take(MAX_FILES) {
        let Ok(source) = files.read(&path) else { continue };
        let place = |span| Place { path: path.clone(), source: source.clone(), span };
        let matching = defined_in(&source).into_iter().filter(is_match);
        found.extend(matching.map(|symbol| (symbol.predicate, place(symbol.name_span))));
        bytes += source.text().len_bytes();
        if found.len() >= MAX_MATCHES || bytes >= MAX_BYTES {
            break;
        }
    }
    found.truncate(MAX_MATCHES);
    found
}

/// In order of first clause.
pub(super) fn defined_in(source: &Source) -> Vec<PredicateSymbol> {
    // Until the end, `name_span` holds the first clause.
    let mut found: FxHashMap<Predicate, PredicateSymbol> = FxHashMap::default();
    let mut add = |predicate, first: Span, end: usize, facts, rules| {
        let new = PredicateSymbol { predicate, span: first, name_span: first, facts: 0, rules: 0 };
        let symbol = found.entry(predicate).or_insert(new);
        symbol.name_span = symbol.name_span.min(first);
        symbol.span = Span::new(symbol.name_span.start, symbol.span.end.max(end));
        (symbol.facts, symbol.rules) = (symbol.facts + facts, symbol.rules + rules);
    };
    for (start, run) in source.fact_runs() {
        add(run.predicate, run.span(start, 0), run.span(start, run.rows() - 1).end, run.rows(), 0);
    }
    for item in source.items() {
        if let ItemKind::Clause(term, _) = &item.kind
            && let Some(clause) = to_clause(term)
            && let Some(predicate) = clause.predicate()
        {
            let is_fact = clause.body.is_empty();
            add(predicate, item.span, item.span.end, usize::from(is_fact), usize::from(!is_fact));
        }
    }
    let mut symbols: Vec<PredicateSymbol> = found.into_values().collect();
    symbols.sort_unstable_by_key(|symbol| symbol.span);
    let mut next_start = usize::MAX;
    for symbol in symbols.iter_mut().rev() {
        if symbol.span.end > std::mem::replace(&mut next_start, symbol.span.start) {
            symbol.span = symbol.name_span;
        }
        symbol.name_span = name_span(source, symbol).unwrap_or(symbol.name_span);
    }
    symbols
}

fn name_span(source: &Source, symbol: &PredicateSymbol) -> Option<Span> {
    let sentence = source.sentence(symbol.name_span)?;
    sentence.root.descendants().find_map(|node| match node.kind {
        NodeKind::Compound { name, name_span, .. } if name == symbol.predicate.name => Some(name_span),
        NodeKind::Constant(value) if value == symbol.predicate.name.value() => Some(node.span),
        _ => None,
    })
}
