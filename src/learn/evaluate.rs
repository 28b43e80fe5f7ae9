//! How well a theory predicts: confusion matrices and cross-validation.

use itertools::Itertools;
use rustc_hash::FxHashSet;

pub use super::confusion::Confusion;
use super::{Goal, Problem, Request, Unfit};
use crate::engine::Cancel;
use crate::logic::{Clause, Predicate, Value};
use crate::task::{Algorithm, Target, Task};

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

/// What was learned without one part of the examples, and how it did on that part.
#[derive(Clone, Debug)]
pub struct Fold {
    pub clauses: Vec<Clause>,
    pub confusion: Confusion,
}

/// Stratified k-fold cross-validation of one target.
pub struct CrossValidation {
    /// Has no written theory, since that has seen every example.
    problem: Problem,
    /// The written theory's own predicates, which are set aside with it.
    pub helpers: Vec<Predicate>,
}

impl CrossValidation {
    pub fn new(task: &Task, target: &Target, cancel: &Cancel) -> Self {
        let (task, helpers) = task.without_theories();
        Self { problem: Problem::new(&task, task.target(target.predicate).unwrap_or(target), cancel), helpers }
    }

    /// Each fold needs a positive of its own.
    pub fn most_folds(&self) -> usize {
        self.problem.positives.iter().unique().count()
    }

    /// `on_fold` is told how many folds are done.
    pub fn run(&self, algorithm: Algorithm, folds: usize, on_fold: &dyn Fn(usize)) -> Result<Vec<Fold>, Unfit> {
        let (problem, most) = (&self.problem, self.most_folds());
        if folds < 2 || folds > most {
            return Err(Unfit(format!(
                "cross-validation needs at least 2 folds and a positive for each; there are {most} positives"
            )));
        }
        let id_position = super::attribute::id_position(problem).filter(|_| problem.target.arity() == 2);
        let run = |fold: usize| {
            on_fold(fold);
            let [(positives, held_positives), (mut negatives, mut held_negatives)] =
                [&problem.positives, &problem.negatives].map(|examples| split(examples, fold, folds));
            // A row's wrong labels give its right one away, so they go with it.
            if let Some(position) = id_position {
                let id = |example: &Value| example.args()[position];
                let [seen, held] =
                    [&positives, &held_positives].map(|examples| examples.iter().map(id).collect::<FxHashSet<_>>());
                held_negatives.extend(negatives.extract_if(.., |negative| held.contains(&id(negative))));
                negatives.extend(held_negatives.extract_if(.., |negative| seen.contains(&id(negative))));
            }
            let mut training = problem.with_examples(positives, negatives);
            training.restart_time_limit();
            let clauses = super::learn(&training, algorithm, &Request::new(Goal::Definition))?.clauses;
            Ok(Fold { confusion: Confusion::of(&training, &clauses, &held_positives, &held_negatives), clauses })
        };
        (0..folds).map(run).collect()
    }
}

/// The examples outside and inside one of `folds` parts, which a fixed shuffle deals out. The copies of a
/// repeated example stay together, or one would give the others away.
pub fn split(examples: &[Value], fold: usize, folds: usize) -> (Vec<Value>, Vec<Value>) {
    let distinct = examples.iter().unique().collect_vec();
    let mut parts: Vec<usize> = (0..distinct.len()).map(|position| position % folds).collect();
    fastrand::Rng::with_seed(0).shuffle(&mut parts);
    let held: FxHashSet<&Value> =
        distinct.into_iter().zip(parts).filter(|&(_, part)| part == fold).map(|(example, _)| example).collect();
    examples.iter().partition(|example| !held.contains(example))
}
