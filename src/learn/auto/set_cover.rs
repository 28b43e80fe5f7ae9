//! The cheapest theory that the pool's clauses make: greedy, then by swaps, and for exact ones by branch and bound.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::pool::{Entry, Pool};
use super::tuning::CONVINCING;
use crate::engine::gain::Counts;
use crate::learn::objective::example_bits::{Fit, Prices};
use crate::logic::Clause;

/// How many partial covers branch and bound may try.
const MAX_NODES: usize = 20_000;

/// Some of the pool's clauses, with what they cover together.
#[derive(Clone, Default)]
pub struct Selection {
    pub chosen: Vec<usize>,
    pub fit: Fit,
    pub bits: f64,
}

impl Selection {
    pub fn of(pool: &Pool, chosen: Vec<usize>) -> Self {
        Union::of(pool, chosen.iter().copied()).selection(chosen)
    }

    pub fn clauses(&self, pool: &Pool) -> Vec<Clause> {
        let entries = self.chosen.iter().sorted().map(|&position| &pool.entries[position]);
        entries.sorted_by_key(|entry| Reverse(entry.covers.positive)).map(|entry| entry.clause.clone()).collect()
    }

    /// The clauses that say far more about the labels than they take to write, and so are no accident.
    pub fn convincing(&self, pool: &Pool) -> Self {
        let pays = |&own: &usize| {
            let others = Union::of(pool, self.chosen.iter().copied().filter(|&other| other != own));
            let alone = pool.entries[own].positives.difference_count(&others.positives);
            pool.code.evidence(alone as u64) >= CONVINCING * pool.entries[own].bits
        };
        Self::of(pool, self.chosen.iter().copied().filter(pays).collect())
    }
}

/// Covers as many positives as it can with no negative, in the fewest bits.
pub fn exact(pool: &Pool) -> Selection {
    exact_among(pool, |_| true)
}

pub fn exact_among(pool: &Pool, is_usable: impl Fn(&Entry) -> bool) -> Selection {
    let usable = pool.entries.values().positions(|entry| entry.is_exact() && is_usable(entry)).collect_vec();
    let greedy = LocalSearch { pool, usable: &usable, cost: &|fit, bits| -Prices::EXACT.saving(fit.covers, bits) }
        .improve(Vec::new());
    lightest(pool, &usable, greedy, |entry| entry.bits).0
}

/// By the objective, with `weight` on the theory's bits.
pub fn cheapest(pool: &Pool, weight: f64, exact: &Selection) -> Selection {
    cheapest_without(pool, weight, exact, None)
}

pub fn cheapest_without(pool: &Pool, weight: f64, start: &Selection, barred: Option<usize>) -> Selection {
    let is_usable = |&position: &usize| pool.entries[position].is_tolerated && Some(position) != barred;
    let usable = (0..pool.entries.len()).filter(is_usable).collect_vec();
    let cost = |fit: Fit, bits: f64| weight * (bits + pool.code.generality_bits(fit)) + pool.code.bits(fit);
    let search = LocalSearch { pool, usable: &usable, cost: &cost };
    // The clauses that save most may be crude ones that leave no room for better, so start cautiously too.
    let prices = pool.code.prices(None, weight).on_samples(1.0, 4.0);
    let cautious = LocalSearch { cost: &|fit, bits| -prices.saving(fit.covers, bits), ..search }.improve(Vec::new());
    let starts = [Vec::new(), cautious.chosen, start.chosen.iter().copied().filter(is_usable).collect()];
    let results = starts.into_iter().unique().map(|start| search.improve(start));
    results.min_by(|a, b| cost(a.fit, a.bits).total_cmp(&cost(b.fit, b.bits))).unwrap_or_default()
}

/// The lightest set of `usable` clauses that covers what `known` does, and whether that is proved.
pub fn lightest(pool: &Pool, usable: &[usize], known: Selection, weight: fn(&Entry) -> f64) -> (Selection, bool) {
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
    usable.sort_by_key(|&position| Reverse(entries[position].covers.positive));
    let mut hardest_first: Vec<usize> = wanted.ones().collect();
    hardest_first
        .sort_by_cached_key(|&example| usable.iter().filter(|&&position| entries[position].positives[example]).count());

    let best_weight = known.chosen.iter().map(|&position| weight(&entries[position])).sum();
    let least = usable.iter().map(|&position| weight(&entries[position])).fold(f64::INFINITY, f64::min);
    let mut search = BranchAndBound {
        pool,
        usable,
        hardest_first,
        weight,
        least,
        best: known.chosen,
        best_weight,
        nodes_left: MAX_NODES,
    };
    search.branch(&mut Vec::new(), &wanted, 0.0);
    (Selection::of(pool, search.best), search.nodes_left > 0)
}

