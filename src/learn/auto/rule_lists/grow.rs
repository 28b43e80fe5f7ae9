//! One rule for telling a table's rows that it would get right from those that it would get wrong.

use std::cell::Cell;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use crate::engine::gain::Counts;
use crate::learn::objective::example_bits::Prices;
use crate::learn::space::table::{Condition, Scored, Table};

/// The rows that a rule gains by covering, and those that it loses.
pub type Sides = [FixedBitSet; 2];

/// What a rule costs before its conditions.
const RULE_BITS: f64 = 2.0;

pub struct Grower<'a> {
    pub table: &'a Table,
    pub prices: Prices,
    pub max_conditions: usize,
    /// Of 0, 1, 2 and so on, as far as the table's rows.
    pub logarithms: &'a [f64],
    pub work: &'a Cell<u64>,
}

impl Grower<'_> {
    /// Up to `width` rules, each from another first condition. Each is grown by Foil_Gain, cut back to its best
    /// start, and polished.
    pub fn grow(&self, sides: &Sides, width: usize) -> Vec<Vec<Condition>> {
        let mut firsts = Vec::new();
        if width > 1 {
            self.scan(sides, self.gain(sides), 0.0, |scored| {
                firsts.push(scored);
                0.0
            });
            firsts.sort_by(|a, b| b.score.total_cmp(&a.score));
        }
        let starts = firsts
            .into_iter()
            .take(width)
            .map(|first| vec![self.table.condition(first.test, first.bits)])
            .collect_vec();
        let starts = if starts.is_empty() { vec![Vec::new()] } else { starts };
        starts.into_iter().map(|start| self.polish(self.extend(start, sides), sides)).collect()
    }

    /// Adds conditions while they gain, and keeps the start that saves most.
    pub fn extend(&self, mut conditions: Vec<Condition>, sides: &Sides) -> Vec<Condition> {
        let mut left = within(sides, &conditions);
        let mut best = (self.saving(&conditions, sides), conditions.len());
        while conditions.len() < self.max_conditions
            && !left[1].is_clear()
            && let Some(next) = self.best(&left, self.gain(&left), 0.0)
        {
            left.iter_mut().for_each(|side| side.intersect_with(&next.rows));
            conditions.push(next);
            let saving = self.prices.saving(counts(&left), bits(&conditions));
            best = if saving > best.0 { (saving, conditions.len()) } else { best };
        }
        conditions.truncate(best.1);
        conditions
    }

    /// Drops each condition, or swaps it for the best one given the others, for as long as that saves.
    pub fn polish(&self, mut conditions: Vec<Condition>, sides: &Sides) -> Vec<Condition> {
        let mut saving = self.saving(&conditions, sides);
        // The last was chosen given all the others already, but for its gain and not for what it saves.
        let mut untried = conditions.len();
        while untried > 0 {
            let first = conditions.remove(0);
            let (left, others) = (within(sides, &conditions), bits(&conditions));
            let without = self.prices.saving(counts(&left), others);
            let better =
                self.best(&left, |covers, bits| self.prices.saving(covers, others + bits), saving.max(without) + 1e-9);
            if better.is_some() || without >= saving {
                untried = conditions.len();
                conditions.extend(better);
                saving = self.saving(&conditions, sides);
            } else {
                conditions.push(first);
                untried -= 1;
            }
        }
        conditions
    }

    /// Drops the conditions that do not pay, and looks for no others.
    pub fn prune(&self, mut conditions: Vec<Condition>, sides: &Sides) -> Vec<Condition> {
        for position in (0..conditions.len()).rev() {
            let shorter = [&conditions[..position], &conditions[position + 1..]].concat();
            if self.saving(&shorter, sides) >= self.saving(&conditions, sides) {
                conditions = shorter;
            }
        }
        conditions
    }

    pub fn saving(&self, conditions: &[Condition], sides: &Sides) -> f64 {
        self.work.set(self.work.get() + 10 + (conditions.len() * self.table.rows / 128) as u64);
        self.prices.saving(counts(&within(sides, conditions)), bits(conditions))
    }

    /// Less a share of the condition's bits, or a column with many thresholds would win by chance.
    fn gain(&self, sides: &Sides) -> impl Fn(Counts, f64) -> f64 {
        let surprise =
            |covers: Counts| self.logarithms[covers.total() as usize] - self.logarithms[covers.positive as usize];
        let before = surprise(counts(sides));
        let toll = (self.prices.theory / self.prices.positive).min(0.25);
        move |covers, bits| covers.positive as f64 * (before - surprise(covers)) - toll * bits
    }

    fn best(&self, sides: &Sides, score: impl Fn(Counts, f64) -> f64, floor: f64) -> Option<Condition> {
        let mut best = None;
        self.scan(sides, score, floor, |scored| best.insert(scored).score);
        best.map(|Scored { test, bits, .. }| self.table.condition(test, bits))
    }

    fn scan(&self, sides: &Sides, score: impl Fn(Counts, f64) -> f64, floor: f64, offer: impl FnMut(Scored) -> f64) {
        self.work.set(self.work.get() + self.table.scan([&sides[0], &sides[1]], score, floor, offer));
    }
}

pub fn bits(conditions: &[Condition]) -> f64 {
    RULE_BITS + conditions.iter().map(|condition| condition.bits).sum::<f64>()
}

pub fn meeting(rows: &FixedBitSet, conditions: &[Condition]) -> FixedBitSet {
    let mut rows = rows.clone();
    conditions.iter().for_each(|condition| rows.intersect_with(&condition.rows));
    rows
}

fn within(sides: &Sides, conditions: &[Condition]) -> Sides {
    sides.each_ref().map(|side| meeting(side, conditions))
}

fn counts(sides: &Sides) -> Counts {
    Counts { positive: sides[0].count_ones(..) as u64, negative: sides[1].count_ones(..) as u64 }
}
