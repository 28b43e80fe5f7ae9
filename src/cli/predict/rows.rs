//! A label for each row of a table.

use std::io::Write;

use itertools::Itertools;
use serde_json::Value;

use super::output::{self, Format};
use crate::cli::Failure;
use crate::cli::failure::tell;
use crate::engine::Cancel;
use crate::ide::wording;
use crate::learn::evaluate::predict::{Answer, Prediction, Predictor};
use crate::syntax::plain_text;
use crate::task::tables::{self, Table};
use crate::task::{Target, Task};

const ADDED: [&str; 3] = ["prediction", "confidence", "rule"];

/// Whether every row's proof ended cleanly.
pub fn write(
    task: &Task,
    target: &Target,
    table: &Table,
    format: Format,
    out: &mut impl Write,
) -> Result<bool, Failure> {
    let predictions = Predictor::new(&task.engine(&Cancel::default()), target.predicate).of_rows(&table.rows);
    let reasons = super::reasons(task, target);
    let added = |prediction: &Prediction| {
        let answer = prediction.as_ref().ok()?.as_ref()?;
        let label = Answer::label(answer).map(|label| plain_text(label).into_owned());
        Some([label.into()].into_iter().chain(reasons.get(answer.clause)?.clone()).collect_vec())
    };

    let sheet = tables::sheet_of(table, &task.files)?;
    let record = |(row, prediction): (usize, &Prediction)| {
        let cells = sheet.columns.iter().map(|cells| Value::from(Some(cells.raw(row)).filter(|cell| !cell.is_empty())));
        cells.chain(added(prediction).unwrap_or(vec![Value::Null; ADDED.len()])).collect()
    };
    let headers = sheet.columns.iter().map(|cells| cells.header.as_str()).collect_vec();
    let names =
        headers.iter().map(|header| beside_added(header, &headers)).chain(ADDED.map(String::from)).collect_vec();
    output::write(format, &names, predictions.iter().enumerate().map(record), out)?;

    let faults = predictions.iter().enumerate().filter_map(|(row, prediction)| Some((row, prediction.as_ref().err()?)));
    let Some((row, fault)) = faults.clone().next() else { return Ok(true) };
    let (rows, first) = (wording::count(faults.count(), "row"), table.origin.row_name(&table.name, row));
    tell("error", &format!("no prediction for {rows}; on {first}, {}", fault.message));
    Ok(false)
}

/// A column that has the name of an added one makes way for it.
fn beside_added(header: &str, headers: &[&str]) -> String {
    let mut name = header.to_owned();
    while ADDED.contains(&&*name) || (name != header && headers.contains(&&*name)) {
        name.insert_str(0, "input_");
    }
    name
}
