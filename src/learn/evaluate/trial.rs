//! Learns from one set of examples, and scores on another.

use std::time::Instant;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::labels::{Cell, LabelMatrix};
use super::predict::{Prediction, Predictor};
use super::ranking::{Group, Ranking};
use super::{Confusion, Score};
use crate::engine::Outcome;
use crate::learn::classic::attribute;
use crate::learn::objective::assessment::Assessment;
use crate::learn::{Data, Learned, Problem, Request, Unfit};
use crate::logic::{Clause, Term, Value, order};
use crate::task::Algorithm;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Learner {
    Search(Algorithm),
    /// Gives every example the commonest class or label of the training examples.
    Baseline,
}

pub struct Trial {
    pub training: Problem,
    /// `None` to score on the training examples.
    pub test: Option<Problem>,
    /// Whether the examples are a table's rows, each of which is right if its first answer is its label.
    pub is_by_label: bool,
}

/// What was learned in a trial, and how it did.
#[derive(Clone, Debug, Default)]
pub struct Run {
    pub clauses: Vec<Clause>,
    pub score: Score,
    pub seconds: f64,
    pub is_timed_out: bool,
}

/// For each clause, how many of the examples that it answers are right and how many wrong.
type Tally = FxHashMap<usize, [f64; 2]>;

impl Learner {
    pub fn name(self) -> &'static str {
        if let Self::Search(algorithm) = self { algorithm.name() } else { "baseline" }
    }
}

impl Trial {
    pub fn run(&self, learner: Learner, request: &Request) -> Result<Run, Unfit> {
        let started = Instant::now();
        let Learned { clauses, stop, .. } = match learner {
            Learner::Search(algorithm) => crate::learn::learn(&self.training.restarted(), algorithm, request)?,
            Learner::Baseline => Learned::of(self.majority().into_iter().collect()),
        };
        let seconds = started.elapsed().as_secs_f64();
        let mut score = self.score(&clauses, &[]);
        if learner == Learner::Baseline {
            // Folds differ in their majority's share, which would rank the pooled examples by chance.
            score.labels.iter_mut().flat_map(|labels| &mut labels.cells).for_each(|cell| cell.confidence = 1.0);
            score.ranking.iter_mut().flat_map(|ranking| &mut ranking.0).for_each(|group| group.score = 0.0);
        }
        Ok(Run { clauses, score, seconds, is_timed_out: stop.is_early() })
    }

    /// Of the written theory followed by `clauses`. A clause whose confidence is not `stated` gets Laplace's
    /// estimate from the training examples.
    pub fn score(&self, clauses: &[Clause], stated: &[Option<f64>]) -> Score {
        let test = self.test.as_ref().unwrap_or(&self.training);
        let confidence = |training: &Tally, clause: usize| {
            let [right, wrong] = training.get(&clause).copied().unwrap_or_default();
            stated.get(clause).copied().flatten().unwrap_or((right + 1.0) / (right + wrong + 2.0))
        };
        let mut score = Score::default();
        if self.has_labels() {
            let predictions = predict_rows(test, clauses);
            let on_training = self.test.as_ref().map(|_| predict_rows(&self.training, clauses));
            let tally = tally_rows(&self.training.positives, on_training.as_ref().unwrap_or(&predictions));
            score = score_rows(&test.positives, &predictions, |clause| confidence(&tally, clause));
        }
        if !self.is_by_label {
            let (assessment, tally) = tally_atoms(test, clauses);
            let on_training = self.test.as_ref().map(|_| tally_atoms(&self.training, clauses).1);
            let Assessment { confusion, unresolved, .. } = assessment;
            let ranking = rank(&confusion, &tally, |clause| confidence(on_training.as_ref().unwrap_or(&tally), clause));
            score = Score { confusion, ranking: Some(ranking), unresolved: unresolved.into_iter().next(), ..score };
        }
        score
    }

    /// Whether the target is `name(Row, Label)`.
    fn has_labels(&self) -> bool {
        self.is_by_label || (self.training.target.arity() == 2 && attribute::id_position(&self.training) == Some(0))
    }

