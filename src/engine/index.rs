//! From the values of some columns to the rest of the matching rows.

use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::{FxHashSet, FxHasher};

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
    Nested(Nested),
    /// Up to two key columns, packed.
    Pairs(HashTable<(u64, u32)>),
    /// Each group's key is in `keys`.
    Hashed {
        table: HashTable<u32>,
        keys: Vec<Value>,
    },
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
        let mut cells = vec![Value::NIL; relation.rows() * rest.len()];
        let starts = counting_sort(group_of_row.iter().copied(), group_count, |place, row| {
            rest.iter().enumerate().for_each(|(offset, column)| cells[place * rest.len() + offset] = column[row]);
        });
        Self { groups, starts, cells, width: rest.len() }
    }

    /// `key(i)` is the value of the `i`th of `length` key columns.
    #[inline(always)]
    pub fn get(&self, length: usize, key: impl Fn(usize) -> Value) -> Answers<'_> {
        let group = match &self.groups {
            Groups::Dense(lowest) => key(0).id().wrapping_sub(*lowest) as usize,
            Groups::Grid(axes) => axes[..length].iter().enumerate().map(|(place, axis)| axis.offset(key(place))).sum(),
            Groups::Nested(nested) => nested.group(key(0), key(1)) as usize,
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

    /// Whether some row occurs twice. Equal rows lie in one group, so this stays in the cache.
    pub fn has_repeats(&self) -> bool {
        const FEW: u32 = 16;
        let row = |row: u32| &self.cells[row as usize * self.width..][..self.width];
        self.starts.array_windows().any(|&[start, end]| match end - start {
            ..=FEW => (start + 1..end).any(|later| (start..later).any(|earlier| row(earlier).iter().eq(row(later)))),
            count => {
                let mut seen = FxHashSet::with_capacity_and_hasher(count as usize, Default::default());
                !(start..end).all(|next| seen.insert(row(next)))
            }
        })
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

/// Two key columns of a large relation. It is several times smaller than a hash table, and quicker to build.
struct Nested {
    lowest: u32,
    /// Where the groups with each first value start, by id less the lowest.
    starts: Vec<u32>,
    /// The id of each group's second value, rising within one first value.
    seconds: Vec<u32>,
}

impl Nested {
    /// A smaller hash table stays in the processor's cache, and is quicker to search.
    const MIN_ROWS: usize = 1 << 16;

    fn group(&self, first: Value, second: Value) -> u32 {
        let place = first.id().wrapping_sub(self.lowest) as usize;
        let Some(&[start, end]) = self.starts.get(place..place + 2) else { return ABSENT };
        self.seconds[start as usize..end as usize].binary_search(&second.id()).map_or(ABSENT, |at| start + at as u32)
    }

    /// Also gives each row's group.
    fn new(firsts: &[Value], seconds: &[Value], lowest: u32, range: usize) -> (Self, Vec<u32>) {
        let mut sorted = vec![(0, 0); firsts.len()];
        let bucket_of_row = firsts.iter().map(|first| first.id() - lowest);
        let mut starts =
            counting_sort(bucket_of_row, range, |place, row| sorted[place] = (seconds[row].id(), row as u32));
        let (mut distinct, mut group_of_row) = (Vec::with_capacity(firsts.len()), vec![0; firsts.len()]);
        for bucket in 0..range {
            let rows = &mut sorted[starts[bucket] as usize..starts[bucket + 1] as usize];
            starts[bucket] = distinct.len() as u32;
            rows.sort_unstable();
            for same in rows.chunk_by(|a, b| a.0 == b.0) {
                same.iter().for_each(|&(_, row)| group_of_row[row as usize] = distinct.len() as u32);
                distinct.push(same[0].0);
            }
        }
        starts[range] = distinct.len() as u32;
        (Self { lowest, starts, seconds: distinct }, group_of_row)
    }
}

/// Calls `put(place, row)` for each row, and returns where each group starts and the last one ends.
/// Filling from the back leaves each start in place and keeps the rows' order.
fn counting_sort(
    group_of_row: impl DoubleEndedIterator<Item = u32> + ExactSizeIterator + Clone,
    groups: usize,
    mut put: impl FnMut(usize, usize),
) -> Vec<u32> {
    let (mut starts, mut total) = (vec![0u32; groups + 1], 0);
    group_of_row.clone().for_each(|group| starts[group as usize] += 1);
    for start in &mut starts {
        total += *start;
        *start = total;
    }
    for (row, group) in group_of_row.enumerate().rev() {
        starts[group as usize] -= 1;
        put(starts[group as usize] as usize, row);
    }
    starts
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
        if let [firsts, seconds] = key
            && let Some((lowest, range)) =
                id_range(firsts).filter(|&(_, range)| rows >= Nested::MIN_ROWS && range <= room)
        {
            let (nested, group_of_row) = Nested::new(firsts, seconds, lowest, range);
            let groups = nested.seconds.len();
            return (Self::Nested(nested), group_of_row, groups);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_nested_index_gives_the_matching_rows_in_order() {
        let (mut rng, rows) = (fastrand::Rng::with_seed(1), Nested::MIN_ROWS);
        let mut column = |values: i64| (0..rows).map(|_| Value::int(rng.i64(0..values))).collect::<Vec<_>>();
        let [firsts, mut seconds, thirds] = [20_000, 3, 1000].map(&mut column);
        seconds.iter_mut().step_by(4).zip(column(5000)).for_each(|(second, rare)| *second = rare);
        let mut expected: std::collections::HashMap<(Value, Value), Vec<Value>> = Default::default();
        (0..rows).for_each(|row| expected.entry((firsts[row], seconds[row])).or_default().push(thirds[row]));
        let index = Index::new(&Relation::new(vec![firsts, seconds, thirds], rows), 0b11);
        assert!(matches!(index.groups, Groups::Nested(_)));
        let grid = itertools::iproduct!(-2..20_002, -1..4).map(|(a, b)| (Value::int(a), Value::int(b)));
        for (a, b) in grid.chain(expected.keys().copied()) {
            assert_eq!(index.get(2, |place| [a, b][place]).cells, expected.get(&(a, b)).map_or(&[][..], Vec::as_slice));
        }
    }
}
