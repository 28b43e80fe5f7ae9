//! Sorts the gathered text by predicate, and turns each predicate's clauses into a definition.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::gather::Segment;
use super::sections::Section;
use super::{FileId, Labelled, Location, Note, Severity, TaskFile, WrittenClause, grammar_rule, single_sided};
use crate::engine::{Part, Program, Relation, Rule, RuleId};
use crate::logic::{Clause, Predicate, Term, Value, sym};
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
    pub pieces: FxHashMap<Predicate, Vec<Piece<'a>>>,
    /// In order of first appearance.
    pub order: Vec<Predicate>,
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

    fn add(&mut self, section: Section, predicate: Predicate, piece: Piece<'a>) {
        match section {
            Section::Positives => self.positives.push(piece),
            Section::Negatives => self.negatives.push(piece),
            _ => {
                let pieces = self.pieces.entry(predicate).or_default();
                self.order.extend(pieces.is_empty().then_some(predicate));
                pieces.push(piece);
            }
        }
    }

    /// Removes a predicate's clauses from the background.
    pub fn take(&mut self, predicate: Predicate) -> Vec<Piece<'a>> {
        self.pieces.remove(&predicate).unwrap_or_default()
    }

    /// Removes the directives that `obey` says it has dealt with.
    pub fn take_directives(&mut self, mut obey: impl FnMut(&str, &[Term], Location) -> bool) {
        self.directives.retain(|(goal, location)| {
            !goal.predicate().is_some_and(|called| obey(called.name.name(), &goal.args(), *location))
        });
    }
}

/// Builds a [`Program`], taking from `previous` each relation that is unchanged, with its indexes.
pub(super) struct Builder<'a> {
    pub program: Program,
    pub clauses: Vec<WrittenClause>,
    pub previous: Option<&'a Program>,
    /// Predicates to which several files may add.
    pub shared: FxHashSet<Predicate>,
    /// The files that declare a module.
    pub modules: FxHashSet<FileId>,
}

impl Builder<'_> {
    pub fn define_background(&mut self, predicate: Predicate, mut pieces: Vec<Piece>, notes: &mut Vec<Note>) {
        if crate::engine::solver::is_protected(predicate) {
            let message =
                format!("`{predicate}` is built in, and SWI-Prolog refuses these clauses; rename the predicate");
            return notes.extend(
                pieces
                    .first()
                    .map(|piece| Note::new(piece.location(), Severity::Warning, "redefined-built-in", message)),
            );
        }
        if !self.shared.contains(&predicate) {
            self.drop_replaced(predicate, &mut pieces, notes);
        }
        let is_facts = |piece: &Piece| matches!(piece.content, Content::Facts { .. });
        if !pieces.iter().all(is_facts) {
            pieces = in_written_order(pieces);
        }
        let mut parts = Vec::new();
        for stretch in pieces.chunk_by(|a, b| is_facts(a) && is_facts(b)) {
            parts.push(match &stretch[0].content {
                Content::Clause(written) => Part::Rule(self.rule(written.clone())),
                Content::Facts { .. } => Part::Facts(self.relation(predicate, stretch)),
            });
        }
        self.define(predicate, parts);
    }

    fn define(&mut self, predicate: Predicate, mut parts: Vec<Part>) {
        if let Some(Part::Rule(last)) = parts.last()
            && let Some(clause) = single_sided::closing_clause(predicate, &last.clause)
        {
            parts.push(Part::Rule(Rule { clause, id: None }));
        }
        self.program.define(predicate, parts);
    }

    /// A file's first clause for a predicate wipes those that other files gave, even a dynamic one's.
    fn drop_replaced(&self, predicate: Predicate, pieces: &mut Vec<Piece>, notes: &mut Vec<Note>) {
        let mut units = FxHashSet::default();
        let Some(kept @ 1..) =
            pieces.iter().positions(|piece| units.insert(piece.unit)).fold(None, |_, last| Some(last))
        else {
            return;
        };
        let location = pieces[kept].location();
        notes.push(if units.iter().any(|unit| self.modules.contains(unit)) {
            let message = format!("modules share one name space here, so this replaces another file's `{predicate}`");
            Note::not_honoured(location, message)
        } else {
            let message = format!(
                "as in SWI-Prolog, this replaces another file's `{predicate}`; `:- multifile {predicate}.` keeps both"
            );
            Note::new(location, Severity::Warning, "redefined-predicate", message)
        });
        pieces.drain(..kept);
    }

    /// Keeps even ground facts as clauses, because each clause of a target is reported on.
    pub fn define_target(&mut self, predicate: Predicate, pieces: Vec<Piece>) -> Vec<RuleId> {
        let rules: Vec<Rule> = in_written_order(pieces)
            .iter()
            .flat_map(Piece::written_clauses)
            .map(|written| self.rule(written))
            .collect();
        let ids = rules.iter().filter_map(|rule| rule.id).collect();
        self.define(predicate, rules.into_iter().map(Part::Rule).collect());
        ids
    }

    fn rule(&mut self, written: WrittenClause) -> Rule {
        let rule = Rule { clause: written.clause.clone(), id: Some(RuleId(self.clauses.len() as u32)) };
        self.clauses.push(written);
        rule
    }

    fn relation(&self, predicate: Predicate, pieces: &[Piece]) -> Arc<Relation> {
        let stretches = || {
            pieces.iter().filter_map(|piece| {
                if let Content::Facts { run, rows, .. } = &piece.content { Some((*run, rows.clone())) } else { None }
            })
        };
        let column = |position: usize| stretches().map(move |(run, rows)| &run.columns[position][rows]);
        let rows = stretches().map(|(_, rows)| rows.len()).sum();
        let is_unchanged = |old: &&Arc<Relation>| {
            let agrees = |(position, cells): (usize, &Vec<Value>)| {
                column(position).try_fold(&cells[..], |rest, part| rest.strip_prefix(part)).is_some()
            };
            old.rows() == rows && old.columns().iter().enumerate().all(agrees)
        };
        let known = self.previous.and_then(|program| program.definition(predicate)?.relations().find(is_unchanged));
        known.cloned().unwrap_or_else(|| {
            Arc::new(Relation::new(
                (0..predicate.arity()).map(|position| column(position).collect::<Vec<_>>().concat()).collect(),
                rows,
            ))
        })
    }
}

/// A run of facts may have rules between its rows, so it is cut at each of them.
fn in_written_order(pieces: Vec<Piece>) -> Vec<Piece> {
    let mut ordered: Vec<Piece> = Vec::new();
    for piece in pieces {
        let mut later = None;
        if let Some(Piece { order, unit, content: Content::Facts { file, block_start, run, rows } }) =
            ordered.last_mut()
            && *order == piece.order
        {
            let cut = run.rows_before(*block_start, piece.location().span.start).clamp(rows.start, rows.end);
            let content = Content::Facts { file: *file, block_start: *block_start, run, rows: cut..rows.end };
            later = (cut < rows.end).then_some(Piece { order: *order, unit: *unit, content });
            rows.end = cut;
        }
        ordered.pop_if(|last| matches!(&last.content, Content::Facts { rows, .. } if rows.is_empty()));
        ordered.push(piece);
        ordered.extend(later);
    }
    ordered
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
    Note::new(Location { file, span: error.span }, Severity::Error, "syntax-error", error.message)
}
