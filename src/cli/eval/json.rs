//! The results of `eval` for programs.

use itertools::Itertools;
use serde_json::{Value, json};

use super::experiment::{Design, Results, Series, costs};
use crate::learn::evaluate::{LabelMatrix, Measure, Run, Score};
use crate::syntax::plain_text;

/// One object, in which the counts of all targets are summed. With several, `targets` has each one's own.
pub fn evaluation(results: &[Results]) -> Value {
    let mut objects = results.iter().map(|results| of_series(results, &results.series[0])).collect_vec();
    if objects.len() == 1 {
        return objects.remove(0);
    }
    let total: Score = results.iter().flat_map(|results| results.series[0].scores()).sum();
    let timed_out: usize = results.iter().map(|results| results.series[0].timed_out()).sum();
    merged([of_score(&total), json!({ "timed_out": timed_out, "targets": objects })])
}

/// An object for each target and learner.
pub fn comparison(results: &[Results]) -> Value {
    results.iter().flat_map(|results| results.series.iter().map(|series| of_series(results, series))).collect()
}

fn of_series(results: &Results, series: &Series) -> Value {
    let (total, baseline) = (series.total(), of_score(&results.baseline.total()));
    let mut parts = vec![of_score(&total), json!({ "target": results.target.to_string(), "baseline": baseline })];
    parts.extend(total.labels.as_ref().map(of_labels));
    parts.extend(series.learner.map(|learner| json!({ "algorithm": learner.name(), "timed_out": series.timed_out() })));
    parts.extend(series.learner.map(|_| of_costs(&series.runs)));
    if let Design::CrossValidation { folds, repeats, seed } = results.design {
        let spread = |measure| Score::spread(series.scores(), measure);
        let of_run = |run: &Run| {
            merged([
                of_score(&run.score),
                of_costs(std::slice::from_ref(run)),
                json!({ "timed_out": run.is_timed_out }),
            ])
        };
        parts.push(json!({
            "folds": folds,
            "repeats": repeats,
            "seed": seed,
            "mean": by_measure(|measure| Some(spread(measure)?.0)),
            "sd": by_measure(|measure| Some(spread(measure)?.1)),
            "per_fold": series.runs.iter().map(of_run).collect_vec(),
        }));
    }
    merged(parts)
}

fn of_score(score: &Score) -> Value {
    merged([json!(score.confusion), by_measure(|measure| score.measure(measure))])
}

fn of_costs(runs: &[Run]) -> Value {
    let [clauses, literals, seconds] = costs(runs);
    json!({ "clauses": clauses, "literals": literals, "seconds": seconds })
}

/// A row of the matrix for each actual label, with a column for each predicted one.
fn of_labels(matrix: &LabelMatrix) -> Value {
    let (labels, counts) = (matrix.labels(), matrix.counts());
    let count = |actual, predicted| counts.get(&(actual, predicted)).copied().unwrap_or(0);
    let row = |&actual: &_| labels.iter().map(|&predicted| count(actual, Some(predicted))).collect_vec();
    json!({
        "labels": labels.iter().map(|&label| plain_text(label)).collect_vec(),
        "matrix": labels.iter().map(row).collect_vec(),
        "unanswered": labels.iter().map(|&actual| count(actual, None)).collect_vec(),
    })
}

fn by_measure(value: impl Fn(Measure) -> Option<f64>) -> Value {
    Measure::ALL.iter().map(|&(measure, name)| (name.to_lowercase().replace([' ', '-'], "_"), value(measure))).collect()
}

fn merged(objects: impl IntoIterator<Item = Value>) -> Value {
    let entries =
        objects.into_iter().filter_map(|object| if let Value::Object(map) = object { Some(map) } else { None });
    entries.flatten().collect()
}
