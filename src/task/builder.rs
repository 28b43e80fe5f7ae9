//! Turns each predicate's clauses into a definition.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::definitions::{Content, Piece};
use super::{Code, FileId, Location, Note, Severity, WrittenClause, single_sided};
use crate::engine::{Part, Program, Relation, Rule, RuleId, solver};
use crate::logic::{Predicate, Value};

/// Builds a [`Program`], taking from `previous` each relation that is unchanged, with its indexes.
#[derive(Default)]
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
        if let Some(note) = pieces.first().and_then(|piece| refusal(predicate, piece.location())) {
            return notes.push(note);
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
            pieces.iter().map(|piece| units.insert(piece.unit)).collect_vec().iter().rposition(|&is_new| is_new)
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
            Note::new(location, Severity::Warning, Code::RedefinedPredicate, message)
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

/// The warning for a predicate that SWI-Prolog lets no file define.
pub(super) fn refusal(predicate: Predicate, location: Location) -> Option<Note> {
    solver::is_protected(predicate).then(|| {
        let message = format!("`{predicate}` is built in, and SWI-Prolog refuses clauses for it; rename the predicate");
        Note::new(location, Severity::Warning, Code::RedefinedBuiltIn, message)
    })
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
