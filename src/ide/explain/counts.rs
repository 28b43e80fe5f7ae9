//! What a clause or a theory covers, in one line.

use crate::ide::{Analysis, TheoryClause, wording};
use crate::task::Target;

/// Such as `covers 3 of 4 positives (2 only here), 0 of 6 negatives`.
pub fn clause_title(analysis: &Analysis, clause: TheoryClause) -> String {
    let confusion = &analysis.confusion(clause.target);
    let noun = if analysis.task.is_positive_only(clause.target) { "unlabelled atom" } else { "negative" };
    format!(
        "covers {} of {} ({} only here), {}{} of {}{}",
        wording::number(analysis.cover(clause).positives.count_ones(..) as u64),
        wording::count(confusion.positives(), "positive"),
        wording::number(analysis.covered_only_by(clause) as u64),
        if confusion.is_sampled { "about " } else { "" },
        wording::number(analysis.negatives_covered_by(clause)),
        wording::count(confusion.negatives() + confusion.unlabelled, noun),
        wording::unresolved(confusion).map(|counts| format!("; the theory has {counts}")).unwrap_or_default(),
    )
}

/// Such as `daughter/2: TP 3, FN 1, FP 0, TN 6`.
pub fn target_title(analysis: &Analysis, target: &Target) -> String {
    let counts = analysis.confusion(target);
    let about = if counts.is_sampled { "about " } else { "" };
    let negatives = match analysis.task.is_positive_only(target) {
        true => format!("{about}{} of {} unlabelled", counts.unlabelled_covered, counts.unlabelled),
        false => format!("FP {about}{}, TN {about}{}", counts.false_positives, counts.true_negatives),
    };
    let unresolved = wording::unresolved(&counts).map(|text| format!(", {text}")).unwrap_or_default();
    let origin = match target.examples.closed_world {
        _ if counts.is_sampled => " (estimated from a sample)",
        Some(_) if !analysis.task.is_positive_only(target) => " (closed world)",
        _ => "",
    };
    format!(
        "{}: TP {}, FN {}, {negatives}{unresolved}{origin}",
        target.predicate, counts.true_positives, counts.false_negatives
    )
}
