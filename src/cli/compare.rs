//! `hornsmith eval --compare`.

use std::io::Write;
use std::time::Instant;

use itertools::Itertools;
use serde_json::json;

use super::Failure;
use super::arguments::Format;
use super::eval::{prepare, to_json, validate};
use crate::learn::Unfit;
use crate::learn::evaluate::{Confusion, CrossValidation};
use crate::logic::Clause;
use crate::task::{Algorithm, Target, Task};

/// One learner's cross-validation. Size and time are means over the folds.
struct Row {
    algorithm: Algorithm,
    confusion: Confusion,
    clauses: f64,
    literals: f64,
    seconds: f64,
}

pub fn run(
    task: &Task,
    targets: &[&Target],
    folds: Option<usize>,
    format: Format,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let mut objects = Vec::new();
    for target in targets {
        let (validation, folds) = prepare(task, target, folds);
        let (rows, unfit): (Vec<Row>, Vec<(Algorithm, Unfit)>) = Algorithm::ALL
            .iter()
            .map(|&algorithm| measure(&validation, algorithm, folds).map_err(|why| (algorithm, why)))
            .partition_result();
        if let (true, Some((_, why))) = (rows.is_empty(), unfit.first()) {
            return Err(why.clone().into());
        }
        if format == Format::Json {
            objects.extend(rows.iter().map(|row| row_to_json(row, target, folds)));
            continue;
        }
        writeln!(out, "{}, in {folds}-fold cross-validation; size and time are per fold\n", target.predicate)?;
        print_table(&rows, out)?;
        if !unfit.is_empty() {
            writeln!(
                out,
                "\nNot attribute data, so left out: {}.",
                unfit.iter().map(|(algorithm, _)| algorithm.name()).join(", ")
            )?;
        }
    }
    if format == Format::Json {
        writeln!(out, "{}", json!(objects))?;
    }
    Ok(())
}

fn measure(validation: &CrossValidation, algorithm: Algorithm, folds: usize) -> Result<Row, Unfit> {
    let started = Instant::now();
    let (confusion, results) = validate(validation, algorithm, folds)?;
    let clauses = || results.iter().flat_map(|fold| &fold.clauses);
    Ok(Row {
        algorithm,
        confusion,
        clauses: clauses().count() as f64 / folds as f64,
        literals: clauses().map(Clause::size).sum::<usize>() as f64 / folds as f64,
        seconds: started.elapsed().as_secs_f64() / folds as f64,
    })
}

fn print_table(rows: &[Row], out: &mut impl Write) -> std::io::Result<()> {
    writeln!(out, "learner  accuracy  precision  recall  clauses  literals  seconds")?;
    for Row { algorithm, confusion, clauses, literals, seconds } in rows {
        let [accuracy, precision, recall] = [confusion.accuracy(), confusion.precision(), confusion.recall()]
            .map(|share| share.map_or("-".into(), |share| format!("{share:.3}")));
        writeln!(
            out,
            "{:7}{accuracy:>10}{precision:>11}{recall:>8}{clauses:>9.1}{literals:>10.1}{seconds:>9.3}",
            algorithm.name()
        )?;
    }
    Ok(())
}

fn row_to_json(row: &Row, target: &Target, folds: usize) -> serde_json::Value {
    let mut object = to_json(&row.confusion);
    for (key, value) in [
        ("target", json!(target.predicate.to_string())),
        ("algorithm", json!(row.algorithm.name())),
        ("folds", json!(folds)),
        ("clauses", json!(row.clauses)),
        ("literals", json!(row.literals)),
        ("seconds", json!(row.seconds)),
    ] {
        object[key] = value;
    }
    object
}
