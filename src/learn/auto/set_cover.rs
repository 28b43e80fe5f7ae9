//! The cover step: the cheapest theory that the pool's clauses make. Greedy, then swaps, then exact.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::cost::Cost;
use super::pool::{Entry, Pool};
use crate::engine::gain::Counts;
use crate::logic::Clause;

/// How many partial covers the exact step may try.
const EXACT_NODES: usize = 20_000;

/// Some of the pool's clauses, with what they cover together.
#[derive(Clone, Default)]
pub struct Selection {
    pub chosen: Vec<usize>,
    pub covers: Counts,
    pub length: f64,
}

impl Selection {
    pub fn of(pool: &Pool, chosen: Vec<usize>) -> Self {
        Union::of(pool, chosen.iter().copied()).selection(chosen)
    }

    pub fn clauses(&self, pool: &Pool) -> Vec<Clause> {
        let by_cover = self
            .chosen
            .iter()
            .map(|&position| &pool.entries[position])
            .sorted_by_key(|entry| std::cmp::Reverse(entry.covers.positive));
        by_cover.map(|entry| entry.clause.clone()).collect()
    }

    pub fn saving(&self, cost: Cost) -> f64 {
        cost.saving(self.covers, self.length)
    }

    /// For each chosen clause, the positives that no other covers.
    pub fn unique_positives(&self, pool: &Pool) -> Vec<usize> {
        let alone = |&own: &usize| {
            pool.entries[own]
                .positives
                .difference_count(&Union::of(pool, self.chosen.iter().copied().filter(|&other| other != own)).positives)
        };
        self.chosen.iter().map(alone).collect()
    }
}

pub fn select(pool: &Pool, cost: Cost) -> Selection {
    let is_usable = |entry: &Entry| entry.is_tolerated && cost.saving(entry.covers, entry.length) > 0.0;
    let usable: Vec<usize> = pool.entries.iter().positions(is_usable).collect();
    let search = LocalSearch { pool, cost, usable: &usable };
    // The clauses that save most may be crude ones that leave no room for better, so start cautiously too.
    let cautious = match cost {
        Cost::Noisy { per_negative, per_literal } => {
            Some(Cost::Noisy { per_negative: 4.0 * per_negative, per_literal })
        }
        _ => None,
    };
    let starts =
        [Vec::new()].into_iter().chain(cautious.map(|cost| LocalSearch { cost, ..search }.improve(Vec::new()).chosen));
    let best = starts
        .map(|start| search.improve(start))
        .max_by(|a, b| a.saving(cost).total_cmp(&b.saving(cost)))
        .unwrap_or_default();
    if cost == Cost::Exact { shortest(pool, &usable, best, |entry| entry.length).0 } else { best }
}

/// The lightest set of `usable` clauses that covers what `known` does, and whether that is proved.
pub fn shortest(pool: &Pool, usable: &[usize], known: Selection, weight: fn(&Entry) -> f64) -> (Selection, bool) {
    let entries = &pool.entries;
    let wanted = Union::of(pool, known.chosen.iter().copied()).positives;
    let is_beaten = |own: usize, other: usize| {
        let (a, b) = (&entries[own], &entries[other]);
        weight(b) <= weight(a)
            && a.positives.is_subset(&b.positives)
            && (weight(b) < weight(a) || a.positives != b.positives || other < own)
    };
    let mut usable: Vec<usize> =
        usable.iter().copied().filter(|&own| !usable.iter().any(|&other| is_beaten(own, other))).collect();
    usable.sort_by_key(|&position| std::cmp::Reverse(entries[position].covers.positive));
    let mut hardest_first: Vec<usize> = wanted.ones().collect();
    hardest_first
        .sort_by_cached_key(|&example| usable.iter().filter(|&&position| entries[position].positives[example]).count());

    let best_weight = known.chosen.iter().map(|&position| weight(&entries[position])).sum();
    let lightest = usable.iter().map(|&position| weight(&entries[position])).fold(f64::INFINITY, f64::min);
    let mut search = BranchAndBound {
        pool,
        usable,
        hardest_first,
        weight,
        lightest,
        best: known.chosen,
        best_weight,
        nodes_left: EXACT_NODES,
    };
    search.branch(&mut Vec::new(), &wanted, 0.0);
    (Selection::of(pool, search.best), search.nodes_left > 0)
}

