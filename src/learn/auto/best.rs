//! The cheapest theory so far, as it really runs on all the examples.

use super::cost::Cost;
use super::noise;
use crate::engine::gain::Counts;
use crate::learn::evaluate::Confusion;
use crate::learn::{Learned, Problem};
use crate::logic::Clause;

/// What a literal costs, in missed positives. With few examples every label is believed, and length only breaks ties.
const PER_LITERAL: f64 = 0.25;
const PER_LITERAL_WITH_FEW: f64 = 0.01;
/// No recursive theory has this few literals.
const UNBEATABLE_SIZE: usize = 4;
const ACCURACY_UNDER_NOISE: f64 = 0.75;

pub struct Best<'a> {
    problem: &'a Problem,
    pub learned: Learned,
    cost: f64,
    confusion: Option<Confusion>,
}

impl<'a> Best<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self { problem, learned: Learned::default(), cost: f64::INFINITY, confusion: None }
    }

    pub fn offer(&mut self, learned: Learned) {
        let problem = self.problem;
        if learned.clauses.is_empty() {
            if self.learned.clauses.is_empty() {
                self.learned.nearest_miss = learned.nearest_miss.or(self.learned.nearest_miss.take());
            }
            return;
        }
        let confusion = Confusion::of(problem, &learned.clauses, &problem.positives, &problem.negatives);
        let covers = Counts { positive: confusion.true_positives as u64, negative: confusion.false_positives as u64 };
        let is_few = problem.positives.len() < noise::MIN_POSITIVES as usize;
        let cost = Cost::tolerant(problem, if is_few { PER_LITERAL_WITH_FEW } else { PER_LITERAL });
        let cost = -cost.saving(covers, cost.total_length(&learned.clauses));
        let has_room = problem.has_room_for(learned.clauses.iter());
        let is_tolerated = !learned.clauses.iter().any(Clause::is_recursive) || problem.tolerates(covers);
        if cost < self.cost - 1e-9 && has_room && is_tolerated {
            *self = Self { problem, learned, cost, confusion: Some(confusion) };
        }
    }

    pub fn is_exact(&self) -> bool {
        self.confusion.is_some_and(|confusion| confusion.errors() == 0)
    }

    /// Whether it is not worth looking for another recursive theory.
    pub fn is_settled(&self) -> bool {
        if self.is_recursive() {
            self.is_exact() || self.explains_noisy_labels()
        } else {
            self.is_exact() && self.size() <= UNBEATABLE_SIZE
        }
    }

    fn is_recursive(&self) -> bool {
        self.learned.clauses.iter().any(Clause::is_recursive)
    }

    fn size(&self) -> usize {
        self.learned.clauses.iter().map(Clause::size).sum()
    }

    /// Right on most of many examples, with errors of both kinds as noise makes them.
    fn explains_noisy_labels(&self) -> bool {
        let confusion = self.confusion.unwrap_or_default();
        self.problem.positives.len() >= 2 * noise::MIN_POSITIVES as usize
            && confusion.false_negatives.min(confusion.false_positives) > 0
            && confusion.balanced_accuracy() >= Some(ACCURACY_UNDER_NOISE)
    }
}
