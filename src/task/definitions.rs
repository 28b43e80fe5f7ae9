//! Sorts the gathered text by predicate.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::gather::Segment;
use super::sections::Section;
use super::{Code, FileId, Labelled, Location, Note, Severity, TaskFile, WrittenClause, grammar_rule, single_sided};

use crate::logic::{Clause, FxIndexMap, Predicate, Symbol, Term, sym};
use crate::syntax::{FactRun, ItemKind, SyntaxError};

/// Some consecutive clauses of one predicate.
#[derive(Clone)]
pub(super) struct Piece<'a> {
    /// The position of its segment in loading order.
    pub order: usize,
    pub unit: FileId,
    pub content: Content<'a>,
}

#[derive(Clone)]
pub(super) enum Content<'a> {
    Facts { file: FileId, block_start: usize, run: &'a FactRun, rows: Range<usize> },
    Clause(WrittenClause),
}

impl Piece<'_> {
    pub fn location(&self) -> Location {
        match &self.content {
            Content::Facts { file, block_start, run, rows } => {
                Location { file: *file, span: run.span(*block_start, rows.start) }
            }
            Content::Clause(written) => written.location,
        }
    }

    pub fn as_clause(&self) -> Option<&WrittenClause> {
        if let Content::Clause(written) = &self.content { Some(written) } else { None }
    }

    pub fn fact_count(&self) -> usize {
        if let Content::Facts { rows, .. } = &self.content { rows.len() } else { 0 }
    }

    /// Adds the ground facts to `examples`; for `pos/1` and `neg/1`, `unwrap` takes their arguments.
    pub fn add_examples(&self, examples: &mut Vec<Labelled>, unwrap: bool) {
        if let Content::Facts { file, block_start, run, rows } = &self.content {
            examples.extend(rows.clone().map(|row| Labelled {
                atom: if unwrap { run.columns[0][row] } else { run.fact(row) },
                location: Location { file: *file, span: run.span(*block_start, row) },
            }));
        }
    }

    pub fn written_clauses(&self) -> Vec<WrittenClause> {
        if let Content::Clause(written) = &self.content {
            return vec![written.clone()];
        }
        let mut facts = Vec::new();
        self.add_examples(&mut facts, false);
        let written = |fact: Labelled| WrittenClause {
            clause: Clause::fact(fact.atom.into()),
            variables: Vec::new(),
            location: fact.location,
        };
        facts.into_iter().map(written).collect()
    }
}

/// A task's clauses and directives, before any dialect has given them a meaning.
#[derive(Default)]
pub(super) struct Definitions<'a> {
    /// In order of first appearance. A predicate whose clauses were taken keeps its place.
    pub pieces: FxIndexMap<Predicate, Vec<Piece<'a>>>,
    /// Each goal of each directive.
    pub directives: Vec<(Term, Location)>,
    /// What stands in files and sections of examples.
    pub positives: Vec<Piece<'a>>,
    pub negatives: Vec<Piece<'a>>,
    /// What SWI-Prolog would say of the clauses in Aleph's or Progol's syntax.
    pub dialect_errors: Vec<Note>,
}

impl<'a> Definitions<'a> {
    pub fn new(files: &'a [TaskFile], segments: Vec<Segment>, notes: &mut Vec<Note>) -> Self {
        let mut all = Self::default();
        for (order, segment) in
            segments.into_iter().enumerate().filter(|(_, segment)| segment.section != Section::Skipped)
        {
            let Segment { location: Location { file, span }, section, unit, items } = segment;
            let mut found = Vec::new();
            for (block_start, run) in files[file].source.fact_runs() {
                let rows = run.rows_before(block_start, span.start)..run.rows_before(block_start, span.end);
                found.extend(
                    (!rows.is_empty()).then_some((run.predicate, Content::Facts { file, block_start, run, rows })),
                );
            }
            for item in items {
                let location = Location { file, span: item.span };
                match item.kind {
                    ItemKind::Clause(term, variables) => {
                        match to_clause(&term).and_then(|clause| Some((clause.predicate()?, clause))) {
                            Some((predicate, clause)) => {
                                found.push((predicate, Content::Clause(WrittenClause { clause, variables, location })))
                            }
                            None => notes.push(syntax_error(
                                file,
                                SyntaxError::new(item.span, "this cannot be the head of a clause"),
                            )),
                        }
                    }
                    ItemKind::Directive(goal) => {
                        all.directives.extend(goal.conjuncts().into_iter().map(|goal| (unqualified(goal), location)))
                    }
                    ItemKind::Dialect(error) => all.dialect_errors.push(syntax_error(file, error)),
                    ItemKind::Invalid(error) => notes.push(syntax_error(file, error)),
                    ItemKind::Setting(_) => {}
                }
            }
            let mut found: Vec<_> =
                found.into_iter().map(|(predicate, content)| (predicate, Piece { order, unit, content })).collect();
            found.sort_by_cached_key(|(_, piece)| piece.location());
            found.into_iter().for_each(|(predicate, piece)| all.add(section, predicate, piece));
        }
        all
    }

