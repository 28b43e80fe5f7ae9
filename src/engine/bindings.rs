//! Binding tables: every way in which a clause so far is satisfied, example by example.

use smallvec::smallvec;

use super::Probe;
use super::query::{Binding, match_head};
use crate::logic::{Term, Value};

/// In each row, place `v` holds the value of variable `v`. One example's rows are together.
#[derive(Clone, Default)]
pub struct Bindings {
    width: usize,
    cells: Vec<Value>,
    /// Each example that has a row, with the number of rows up to and including its own.
    groups: Vec<(u32, u32)>,
}

impl Bindings {
    /// One row for each numbered example that matches `head`.
    pub fn of_head(head: &Term, examples: impl IntoIterator<Item = (usize, Value)>) -> Self {
        let mut table = Self::with_width(head.var_count() as usize);
        let mut row: Binding = smallvec![Value::NIL; table.width];
        for (number, example) in examples {
            if match_head(head, example, &mut row) {
                table.cells.extend_from_slice(&row);
                table.groups.push((number as u32, table.groups.len() as u32 + 1));
            }
        }
        table
    }

    /// Joins the table with a literal. `None` if the result would have more than `max_rows`.
    pub fn extended(&self, probe: &Probe, max_rows: usize) -> Option<Self> {
        let width = probe.outputs.iter().map(|&var| var as usize + 1).fold(self.width, usize::max);
        let mut table = Self::with_width(width);
        table.cells.reserve(self.rows() * width);
        table.groups.reserve(self.groups.len());
        let mut rows = 0;
        for (example, group) in self.groups() {
            let rows_before = rows;
            for row in group {
                let answers = probe.answers(row);
                rows += answers.count as usize;
                if rows > max_rows {
                    return None;
                }
                for answer in answers.iter(probe.outputs.len()) {
                    let start = table.cells.len();
                    table.cells.extend_from_slice(row);
                    table.cells.resize(start + width, Value::NIL);
                    probe
                        .outputs
                        .iter()
                        .zip(answer)
                        .for_each(|(&var, &value)| table.cells[start + var as usize] = value);
                }
            }
            if rows > rows_before {
                table.groups.push((example as u32, rows as u32));
            }
        }
        Some(table)
    }

    pub fn rows(&self) -> usize {
        self.groups.last().map_or(0, |&(_, end)| end as usize)
    }

    pub fn example_count(&self) -> usize {
        self.groups.len()
    }

    pub fn examples(&self) -> impl Iterator<Item = usize> {
        self.groups.iter().map(|&(example, _)| example as usize)
    }

    #[inline]
    pub fn all_rows(&self) -> std::slice::ChunksExact<'_, Value> {
        self.cells.chunks_exact(self.width.max(1))
    }

    /// Each example's number with its rows.
    #[inline]
    pub fn groups(&self) -> impl Iterator<Item = (usize, std::slice::ChunksExact<'_, Value>)> {
        let mut start = 0;
        self.groups.iter().map(move |&(example, end)| {
            let end = end as usize * self.width;
            (example as usize, self.cells[std::mem::replace(&mut start, end)..end].chunks_exact(self.width))
        })
    }

    /// A row needs a place even if the clause has no variable.
    fn with_width(width: usize) -> Self {
        Self { width: width.max(1), ..Self::default() }
    }
}
