//! Proofs that raised an error or reached a limit, shown at the literal that was running.

use itertools::Itertools;

use crate::engine::{Fault, Outcome};
use crate::ide::explain::culprit_location;
use crate::ide::{Analysis, Diagnostic, Example, wording};
use crate::task::{Severity, Target};

const MAX_LITERALS: usize = 20;

/// One finding for each literal, however many examples it stops.
pub(super) fn at_literals(analysis: &Analysis, target: &Target) -> Vec<Diagnostic> {
    let outcomes = analysis.outcomes(target);
    let faults = Example::all(target).zip(outcomes.positives.iter().chain(&outcomes.negatives)).filter_map(
        |(example, outcome)| {
            let (Outcome::Undecided(fault) | Outcome::Error(fault)) = outcome else { return None };
            let literal = fault.culprit.as_ref().map(|culprit| (culprit.rule, culprit.position));
            Some(((literal, matches!(outcome, Outcome::Error(_))), example, fault))
        },
    );
    let counts = faults.clone().counts_by(|(key, ..)| key);
    let report = |(key @ (_, is_error), example, fault): (_, Example, &std::sync::Arc<Fault>)| {
        let first_clause = || Some(analysis.theory(target).next()?.written.location);
        let place = analysis.place(culprit_location(analysis, fault).or_else(first_clause)?);
        let (examples, atom) = (wording::count(counts[&key], "example"), wording::atom(example.atom()));
        let diagnostic = match is_error {
            true => Diagnostic::new(
                "raised-error",
                Severity::Error,
                place,
                format!("this raises an error for {examples}: {}", fault.message),
            ),
            false => Diagnostic::new(
                "undecided-call",
                Severity::Warning,
                place,
                format!("this leaves {examples} undecided: {}", fault.message),
            ),
        };
        let goal = fault.culprit.iter().map(|culprit| format!("as {} ", wording::term(&culprit.goal, &[]))).join("");
        let diagnostic = diagnostic.with_detail(format!("first {goal}in the proof of {atom}"));
        Some(
            example
                .location()
                .into_iter()
                .fold(diagnostic, |diagnostic, at| diagnostic.with_related(analysis.place(at), "the first of them")),
        )
    };
    faults.unique_by(|(key, ..)| *key).take(MAX_LITERALS).filter_map(report).collect()
}

/// Names and links the literal on an example's own diagnostic.
pub(super) fn with_culprit(analysis: &Analysis, diagnostic: Diagnostic, fault: &Fault) -> Diagnostic {
    let Some(culprit) = &fault.culprit else { return diagnostic };
    let detail = format!("at {} in a clause of {}", wording::term(&culprit.goal, &[]), culprit.predicate);
    match culprit_location(analysis, fault).map(|location| analysis.place(location)) {
        Some(place) => {
            diagnostic.with_detail(format!("{detail} ({place})")).with_related(place, "the proof stops here")
        }
        None => diagnostic.with_detail(detail),
    }
}
