//! The confusion matrix of a target that gives each row a label.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Confusion;
use super::ranking::{Group, Ranking};
use crate::logic::{Value, order};

#[derive(Clone, Debug, Default)]
pub struct LabelMatrix {
    pub(super) cells: Vec<Cell>,
}

/// The rows with one label that one clause answers alike.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub actual: Value,
    pub predicted: Option<Value>,
    pub confidence: f64,
    pub rows: usize,
}

/// One label against the rest.
#[derive(Clone, Copy, Default)]
pub(super) struct Margins {
    pub right: f64,
    pub actual: f64,
    pub predicted: f64,
}

impl LabelMatrix {
    /// Those that a row has or is given, in the standard order.
    pub fn labels(&self) -> Vec<Value> {
        let all = self.cells.iter().flat_map(|cell| [Some(cell.actual), cell.predicted]).flatten();
        all.unique().sorted_by(|&a, &b| order::compare(a, b)).collect()
    }

    /// The rows of each actual label by predicted label. `None` stands for no answer.
    pub fn counts(&self) -> FxHashMap<(Value, Option<Value>), usize> {
        let mut counts = FxHashMap::default();
        self.cells.iter().for_each(|cell| *counts.entry((cell.actual, cell.predicted)).or_default() += cell.rows);
        counts
    }

    /// The sum of each label's counts against the rest. The `unresolved` rows have no answer, and count apart.
    pub(super) fn pooled(&self, unresolved: Confusion) -> Confusion {
        let rows =
            |is_counted: fn(&&Cell) -> bool| self.cells.iter().filter(is_counted).map(|cell| cell.rows).sum::<usize>();
        let (resolved, answered) = (rows(|_| true) - unresolved.positives(), rows(|cell| cell.predicted.is_some()));
        let right = rows(|cell| cell.predicted == Some(cell.actual));
        Confusion {
            true_positives: right,
            false_negatives: resolved - right,
            false_positives: answered - right,
            true_negatives: resolved * self.labels().len().saturating_sub(1) - (answered - right),
            ..unresolved
        }
    }

    /// In step with [`Self::labels`].
    pub(super) fn margins(&self) -> Vec<Margins> {
        let mut margins: FxHashMap<Value, Margins> = FxHashMap::default();
        for &Cell { actual, predicted, rows, .. } in &self.cells {
            margins.entry(actual).or_default().actual += rows as f64;
            if let Some(margins) = predicted.map(|label| margins.entry(label).or_default()) {
                margins.predicted += rows as f64;
                margins.right += if predicted == Some(actual) { rows as f64 } else { 0.0 };
            }
        }
        self.labels().iter().map(|label| margins[label]).collect()
    }

    /// For each label against the rest. What confidence a clause lacks, the other labels share equally.
    pub(super) fn rankings(&self) -> Vec<Ranking> {
        let labels = self.labels();
        let group = |label: Value, cell: &Cell| {
            let score = match cell.predicted {
                Some(predicted) if predicted == label => cell.confidence,
                Some(_) => (1.0 - cell.confidence) / (labels.len() - 1) as f64,
                None => 1.0 / labels.len() as f64,
            };
            let positives = if cell.actual == label { cell.rows as f64 } else { 0.0 };
            Group { score, positives, negatives: cell.rows as f64 - positives }
        };
        labels.iter().map(|&label| Ranking(self.cells.iter().map(|cell| group(label, cell)).collect())).collect()
    }
}