    pub fn add(&mut self, section: Section, predicate: Predicate, piece: Piece<'a>) {
        match section {
            Section::Positives => self.positives.push(piece),
            Section::Negatives => self.negatives.push(piece),
            _ => self.pieces.entry(predicate).or_default().push(piece),
        }
    }

    /// Removes a predicate's clauses from the background.
    pub fn take(&mut self, predicate: Predicate) -> Vec<Piece<'a>> {
        self.pieces.get_mut(&predicate).map(std::mem::take).unwrap_or_default()
    }

    /// Removes those of a predicate's clauses that are `wanted`.
    pub fn take_if(&mut self, predicate: Predicate, wanted: impl Fn(&Piece) -> bool) -> Vec<Piece<'a>> {
        self.pieces
            .get_mut(&predicate)
            .map(|pieces| pieces.extract_if(.., |piece| wanted(piece)).collect())
            .unwrap_or_default()
    }

    /// Drops the clauses in `file` that none of `wanted` leads to: they are another task's.
    pub fn drop_unreached(&mut self, file: FileId, wanted: impl Iterator<Item = Predicate>) {
        // Names stand for predicates, because a meta-call hides the arity.
        let mut pending: Vec<Symbol> = wanted.map(|predicate| predicate.name).collect();
        let mut own = Vec::new();
        for (predicate, pieces) in &self.pieces {
            for piece in pieces {
                let Content::Clause(written) = &piece.content else { continue };
                let mut called = Vec::new();
                written.clause.body.iter().for_each(|goal| names_in(goal, &mut called));
                if written.location.file == file { own.push((predicate.name, called)) } else { pending.extend(called) }
            }
        }
        let mut reached = FxHashSet::default();
        while let Some(name) = pending.pop() {
            if reached.insert(name) {
                pending.extend(own.iter().filter(|(head, _)| *head == name).flat_map(|(_, called)| called));
            }
        }
        for (_, pieces) in self.pieces.iter_mut().filter(|(predicate, _)| !reached.contains(&predicate.name)) {
            pieces.retain(|piece| piece.location().file != file);
        }
    }

    /// Removes the directives that `obey` says it has dealt with.
    pub fn take_directives(&mut self, mut obey: impl FnMut(&str, &[Term], Location) -> bool) {
        self.directives.retain(|(goal, location)| {
            !goal.predicate().is_some_and(|called| obey(called.name.name(), &goal.args(), *location))
        });
    }
}

/// The clause that a term in a file stands for, if it can be one.
pub fn to_clause(term: &Term) -> Option<Clause> {
    let term = unqualified(term.clone());
    let clause = match (term.args_of(sym::GRAMMAR), term.args_of(sym::SINGLE_SIDED)) {
        (Some([head, body]), _) => grammar_rule::translate(&unqualified(head), &body)?,
        (_, Some([left, body])) => single_sided::translate(&unqualified(left), &body)?,
        _ => Clause::from_term(&term),
    };
    let head = unqualified(clause.head);
    (head.args_of::<2>(sym::COMMA).is_none() && head.args_of::<2>(sym::CONS).is_none())
        .then(|| Clause::new(head, clause.body))
}

/// All modules share one name space here.
fn unqualified(term: Term) -> Term {
    term.args_of(sym::COLON).map_or(term, |[_module, inner]| unqualified(inner))
}

pub(super) fn syntax_error(file: FileId, error: SyntaxError) -> Note {
    Note::new(Location { file, span: error.span }, Severity::Error, Code::SyntaxError, error.message)
}

pub(super) fn names_in(goal: &Term, names: &mut Vec<Symbol>) {
    let mut pending = vec![goal.clone()];
    while let Some(term) = pending.pop() {
        names.extend(term.predicate().map(|predicate| predicate.name));
        pending.extend_from_slice(&term.args());
    }
}
