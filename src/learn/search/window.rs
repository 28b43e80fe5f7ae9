//! A sample of many negatives that grows by each counterexample, so that a search need not visit them all.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::pruning::covers_at_most;
use super::sequential_covering::select;
use crate::engine::{Engine, coverage};
use crate::logic::{Clause, Value};

pub struct Window<'a> {
    all: &'a [Value],
    pub negatives: Vec<Value>,
    /// How many of `negatives` were drawn at random. The rest are counterexamples.
    drawn: usize,
}

impl<'a> Window<'a> {
    /// Up to twice `size` negatives are simply all taken.
    pub fn new(all: &'a [Value], size: usize) -> Self {
        let negatives = if all.len() <= 2 * size { all.to_vec() } else { sample(all, size) };
        Self { all, drawn: negatives.len(), negatives }
    }

    pub fn is_sample(&self) -> bool {
        self.negatives.len() < self.all.len()
    }

    /// How many negatives each one in the window stands for.
    pub fn weight(&self) -> f64 {
        self.all.len().max(1) as f64 / self.drawn.max(1) as f64
    }

    /// The negatives that `clause` covers, if none of them is in the window.
    pub fn counterexamples(&self, engine: &Engine, clause: &Clause) -> Vec<Value> {
        if !self.is_sample() || !covers_at_most(engine, clause, &self.negatives, 0) {
            return Vec::new();
        }
        select(self.all, &coverage::of_clause(engine, clause, self.all))
    }

    /// Takes in a few of `covered`, and says whether any was new.
    fn add(&mut self, covered: &[Value]) -> bool {
        if covered.is_empty() {
            return false;
        }
        let known: FxHashSet<Value> = self.negatives.iter().copied().collect();
        let new: Vec<Value> = covered.iter().copied().filter(|negative| !known.contains(negative)).collect();
        self.negatives.extend(sample(&new, self.negatives.len() / 4 + 1));
        !new.is_empty()
    }
}

/// A search that counts on a window.
pub trait Windowed<'a> {
    fn window(&mut self) -> &mut Window<'a>;

    /// `search` gives its result and the negatives that refute it. It runs again until the window holds those.
    fn search_and_refute<T>(&mut self, mut search: impl FnMut(&mut Self) -> (T, Vec<Value>)) -> T {
        loop {
            let (found, counterexamples) = search(self);
            if !self.window().add(&counterexamples) {
                return found;
            }
        }
    }
}

impl<'a> Windowed<'a> for Window<'a> {
    fn window(&mut self) -> &mut Self {
        self
    }
}

/// At most `size` of `examples`, in their order: one from each of `size` equal stretches, and always the first.
pub fn sample(examples: &[Value], size: usize) -> Vec<Value> {
    if examples.len() <= size {
        return examples.to_vec();
    }
    let mut random = fastrand::Rng::with_seed(0);
    let edge = |stretch: usize| (stretch as u64 * examples.len() as u64) / size as u64;
    (0..size)
        .map(|stretch| examples[if stretch == 0 { 0 } else { random.u64(edge(stretch)..edge(stretch + 1)) as usize }])
        .collect()
}

/// The examples outside and inside one of `folds` parts, which a fixed shuffle deals out.
pub fn split(examples: &[Value], fold: usize, folds: usize) -> (Vec<Value>, Vec<Value>) {
    split_strata(examples, fold, folds, 0, |_| None)
}

/// Each part gets its share of each stratum. The copies of a repeated example stay together, or one would give
/// the others away.
pub fn split_strata(
    examples: &[Value],
    fold: usize,
    folds: usize,
    seed: u64,
    stratum: impl Fn(Value) -> Option<Value>,
) -> (Vec<Value>, Vec<Value>) {
    let strata = examples.iter().copied().unique().into_group_map_by(|&example| stratum(example));
    let (mut random, mut dealt, mut held) = (fastrand::Rng::with_seed(seed), 0, FxHashSet::default());
    for members in examples.iter().map(|&example| stratum(example)).unique().map(|key| &strata[&key]) {
        let mut parts = (dealt..dealt + members.len()).map(|position| position % folds).collect_vec();
        random.shuffle(&mut parts);
        held.extend(members.iter().zip(parts).filter(|&(_, part)| part == fold).map(|(&example, _)| example));
        dealt += members.len();
    }
    examples.iter().partition(|example| !held.contains(example))
}
