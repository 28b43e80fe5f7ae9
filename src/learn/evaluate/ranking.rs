//! The areas under the ROC and precision-recall curves.

use itertools::Itertools;

/// Examples in order of a theory's confidence that they are positive.
#[derive(Clone, Debug, Default)]
pub struct Ranking(pub Vec<Group>);

/// Examples with one score. The counts may be scaled up from a sample.
#[derive(Clone, Copy, Debug)]
pub struct Group {
    pub score: f64,
    pub positives: f64,
    pub negatives: f64,
}

impl Ranking {
    /// The chance that a positive outranks a negative, a tie counting half.
    pub fn roc_area(&self) -> Option<f64> {
        let (positives, negatives) = self.totals()?;
        let (mut above, mut pairs) = (0.0, 0.0);
        for group in self.descending() {
            pairs += group.negatives * (above + group.positives / 2.0);
            above += group.positives;
        }
        Some(pairs / (positives * negatives))
    }

    /// The mean over the positives of the precision at their score, with no interpolation.
    pub fn average_precision(&self) -> Option<f64> {
        let (positives, _) = self.totals()?;
        let (mut right, mut all, mut sum) = (0.0, 0.0, 0.0);
        for group in self.descending() {
            right += group.positives;
            all += group.positives + group.negatives;
            sum += group.positives * right / all;
        }
        Some(sum / positives)
    }

    /// `None` unless there are examples of both classes.
    fn totals(&self) -> Option<(f64, f64)> {
        let sum = |count: fn(&Group) -> f64| Some(self.0.iter().map(count).sum()).filter(|&sum: &f64| sum > 0.0);
        sum(|group| group.positives).zip(sum(|group| group.negatives))
    }

    /// One group for each score.
    fn descending(&self) -> impl Iterator<Item = Group> {
        let groups = self.0.iter().copied().filter(|group| group.positives + group.negatives > 0.0);
        groups.sorted_by(|a, b| b.score.total_cmp(&a.score)).coalesce(|a, b| match a.score == b.score {
            true => Ok(Group { positives: a.positives + b.positives, negatives: a.negatives + b.negatives, ..a }),
            false => Err((a, b)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_areas_are_those_of_their_definitions() {
        let mut random = fastrand::Rng::with_seed(0);
        for _ in 0..50 {
            let mut scores = || (0..random.usize(1..9)).map(|_| f64::from(random.u8(..4))).collect_vec();
            let (positives, negatives) = (scores(), scores());
            let one = |score: f64, positives: f64| Group { score, positives, negatives: 1.0 - positives };
            let groups =
                positives.iter().map(|&score| one(score, 1.0)).chain(negatives.iter().map(|&score| one(score, 0.0)));
            let ranking = Ranking(groups.collect());

            let pairs = positives.iter().cartesian_product(&negatives);
            let wins: f64 = pairs.map(|(p, n)| f64::from(p.total_cmp(n) as i8 + 1) / 2.0).sum();
            assert!((ranking.roc_area().unwrap() - wins / (positives.len() * negatives.len()) as f64).abs() < 1e-9);
            let at_least = |scores: &[f64], least: f64| scores.iter().filter(|&&score| score >= least).count() as f64;
            let precision = |&p: &f64| at_least(&positives, p) / (at_least(&positives, p) + at_least(&negatives, p));
            let mean = positives.iter().map(precision).sum::<f64>() / positives.len() as f64;
            assert!((ranking.average_precision().unwrap() - mean).abs() < 1e-9);
        }
    }
}
