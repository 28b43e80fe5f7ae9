//! How well a theory predicts, on its own examples, on a test set or in cross-validation.

mod folds;
mod labels;
mod measures;
pub mod predict;
mod ranking;
mod trial;

pub use folds::CrossValidation;
pub use labels::LabelMatrix;
pub use measures::{Measure, Score};
pub use trial::{Learner, Run, Trial};

use super::Problem;
pub use super::objective::confusion::Confusion;
use crate::logic::{Clause, Value};

impl Confusion {
    /// Of the problem's written theory followed by `clauses`, as a search counts: whatever is not proved is not covered.
    pub fn of(problem: &Problem, clauses: &[Clause], positives: &[Value], negatives: &[Value]) -> Self {
        let [true_positives, false_positives] =
            [positives, negatives].map(|examples| problem.proved_with(clauses, examples).count_ones(..));
        Self {
            true_positives,
            false_negatives: positives.len() - true_positives,
            true_negatives: negatives.len() - false_positives,
            false_positives,
            ..Self::default()
        }
    }
}
