//! From what a clause covers to how good it is.

use crate::engine::gain::Counts;
use crate::task::settings::Score;

/// The weight of the prior in the m-estimate.
const M: f64 = 2.0;

/// Higher is better. `size` counts the head; `totals` are the examples that the clause could cover.
pub fn value(score: Score, covers: Counts, size: usize, totals: Counts) -> f64 {
    let (p, n) = (covers.positive as f64, covers.negative as f64);
    match score {
        Score::Coverage => p - n,
        Score::Compression => p - n - size as f64 + 1.0,
        Score::Accuracy => precision(covers),
        Score::Laplace => (p + 1.0) / (p + n + 2.0),
        Score::MEstimate => m_estimate(covers, precision(totals), M),
        // A clause that is mostly wrong is no use, however pure.
        Score::Entropy if p < n => entropy(&[p, n]) - 2.0,
        Score::Entropy => -entropy(&[p, n]),
        Score::Wracc => (p + n) / (totals.positive + totals.negative) as f64 * (precision(covers) - precision(totals)),
    }
}

/// Muggleton's Bayesian score for learning from positives alone, per positive. The "negatives" are random
/// atoms, and the share of them that a clause covers measures how general it is.
pub fn positive_only(covers: Counts, size: usize, totals: Counts) -> f64 {
    let p = covers.positive as f64;
    let generality = (covers.negative as f64 + 1.0) / (totals.negative as f64 + 2.0);
    p.ln() - generality.ln() - size as f64 / p
}

/// The bits that a clause has gained over the bare head, smoothed so that a few examples prove little.
pub fn information(covers: Counts, totals: Counts) -> f64 {
    let prior = precision(totals);
    covers.positive as f64 * (m_estimate(covers, prior, 1.0) / prior).log2()
}

pub fn precision(covers: Counts) -> f64 {
    covers.positive as f64 / (covers.positive + covers.negative).max(1) as f64
}

pub fn m_estimate(covers: Counts, prior: f64, m: f64) -> f64 {
    (covers.positive as f64 + m * prior) / ((covers.positive + covers.negative) as f64 + m)
}

/// In bits, of classes with these counts.
pub fn entropy(counts: &[f64]) -> f64 {
    let total: f64 = counts.iter().sum();
    counts.iter().filter(|&&count| count > 0.0).map(|count| count / total * (total / count).log2()).sum()
}

/// The bits that it takes to say which `chosen` of `total` things are meant.
pub fn subset_bits(total: u64, chosen: u64) -> f64 {
    let chosen = chosen.min(total.saturating_sub(chosen));
    (0..chosen).map(|taken| ((total - taken) as f64 / (chosen - taken) as f64).log2()).sum()
}
