//! A literal that the rest of its clause implies, by θ-subsumption.

use super::findings::{Findings, Fix};
use super::subsumed_clause::{MAX_TRIALS, logical_clauses};
use crate::ide::Diagnostic;
use crate::ide::assists::repair::remove_literal::{implied_literal, removal, show};
use crate::ide::db::trial::Trials;
use crate::task::{Code, Location, Severity};

pub fn check(findings: &mut Findings) {
    let analysis = findings.analysis;
    for target in &analysis.task.targets {
        let (trials, clauses) = (Trials::new(analysis, target), logical_clauses(analysis, target));
        let reducible = clauses.iter().filter_map(|&clause| Some((clause, implied_literal(clause.clause())?)));
        for (clause, position) in reducible.take(MAX_TRIALS) {
            let span = analysis.literal_spans(clause.written).get(position).copied();
            let Some(span) =
                span.filter(|_| trials.changes_nothing(clause.index, Some(clause.clause().without_literal(position))))
            else {
                continue;
            };
            let (literal, place) =
                (show(clause, position), analysis.place(Location { span, ..clause.written.location }));
            let message = format!("`{literal}` holds whenever the rest of the clause does");
            let diagnostic =
                Diagnostic::new(Code::RedundantLiteral, Severity::Information, place, message).with_hint("remove it");
            findings.add(diagnostic, || {
                Some(Fix::new(format!("Remove the redundant `{literal}`"), removal(analysis, clause, position)?))
            });
        }
    }
}
