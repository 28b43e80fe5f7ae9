//! The examples that the page draws: all of them, or an even sample of many.

use fixedbitset::FixedBitSet;

use super::data::Cover;
use crate::engine::{Engine, JoinResult, Query, coverage};
use crate::ide::ByClass;
use crate::learn::Problem;
use crate::logic::{Clause, Value};

/// Of each class.
pub const MAX_CELLS: usize = 240;
/// How many answers a join may try for a clause in passing, over all the cells.
const PASSING_EFFORT: i64 = 50_000;

pub struct Grid {
    /// The positives, then the negatives.
    pub cells: Vec<Cell>,
    atoms: Vec<Value>,
}

#[derive(Clone, Copy)]
pub struct Cell {
    pub is_positive: bool,
    /// Among the examples of its class.
    pub index: usize,
    pub atom: Value,
}

impl Grid {
    pub fn new(problem: &Problem) -> Self {
        let mut cells = Vec::new();
        for (is_positive, examples) in [(true, &problem.positives), (false, &problem.negatives)] {
            let shown = examples.len().min(MAX_CELLS);
            let indices = (0..shown).map(|cell| cell * examples.len() / shown);
            cells.extend(indices.map(|index| Cell { is_positive, index, atom: examples[index] }));
        }
        Self { atoms: cells.iter().map(|cell| cell.atom).collect(), cells }
    }

    pub fn covered_by(&self, engine: &Engine, clause: &Clause) -> FixedBitSet {
        coverage::of_clause(engine, clause, &self.atoms)
    }

    /// `None` if it would take long, as it can for the hundreds of literals of an unreduced generalisation.
    pub fn quickly_covered_by(&self, engine: &Engine, clause: &Clause) -> Option<FixedBitSet> {
        let (query, mut effort) = (Query::new(engine, clause), PASSING_EFFORT);
        let covered = |(cell, &atom): (usize, &Value)| match query.search(atom, &mut effort) {
            JoinResult::Found => Some(Some(cell)),
            JoinResult::Exhausted => None,
            JoinResult::Unsure => Some(None),
        };
        self.atoms.iter().enumerate().filter_map(covered).collect()
    }

    /// The cells of those that are chosen from all the examples.
    pub fn part_of(&self, chosen: &ByClass<FixedBitSet>) -> FixedBitSet {
        let is_chosen = |&cell: &usize| chosen.of(self.cells[cell].is_positive).contains(self.cells[cell].index);
        (0..self.cells.len()).filter(is_chosen).collect()
    }

    pub fn encode(&self, cells: &FixedBitSet) -> Cover {
        let digit = |first: usize| (0..4).map(|bit| usize::from(cells.contains(first + bit)) << bit).sum::<usize>();
        Cover((0..self.cells.len()).step_by(4).map(|first| char::from(b"0123456789abcdef"[digit(first)])).collect())
    }
}
