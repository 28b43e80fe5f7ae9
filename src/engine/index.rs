//! From the values of some columns to the rest of the matching rows.

use rustc_hash::FxHashSet;

use super::groups::{Groups, counting_sort, dense_group};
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

/// A loop that asks one probe about many rows.
pub trait RowLoop<'e> {
    type Output;
    fn run(self, answers: impl Fn(&[Value]) -> Answers<'e>) -> Self::Output;
}

/// Rows with one key are stored together, in their order, so a look-up reads one stretch of memory.
pub(super) struct Index {
    groups: Groups,
    /// Where each group's rows start. An empty group comes last, and one more entry ends it.
    starts: Vec<u32>,
    /// The columns outside the key, row by row.
    cells: Vec<Value>,
    width: usize,
}

impl Index {
    /// `key` has a bit for each of `all` columns that is part of the key.
    pub fn new(all: &[Vec<Value>], rows: usize, key: u64) -> Self {
        let columns = |in_key: bool| -> Vec<&[Value]> {
            let is_key = |position: usize| position < u64::BITS as usize && key >> position & 1 == 1;
            let chosen = all.iter().enumerate().filter(|(position, _)| is_key(*position) == in_key);
            chosen.map(|(_, column)| column.as_slice()).collect()
        };
        let (groups, group_of_row, group_count) = Groups::new(&columns(true), rows);
        let rest = columns(false);
        let mut cells = vec![Value::NIL; rows * rest.len()];
        let starts = counting_sort(group_of_row.iter().copied(), group_count + 1, |place, row| {
            rest.iter().enumerate().for_each(|(offset, column)| cells[place * rest.len() + offset] = column[row]);
        });
        Self { groups, starts, cells, width: rest.len() }
    }

    /// `key(i)` is the value of the `i`th of `length` key columns.
    #[inline(always)]
    pub fn get(&self, length: usize, key: impl Fn(usize) -> Value) -> Answers<'_> {
        self.group(self.groups.find(length, key))
    }

    /// Runs a loop whose rows have the key at `places`. The commonest look-ups are compiled apart, with no branch.
    #[inline]
    pub fn run<'a, L: RowLoop<'a>>(&'a self, places: &[usize], row_loop: L) -> L::Output {
        match (&self.groups, places) {
            (&Groups::Dense(lowest), &[a]) => row_loop.run(move |row| self.group(dense_group(lowest, row[a]))),
            (Groups::Grid(axes), &[a, b]) if let [x, y] = &axes[..] => {
                row_loop.run(move |row| self.group(x.offset(row[a]) + y.offset(row[b])))
            }
            (Groups::Grid(axes), &[a, b, c]) if let [x, y, z] = &axes[..] => {
                row_loop.run(move |row| self.group(x.offset(row[a]) + y.offset(row[b]) + z.offset(row[c])))
            }
            (_, &[a, b]) => row_loop.run(move |row| self.get(2, |place| row[[a, b][place]])),
            _ => row_loop.run(move |row| self.get(places.len(), |place| row[places[place]])),
        }
    }

    /// Any number beyond the groups is taken for the empty one at the end.
    #[inline(always)]
    fn group(&self, group: usize) -> Answers<'_> {
        let group = group.min(self.starts.len().saturating_sub(2));
        let Some(&[start, end]) = self.starts.get(group..group + 2) else { return Answers::NONE };
        let cells = self.cells.get(start as usize * self.width..end as usize * self.width).unwrap_or_default();
        Answers { cells, count: end - start, is_complete: true }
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

#[cfg(test)]
mod tests {
    use super::super::Relation;
    use super::super::groups::Nested;
    use super::*;

    #[test]
    fn repeated_rows_are_found_under_any_key() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let (rows, values) = (rng.usize(1..60), rng.i64(1..40));
            let columns = [2, values, values].map(|values| (0..rows).map(|_| Value::int(rng.i64(0..values))).collect());
            let relation = Relation::new(columns.into(), rows);
            let distinct: FxHashSet<Vec<Value>> = (0..rows).map(|row| relation.row(row).collect()).collect();
            assert_eq!(Index::new(relation.columns(), rows, rng.u64(..8)).has_repeats(), distinct.len() < rows);
        }
    }

    #[test]
    fn a_nested_index_gives_the_matching_rows_in_order() {
        let (mut rng, rows) = (fastrand::Rng::with_seed(1), Nested::MIN_ROWS);
        let mut column = |values: i64| (0..rows).map(|_| Value::int(rng.i64(0..values))).collect::<Vec<_>>();
        let [firsts, mut seconds, thirds] = [20_000, 3, 1000].map(&mut column);
        seconds.iter_mut().step_by(4).zip(column(5000)).for_each(|(second, rare)| *second = rare);
        let mut expected: std::collections::HashMap<(Value, Value), Vec<Value>> = Default::default();
        (0..rows).for_each(|row| expected.entry((firsts[row], seconds[row])).or_default().push(thirds[row]));
        let index = Index::new(&[firsts, seconds, thirds], rows, 0b11);
        assert!(matches!(index.groups, Groups::Nested(_)));
        let grid = itertools::iproduct!(-2..20_002, -1..4).map(|(a, b)| (Value::int(a), Value::int(b)));
        for (a, b) in grid.chain(expected.keys().copied()) {
            assert_eq!(index.get(2, |place| [a, b][place]).cells, expected.get(&(a, b)).map_or(&[][..], Vec::as_slice));
        }
    }
}
