//! How many values each two columns share, which stands in for their types.

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Facts;
use super::facts::Column;

/// An argument of a predicate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Place {
    pub table: usize,
    pub position: usize,
}

pub(super) struct Overlaps {
    /// By table and position: the places that share a value with it, itself included, in order.
    shared: Vec<Vec<Vec<(Place, usize)>>>,
    /// How many different values all the facts hold.
    pub constants: usize,
}

impl Place {
    pub fn column(self, facts: &Facts) -> &Column {
        &facts.tables[self.table].columns[self.position]
    }

    /// How many different values it holds.
    pub fn size(self, facts: &Facts) -> usize {
        self.column(facts).values.len()
    }
}

impl Overlaps {
    pub fn new(facts: &Facts) -> Self {
        let places_of = |table: usize| (0..facts.tables[table].arity()).map(move |position| Place { table, position });
        let places = (0..facts.tables.len()).flat_map(places_of).collect_vec();
        let mut occurrences: Vec<(u32, u32)> = Vec::new();
        for (place, number) in places.iter().zip(0..) {
            occurrences.extend(place.column(facts).values.iter().map(|value| (value.id(), number)));
        }
        occurrences.par_sort_unstable();

        // Values that stand in the same places are counted together.
        let mut kinds: FxHashMap<Vec<u32>, usize> = FxHashMap::default();
        for same in occurrences.chunk_by(|a, b| a.0 == b.0) {
            *kinds.entry(same.iter().map(|&(_, place)| place).collect()).or_default() += 1;
        }
        let mut kinds_at = vec![Vec::new(); places.len()];
        kinds.iter().for_each(|kind| kind.0.iter().for_each(|&place| kinds_at[place as usize].push(kind)));
        let shared_with = |kinds: &Vec<(&Vec<u32>, &usize)>| {
            let mut counts = vec![0; places.len()];
            kinds.iter().for_each(|(others, values)| others.iter().for_each(|&at| counts[at as usize] += **values));
            places.iter().copied().zip(counts).filter(|&(_, count)| count > 0).collect_vec()
        };
        let mut shared = kinds_at.par_iter().map(shared_with).collect::<Vec<_>>().into_iter();
        Self {
            shared: facts.tables.iter().map(|table| shared.by_ref().take(table.arity()).collect()).collect(),
            constants: kinds.values().sum(),
        }
    }

    /// The places that share a value with `place`, which is one of them, and how many each shares.
    pub fn with(&self, place: Place) -> &[(Place, usize)] {
        &self.shared[place.table][place.position]
    }

    pub fn between(&self, place: Place, other: Place) -> usize {
        let all = self.with(place);
        all.binary_search_by_key(&other, |&(known, _)| known).map_or(0, |at| all[at].1)
    }

    /// How many values there are of the place's type, seen or not, by capture and recapture with the column that
    /// shares most of them. `None` if no other column shares more than a stray value or two.
    pub fn population(&self, facts: &Facts, place: Place) -> Option<f64> {
        let others = self.with(place).iter().filter(|&&(other, shared)| other != place && shared > 2);
        let &(other, shared) = others.max_by_key(|&&(_, shared)| shared)?;
        Some(place.size(facts) as f64 * other.size(facts) as f64 / shared as f64)
    }
}
