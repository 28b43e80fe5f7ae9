//! Examples that contradict each other, or are too few to keep a theory honest.

use rustc_hash::FxHashMap;

use super::report::{Fix, Report};
use crate::ide::assists::adapt::{Job, Work};
use crate::ide::edit::labels;
use crate::ide::edit::removal::without_clause;
use crate::ide::{Command, Diagnostic, Edit, Effect, Example, TheoryClause, wording};
use crate::logic::{Clause, Value};
use crate::task::{Layout, Severity, Target, Task};

const MAX_CONFLICTS: usize = 25;
const MAX_CLAUSES: usize = 200;
/// Fewer negatives than this, and than a quarter of the positives, are too few.
const ENOUGH_NEGATIVES: usize = 10;
/// With fewer positives than this, a clause for one of them is no sign of anything.
const ENOUGH_POSITIVES: usize = 5;

pub(super) fn lint(report: &mut Report) {
    for target in &report.analysis.task.targets {
        if target.examples.closed_world.is_none() {
            conflicts(report, target);
            few_negatives(report, target);
        }
        memorising(report, target);
    }
}

fn conflicts(report: &mut Report, target: &Target) {
    let (analysis, examples) = (report.analysis, &target.examples);
    let positives: FxHashMap<Value, usize> = examples.positives.iter().copied().zip(0..).collect();
    let example = |is_positive, index| Example { target, is_positive, index };
    let pairs = (0..)
        .zip(&examples.negatives)
        .filter_map(|(index, atom)| Some([example(true, *positives.get(atom)?), example(false, index)]));
    let pairs: Vec<_> = pairs.collect();
    // Someone who has allowed for noise knows that some labels are wrong.
    let expects_noise = analysis.task.settings.noise.is_some_and(|noise| noise > 0);
    let severity = if expects_noise { Severity::Information } else { Severity::Warning };
    for (number, &[positive, negative]) in pairs.iter().take(MAX_CONFLICTS).enumerate() {
        let atom = wording::atom(positive.atom());
        for (own, other) in [(positive, negative), (negative, positive)] {
            let Some((here, there)) = own.location().zip(other.location()) else { continue };
            let message = format!("`{atom}` is marked both positive and negative, so no theory fits both");
            let mut diagnostic = Diagnostic::new("conflicting-labels", severity, analysis.place(here), message)
                .with_related(analysis.place(there), format!("marked {} here", class(other)))
                .with_hint("remove the wrong label");
            if number + 1 == MAX_CONFLICTS && pairs.len() > MAX_CONFLICTS {
                diagnostic
                    .details
                    .push(format!("not marked: {}", wording::count(pairs.len() - MAX_CONFLICTS, "more conflict")));
            }
            let keep = |(kept, dropped): (Example, Example)| {
                let mut edit = Edit::default();
                labels::remove(&mut edit, &analysis.task, dropped)?;
                Some(Fix::new(format!("Keep `{atom}` as {} only", class(kept)), edit))
            };
            report.add(diagnostic, || [(own, other), (other, own)].into_iter().filter_map(keep));
        }
    }
}

fn few_negatives(report: &mut Report, target: &Target) {
    let (positives, negatives) = (target.examples.positives.len(), target.examples.negatives.len());
    let Some(&location) = target.examples.negative_locations.first() else { return };
    let are_few = (negatives < ENOUGH_NEGATIVES && 4 * negatives <= positives)
        || has_just_left_a_closed_world(&report.analysis.task, target);
    if !are_few || report.analysis.task.settings.positive_only == Some(true) {
        return;
    }
    let (name, written) = (target.predicate, wording::count(negatives, "negative"));
    let message = format!(
        "`{name}` has only {written} for {}, so a clause that is far too general can fit",
        wording::count(positives, "positive")
    );
    let diagnostic = Diagnostic::new("few-negatives", Severity::Information, report.analysis.place(location), message)
        .with_detail("the closed world ends with the first written negative: other atoms are unlabelled");
    report.add(
        diagnostic.with_hint("add negatives or, if every true atom is listed, write out the closed world"),
        || {
            let job = Job { target: target.predicate, work: Work::WriteNegatives };
            [Fix { title: job.title(), effect: Effect::Command(Command::Adapt(job)) }]
        },
    );
}

/// Whether one written negative stands in place of many assumed ones. The other tools' users expect that.
fn has_just_left_a_closed_world(task: &Task, target: &Target) -> bool {
    let atoms = || {
        let types = task.types(target);
        let signature = types.signature(target.predicate).unwrap_or_default();
        signature.iter().map(|&name| types.domain(name).len()).fold(1, usize::saturating_mul)
    };
    task.layout == Layout::Plain
        && target.examples.negatives.len() == 1
        && atoms() >= target.examples.positives.len() + ENOUGH_NEGATIVES
}

fn memorising(report: &mut Report, target: &Target) {
    let analysis = report.analysis;
    let is_recursive = analysis.theory(target).any(|clause| clause.clause().is_recursive());
    if target.examples.positives.len() < ENOUGH_POSITIVES || is_recursive {
        return;
    }
    let only_positive = |clause: TheoryClause| {
        let cover = &analysis.cover(clause).positives;
        cover.minimum().filter(|_| cover.count_ones(..) == 1).map(|index| target.examples.positives[index])
    };
    for clause in analysis.theory(target).take(MAX_CLAUSES) {
        let Some(atom) = only_positive(clause).filter(|&atom| names(clause.clause(), atom)) else { continue };
        let (number, place) = (clause.number(), analysis.place(clause.written.location));
        let message = format!(
            "clause {number} only memorises `{}`: it names it, and covers no other positive",
            wording::atom(atom)
        );
        let diagnostic = Diagnostic::new("memorising-clause", Severity::Information, place.clone(), message);
        report.add(
            diagnostic
                .with_hint("remove it and induce again, with wider bounds or more background if nothing is found"),
            || [Fix::new(format!("Remove clause {number}"), without_clause(place))],
        );
    }
}

/// Whether the clause holds the example's first argument, which is as a rule what the example is about.
fn names(clause: &Clause, atom: Value) -> bool {
    clause.literals().any(|literal| literal.args().iter().any(|arg| arg.as_value().as_ref() == atom.args().first()))
}

fn class(example: Example) -> &'static str {
    if example.is_positive { "positive" } else { "negative" }
}
