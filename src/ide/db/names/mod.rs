//! What each name in a task's files stands for, and where one occurs.

pub mod calls;
mod parsed;
mod unparsed;

use rustc_hash::FxHashSet;

use self::calls::Calls;
use crate::logic::{Predicate, Symbol, Term, Value};
use crate::syntax::lexer::starts_name;
use crate::syntax::lines::{overlaps, whole};
use crate::syntax::{ItemKind, Source, Span};
use crate::task::settings::nearest;
use crate::task::{FileId, FileRole, Task};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    /// Local to its clause.
    Variable(Symbol),
    /// Also the functor of a compound term that is only data, since it may come to be called.
    Predicate(Predicate),
    Constant(Symbol),
    /// In a mode or in Popper's bias.
    Type(Symbol),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    /// A clause's head.
    Definition,
    Call,
    /// In a directive, a bias or a setting.
    Declaration,
    Data,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occurrence {
    pub name: Name,
    pub usage: Usage,
    /// Just the name, with any quotes.
    pub span: Span,
}

/// Resolves the names of one task. It keeps no index: each question reads only the clauses concerned.
pub struct Names<'a> {
    pub task: &'a Task,
    pub calls: Calls<'a>,
}

impl Name {
    pub fn symbol(self) -> Symbol {
        match self {
            Self::Variable(symbol) | Self::Constant(symbol) | Self::Type(symbol) => symbol,
            Self::Predicate(predicate) => predicate.name,
        }
    }
}

impl<'a> Names<'a> {
    pub fn new(task: &'a Task) -> Self {
        Self { task, calls: Calls::new(task) }
    }

    /// The name under the cursor. Between a word and an operator symbol, it is the word.
    pub fn at(&self, file: FileId, offset: usize) -> Option<Occurrence> {
        let touching = self.within(file, Span::empty(offset)).into_iter().filter(|found| found.span.touches(offset));
        touching.max_by_key(|found| is_word(found.name.symbol()))
    }

    /// The names in the clauses and settings that touch `range`, in order.
    pub fn within(&self, file: FileId, range: Span) -> Vec<Occurrence> {
        if self.is_bias(file) {
            return unparsed::in_bias(self.task, file, range);
        }
        let source = self.source(file);
        let mut found = unparsed::in_settings(source, range);
        found.extend(source.clause_spans(range).into_iter().flat_map(|span| self.in_clause(file, span)));
        found.sort_by_key(|found| found.span);
        found
    }

    /// The occurrences of a name in the clauses that touch `range`, in order.
    pub fn find(&self, name: Name, file: FileId, range: Span) -> impl Iterator<Item = Occurrence> {
        let (mut spans, mut loose) = (Vec::new(), Vec::new());
        if self.is_bias(file) || matches!(name, Name::Variable(_)) {
            loose = self.within(file, range);
        } else {
            spans = clauses_that_mention(self.source(file), name.symbol(), range);
            loose.extend(unparsed::in_settings(self.source(file), range));
        }
        let in_clauses = spans.into_iter().flat_map(move |(span, fact_of)| {
            let head = fact_of.and_then(|predicate| plain_head(self.source(file), span, predicate));
            head.into_iter().chain(if head.is_none() { self.in_clause(file, span) } else { Vec::new() })
        });
        itertools::merge_join_by(loose, in_clauses, |a, b| a.span <= b.span)
            .map(itertools::Either::into_inner)
            .filter(move |found| found.name == name)
    }

    pub fn find_in_file(&self, name: Name, file: FileId) -> impl Iterator<Item = Occurrence> {
        self.find(name, file, whole(self.source(file)))
    }

    pub fn in_clause(&self, file: FileId, span: Span) -> Vec<Occurrence> {
        let source = self.source(file);
        match source.sentence(span) {
            Some(sentence) => parsed::in_sentence(self, &sentence),
            None => unparsed::in_broken_clause(source, span),
        }
    }

    pub fn is_defined(&self, predicate: Predicate) -> bool {
        self.task.program.definition(predicate).is_some()
    }

    pub fn source(&self, file: FileId) -> &'a Source {
        &self.task.files[file].source
    }

    pub fn is_bias(&self, file: FileId) -> bool {
        self.task.files[file].role == FileRole::AnswerSet
    }
}

/// Whether the name is a word, and not a symbol such as `=` or `[]`.
pub fn is_word(symbol: Symbol) -> bool {
    symbol.name().contains(|c: char| !c.is_ascii_punctuation() || c == '_')
}

/// The name of a fact that is written `name(…)`, without reading the rest of it again.
fn plain_head(source: &Source, fact: Span, predicate: Predicate) -> Option<Occurrence> {
    let name = predicate.name.name();
    let opening = source.text().bytes_at(fact.start).take(name.len() + 1);
    (name.starts_with(starts_name) && opening.eq(name.bytes().chain([b'(']))).then(|| Occurrence {
        name: Name::Predicate(predicate),
        usage: Usage::Definition,
        span: Span::new(fact.start, fact.start + name.len()),
    })
}

/// Facts are searched in their columns, without their text. One that has the symbol only as its own name
/// comes with its predicate.
fn clauses_that_mention(source: &Source, symbol: Symbol, range: Span) -> Vec<(Span, Option<Predicate>)> {
    let mut spans = Vec::new();
    for (start, run) in source.fact_runs() {
        for row in run.rows_before(start, range.start).saturating_sub(1)..run.rows_before(start, range.end + 1) {
            if run.columns.iter().any(|column| value_mentions(column[row], symbol)) {
                spans.push((run.span(start, row), None));
            } else if run.predicate.name == symbol {
                spans.push((run.span(start, row), Some(run.predicate)));
            }
        }
    }
    let mentions = |kind: &ItemKind| match kind {
        ItemKind::Clause(term, _) | ItemKind::Directive(term) => term_mentions(term, symbol),
        ItemKind::Invalid(_) => true,
        ItemKind::Setting(_) | ItemKind::Dialect(_) => false,
    };
    spans.extend(source.items().filter(|item| mentions(&item.kind)).map(|item| (item.span, None)));
    spans.retain(|&(span, _)| overlaps(span, range));
    spans.sort_unstable_by_key(|&(span, _)| span);
    spans
}

fn term_mentions(term: &Term, symbol: Symbol) -> bool {
    match term {
        Term::Var(_) => false,
        Term::Ground(value) => value_mentions(*value, symbol),
        Term::Compound(name, args) => *name == symbol || args.iter().any(|arg| term_mentions(arg, symbol)),
    }
}

/// Loops on the last argument, because a ground list may be longer than the stack is deep.
fn value_mentions(mut value: Value, symbol: Symbol) -> bool {
    while let Some((name, [others @ .., last])) = value.as_compound() {
        if name == symbol || others.iter().any(|&arg| value_mentions(arg, symbol)) {
            return true;
        }
        value = *last;
    }
    value == symbol.value()
}

/// A predicate of the same name and another arity, or else one of the same arity whose name is close and
/// `may_be_meant`.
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

/// The distinct atoms that are arguments of facts, from the first `max_cells` arguments.
pub fn atoms_in_facts(task: &Task, max_cells: usize) -> Vec<Symbol> {
    let mut seen = FxHashSet::default();
    task.fact_columns()
        .flatten()
        .take(max_cells)
        .filter(|&&cell| seen.insert(cell))
        .filter_map(|cell| cell.as_atom())
        .collect()
}
