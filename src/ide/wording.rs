//! Terms and numbers as messages show them.

use itertools::Itertools;

use crate::learn::objective::assessment::Assessment;
use crate::learn::objective::confusion::Confusion;
use crate::learn::objective::estimate::{Estimate, Method, Rival};
use crate::logic::{Term, Value};
use crate::syntax::{write_clause, write_term};
use crate::task::{ClosedWorld, WrittenClause};

const MAX_TERM_CHARACTERS: usize = 160;
const MAX_CLAUSE_CHARACTERS: usize = 2000;

/// Such as `1 positive` and `12,000 positives`.
pub fn count(amount: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(amount as u64), if amount == 1 { "" } else { "s" })
}

pub fn number(amount: u64) -> String {
    indicatif::HumanCount(amount).to_string()
}

/// A Foil_Gain, to three decimals.
pub fn gain(value: f64) -> String {
    format!("{:.3}", if value.abs() < 0.0005 { 0.0 } else { value })
}

/// Shortened if it is long, as are [`term`] and [`clause`].
pub fn atom(value: Value) -> String {
    term(&Term::thawed(value), &[])
}

pub fn term(term: &Term, names: &[String]) -> String {
    shortened(write_term(term, names), MAX_TERM_CHARACTERS)
}

pub fn clause(written: &WrittenClause) -> String {
    shortened(write_clause(&written.clause, &written.variables), MAX_CLAUSE_CHARACTERS)
}

/// A clause that the writer gave a line for each literal, as it stands in a title.
pub fn on_one_line(clause: &str) -> String {
    clause.replace("\n    ", " ")
}

/// Every line as a Prolog comment.
pub fn commented(text: &str) -> String {
    text.lines().map(|line| format!("% {line}").trim_end().to_owned()).join("\n")
}

/// Where the negatives, or the unlabelled atoms, come from when none are given.
pub fn closed_world(world: ClosedWorld, is_positive_only: bool) -> String {
    let all = if world.size < 1e15 {
        count(world.size as usize, "other atom")
    } else {
        format!("{:.1e} other atoms", world.size)
    };
    match is_positive_only {
        true => format!("no negatives are given, so the {all} over the arguments' types are only unlabelled"),
        false => {
            format!("no negatives are given, so the closed world supplies them: the {all} over the arguments' types")
        }
    }
}

/// Such as `3 of 4 positives and 0 of 6 negatives`.
pub fn coverage(confusion: &Confusion) -> String {
    let (covered, all, noun) = match confusion.unlabelled {
        0 => (confusion.false_positives, confusion.negatives(), "negatives"),
        unlabelled => (confusion.unlabelled_covered, unlabelled, "unlabelled atoms"),
    };
    let (about, caveat) = if confusion.is_sampled { ("about ", " (estimated from a sample)") } else { ("", "") };
    let (proved, positives) = (confusion.true_positives, confusion.positives());
    format!("{proved} of {positives} positives and {about}{covered} of {all} {noun}{caveat}")
}

/// How a theory should do on unseen examples, beside the guess that needs none.
pub fn estimate(estimate: &Estimate) -> String {
    // Rounded down, so that nothing short of certain reads as 100%.
    let percent = |share: f64| format!("{}%", (1000.0 * share + 1e-9).floor() / 10.0);
    let (accuracy, baseline) = (percent(estimate.accuracy), percent(estimate.baseline));
    let detail = estimate
        .precision_and_recall
        .map(|(precision, recall)| format!(" (precision {}, recall {})", percent(precision), percent(recall)));
    let claim = match estimate.method {
        Method::CrossValidation => {
            format!("Cross-validation expects about {accuracy} right on unseen examples{}", detail.unwrap_or_default())
        }
        Method::Size => format!("For its size, expect {accuracy} or more right on unseen examples"),
    };
    format!("{claim}; the commonest answer alone gets {baseline}.")
}

/// Introduces the nearest of the rival theories, with the example that would decide against it or for it.
pub fn rivals(rivals: &[Rival]) -> Option<String> {
    let nearest = rivals.first()?;
    let others =
        if rivals.len() == 1 { "1 other theory fits".into() } else { format!("{} other theories fit", rivals.len()) };
    Some(match nearest.question {
        Some((question, verdict)) => {
            format!("{others} nearly as well; label `{}`, which the nearest takes for {verdict}", atom(question))
        }
        None => format!("{others} nearly as well, and it would take more facts to tell them apart; the nearest is"),
    })
}

/// Such as `3 undecided, 1 error`. `None` if every proof ends cleanly.
pub fn unresolved(confusion: &Confusion) -> Option<String> {
    let (undecided, raised) = (confusion.undecided.total(), confusion.raised.total());
    let parts = [
        (undecided > 0).then(|| format!("{} undecided", number(undecided))),
        (raised > 0).then(|| count(raised as usize, "error")),
    ];
    Some(parts.into_iter().flatten().join(", ")).filter(|text| !text.is_empty())
}

/// The same, as a sentence that gives the first such example and its cause.
pub fn unresolved_with_cause(assessment: &Assessment) -> Option<String> {
    let (counts, (example, fault)) = unresolved(&assessment.confusion).zip(assessment.unresolved.first())?;
    Some(format!("Neither proved nor failed: {counts}. On {}, {}.", atom(*example), fault.message))
}

fn shortened(mut text: String, characters: usize) -> String {
    if let Some((end, _)) = text.char_indices().nth(characters) {
        text.replace_range(end.., "…");
    }
    text
}
