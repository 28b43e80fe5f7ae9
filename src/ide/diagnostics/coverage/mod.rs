//! Marks the examples that the theory gets wrong, up to a cap, and counts the rest.

mod covered_negative;
mod hints;
mod misclassified_row;
mod no_clause;
mod uncovered_positive;
mod unresolved_proof;

use std::cell::Cell;
use std::collections::BTreeMap;

use itertools::Itertools;

use self::hints::Hints;
use super::{Pass, RAISE_CAP, cap};
use crate::engine::{Limits, Outcome};
use crate::ide::{Analysis, Diagnostic, Example, wording};
use crate::task::{Code, FileId, Location, Severity};

/// For the proof that explains one mark. A hover has a higher limit.
const REASON_LIMITS: Limits = Limits { steps: 20_000 };

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    UncoveredPositive,
    CoveredNegative,
    MisclassifiedRow,
    Undecided,
    Error,
}

/// The examples of one kind in one file.
#[derive(Default)]
struct Misclassified<'a> {
    count: usize,
    /// One more than can be shown, to put the summary on.
    first: Vec<(Example<'a>, Location)>,
}

struct Marker<'a> {
    analysis: &'a Analysis,
    hints: Option<Hints<'a>>,
    /// How many explaining proofs have reached their limit.
    undecided_reasons: Cell<usize>,
}

pub(super) fn diagnostics(analysis: &Analysis, pass: Pass) -> Vec<Diagnostic> {
    let marker =
        Marker { analysis, hints: (pass == Pass::Full).then(|| Hints::new(analysis)), undecided_reasons: Cell::new(0) };
    let (mut found, cap) = (Vec::new(), cap(analysis));
    let mut files: BTreeMap<FileId, BTreeMap<Kind, Misclassified>> = BTreeMap::new();
    for target in &analysis.task.targets {
        found.extend(no_clause::check(analysis, target));
        if target.theory.is_empty() {
            continue;
        }
        // A row's wrong label is marked once, on the row.
        let is_by_row = analysis.task.labelled_table(target.predicate).is_some();
        let (outcomes, has_negatives) =
            (analysis.outcomes(target), !analysis.task.is_positive_only(target) && !is_by_row);
        for (example, outcome) in Example::all(target).zip(outcomes.positives.iter().chain(&outcomes.negatives)) {
            let kind = kind(example, outcome).filter(|&kind| kind != Kind::CoveredNegative || has_negatives);
            let kind = kind
                .map(|kind| if is_by_row && kind == Kind::UncoveredPositive { Kind::MisclassifiedRow } else { kind });
            let Some((kind, location)) = kind.zip(example.location()) else { continue };
            let wrong = files.entry(location.file).or_default().entry(kind).or_default();
            wrong.count += 1;
            wrong.first.extend((wrong.count <= cap + 1).then_some((example, location)));
        }
        if target.examples.closed_world.is_some() && has_negatives {
            found.extend(
                analysis
                    .theory(target)
                    .filter_map(|clause| covered_negative::of_closed_world(&marker, clause))
                    .take(cap),
            );
        }
        found.extend(unresolved_proof::at_literals(analysis, target));
    }
    files.values().for_each(|kinds| found.extend(marker.file(kinds, cap)));
    found
}

fn kind(example: Example, outcome: &Outcome) -> Option<Kind> {
    match outcome {
        Outcome::Proved => (!example.is_positive).then_some(Kind::CoveredNegative),
        Outcome::Failed => example.is_positive.then_some(Kind::UncoveredPositive),
        Outcome::Undecided(_) => Some(Kind::Undecided),
        Outcome::Error(_) => Some(Kind::Error),
    }
}

