//! The results of `eval` for people.

use itertools::Itertools;

use super::experiment::{Design, Results, Series, costs};
use crate::cli::printer::aligned;
use crate::engine::gain::Counts;
use crate::ide::wording;
use crate::learn::evaluate::{Confusion, LabelMatrix, Measure, Run, Score};
use crate::logic::Value;
use crate::syntax::plain_text;

/// With more labels than this, each gets a line and no column.
const MAX_LABEL_COLUMNS: usize = 30;

/// The measures that a table of folds or learners has room for.
const BRIEF: [(Measure, &str); 5] = [
    (Measure::Accuracy, "accuracy"),
    (Measure::Precision, "precision"),
    (Measure::Recall, "recall"),
    (Measure::Mcc, "MCC"),
    (Measure::AucRoc, "AUC-ROC"),
];

pub fn evaluation(results: &Results) -> String {
    let (series, total) = (&results.series[0], results.series[0].total());
    let theory = series.learner.map_or("as written".into(), |learner| format!("learned by {}", learner.name()));
    let separator = if series.runs.len() > 1 { "" } else { "," };
    let mut blocks = vec![format!("{}, {theory}{separator} {}\n", results.target, design(results.design))];
    blocks.extend((!total.is_by_label()).then(|| atom_matrix(&total.confusion)));
    blocks.extend(total.labels.as_ref().map(label_matrix));
    blocks.push(measures(series, &total, &results.baseline.total()));
    if series.runs.len() > 1 {
        let line = |(number, run): (usize, &Run)| brief(&number.to_string(), std::slice::from_ref(run), false);
        blocks.push(aligned([heading("fold", false)].into_iter().chain((1..).zip(&series.runs).map(line))));
    }
    blocks.extend(
        Some(caveats(series).iter().map(|caveat| format!("{caveat}\n")).join("")).filter(|text| !text.is_empty()),
    );
    blocks.join("\n")
}

pub fn comparison(results: &Results) -> String {
    let (all, has_folds) = (results.series.iter().chain([&results.baseline]), results.baseline.runs.len() > 1);
    let name = |series: &Series| series.learner.map_or("", |learner| learner.name());
    let lines = all.clone().map(|series| brief(name(series), &series.runs, has_folds));
    let table = aligned([heading("learner", has_folds)].into_iter().chain(lines));
    let mut notes = Vec::new();
    for series in &results.series {
        notes.extend(caveats(series).iter().map(|caveat| format!("{}: {caveat}\n", name(series))));
    }
    if !results.unfit.is_empty() {
        let names = results.unfit.iter().map(|learner| learner.name()).join(", ");
        notes.push(format!("Not attribute data, so left out: {names}.\n"));
    }
    let (per_fold, gap) =
        (if has_folds { "; size and time are per fold" } else { "" }, if notes.is_empty() { "" } else { "\n" });
    format!("{}, {}{per_fold}\n\n{table}{gap}{}", results.target, design(results.design), notes.concat())
}

fn design(design: Design) -> String {
    match design {
        Design::OwnExamples => "on the task's own examples".into(),
        Design::HeldOut => "on held-out examples".into(),
        Design::CrossValidation { folds, repeats, seed } => {
            let times = if repeats > 1 { format!(", {repeats} times over") } else { String::new() };
            format!("in {}-fold cross-validation with seed {seed}{times}", folds.unwrap_or_default())
        }
    }
}

fn atom_matrix(confusion: &Confusion) -> String {
    let unresolved = [("undecided", confusion.undecided), ("error", confusion.raised)];
    let unresolved = unresolved.iter().filter(|(_, counts)| counts.total() > 0).collect_vec();
    let line = |name: &str, mark: &str, cells: [usize; 2], of_class: fn(Counts) -> u64| {
        let counts =
            cells.map(|count| count as u64).into_iter().chain(unresolved.iter().map(|(_, counts)| of_class(*counts)));
        [name.to_owned()].into_iter().chain(counts.map(|count| format!("{mark}{count}"))).collect_vec()
    };
    let Confusion { unlabelled, unlabelled_covered, .. } = *confusion;
    let (other, cells) = match unlabelled {
        0 => ("negative", [confusion.false_positives, confusion.true_negatives]),
        _ => ("unlabelled", [unlabelled_covered, unlabelled - unlabelled_covered]),
    };
    aligned([
        ["", "covered", "not covered"].into_iter().chain(unresolved.iter().map(|(name, _)| *name)).map_into().collect(),
        line("positive", "", [confusion.true_positives, confusion.false_negatives], |counts| counts.positive),
        line(other, if confusion.is_sampled { "~" } else { "" }, cells, |counts| counts.negative),
    ])
}

