//! Every good clause that any search has found, with what it covers.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::cost::Cost;
use crate::engine::coverage;
use crate::engine::gain::Counts;
use crate::learn::Problem;
use crate::logic::{Clause, canonical};

pub struct Pool<'a> {
    pub problem: &'a Problem,
    /// The positives that the written clauses leave. Entries' covers hold no others.
    pub needed: FixedBitSet,
    pub entries: Vec<Entry>,
    position_of: FxHashMap<Clause, usize>,
}

pub struct Entry {
    pub clause: Clause,
    pub length: f64,
    pub positives: FixedBitSet,
    pub negatives: FixedBitSet,
    pub covers: Counts,
    /// Whether it is within the bounds that the user stated.
    pub is_tolerated: bool,
}

impl<'a> Pool<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self { problem, needed: problem.uncovered(), entries: Vec::new(), position_of: FxHashMap::default() }
    }

    pub fn add(&mut self, clause: Clause) -> &Entry {
        let position = *self.position_of.entry(canonical(&clause)).or_insert(self.entries.len());
        if position == self.entries.len() {
            let (engine, positives, negatives) =
                (&self.problem.engine, &self.problem.positives, &self.problem.negatives);
            let [mut positives, negatives] =
                [positives, negatives].map(|examples| coverage::of_clause(engine, &clause, examples));
            positives.intersect_with(&self.needed);
            let covers =
                Counts { positive: positives.count_ones(..) as u64, negative: negatives.count_ones(..) as u64 };
            self.entries.push(Entry {
                length: Cost::tolerant(self.problem, 1.0).length(&clause),
                clause,
                positives,
                negatives,
                covers,
                is_tolerated: self.problem.tolerates(covers),
            });
        }
        &self.entries[position]
    }
}
