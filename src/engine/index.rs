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
    /// Few enough combinations of values to give each a group: the sum of one offset for each column.
    Grid(Vec<Axis>),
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
    #[inline(always)]
    pub fn get(&self, length: usize, key: impl Fn(usize) -> Value) -> Answers<'_> {
        let group = match &self.groups {
            Groups::Dense(lowest) => key(0).id().wrapping_sub(*lowest) as usize,
            Groups::Grid(axes) => axes[..length].iter().enumerate().map(|(place, axis)| axis.offset(key(place))).sum(),
            Groups::Pairs(table) => {
                let pair = pack((0..length).map(key));
                table.find(mix(pair), |&(known, _)| known == pair).map_or(ABSENT, |&(_, group)| group) as usize
            }
            Groups::Hashed { table, keys } => {
                let same = |&group: &u32| (0..length).all(|place| keys[group as usize * length + place] == key(place));
                table.find(hash((0..length).map(&key)), same).map_or(ABSENT, |&group| group) as usize
            }
        };
        match self.starts.get(group..group + 2) {
            Some(&[start, end]) => Answers {
                cells: &self.cells[start as usize * self.width..end as usize * self.width],
                count: end - start,
                is_complete: true,
            },
            _ => Answers::NONE,
        }
    }
}

/// Beyond every group.
const ABSENT: u32 = u32::MAX;

/// One column's offsets in a grid, by id less the lowest.
struct Axis {
    lowest: u32,
    offsets: Vec<u32>,
}

impl Axis {
    #[inline(always)]
    fn offset(&self, value: Value) -> usize {
        self.offsets.get(value.id().wrapping_sub(self.lowest) as usize).map_or(ABSENT, |&offset| offset) as usize
    }

    /// The axes and the number of groups, unless they would take more than `room` entries.
    fn grid(key: &[&[Value]], room: usize) -> Option<(Vec<Self>, usize)> {
        let (mut axes, mut groups) = (Vec::new(), 1);
        for column in key {
            let (lowest, range) = id_range(column).filter(|&(_, range)| range <= 4 * room)?;
            let (mut offsets, stride) = (vec![ABSENT; range], std::mem::take(&mut groups));
            for value in *column {
                let offset = &mut offsets[(value.id() - lowest) as usize];
                if *offset == ABSENT {
                    *offset = groups as u32;
                    groups = Some(groups + stride).filter(|&groups| groups <= room)?;
                }
            }
            axes.push(Self { lowest, offsets });
        }
        Some((axes, groups))
    }
}

/// The lowest id in a column, and how many ids there are from it to the highest.
fn id_range(column: &[Value]) -> Option<(u32, usize)> {
    let ids = || column.iter().map(|value| value.id());
    ids().min().zip(ids().max()).map(|(lowest, highest)| (lowest, (highest - lowest) as usize + 1))
}

impl Groups {
    /// Also gives each row's group, and the number of groups.
    fn new(key: &[&[Value]], rows: usize) -> (Self, Vec<u32>, usize) {
        let room = (32 * rows).min(4 * rows + (1 << 20)) + 4096;
        if let [column] = key
            && let Some((lowest, range)) = id_range(column).filter(|&(_, range)| range <= room)
        {
            return (Self::Dense(lowest), column.iter().map(|value| value.id() - lowest).collect(), range);
        }
        if let Some((axes, groups)) = Axis::grid(key, room) {
            let group =
                |row: usize| axes.iter().zip(key).map(|(axis, column)| axis.offset(column[row])).sum::<usize>() as u32;
            let group_of_row = (0..rows).map(group).collect();
            return (Self::Grid(axes), group_of_row, groups);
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
