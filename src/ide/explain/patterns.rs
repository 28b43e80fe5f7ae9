//! Patterns and findings as messages show them. `quote` goes on both sides of each atom.

use itertools::Itertools;

use crate::ide::wording;
use crate::learn::discover::{Fact, Finding, Kind, Pattern};

/// Such as `support 10, confidence 0.909, PCA confidence 1.000`, or `key, holds in 30 of 31 cases`.
pub fn figures(pattern: &Pattern) -> String {
    let counts = pattern.counts;
    let support = wording::number(counts.support as u64);
    match pattern.kind {
        Kind::Rule => {
            format!(
                "support {support}, confidence {:.3}, PCA confidence {:.3}",
                counts.confidence(),
                counts.pca_confidence()
            )
        }
        _ => format!("{}, holds in {support} of {}", pattern.kind.name(), wording::count(counts.cases, "case")),
    }
}

pub fn atom(fact: &Fact) -> String {
    wording::atom(fact.to_value())
}

/// A line for a diagnostic.
pub fn cited(pattern: &Pattern) -> String {
    format!("by `{}` ({})", pattern.text(), figures(pattern))
}

pub fn why_missing(finding: &Finding, quote: &str) -> String {
    format!("it follows from {}", list(&finding.because, quote))
}

pub fn why_suspect(finding: &Finding, pattern: &Pattern, quote: &str) -> String {
    let (others, one) = (list(&finding.because, quote), |fact| list(std::slice::from_ref(fact), quote));
    match (&pattern.kind, &finding.counterpart, &finding.implies) {
        (Kind::Rule | Kind::Dependency { .. }, Some(correction), None) => {
            format!("it should be {}, going by {others}", one(correction))
        }
        (_, _, Some(implied)) if finding.because.is_empty() => format!("it implies {}, which is no fact", one(implied)),
        (_, _, Some(implied)) => format!("with {others} it implies {}, which is no fact", one(implied)),
        (Kind::Converse(_), ..) => "no rule derives it, unlike the other facts of its predicate".into(),
        _ => format!("it conflicts with {others}"),
    }
}

fn list(facts: &[Fact], quote: &str) -> String {
    let mut atoms = facts.iter().map(|fact| format!("{quote}{}{quote}", atom(fact))).collect_vec();
    let last = atoms.pop().unwrap_or_default();
    if atoms.is_empty() { last } else { format!("{} and {last}", atoms.join(", ")) }
}