struct BranchAndBound<'a> {
    pool: &'a Pool<'a>,
    usable: Vec<usize>,
    hardest_first: Vec<usize>,
    weight: fn(&Entry) -> f64,
    /// The weight of the lightest clause.
    least: f64,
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
        if weight + self.least >= self.best_weight - 1e-9 || chosen.len() == self.pool.problem.room() {
            return;
        }
        for index in 0..self.usable.len() {
            let entry = &self.pool.entries[self.usable[index]];
            if self.nodes_left > 0 && entry.positives[example] {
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
    usable: &'a [usize],
    /// Of a theory with this fit and these bits.
    cost: &'a dyn Fn(Fit, f64) -> f64,
}

impl LocalSearch<'_> {
    /// Takes out each clause in turn and fills up greedily, for as long as that helps.
    fn improve(&self, start: Vec<usize>) -> Selection {
        let cost = |selection: &Selection| (self.cost)(selection.fit, selection.bits);
        let (mut best, mut next, mut failures) = (self.fill(start, None), 0, 0);
        while failures < best.chosen.len() && !self.pool.problem.is_cancelled() {
            next = (next + 1) % best.chosen.len();
            let mut rest = best.chosen.clone();
            let removed = rest.remove(next);
            let other = self.fill(rest, Some(removed));
            (best, failures) = if cost(&other) < cost(&best) - 1e-9 { (other, 0) } else { (best, failures + 1) };
        }
        best
    }

    fn fill(&self, mut chosen: Vec<usize>, barred: Option<usize>) -> Selection {
        let mut union = Union::of(self.pool, chosen.iter().copied());
        while chosen.len() < self.pool.problem.room() {
            let cost_with = |&position: &usize| {
                let entry = &self.pool.entries[position];
                Some(((self.cost)(union.fit_with(entry)?, union.bits + entry.bits), position))
            };
            let candidates = self.usable.iter().filter(|&&position| Some(position) != barred).filter_map(cost_with);
            match candidates.min_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((cost, position)) if cost < (self.cost)(union.fit, union.bits) - 1e-9 => {
                    union.add(&self.pool.entries[position]);
                    chosen.push(position);
                }
                _ => break,
            }
        }
        union.selection(chosen)
    }
}

#[derive(Default)]
struct Union {
    positives: FixedBitSet,
    negatives: FixedBitSet,
    unlabelled: FixedBitSet,
    fit: Fit,
    bits: f64,
}

impl Union {
    fn of(pool: &Pool, chosen: impl Iterator<Item = usize>) -> Self {
        let mut union = Self::default();
        chosen.for_each(|position| union.add(&pool.entries[position]));
        union
    }

    /// `None` if the clause adds no positive.
    fn fit_with(&self, entry: &Entry) -> Option<Fit> {
        let positive = Some(entry.positives.difference_count(&self.positives) as u64).filter(|&added| added > 0)?;
        let negative =
            if entry.covers.negative == 0 { 0 } else { entry.negatives.difference_count(&self.negatives) as u64 };
        let unlabelled = self.fit.unlabelled + entry.unlabelled.difference_count(&self.unlabelled) as u64;
        Some(Fit { covers: self.fit.covers + Counts { positive, negative }, unlabelled, spelled: 0.0 })
    }

    fn add(&mut self, entry: &Entry) {
        self.positives.union_with(&entry.positives);
        self.unlabelled.union_with(&entry.unlabelled);
        if entry.covers.negative > 0 {
            self.negatives.union_with(&entry.negatives);
            self.fit.covers.negative = self.negatives.count_ones(..) as u64;
        }
        self.fit.covers.positive = self.positives.count_ones(..) as u64;
        self.fit.unlabelled = self.unlabelled.count_ones(..) as u64;
        self.bits += entry.bits;
    }

    fn selection(&self, chosen: Vec<usize>) -> Selection {
        Selection { chosen, fit: self.fit, bits: self.bits }
    }
}
