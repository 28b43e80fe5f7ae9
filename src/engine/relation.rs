//! The ground facts of one predicate, as columns.

use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use super::index::Index;
use crate::logic::Value;

/// Immutable, and indexed per binding pattern on first use. Rows keep their order and their repeats.
pub struct Relation {
    columns: Vec<Vec<Value>>,
    rows: usize,
    indexes: boxcar::Vec<(u64, OnceLock<Index>)>,
    adding_index: Mutex<()>,
    without_repeats: OnceLock<Option<Arc<Relation>>>,
}

impl Relation {
    /// Only this many leading columns can be part of an index's key.
    pub const KEY_COLUMNS: usize = 64;

    pub fn new(columns: Vec<Vec<Value>>, rows: usize) -> Self {
        debug_assert!(columns.iter().all(|column| column.len() == rows));
        Self {
            columns,
            rows,
            indexes: boxcar::Vec::new(),
            adding_index: Mutex::new(()),
            without_repeats: OnceLock::new(),
        }
    }

    /// The relation whose rows are the arguments of `facts`.
    pub fn of_facts(arity: usize, facts: &[Value]) -> Self {
        Self::new(
            (0..arity).map(|position| facts.iter().map(|fact| fact.args()[position]).collect()).collect(),
            facts.len(),
        )
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> &[Vec<Value>] {
        &self.columns
    }

    pub fn row(&self, row: usize) -> impl Iterator<Item = Value> {
        self.columns.iter().map(move |column| column[row])
    }

    /// The index whose key is the columns that have their bit set in `key`.
    pub(super) fn index(&self, key: u64) -> &Index {
        let known = || self.indexes.iter().find(|(_, (known, _))| *known == key).map(|(_, (_, index))| index);
        let slot = known().unwrap_or_else(|| {
            let _only_one = self.adding_index.lock();
            known().unwrap_or_else(|| &self.indexes[self.indexes.push((key, OnceLock::new()))].1)
        });
        slot.get_or_init(|| Index::new(&self.columns, self.rows, key))
    }

    /// Like [`Self::index`], but with each row once.
    pub(super) fn distinct_index(&self, key: u64) -> &Index {
        self.without_repeats(key).map_or(self, AsRef::as_ref).index(key)
    }

    /// The relation with each row once, or `None` if no row repeats. The index for `key` is built to find out.
    pub fn without_repeats(&self, key: u64) -> Option<&Arc<Self>> {
        self.without_repeats.get_or_init(|| self.index(key).has_repeats().then(|| Arc::new(self.distinct()))).as_ref()
    }

    /// How many combinations of values the columns at `positions` hold.
    pub fn count_distinct(&self, positions: &[usize]) -> usize {
        let chosen: Vec<&[Value]> = positions.iter().map(|&position| &self.columns[position][..]).collect();
        super::groups::group_rows(&chosen, self.rows).1.len()
    }

    fn distinct(&self) -> Self {
        let all: Vec<&[Value]> = self.columns.iter().map(Vec::as_slice).collect();
        let (_, firsts) = super::groups::group_rows(&all, self.rows);
        let keep = |column: &Vec<Value>| firsts.iter().map(|&row| column[row as usize]).collect();
        Self::new(self.columns.iter().map(keep).collect(), firsts.len())
    }
}
