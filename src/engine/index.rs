//! From the values of some columns to the rest of the matching rows.

use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use super::Relation;
use crate::logic::Value;

/// The answers to a goal: for each, the values of the goal's unbound places.
#[derive(Clone, Copy)]
pub struct Answers<'a> {
    /// One answer after another.
    pub cells: &'a [Value],
    pub count: u32,
    /// False if an error, a limit or an answer with variables ended the list early.
    pub is_complete: bool,
}

impl<'a> Answers<'a> {
    pub const NONE: Self = Self::of_test(false);

    pub const fn of_test(holds: bool) -> Self {
        Self { cells: &[], count: holds as u32, is_complete: true }
    }

    /// `width` is the number of unbound places.
    #[inline]
    pub fn iter(self, width: usize) -> impl Iterator<Item = &'a [Value]> {
        (0..self.count as usize).map(move |answer| &self.cells[answer * width..][..width])
    }
}

/// Rows with one key are stored together, in their order, so a look-up reads one stretch of memory.
pub(super) struct Index {
    groups: Groups,
    /// Where each group's rows start; one more entry ends the last.
    starts: Vec<u32>,
    /// The columns outside the key, row by row.
    cells: Vec<Value>,
    width: usize,
}

enum Groups {
    /// One key column whose ids lie close together: the group is the id less this one.
    Dense(u32),
    /// Up to two key columns, packed.
    Pairs(HashTable<(u64, u32)>),
    /// Each group's key is in `keys`.
    Hashed { table: HashTable<u32>, keys: Vec<Value> },
}

impl Index {
    pub fn new(relation: &Relation, key: u64) -> Self {
        let columns = |in_key: bool| -> Vec<&[Value]> {
            let is_key = |position: usize| position < Relation::KEY_COLUMNS && key >> position & 1 == 1;
            let chosen = relation.columns().iter().enumerate().filter(|(position, _)| is_key(*position) == in_key);
            chosen.map(|(_, column)| column.as_slice()).collect()
        };
        let (groups, group_of_row, group_count) = Groups::new(&columns(true), relation.rows());
        let rest = columns(false);

        // A counting sort. Filling from the back leaves each start in place and keeps the order.
        let mut starts = vec![0u32; group_count + 1];
        group_of_row.iter().for_each(|&group| starts[group as usize] += 1);
        (1..starts.len()).for_each(|group| starts[group] += starts[group - 1]);
        let mut cells = vec![Value::NIL; relation.rows() * rest.len()];
        for (row, &group) in group_of_row.iter().enumerate().rev() {
            starts[group as usize] -= 1;
            let place = starts[group as usize] as usize * rest.len();
            rest.iter().enumerate().for_each(|(offset, column)| cells[place + offset] = column[row]);
        }
        Self { groups, starts, cells, width: rest.len() }
    }

    /// `key(i)` is the value of the `i`th of `length` key columns.
    #[inline]
    pub fn get(&self, length: usize, key: impl Fn(usize) -> Value) -> Answers<'_> {
        let group = match &self.groups {
            Groups::Dense(lowest) => Some(key(0).id().wrapping_sub(*lowest)),
            Groups::Pairs(table) => {
                let pair = pack((0..length).map(key));
                table.find(mix(pair), |&(known, _)| known == pair).map(|&(_, group)| group)
            }
            Groups::Hashed { table, keys } => {
                let same = |&group: &u32| (0..length).all(|place| keys[group as usize * length + place] == key(place));
                table.find(hash((0..length).map(&key)), same).copied()
            }
        };
        match group.and_then(|group| self.starts.get(group as usize..group as usize + 2)) {
            Some(&[start, end]) => Answers {
                cells: &self.cells[start as usize * self.width..end as usize * self.width],
                count: end - start,
                is_complete: true,
            },
            _ => Answers::NONE,
        }
    }
}

impl Groups {
    /// Also gives each row's group, and the number of groups.
    fn new(key: &[&[Value]], rows: usize) -> (Self, Vec<u32>, usize) {
        if let [column] = key {
            let ids = || column.iter().map(|value| value.id());
            let (lowest, highest) = (ids().min().unwrap_or(0), ids().max().unwrap_or(0));
            let range = (highest - lowest) as usize + 1;
            if range <= 16 * rows + 1024 {
                return (Self::Dense(lowest), ids().map(|id| id - lowest).collect(), range);
            }
        }
        let (group_of_row, firsts) = group_rows(key, rows);
        let key_of = |group: u32| {
            key.iter().map({
                let row = firsts[group as usize] as usize;
                move |column| column[row]
            })
        };
        let all_groups = 0..firsts.len() as u32;
        let groups = if key.len() <= 2 {
            let mut table = HashTable::with_capacity(2 * firsts.len());
            for group in all_groups {
                let pair = pack(key_of(group));
                table.insert_unique(mix(pair), (pair, group), |&(pair, _)| mix(pair));
            }
            Self::Pairs(table)
        } else {
            let mut table = HashTable::with_capacity(2 * firsts.len());
            for group in all_groups.clone() {
                table.insert_unique(hash(key_of(group)), group, |&group| hash(key_of(group)));
            }
            Self::Hashed { table, keys: all_groups.flat_map(key_of).collect() }
        };
        (groups, group_of_row, firsts.len())
    }
}

/// Numbers the distinct rows in order of appearance. Gives each row's number, and each number's first row.
pub(super) fn group_rows(columns: &[&[Value]], rows: usize) -> (Vec<u32>, Vec<u32>) {
    let cells = |row: u32| columns.iter().map(move |column| column[row as usize]);
    let mut table: HashTable<u32> = HashTable::with_capacity(rows);
    let mut firsts: Vec<u32> = Vec::new();
    let mut group_of = |row| {
        let first_row = |&group: &u32| cells(firsts[group as usize]);
        let entry =
            table.entry(hash(cells(row)), |group| first_row(group).eq(cells(row)), |group| hash(first_row(group)));
        let group = *entry.or_insert(firsts.len() as u32).get();
        if group as usize == firsts.len() {
            firsts.push(row);
        }
        group
    };
    ((0..rows as u32).map(&mut group_of).collect(), firsts)
}

#[inline]
fn pack(values: impl Iterator<Item = Value>) -> u64 {
    values.fold(0, |packed, value| packed << 32 | u64::from(value.id()))
}

#[inline]
fn mix(pair: u64) -> u64 {
    let product = u128::from(pair) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

#[inline]
fn hash(values: impl Iterator<Item = Value>) -> u64 {
    let mut hasher = FxHasher::default();
    values.for_each(|value| hasher.write_u32(value.id()));
    hasher.finish()
}
