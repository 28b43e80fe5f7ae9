//! Literals and clauses that a theory can do without.

use super::report::{Fix, Report};
use crate::ide::assists::repair::remove_literal::{MAX_LITERALS, implied_literal, removal, show};
use crate::ide::db::trial::Trials;
use crate::ide::edit::removal::without_clause;
use crate::ide::{Analysis, Diagnostic, TheoryClause};
use crate::logic::subsumption::subsumes;
use crate::logic::{Clause, Term, sym};
use crate::task::{Location, Severity};

const MAX_CLAUSES: usize = 200;
/// Each finding costs a run of the theory.
const MAX_TRIALS: usize = 8;

/// Marks what θ-subsumption shows to be redundant, whatever the examples.
pub(in crate::ide) fn lint(report: &mut Report) {
    let analysis = report.analysis;
    for target in &analysis.task.targets {
        let trials = Trials::new(analysis, target);
        let clauses: Vec<_> =
            analysis.theory(target).take(MAX_CLAUSES).filter(|clause| is_logical(analysis, clause.clause())).collect();
        // Prolog's order can matter where logic's does not, so each is also run.
        let is_idle = |index, rest| {
            trials.are_quick() && trials.run(&[(index, rest)]).is_some_and(|trial| trial.changes_nothing())
        };

        let subsumed = clauses.iter().filter_map(|&clause| Some((clause, more_general(&clauses, clause)?)));
        for (clause, general) in subsumed.take(MAX_TRIALS).filter(|(clause, _)| is_idle(clause.index, None)) {
            let (number, place) = (clause.number(), analysis.place(clause.written.location));
            let message = format!("clause {} θ-subsumes clause {number}, so this proves nothing new", general.number());
            let diagnostic = Diagnostic::new("subsumed-clause", Severity::Information, place.clone(), message)
                .with_related(analysis.place(general.written.location), "the more general clause")
                .with_hint("remove it");
            report.add(diagnostic, || {
                [Fix::new(
                    format!("Remove clause {number}, which clause {} subsumes", general.number()),
                    without_clause(place),
                )]
            });
        }

        let reducible = clauses.iter().filter_map(|&clause| Some((clause, implied_literal(clause.clause())?)));
        for (clause, position) in reducible.take(MAX_TRIALS) {
            let span = analysis.literal_spans(clause.written).get(position).copied();
            let Some(span) = span.filter(|_| is_idle(clause.index, Some(clause.clause().without_literal(position))))
            else {
                continue;
            };
            let (literal, place) =
                (show(clause, position), analysis.place(Location { span, ..clause.written.location }));
            let message = format!("`{literal}` holds whenever the rest of the clause does");
            let diagnostic =
                Diagnostic::new("redundant-literal", Severity::Information, place, message).with_hint("remove it");
            report.add(diagnostic, || {
                Some(Fix::new(format!("Remove the redundant `{literal}`"), removal(analysis, clause, position)?))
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
