//! Marks the examples that the theory gets wrong.

use std::cell::Cell;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Pass, RAISE_CAP, cap, faults};
use crate::engine::{Limits, Outcome};
use crate::ide::explain::failure::{self, Failure};
use crate::ide::explain::proof;
use crate::ide::explain::specialisation::Hints;
use crate::ide::{Analysis, Diagnostic, Example, TheoryClause, wording};
use crate::logic::Value;
use crate::task::{FileId, Location, Severity, Target};

pub(super) const CODES: [&str; 9] = [
    "uncovered-positive",
    "covered-negative",
    "undecided-example",
    "example-error",
    "undecided-call",
    "raised-error",
    "more-examples",
    "no-clause",
    "closed-world",
];

/// For the reason behind one mark. The hover tries harder.
const REASON_LIMITS: Limits = Limits { steps: 20_000 };
/// How many clauses are looked at for the one that gets furthest.
const MAX_CLAUSES: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    UncoveredPositive,
    CoveredNegative,
    Undecided,
    Error,
}

/// The examples of one kind in one file.
#[derive(Default)]
struct Wrong<'a> {
    count: usize,
    /// One more than can be shown, to put the summary on.
    first: Vec<(Example<'a>, Location)>,
}

struct Marker<'a> {
    analysis: &'a Analysis,
    hints: Option<Hints<'a>>,
    /// How many reasons have been given up on.
    runaways: Cell<usize>,
}

pub(super) fn diagnostics(analysis: &Analysis, pass: Pass) -> Vec<Diagnostic> {
    let marker = Marker { analysis, hints: (pass == Pass::Full).then(|| Hints::new(analysis)), runaways: Cell::new(0) };
    let (mut found, cap) = (Vec::new(), cap(analysis));
    let mut files: BTreeMap<FileId, BTreeMap<Kind, Wrong>> = BTreeMap::new();
    for target in &analysis.task.targets {
        found.extend(about_target(analysis, target));
        if target.theory.is_empty() {
            continue;
        }
        let (outcomes, has_negatives) = (analysis.outcomes(target), !analysis.task.is_positive_only(target));
        for (example, outcome) in Example::all(target).zip(outcomes.positives.iter().chain(&outcomes.negatives)) {
            let kind = kind(example, outcome).filter(|&kind| kind != Kind::CoveredNegative || has_negatives);
            let Some((kind, location)) = kind.zip(example.location()) else { continue };
            let wrong = files.entry(location.file).or_default().entry(kind).or_default();
            wrong.count += 1;
            wrong.first.extend((wrong.count <= cap + 1).then_some((example, location)));
        }
        if target.examples.closed_world.is_some() && has_negatives {
            found.extend(analysis.theory(target).filter_map(|clause| marker.closed_world_negatives(clause)).take(cap));
        }
        found.extend(faults::at_literals(analysis, target));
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

/// That it has no clause yet, or that its negatives are assumed.
fn about_target(analysis: &Analysis, target: &Target) -> Option<Diagnostic> {
    let (examples, name) = (&target.examples, target.predicate);
    let place = analysis.place(target.location.or(examples.positive_locations.first().copied())?);
    let assumed =
        examples.closed_world.map(|world| wording::closed_world(world, analysis.task.is_positive_only(target)));
    if !target.theory.is_empty() {
        return Some(Diagnostic::new("closed-world", Severity::Information, place, assumed?));
    }
    let message = format!("`{name}` has {} and no clause yet", wording::count(examples.positives.len(), "positive"));
    let hint = match examples.positives.is_empty() {
        true => "write some examples of it".into(),
        false => format!("write one, or run the action \"Induce definition for {name}\""),
    };
    let diagnostic = Diagnostic::new("no-clause", Severity::Hint, place, message).with_hint(hint);
    Some(assumed.into_iter().fold(diagnostic, Diagnostic::with_detail))
}

impl<'a> Marker<'a> {
    /// The kinds take turns, so that a flood of one does not hide the others.
    fn file(&self, kinds: &BTreeMap<Kind, Wrong<'a>>, cap: usize) -> Vec<Diagnostic> {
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
                    Kind::Undecided => "more undecided example",
                    Kind::Error => "more example error",
                };
                (left > 0).then(|| wording::count(left, noun))
            });
            let message = format!("not marked in this file: {}", left.join(", "));
            Diagnostic::new("more-examples", Severity::Information, self.analysis.place(location), message)
                .with_hint(RAISE_CAP)
        });
        shown.iter().map(|&(.., &(example, location))| self.example(example, location)).chain(summary).collect()
    }

    fn example(&self, example: Example<'a>, location: Location) -> Diagnostic {
        let (analysis, atom) = (self.analysis, wording::atom(example.atom()));
        let warning =
            |code, message: String| Diagnostic::new(code, Severity::Warning, analysis.place(location), message);
        match analysis.outcome(example) {
            Outcome::Failed => {
                let message = format!("`{atom}` is marked positive, but no clause proves it");
                self.with_nearest_clause(warning("uncovered-positive", message), example)
            }
            Outcome::Proved => {
                let Some(clause) = analysis.prover(example) else {
                    return warning(
                        "covered-negative",
                        format!("`{atom}` is marked negative, but the theory proves it"),
                    );
                };
                let message = format!("`{atom}` is marked negative, but clause {} proves it", clause.number());
                let related = format!("clause {}", clause.number());
                self.with_proof(warning("covered-negative", message), clause, example.atom())
                    .with_related(analysis.place(clause.written.location), related)
            }
            Outcome::Undecided(fault) => faults::with_culprit(
                analysis,
                warning("undecided-example", format!("`{atom}` is undecided: {}", fault.message)),
                fault,
            ),
            Outcome::Error(fault) => {
                let message = format!("proving `{atom}` raises an error: {}", fault.message);
                faults::with_culprit(analysis, warning("example-error", message), fault)
            }
        }
    }

    /// They have no text of their own, so they are reported on the clause that proves them.
    fn closed_world_negatives(&self, clause: TheoryClause<'a>) -> Option<Diagnostic> {
        let (analysis, covered) = (self.analysis, self.analysis.covered_negatives(clause));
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
        Some(self.with_proof(
            Diagnostic::new("covered-negative", Severity::Warning, place, message),
            clause,
            covered[0],
        ))
    }

    fn with_proof(&self, mut diagnostic: Diagnostic, clause: TheoryClause<'a>, negative: Value) -> Diagnostic {
        match proof::because(self.analysis, clause, negative, self.limits()) {
            Some(reason) => diagnostic.details.push(format!("because {reason}")),
            None => self.runaways.update(|runaways| runaways + 1),
        }
        diagnostic.hint = self.hints.as_ref().and_then(|hints| hints.against(clause, negative));
        diagnostic
    }

    fn with_nearest_clause(&self, diagnostic: Diagnostic, positive: Example) -> Diagnostic {
        let analysis = self.analysis;
        let failures = analysis.theory(positive.target).take(MAX_CLAUSES).filter_map(|clause| {
            match failure::of_clause(analysis, clause, positive.atom(), self.limits()) {
                Failure::At { position, goal } => return Some((clause, position, goal)),
                Failure::Unknown => self.runaways.update(|runaways| runaways + 1),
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

    fn limits(&self) -> Limits {
        REASON_LIMITS.after_runaways(self.runaways.get())
    }
}
