//! A positive that no clause proves, and the clause that comes nearest. `assists::repair` has the fixes.

use super::Marker;
use crate::ide::explain::answer;
use crate::ide::explain::failure::{self, Failure};
use crate::ide::{Diagnostic, Example, Place, wording};
use crate::task::{Code, Location, Severity};

/// How many clauses are looked at for the one that gets furthest.
const MAX_CLAUSES: usize = 40;

pub fn mark(marker: &Marker, positive: Example, place: Place) -> Diagnostic {
    let analysis = marker.analysis;
    let message = format!("`{}` is marked positive, but no clause proves it", wording::atom(positive.atom()));
    let mut diagnostic = Diagnostic::new(Code::UncoveredPositive, Severity::Warning, place, message);
    let answer = answer::instead_of(analysis, positive.target, positive.atom(), marker.limits());
    diagnostic.details.extend(answer.map(|answer| format!("the theory gives `{answer}` instead")));
    let failures = analysis.theory(positive.target).take(MAX_CLAUSES).filter_map(|clause| {
        match failure::of_clause(analysis, clause, positive.atom(), marker.limits()) {
            Failure::At { position, goal } => return Some((clause, position, goal)),
            Failure::Unknown => marker.undecided_reasons.update(|count| count + 1),
            Failure::HeadMismatch | Failure::CutOff => {}
        }
        None
    });
    let nearest = failures.min_by_key(|(clause, position, _)| clause.clause().body.len() - position);
    let Some((clause, position, goal)) = nearest else { return diagnostic };
    let (number, location) = (clause.number(), clause.written.location);
    let span = analysis.literal_spans(clause.written).get(position).copied().unwrap_or(location.span);
    diagnostic
        .with_detail(format!("clause {number} fails at {goal}"))
        .with_related(analysis.place(Location { span, ..location }), format!("clause {number} fails here"))
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::*;

    #[test]
    fn a_wrong_example_of_a_function_shows_what_the_theory_gives() {
        let text = "pos(len([a, b], 2)). pos(len([], 0)).\nlen([], 0).\nlen([_|T], N) :- len(T, M), N is M + 2.";
        let found = shown(text);
        assert!(found.contains("the theory gives `len([a, b], 4)` instead"), "{found}");
    }
}
