//! Stratified cross-validation.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Trial;
use crate::learn::classic::attribute;
use crate::learn::search::window::split_strata;
use crate::learn::{Data, Unfit};
use crate::logic::Value;

pub struct CrossValidation<'a> {
    /// Its problem must have no written theory, since that has seen every example.
    whole: &'a Trial,
    folds: usize,
    /// Which argument names the row, if the target gives rows labels.
    id_position: Option<usize>,
}

impl<'a> CrossValidation<'a> {
    const DEFAULT_FOLDS: usize = 10;

    pub fn new(whole: &'a Trial, folds: Option<usize>) -> Result<Self, Unfit> {
        let problem = &whole.training;
        let most = problem.positives.iter().unique().count();
        let folds = folds.unwrap_or(Self::DEFAULT_FOLDS.min(most));
        if folds < 2 || folds > most {
            return Err(Unfit(format!(
                "cross-validation needs at least 2 folds and a positive for each; there are {most} positives"
            )));
        }
        let id_position = if whole.is_by_label { Some(0) } else { attribute::id_position(problem) };
        Ok(Self { whole, folds, id_position: id_position.filter(|_| problem.target.arity() == 2) })
    }

    pub fn folds(&self) -> usize {
        self.folds
    }

    /// The trial that holds out one fold of those that `seed` deals.
    pub fn trial(&self, fold: usize, seed: u64) -> Trial {
        let problem = &self.whole.training;
        let label = |example: Value| self.id_position.map(|position| example.args()[1 - position]);
        let (positives, held_positives) = split_strata(&problem.positives, fold, self.folds, seed, label);
        let part = |positives| Data { positives, negatives: Vec::new(), ..Data::clone(problem) };
        let (mut training, mut test) = (part(positives), part(held_positives));
        match (self.id_position, &problem.complement) {
            (Some(position), _) => self.keep_rows_whole(position, fold, seed, [&mut training, &mut test]),
            (None, Some(complement)) => {
                let [outside, inside] = complement.split(fold, self.folds);
                (test.negatives, training.negatives) =
                    problem.negatives.iter().partition(|&&atom| inside.contains(atom));
                (training.complement, test.complement) = (Some(outside), Some(inside));
            }
            (None, None) => {
                (training.negatives, test.negatives) =
                    split_strata(&problem.negatives, fold, self.folds, seed, |_| None)
            }
        }
        Trial {
            training: problem.with_data(training),
            test: Some(problem.with_data(test)),
            is_by_label: self.whole.is_by_label,
        }
    }

    /// A row's wrong labels give its right one away, so they go with it.
    fn keep_rows_whole(&self, position: usize, fold: usize, seed: u64, [training, test]: [&mut Data; 2]) {
        let (problem, id) = (&self.whole.training, |example: &Value| example.args()[position]);
        let mut is_held: FxHashMap<Value, bool> = FxHashMap::default();
        is_held.extend(training.positives.iter().map(|example| (id(example), false)));
        is_held.extend(test.positives.iter().map(|example| (id(example), true)));
        // A row's label is judged by its first answer, which needs no negatives.
        let all = problem.complement.as_ref().filter(|_| !self.whole.is_by_label).map(|complement| complement.atoms());
        let negatives = all.as_ref().unwrap_or(&problem.negatives);
        let unlabelled_rows = negatives.iter().map(id).filter(|row| !is_held.contains_key(row)).collect_vec();
        is_held.extend(
            split_strata(&unlabelled_rows, fold, self.folds, seed, |_| None).1.into_iter().map(|row| (row, true)),
        );
        (test.negatives, training.negatives) =
            negatives.iter().partition(|negative| is_held.get(&id(negative)) == Some(&true));
        (training.complement, test.complement) = (None, None);
    }
}
