//! A negative that the theory proves, with its proof. `assists::repair` has the fixes.

use super::Marker;
use crate::ide::explain::proof;
use crate::ide::{Diagnostic, Example, Place, TheoryClause, wording};
use crate::logic::Value;
use crate::task::{Code, Location, Severity};

pub fn mark<'a>(marker: &Marker<'a>, negative: Example<'a>, place: Place) -> Diagnostic {
    let (analysis, atom) = (marker.analysis, wording::atom(negative.atom()));
    let proved_by = |prover: &str| {
        let message = format!("`{atom}` is marked negative, but {prover} proves it");
        Diagnostic::new(Code::CoveredNegative, Severity::Warning, place, message)
    };
    let Some(clause) = analysis.prover(negative) else { return proved_by("the theory") };
    let prover = format!("clause {}", clause.number());
    with_proof(marker, proved_by(&prover), clause, negative.atom())
        .with_related(analysis.place(clause.written.location), prover)
}

/// Negatives of the closed world have no text of their own, so they are reported on the clause that proves them.
pub fn of_closed_world<'a>(marker: &Marker<'a>, clause: TheoryClause<'a>) -> Option<Diagnostic> {
    let (analysis, covered) = (marker.analysis, marker.analysis.covered_negatives(clause));
    let (number, atom) = (clause.number(), wording::atom(*covered.first()?));
    let world =
        if analysis.confusion(clause.target).is_sampled { "the sampled closed world" } else { "the closed world" };
    let message = match covered.len() {
        1 => format!("clause {number} proves `{atom}`, which is negative in {world}"),
        count => {
            format!("clause {number} proves {} of {world}, such as `{atom}`", wording::count(count, "negative"))
        }
    };
    let location = clause.written.location;
    let span = analysis.sentence(location).map_or(location.span, |sentence| sentence.head().span);
    let place = analysis.place(Location { span, ..location });
    Some(with_proof(
        marker,
        Diagnostic::new(Code::CoveredNegative, Severity::Warning, place, message),
        clause,
        covered[0],
    ))
}

fn with_proof<'a>(
    marker: &Marker<'a>,
    mut diagnostic: Diagnostic,
    clause: TheoryClause<'a>,
    negative: Value,
) -> Diagnostic {
    match proof::because(marker.analysis, clause, negative, marker.limits()) {
        Some(reason) => diagnostic.details.push(format!("because {reason}")),
        None => marker.undecided_reasons.update(|count| count + 1),
    }
    diagnostic.hint = marker.hints.as_ref().and_then(|hints| hints.against(clause, negative));
    diagnostic
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use crate::ide::fixture::*;

    #[test]
    fn closed_world_negatives_are_reported_on_their_clause() {
        let text = "
            % hornsmith: target t/1
            t(a). p(a). p(b). p(c). q(a).
            t(X) :- p(X).";
        assert_snapshot!(shown(text), @r"
        Information closed-world at main.pl:1 `% hornsmith: target t/1`
          no negatives are given, so the closed world supplies them: the 2 other atoms over the arguments' types
        Warning covered-negative at main.pl:3 `t(X)`
          clause 1 proves 2 negatives of the closed world, such as `t(b)`
          because p(b)
          hint: adding `q(X)` rejects it and keeps its one positive
        ");
    }
}
