//! What to tell a user whose examples no short program fits, or only a doubtful one.

use itertools::Itertools;

use super::question::Question;
use super::synthesis::{self, Synthesis};
use crate::logic::Value;

/// With how many examples it is worth leaving each out in turn.
const LEAVE_ONE_OUT: std::ops::RangeInclusive<usize> = 4..=16;

/// In bits. A function this long may be an accident unless it saves much, and so may a test that is this much longer
/// than its labels.
const LONG_FUNCTION: f64 = 36.0;
const LONG_TEST: f64 = 16.0;

/// Why the best program so far may not be the one that is meant.
pub fn doubt(found: &Synthesis, budget: u64) -> Option<String> {
    let (question, bits) = (&found.progress.question, found.progress.candidates.last()?.bits);
    let is_long = if question.output.is_some() {
        bits > LONG_FUNCTION && !found.is_convincing()
    } else {
        found.saving()? < -LONG_TEST
    };
    if question.output.is_none() && question.negatives.is_empty() {
        return Some("with no negatives, this is only the likeliest of the tests that fit; add some to be sure".into());
    }
    let slip = || {
        odd_one_out(question, budget)
            .map(|example| format!("a shorter program fits every example but `{example}`; check that one for a slip"))
    };
    is_long.then(|| {
        question
            .output
            .and_then(|_| slip())
            .unwrap_or("a program this long may fit so few examples by accident; add more to be sure".into())
    })
}

pub fn what_to_add(test: &Question, budget: u64) -> String {
    let function = test.likely_readings().into_iter().find(|reading| reading.output.is_some());
    if let Some(example) = function.as_ref().and_then(|function| odd_one_out(function, budget)) {
        return format!("a short program fits every example but `{example}`; check that one for a slip");
    }
    let more = match (function, test.negatives.is_empty()) {
        (None, true) => {
            return format!(
                "`{}` has no one output for each input, so it is a test; add negative examples",
                test.target
            );
        }
        (None, false) => "negatives that only just fail",
        (Some(_), _) => "examples with the smallest inputs",
    };
    format!(
        "no short program fits the examples; check them for slips, add {more}, or define a predicate for one step of it"
    )
}

/// The positive without which the others have a convincing program.
fn odd_one_out(question: &Question, budget: u64) -> Option<Value> {
    let count = Some(question.positives.len()).filter(|count| LEAVE_ONE_OUT.contains(count))?;
    let saving_without = |&example: &Value| {
        let positives = question.positives.iter().copied().filter(|&other| other != example).collect_vec();
        let mut synthesis = Synthesis::new(Question { positives, ..question.clone() });
        synthesis::in_rounds(std::slice::from_mut(&mut synthesis), budget / count as u64);
        Some((synthesis.saving().filter(|_| synthesis.is_convincing())?, example))
    };
    question.positives.iter().filter_map(saving_without).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, example)| example)
}
