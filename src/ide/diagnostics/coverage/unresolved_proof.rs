//! Proofs that raised an error or reached a limit, marked on the example and on the literal that was running.

use itertools::Itertools;

use crate::engine::{Fault, Outcome};
use crate::ide::explain::culprit_location;
use crate::ide::{Analysis, Diagnostic, Example, Place, wording};
use crate::task::{Code, Severity, Target};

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
                Code::RaisedError,
                Severity::Error,
                place,
                format!("this raises an error for {examples}: {}", fault.message),
            ),
            false => Diagnostic::new(
                Code::UndecidedCall,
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

/// The example's own finding, which names and links the literal.
pub fn mark(analysis: &Analysis, example: Example, place: Place, fault: &Fault) -> Diagnostic {
    let (atom, cause) = (wording::atom(example.atom()), &fault.message);
    let (code, message) = match analysis.outcome(example) {
        Outcome::Error(_) => (Code::ExampleError, format!("proving `{atom}` raises an error: {cause}")),
        _ => (Code::UndecidedExample, format!("`{atom}` is undecided: {cause}")),
    };
    let diagnostic = Diagnostic::new(code, Severity::Warning, place, message);
    let Some(culprit) = &fault.culprit else { return diagnostic };
    let detail = format!("at {} in a clause of {}", wording::term(&culprit.goal, &[]), culprit.predicate);
    match culprit_location(analysis, fault).map(|location| analysis.place(location)) {
        Some(place) => {
            diagnostic.with_detail(format!("{detail} ({place})")).with_related(place, "the proof stops here")
        }
        None => diagnostic.with_detail(detail),
    }
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use crate::ide::fixture::*;

    #[test]
    fn errors_and_loops_are_shown_at_their_literals() {
        let text = "
            odd(X) :- X mod 2 =:= 1.
            spin(X) :- spin(X).
            pos(t(1)). pos(t(one)). neg(t(2)).
            t(X) :- odd(X).
            t(X) :- spin(X).";
        assert_snapshot!(shown(text), @r"
        Error raised-error at main.pl:1 `X mod 2 =:= 1`
          this raises an error for 1 example: `one/0` is not a number or an arithmetic function
          first as one mod 2 =:= 1 in the proof of t(one)
          see main.pl:3 `pos(t(one)).`: the first of them
        Warning undecided-call at main.pl:2 `spin(X)`
          this leaves 1 example undecided: the proof loops: a goal calls itself with the same arguments
          first as spin(2) in the proof of t(2)
          see main.pl:3 `neg(t(2)).`: the first of them
        Warning example-error at main.pl:3 `pos(t(one)).`
          proving `t(one)` raises an error: `one/0` is not a number or an arithmetic function
          at one mod 2 =:= 1 in a clause of odd/1 (main.pl:1)
          see main.pl:1 `X mod 2 =:= 1`: the proof stops here
        Warning undecided-example at main.pl:3 `neg(t(2)).`
          `t(2)` is undecided: the proof loops: a goal calls itself with the same arguments
          at spin(2) in a clause of spin/1 (main.pl:2)
          see main.pl:2 `spin(X)`: the proof stops here
        ");
    }
}
