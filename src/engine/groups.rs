//! Numbers the distinct keys of an index, in whichever way suits the keys' values.

use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use crate::logic::Value;

pub(super) enum Groups {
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

/// Beyond every group.
const ABSENT: u32 = u32::MAX;

/// One column's offsets in a grid, by id less the lowest. The last stands for all other ids.
pub(super) struct Axis {
    lowest: u32,
    offsets: Vec<u32>,
}

impl Axis {
    #[inline(always)]
    pub fn offset(&self, value: Value) -> usize {
        let place = dense_group(self.lowest, value).min(self.offsets.len().saturating_sub(1));
        self.offsets.get(place).map_or(ABSENT, |&offset| offset) as usize
    }

    /// The axes and the number of groups, unless they would take more than `room` entries.
    fn grid(key: &[&[Value]], room: usize) -> Option<(Vec<Self>, usize)> {
        let (mut axes, mut groups) = (Vec::new(), 1);
        for column in key {
            let (lowest, range) = id_range(column).filter(|&(_, range)| range <= 4 * room)?;
            let (mut offsets, stride) = (vec![ABSENT; range + 1], std::mem::take(&mut groups));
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
pub(super) struct Nested {
    lowest: u32,
    /// Where the groups with each first value start, by id less the lowest.
    starts: Vec<u32>,
    /// The id of each group's second value, rising within one first value.
    seconds: Vec<u32>,
}

impl Nested {
    /// A smaller hash table stays in the processor's cache, and is quicker to search.
    pub const MIN_ROWS: usize = 1 << 16;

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
pub(super) fn counting_sort(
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

#[inline(always)]
pub(super) fn dense_group(lowest: u32, value: Value) -> usize {
    value.id().wrapping_sub(lowest) as usize
}

impl Groups {
    /// The group of a key, or a number beyond all groups. `key(i)` is the value of the `i`th of `length` columns.
    #[inline(always)]
    pub fn find(&self, length: usize, key: impl Fn(usize) -> Value) -> usize {
        match self {
            Self::Dense(lowest) => dense_group(*lowest, key(0)),
            Self::Grid(axes) => {
                let mut group = 0;
                for (place, axis) in axes[..length].iter().enumerate() {
                    group += axis.offset(key(place));
                }
                group
            }
            Self::Nested(nested) => nested.group(key(0), key(1)) as usize,
            Self::Pairs(table) => {
                let pair = pack((0..length).map(key));
                table.find(mix(pair), |&(known, _)| known == pair).map_or(ABSENT, |&(_, group)| group) as usize
            }
            Self::Hashed { table, keys } => {
                let same = |&group: &u32| (0..length).all(|place| keys[group as usize * length + place] == key(place));
                table.find(hash((0..length).map(&key)), same).map_or(ABSENT, |&group| group) as usize
            }
        }
    }

    /// Also gives each row's group, and the number of groups.
    pub fn new(key: &[&[Value]], rows: usize) -> (Self, Vec<u32>, usize) {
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
