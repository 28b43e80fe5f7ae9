//! The figures that `eval` reports.

use std::iter::Sum;
use std::sync::Arc;

use super::Confusion;
use super::labels::{LabelMatrix, Margins};
use super::ranking::Ranking;
use crate::engine::Fault;
use crate::logic::Value;

/// How a theory did on some examples. The scores of several folds add up.
#[derive(Clone, Debug, Default)]
pub struct Score {
    pub confusion: Confusion,
    /// For a target that gives each row a label.
    pub labels: Option<LabelMatrix>,
    /// Of the examples as atoms. Without it, the measures are those of the rows' labels.
    pub(super) ranking: Option<Ranking>,
    /// The first example whose proof is undecided or raises an error.
    pub unresolved: Option<(Value, Arc<Fault>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Precision,
    Recall,
    F1,
    Accuracy,
    BalancedAccuracy,
    Mcc,
    AucRoc,
    AucPr,
}

impl Measure {
    pub const ALL: [(Self, &str); 8] = [
        (Self::Precision, "precision"),
        (Self::Recall, "recall"),
        (Self::F1, "F1"),
        (Self::Accuracy, "accuracy"),
        (Self::BalancedAccuracy, "balanced accuracy"),
        (Self::Mcc, "MCC"),
        (Self::AucRoc, "AUC-ROC"),
        (Self::AucPr, "AUC-PR"),
    ];
}

impl Score {
    /// Whether the measures are of rows and their labels, rather than of positive and negative atoms.
    pub fn is_by_label(&self) -> bool {
        self.ranking.is_none() && self.labels.is_some()
    }

    /// `None` where the examples do not define it.
    pub fn measure(&self, measure: Measure) -> Option<f64> {
        match (&self.ranking, &self.labels) {
            (Some(ranking), _) => of_atoms(measure, &self.confusion, ranking),
            (None, labels) => of_labels(measure, labels.as_ref()?),
        }
    }

    /// The mean and the sample standard deviation over those of `scores` that define the measure.
    pub fn spread<'a>(scores: impl Iterator<Item = &'a Self>, measure: Measure) -> Option<(f64, f64)> {
        let values: Vec<f64> = scores.filter_map(|score| score.measure(measure)).collect();
        let centre = mean(values.iter().copied()).filter(|_| values.len() > 1)?;
        let squares: f64 = values.iter().map(|value| (value - centre).powi(2)).sum();
        Some((centre, (squares / (values.len() - 1) as f64).sqrt()))
    }
}

impl<'a> Sum<&'a Self> for Score {
    fn sum<I: Iterator<Item = &'a Self>>(scores: I) -> Self {
        let mut total = Self::default();
        for Self { confusion, labels, ranking, unresolved } in scores {
            total.confusion = total.confusion + *confusion;
            labels.iter().for_each(|labels| total.labels.get_or_insert_default().cells.extend(&labels.cells));
            ranking.iter().for_each(|ranking| total.ranking.get_or_insert_default().0.extend(&ranking.0));
            total.unresolved = total.unresolved.or_else(|| unresolved.clone());
        }
        total
    }
}

fn of_atoms(measure: Measure, confusion: &Confusion, ranking: &Ranking) -> Option<f64> {
    let [positives, negatives, hits, rejections] =
        [confusion.positives(), confusion.negatives(), confusion.true_positives, confusion.true_negatives]
            .map(|count| count as f64);
    match measure {
        Measure::Recall => confusion.recall(),
        Measure::Accuracy => confusion.accuracy(),
        Measure::BalancedAccuracy => confusion.balanced_accuracy(),
        // With nothing to be wrong about, these would flatter any theory.
        _ if negatives == 0.0 => None,
        Measure::Precision => confusion.precision(),
        Measure::F1 => confusion.f1(),
        Measure::Mcc => correlation(&[
            Margins { right: hits, actual: positives, predicted: hits + negatives - rejections },
            Margins { right: rejections, actual: negatives, predicted: rejections + positives - hits },
        ]),
        Measure::AucRoc => ranking.roc_area(),
        Measure::AucPr => ranking.average_precision(),
    }
}

/// All but accuracy and the correlation are means over the labels that some row has.
fn of_labels(measure: Measure, matrix: &LabelMatrix) -> Option<f64> {
    let margins = matrix.margins();
    let mean_of = |share: fn(&Margins) -> f64| mean(margins.iter().filter(|label| label.actual > 0.0).map(share));
    match measure {
        Measure::Precision => mean_of(|label| label.right / label.predicted.max(1.0)),
        Measure::Recall | Measure::BalancedAccuracy => mean_of(|label| label.right / label.actual),
        Measure::F1 => mean_of(|label| 2.0 * label.right / (label.actual + label.predicted)),
        Measure::Accuracy => Some(mean_of(|label| label.right)? / mean_of(|label| label.actual)?),
        Measure::Mcc => correlation(&margins),
        Measure::AucRoc => mean(matrix.rankings().iter().filter_map(Ranking::roc_area)),
        Measure::AucPr => mean(matrix.rankings().iter().filter_map(Ranking::average_precision)),
    }
}

/// Matthews's correlation, in Gorodkin's form for any number of classes. One answer for all examples has 0.
fn correlation(classes: &[Margins]) -> Option<f64> {
    let sum = |term: &dyn Fn(&Margins) -> f64| classes.iter().map(term).sum::<f64>();
    let all = sum(&|class| class.actual);
    let unanswered = all - sum(&|class| class.predicted);
    // Written so that a huge class cancels nothing, as the negatives of a closed world would.
    let variance = |count: fn(&Margins) -> f64| sum(&|class| count(class) * (all - count(class)));
    let covariance = sum(&|class| class.right * (all - class.actual) - class.actual * (class.predicted - class.right));
    let (actual, predicted) =
        (variance(|class| class.actual), variance(|class| class.predicted) + unanswered * (all - unanswered));
    (actual > 0.0).then(|| if predicted > 0.0 { covariance / (actual * predicted).sqrt() } else { 0.0 })
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}
