//! The figures, one to a line, with tabs between a name, a value, its unit and a comment.

use crate::Result;

pub fn time(name: &str, seconds: f64, comment: &str) {
    println!("{name:<52}\t{:>10.2}\tms\t{comment}", seconds * 1e3);
}

pub fn memory(name: &str, megabytes: f64, comment: &str) {
    println!("{name:<52}\t{megabytes:>10.1}\tMB\t{comment}");
}

pub fn ratio(name: &str, ratio: f64, comment: &str) {
    println!("{name:<52}\t{ratio:>10.2}\tx\t{comment}");
}

/// The least sample that `share` of them do not pass.
pub fn percentile(samples: &mut [f64], share: f64) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[((share * samples.len() as f64).ceil() as usize).clamp(1, samples.len()) - 1]
}

/// The median of `repeats` measurements, which are given their number.
pub fn median(repeats: usize, measure: impl FnMut(usize) -> Result<f64>) -> Result<f64> {
    Ok(percentile(&mut (0..repeats.max(1)).map(measure).collect::<Result<Vec<_>>>()?, 0.5))
}
