//! How many examples a theory gets right and wrong, and the measures that follow from that.

use std::ops::Add;

use crate::engine::Outcome;
use crate::engine::gain::Counts;

/// An example whose proof is undecided or raises an error is in none of the four cells, and is not right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Confusion {
    pub true_positives: usize,
    pub false_negatives: usize,
    pub true_negatives: usize,
    pub false_positives: usize,
    pub undecided: Counts,
    pub raised: Counts,
    /// Atoms that are neither positive nor negative. They count in no measure.
    pub unlabelled: usize,
    pub unlabelled_covered: usize,
    /// The counts of negatives, or of unlabelled atoms, are scaled up from a sample.
    pub is_sampled: bool,
}

impl Confusion {
    pub fn count(positives: &[Outcome], negatives: &[Outcome]) -> Self {
        let both = |is_counted: fn(&Outcome) -> bool| {
            [positives, negatives].map(|outcomes| outcomes.iter().filter(|outcome| is_counted(outcome)).count())
        };
        let counts = |[positive, negative]: [usize; 2]| Counts { positive: positive as u64, negative: negative as u64 };
        let [true_positives, false_positives] = both(Outcome::is_proved);
        let [false_negatives, true_negatives] = both(|outcome| *outcome == Outcome::Failed);
        Self {
            true_positives,
            false_negatives,
            true_negatives,
            false_positives,
            undecided: counts(both(|outcome| matches!(outcome, Outcome::Undecided(_)))),
            raised: counts(both(|outcome| matches!(outcome, Outcome::Error(_)))),
            ..Self::default()
        }
    }

    /// The same counts for `total` negatives, of which each that was counted stands for `weight`.
    /// The rest are taken to be rejected.
    pub fn among_negatives(self, total: f64, weight: f64) -> Self {
        // Past this a float no longer holds every whole number.
        const LARGEST: f64 = (1u64 << 53) as f64;
        let scaled = |count: u64| (count as f64 * weight).round().min(LARGEST) as u64;
        let scale = |counts: Counts| Counts { negative: scaled(counts.negative), ..counts };
        let (covered, undecided, raised) =
            (scaled(self.false_positives as u64), scale(self.undecided), scale(self.raised));
        let rejected = (total.min(LARGEST) as u64).saturating_sub(covered + undecided.negative + raised.negative);
        let (false_positives, true_negatives) = (covered as usize, rejected as usize);
        Self { false_positives, true_negatives, undecided, raised, is_sampled: weight > 1.0, ..self }
    }

    /// The same counts, where the negatives are only unlabelled atoms.
    pub fn with_negatives_unlabelled(self) -> Self {
        Self {
            unlabelled: self.negatives(),
            unlabelled_covered: self.false_positives,
            true_negatives: 0,
            false_positives: 0,
            undecided: Counts { negative: 0, ..self.undecided },
            raised: Counts { negative: 0, ..self.raised },
            ..self
        }
    }

    pub fn positives(&self) -> usize {
        self.true_positives + self.false_negatives + (self.undecided.positive + self.raised.positive) as usize
    }

    pub fn negatives(&self) -> usize {
        self.true_negatives + self.false_positives + (self.undecided.negative + self.raised.negative) as usize
    }

    /// The examples that are not shown to be right.
    pub fn errors(&self) -> usize {
        self.positives() - self.true_positives + (self.negatives() - self.true_negatives)
    }

    /// Each measure is `None` where it would divide by zero, or needs the negatives that unlabelled atoms are not.
    pub fn precision(&self) -> Option<f64> {
        self.if_labelled(share(self.true_positives, self.true_positives + self.false_positives))
    }

    pub fn recall(&self) -> Option<f64> {
        share(self.true_positives, self.positives())
    }

    pub fn f1(&self) -> Option<f64> {
        self.if_labelled(share(2 * self.true_positives, self.positives() + self.true_positives + self.false_positives))
    }

    pub fn accuracy(&self) -> Option<f64> {
        self.if_labelled(share(self.true_positives + self.true_negatives, self.positives() + self.negatives()))
    }

    /// The mean recall of the classes that have examples.
    pub fn balanced_accuracy(&self) -> Option<f64> {
        self.if_labelled(match (self.recall(), share(self.true_negatives, self.negatives())) {
            (Some(positive), Some(negative)) => Some((positive + negative) / 2.0),
            (positive, negative) => positive.or(negative),
        })
    }

    fn if_labelled(&self, measure: Option<f64>) -> Option<f64> {
        measure.filter(|_| self.unlabelled == 0)
    }
}

impl Add for Confusion {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            true_positives: self.true_positives + other.true_positives,
            false_negatives: self.false_negatives + other.false_negatives,
            true_negatives: self.true_negatives + other.true_negatives,
            false_positives: self.false_positives + other.false_positives,
            undecided: self.undecided + other.undecided,
            raised: self.raised + other.raised,
            unlabelled: self.unlabelled + other.unlabelled,
            unlabelled_covered: self.unlabelled_covered + other.unlabelled_covered,
            is_sampled: self.is_sampled || other.is_sampled,
        }
    }
}

impl serde::Serialize for Confusion {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = serde_json::json!({
            "tp": self.true_positives,
            "fn": self.false_negatives,
            "tn": self.true_negatives,
            "fp": self.false_positives,
            "undecided": self.undecided.total(),
            "errors": self.raised.total(),
            "unlabelled": self.unlabelled,
            "unlabelled_covered": self.unlabelled_covered,
            "sampled": self.is_sampled,
        });
        json.serialize(serializer)
    }
}

fn share(part: usize, whole: usize) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}
