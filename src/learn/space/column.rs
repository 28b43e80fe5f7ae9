//! One value, or none, for each row, as small codes.

use std::cmp::Ordering;

use itertools::Itertools;

use crate::logic::{FxIndexSet, Value, order};
use crate::task::{TypeKind, magnitude};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Column {
    /// Ascending if the column is ordered, else in order of first appearance.
    pub values: Vec<Value>,
    /// Each row's position in `values`, or one past the end if it has no value.
    pub codes: Vec<u32>,
}

impl Column {
    pub fn new(cells: impl IntoIterator<Item = Option<Value>>) -> Self {
        let mut values = FxIndexSet::default();
        let code = |cell: Option<Value>| cell.map_or(u32::MAX, |value| values.insert_full(value).0 as u32);
        let mut codes = cells.into_iter().map(code).collect_vec();
        codes.iter_mut().for_each(|code| *code = (*code).min(values.len() as u32));
        Self { values: values.into_iter().collect(), codes }
    }

    /// The same column in ascending order, in which what is not of `kind` is missing. 1 and 1.0 share a code.
    pub fn ordered(&self, kind: TypeKind) -> Self {
        let is_of_kind = |value: Value| value.as_number().is_some() == (kind == TypeKind::Quantity);
        let sized = |(code, &value): (usize, &Value)| Some((magnitude(value).filter(|_| is_of_kind(value))?, code));
        let sizes = self
            .values
            .iter()
            .enumerate()
            .filter_map(sized)
            .sorted_by(|a, b| a.0.total_cmp(&b.0).then_with(|| order::compare(self.values[a.1], self.values[b.1])))
            .collect_vec();
        let (mut values, mut ranks) = (Vec::new(), vec![u32::MAX; self.values.len() + 1]);
        // Large whole numbers can differ and still round to one float.
        let are_equal = |a: usize, b: usize| {
            self.values[a]
                .as_number()
                .zip(self.values[b].as_number())
                .is_some_and(|(a, b)| a.compare(&b) == Some(Ordering::Equal))
        };
        for equals in sizes.chunk_by(|a, b| a.0 == b.0 && are_equal(a.1, b.1)) {
            equals.iter().for_each(|&(_, code)| ranks[code] = values.len() as u32);
            values.push(self.values[equals[equals.len() - 1].1]);
        }
        let missing = values.len() as u32;
        Self { values, codes: self.codes.iter().map(|&code| ranks[code as usize].min(missing)).collect() }
    }

    pub fn missing(&self) -> u32 {
        self.values.len() as u32
    }

    pub fn get(&self, row: usize) -> Option<Value> {
        self.values.get(self.codes[row] as usize).copied()
    }
}