    fn majority(&self) -> Option<Clause> {
        let Data { target, positives, negatives, complement, .. } = &*self.training;
        if self.has_labels() {
            let counts = positives.iter().map(|example| example.args()[1]).counts();
            let (label, _) = counts.into_iter().max_by(|a, b| a.1.cmp(&b.1).then(order::compare(b.0, a.0)))?;
            return Some(Clause::fact(Term::compound(target.name, [Term::Var(0), label.into()])));
        }
        let negatives = complement.as_ref().map_or(negatives.len() as f64, |complement| complement.size());
        (positives.len() as f64 > negatives).then(|| Clause::fact(target.most_general_goal()))
    }
}

fn predict_rows(problem: &Problem, clauses: &[Clause]) -> Vec<Prediction> {
    let rows = problem.positives.iter().map(|example| example.args()[0]).collect_vec();
    Predictor::new(&problem.engine_with(clauses), problem.target).of_rows(&rows)
}

/// The clause that answers, and its label.
fn answered(prediction: &Prediction) -> Option<(usize, Value)> {
    let answer = prediction.as_ref().ok()?.as_ref()?;
    Some((answer.clause, answer.label()?))
}

fn tally_rows(examples: &[Value], predictions: &[Prediction]) -> Tally {
    let mut tally = Tally::default();
    for (example, prediction) in examples.iter().zip(predictions) {
        if let Some((clause, label)) = answered(prediction) {
            tally.entry(clause).or_default()[usize::from(label != example.args()[1])] += 1.0;
        }
    }
    tally
}

fn score_rows(examples: &[Value], predictions: &[Prediction], confidence: impl Fn(usize) -> f64) -> Score {
    let rows = || examples.iter().zip(predictions);
    let counts = rows().map(|(example, prediction)| (example.args()[1], answered(prediction))).counts();
    let cell = |((actual, answer), rows): ((Value, Option<(usize, Value)>), usize)| Cell {
        actual,
        predicted: answer.map(|(_, label)| label),
        confidence: answer.map_or(0.0, |(clause, _)| confidence(clause)),
        rows,
    };
    let labels = LabelMatrix { cells: counts.into_iter().map(cell).collect() };
    let faults = || rows().filter_map(|(&example, prediction)| Some((example, prediction.as_ref().err()?.clone())));
    let outcomes =
        faults().map(|(_, fault)| if fault.ball.is_some() { Outcome::Error(fault) } else { Outcome::Undecided(fault) });
    let confusion = labels.pooled(Confusion::count(&outcomes.collect_vec(), &[]));
    Score { confusion, labels: Some(labels), ranking: None, unresolved: faults().next() }
}

/// Gives each covered example to the first clause that proves it.
fn tally_atoms(problem: &Problem, clauses: &[Clause]) -> (Assessment, Tally) {
    let (assessment, mut tally) = (problem.assess(clauses), Tally::default());
    let predictor = Predictor::new(&problem.engine_with(clauses), problem.target);
    let has_one_clause = problem.theory.len() + clauses.len() == 1;
    let classes = [(&assessment.covered_positives, 1.0), (&assessment.covered_negatives, assessment.weight)];
    for (class, (covered, weight)) in classes.into_iter().enumerate() {
        let predictions = if has_one_clause { Vec::new() } else { predictor.of_examples(covered) };
        for position in 0..covered.len() {
            let answer = predictions.get(position).and_then(|prediction| prediction.as_ref().ok()?.as_ref());
            tally.entry(answer.map_or(0, |answer| answer.clause)).or_default()[class] += weight;
        }
    }
    (assessment, tally)
}

/// An example whose proof is undecided or raises an error ranks as badly as it can.
fn rank(confusion: &Confusion, covered: &Tally, confidence: impl Fn(usize) -> f64) -> Ranking {
    let unresolved = confusion.undecided + confusion.raised;
    let uncovered = [
        Group { score: 2.0, positives: 0.0, negatives: unresolved.negative as f64 },
        Group { score: -1.0, positives: confusion.false_negatives as f64, negatives: confusion.true_negatives as f64 },
        Group { score: -2.0, positives: unresolved.positive as f64, negatives: 0.0 },
    ];
    let group = |(&clause, &[positives, negatives]): (&usize, &[f64; 2])| Group {
        score: confidence(clause),
        positives,
        negatives,
    };
    Ranking(covered.iter().map(group).chain(uncovered).collect())
}