struct BranchAndBound<'a> {
    pool: &'a Pool<'a>,
    usable: Vec<usize>,
    hardest_first: Vec<usize>,
    weight: fn(&Entry) -> f64,
    lightest: f64,
    best: Vec<usize>,
    best_weight: f64,
    nodes_left: usize,
}

impl BranchAndBound<'_> {
    /// Some clause must cover the hardest example that is left; try each.
    fn branch(&mut self, chosen: &mut Vec<usize>, left: &FixedBitSet, weight: f64) {
        let Some(&example) = self.hardest_first.iter().find(|&&example| left[example]) else {
            if weight < self.best_weight - 1e-9 {
                (self.best, self.best_weight) = (chosen.clone(), weight);
            }
            return;
        };
        if weight + self.lightest >= self.best_weight - 1e-9 || chosen.len() == self.pool.problem.room() {
            return;
        }
        for index in 0..self.usable.len() {
            let entry = &self.pool.entries[self.usable[index]];
            if entry.positives[example] && self.nodes_left > 0 {
                self.nodes_left -= 1;
                let mut rest = left.clone();
                rest.difference_with(&entry.positives);
                chosen.push(self.usable[index]);
                self.branch(chosen, &rest, weight + (self.weight)(entry));
                chosen.pop();
            }
        }
    }
}

#[derive(Clone, Copy)]
struct LocalSearch<'a> {
    pool: &'a Pool<'a>,
    cost: Cost,
    usable: &'a [usize],
}

impl LocalSearch<'_> {
    /// Takes out each clause in turn and fills up greedily, for as long as that helps.
    fn improve(&self, start: Vec<usize>) -> Selection {
        let mut best = self.fill(start, None);
        let (mut next, mut failures) = (0, 0);
        while failures < best.chosen.len() && !self.pool.problem.is_cancelled() {
            next = (next + 1) % best.chosen.len();
            let mut rest = best.chosen.clone();
            let removed = rest.remove(next);
            let other = self.fill(rest, Some(removed));
            (best, failures) =
                if other.saving(self.cost) > best.saving(self.cost) + 1e-9 { (other, 0) } else { (best, failures + 1) };
        }
        best
    }

    fn fill(&self, mut chosen: Vec<usize>, barred: Option<usize>) -> Selection {
        let mut union = Union::of(self.pool, chosen.iter().copied());
        while chosen.len() < self.pool.problem.room() {
            let now = self.cost.saving(union.covers, union.length);
            let gain = |&position: &usize| {
                let entry = &self.pool.entries[position];
                let positive = entry.positives.difference_count(&union.positives) as u64;
                let negative = if entry.covers.negative == 0 || positive == 0 {
                    0
                } else {
                    entry.negatives.difference_count(&union.negatives) as u64
                };
                let covers =
                    Counts { positive: union.covers.positive + positive, negative: union.covers.negative + negative };
                (self.cost.saving(covers, union.length + entry.length) - now, position)
            };
            let candidates = self.usable.iter().rev().filter(|&&position| Some(position) != barred).map(gain);
            let Some((_, position)) = candidates.filter(|&(gain, _)| gain > 1e-9).max_by(|a, b| a.0.total_cmp(&b.0))
            else {
                break;
            };
            union.add(&self.pool.entries[position]);
            chosen.push(position);
        }
        union.selection(chosen)
    }
}

struct Union {
    positives: FixedBitSet,
    negatives: FixedBitSet,
    covers: Counts,
    length: f64,
}

impl Union {
    fn of(pool: &Pool, chosen: impl Iterator<Item = usize>) -> Self {
        let [positives, negatives] = [&pool.problem.positives, &pool.problem.negatives]
            .map(|examples| FixedBitSet::with_capacity(examples.len()));
        let mut union = Self { positives, negatives, covers: Counts::default(), length: 0.0 };
        chosen.for_each(|position| union.add(&pool.entries[position]));
        union
    }

    fn add(&mut self, entry: &Entry) {
        self.positives.union_with(&entry.positives);
        self.covers.positive = self.positives.count_ones(..) as u64;
        if entry.covers.negative > 0 {
            self.negatives.union_with(&entry.negatives);
            self.covers.negative = self.negatives.count_ones(..) as u64;
        }
        self.length += entry.length;
    }

    fn selection(&self, chosen: Vec<usize>) -> Selection {
        Selection { chosen, covers: self.covers, length: self.length }
    }
}