impl<'a> Marker<'a> {
    /// Marks the kinds of finding in rotation, so that many of one kind do not hide the others.
    fn file(&self, kinds: &BTreeMap<Kind, Misclassified<'a>>, cap: usize) -> Vec<Diagnostic> {
        let turns = kinds
            .iter()
            .flat_map(|(&kind, wrong)| (0_usize..).zip(&wrong.first).map(move |(turn, found)| (turn, kind, found)));
        let turns = turns.sorted_by_key(|&(turn, kind, _)| (turn, kind)).collect_vec();
        let (shown, rest) = turns.split_at(cap.min(turns.len()));
        let summary = rest.iter().map(|(.., (_, location))| *location).min().map(|location| {
            let mut left = kinds.iter().filter_map(|(&kind, wrong)| {
                let left = wrong.count - shown.iter().filter(|(_, known, _)| *known == kind).count();
                let noun = match kind {
                    Kind::UncoveredPositive => "more uncovered positive",
                    Kind::CoveredNegative => "more covered negative",
                    Kind::MisclassifiedRow => "more misclassified row",
                    Kind::Undecided => "more undecided example",
                    Kind::Error => "more example error",
                };
                (left > 0).then(|| wording::count(left, noun))
            });
            let message = format!("not marked in this file: {}", left.join(", "));
            Diagnostic::new(Code::MoreExamples, Severity::Information, self.analysis.place(location), message)
                .with_hint(RAISE_CAP)
        });
        shown.iter().map(|&(.., &(example, location))| self.example(example, location)).chain(summary).collect()
    }

    fn example(&self, example: Example<'a>, location: Location) -> Diagnostic {
        let place = self.analysis.place(location);
        match self.analysis.outcome(example) {
            Outcome::Failed if self.analysis.task.labelled_table(example.target.predicate).is_some() => {
                misclassified_row::mark(self.analysis, example, place)
            }
            Outcome::Failed => uncovered_positive::mark(self, example, place),
            Outcome::Proved => covered_negative::mark(self, example, place),
            Outcome::Undecided(fault) | Outcome::Error(fault) => {
                unresolved_proof::mark(self.analysis, example, place, fault)
            }
        }
    }

    /// The limits for the next explaining proof, which fall as earlier ones reach theirs.
    fn limits(&self) -> Limits {
        REASON_LIMITS.after_runaways(self.undecided_reasons.get())
    }
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use crate::ide::fixture::*;

    #[test]
    fn wrong_examples_are_marked_across_files() {
        let text = "
            %! bk.pl
            parent(ann, mary). parent(ann, tom). parent(tom, eve).
            female(mary). female(eve). female(zoe).
            %! exs.pl
            pos(daughter(mary, ann)). pos(daughter(eve, tom)). pos(daughter(zoe, tom)).
            neg(daughter(tom, ann)). neg(daughter(eve, ann)).
            %! hypothesis.pl
            daughter(X, Y) :- parent(Y, X).";
        assert_snapshot!(shown(text), @r"
        Warning uncovered-positive at exs.pl:1 `pos(daughter(zoe, tom)).`
          `daughter(zoe, tom)` is marked positive, but no clause proves it
          clause 1 fails at parent(tom, zoe)
          see hypothesis.pl:1 `parent(Y, X)`: clause 1 fails here
        Warning covered-negative at exs.pl:2 `neg(daughter(tom, ann)).`
          `daughter(tom, ann)` is marked negative, but clause 1 proves it
          because parent(ann, tom)
          hint: adding `female(X)` rejects it and keeps all 2 positives
          see hypothesis.pl:1 `daughter(X, Y) :- parent(Y, X).`: clause 1
        ");
    }

    #[test]
    fn the_cap_is_shared_between_kinds_and_the_rest_are_counted() {
        let text = "
            % hornsmith: max-diagnostics 2
            pos(t(1)). pos(t(2)). pos(t(3)). pos(t(4)).
            neg(t(5)). neg(t(6)).
            t(X) :- X > 4.";
        assert_snapshot!(shown(text), @r"
        Warning uncovered-positive at main.pl:2 `pos(t(1)).`
          `t(1)` is marked positive, but no clause proves it
          clause 1 fails at 1 > 4
          see main.pl:4 `X > 4`: clause 1 fails here
        Information more-examples at main.pl:2 `pos(t(2)).`
          not marked in this file: 3 more uncovered positives, 1 more covered negative
          hint: the `max-diagnostics` setting raises the limit
        Warning covered-negative at main.pl:3 `neg(t(5)).`
          `t(5)` is marked negative, but clause 1 proves it
          because 5 > 4
          see main.pl:4 `t(X) :- X > 4.`: clause 1
        ");
        assert_snapshot!(shown("% hornsmith: max-diagnostics 1\np(a b).\np(c d).\np(e f)."), @r"
        Error syntax-error at main.pl:2 `b`
          expected `,` or `)`, found `b`
        Information more-findings at main.pl:3 `d`
          this file has 2 more findings than are shown
          hint: the `max-diagnostics` setting raises the limit
        ");
    }
}
