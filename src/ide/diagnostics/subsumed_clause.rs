//! A clause that another θ-subsumes, so that it proves nothing new whatever the examples.

use super::findings::{Findings, Fix};
use crate::ide::assists::repair::remove_literal::MAX_LITERALS;
use crate::ide::db::trial::Trials;
use crate::ide::edit::removal::without_clause;
use crate::ide::{Analysis, Diagnostic, TheoryClause};
use crate::logic::subsumption::subsumes;
use crate::logic::{Clause, Term, sym};
use crate::task::{Code, Severity, Target};

const MAX_CLAUSES: usize = 200;
/// Each finding costs a run of the theory.
pub const MAX_TRIALS: usize = 8;

pub fn check(findings: &mut Findings) {
    let analysis = findings.analysis;
    for target in &analysis.task.targets {
        let (trials, clauses) = (Trials::new(analysis, target), logical_clauses(analysis, target));
        let subsumed = clauses.iter().filter_map(|&clause| Some((clause, more_general(&clauses, clause)?)));
        for (clause, general) in
            subsumed.take(MAX_TRIALS).filter(|(clause, _)| trials.changes_nothing(clause.index, None))
        {
            let (number, place) = (clause.number(), analysis.place(clause.written.location));
            let message = format!("clause {} θ-subsumes clause {number}, so this proves nothing new", general.number());
            let diagnostic = Diagnostic::new(Code::SubsumedClause, Severity::Information, place.clone(), message)
                .with_related(analysis.place(general.written.location), "the more general clause")
                .with_hint("remove it");
            findings.add(diagnostic, || {
                [Fix::new(
                    format!("Remove clause {number}, which clause {} subsumes", general.number()),
                    without_clause(place),
                )]
            });
        }
    }
}

/// Of two equivalent clauses, the earlier stays.
fn more_general<'a>(clauses: &[TheoryClause<'a>], own: TheoryClause) -> Option<TheoryClause<'a>> {
    clauses.iter().copied().find(|other| {
        other.index != own.index
            && subsumes(other.clause(), own.clause()).is_some()
            && (other.index < own.index || subsumes(own.clause(), other.clause()).is_none())
    })
}

/// The clauses to which θ-subsumption applies.
pub fn logical_clauses<'a>(analysis: &'a Analysis, target: &'a Target) -> Vec<TheoryClause<'a>> {
    analysis.theory(target).take(MAX_CLAUSES).filter(|clause| is_logical(analysis, clause.clause())).collect()
}

/// Whether each literal means the same however its variables are bound: no cut, negation or `var/1`.
fn is_logical(analysis: &Analysis, clause: &Clause) -> bool {
    let comparisons =
        [sym::UNIFY, sym::LESS, sym::GREATER, sym::AT_MOST, sym::AT_LEAST, sym::EQUAL, sym::UNEQUAL, sym::IS];
    let is_plain = |literal: &Term| {
        let called = literal.predicate();
        called.is_some_and(|called| {
            analysis.task.program.definition(called).is_some() || comparisons.contains(&called.name)
        })
    };
    clause.body.len() <= MAX_LITERALS && clause.body.iter().all(is_plain)
}