fn label_matrix(matrix: &LabelMatrix) -> String {
    let (labels, counts) = (matrix.labels(), matrix.counts());
    let name = |label: Value| plain_text(label).replace(char::is_control, " ");
    let count = |actual, predicted| counts.get(&(actual, predicted)).copied().unwrap_or(0);
    let mut columns = labels.iter().copied().map(Some).collect_vec();
    columns.extend(labels.iter().any(|&actual| count(actual, None) > 0).then_some(None));
    if labels.len() > MAX_LABEL_COLUMNS {
        let line = |&label: &Value| {
            let rows: usize = columns.iter().map(|&predicted| count(label, predicted)).sum();
            let given: usize = labels.iter().map(|&actual| count(actual, Some(label))).sum();
            vec![name(label), rows.to_string(), given.to_string(), count(label, Some(label)).to_string()]
        };
        let heading = ["label", "actual", "predicted", "both"].map(String::from).to_vec();
        return aligned([heading].into_iter().chain(labels.iter().map(line)));
    }
    let heading = ["actual \\ predicted".into()]
        .into_iter()
        .chain(columns.iter().map(|label| label.map_or("(none)".into(), name)));
    let line = |&actual: &Value| {
        [name(actual)]
            .into_iter()
            .chain(columns.iter().map(|&predicted| count(actual, predicted).to_string()))
            .collect()
    };
    aligned([heading.collect()].into_iter().chain(labels.iter().map(line)))
}

fn measures(series: &Series, total: &Score, baseline: &Score) -> String {
    let has_folds = series.runs.len() > 1;
    let line = |&(measure, name): &(Measure, &str)| {
        let spread =
            Score::spread(series.scores(), measure).map_or("-".into(), |(mean, sd)| format!("{mean:.3} ± {sd:.3}"));
        let cells = [Some(name.into()), Some(figure(total, measure, "undefined")), has_folds.then_some(spread)];
        cells.into_iter().flatten().chain([figure(baseline, measure, "-")]).collect()
    };
    let heading: &[&str] =
        if has_folds { &["", "pooled", "mean ± sd", "baseline"] } else { &["", "theory", "baseline"] };
    aligned([heading.iter().copied().map_into().collect()].into_iter().chain(Measure::ALL.iter().map(line)))
}

fn heading(first: &str, with_spread: bool) -> Vec<String> {
    let mut names =
        [first].into_iter().chain(BRIEF.map(|(_, name)| name)).chain(["clauses", "literals", "seconds"]).collect_vec();
    names.splice(2..2, with_spread.then_some("sd"));
    names.into_iter().map_into().collect()
}

/// The line of a fold or of a learner. `with_spread` adds the standard deviation of the accuracy.
fn brief(name: &str, runs: &[Run], with_spread: bool) -> Vec<String> {
    let (scores, [clauses, literals, seconds]) = (runs.iter().map(|run| &run.score), costs(runs));
    let total: Score = scores.clone().sum();
    let mut cells =
        [name.into()].into_iter().chain(BRIEF.map(|(measure, _)| figure(&total, measure, "-"))).collect_vec();
    let spread = Score::spread(scores, Measure::Accuracy).map_or("-".into(), |(_, sd)| format!("{sd:.3}"));
    cells.splice(2..2, with_spread.then_some(spread));
    let digits = usize::from(runs.len() > 1);
    cells.extend([format!("{clauses:.digits$}"), format!("{literals:.digits$}"), format!("{seconds:.3}")]);
    cells.extend(runs.iter().any(|run| run.is_timed_out).then(|| "timed out".into()));
    cells
}

/// `~` marks what rests on a sample of the negatives.
fn figure(score: &Score, measure: Measure, undefined: &str) -> String {
    let mark = if score.confusion.is_sampled && measure != Measure::Recall { "~" } else { "" };
    score.measure(measure).map_or(undefined.into(), |value| format!("{mark}{value:.3}"))
}

fn caveats(series: &Series) -> Vec<String> {
    let (Score { confusion, unresolved, .. }, timed_out) = (series.total(), series.timed_out());
    let mut caveats = Vec::new();
    if let Some((counts, (example, fault))) = wording::unresolved(&confusion).zip(unresolved) {
        let example = wording::atom(example);
        caveats.push(format!("Neither proved nor failed, and never right: {counts}. On {example}, {}.", fault.message));
    }
    if confusion.is_sampled {
        caveats.push("~ marks an estimate from a sample of the closed world.".into());
    }
    if confusion.unlabelled > 0 {
        caveats.push("Only the positives are labelled, so only recall is defined.".into());
    }
    if timed_out > 0 {
        let runs = wording::count(series.runs.len(), "run");
        caveats.push(format!("The time limit ended {timed_out} of {runs}, so the figures depend on the machine."));
    }
    caveats
}
