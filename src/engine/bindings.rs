//! Binding tables: every way in which a clause so far is satisfied, example by example.

use super::matcher::Matcher;
use super::{Answers, Probe, RowLoop};
use crate::logic::{Term, Value, Var};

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
        let (matcher, mut row) = (Matcher::new(head), vec![Value::NIL; table.width]);
        for (number, example) in examples {
            if matcher.matches(example, &mut row) {
                row.iter().for_each(|&value| table.cells.push(value));
                table.groups.push((number as u32, table.groups.len() as u32 + 1));
            }
        }
        table
    }

    /// Joins the table with a literal. `None` if the result would have more than `max_rows`.
    pub fn extended(&self, probe: &Probe, max_rows: usize) -> Option<Self> {
        probe.run(Join { table: self, outputs: &probe.outputs, max_rows })
    }

    /// Whether each example that has a row has just one.
    pub fn is_flat(&self) -> bool {
        self.rows() == self.example_count()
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
    pub fn all_rows(&self) -> Rows<'_> {
        Rows { cells: &self.cells, width: self.width.max(1) }
    }

    /// Each example's number with its rows.
    #[inline]
    pub fn groups(&self) -> impl Iterator<Item = (usize, Rows<'_>)> {
        let mut start = 0;
        self.groups.iter().map(move |&(example, end)| {
            let end = end as usize * self.width;
            (example as usize, Rows { cells: &self.cells[std::mem::replace(&mut start, end)..end], width: self.width })
        })
    }

    /// A row needs a place even if the clause has no variable.
    fn with_width(width: usize) -> Self {
        Self { width: width.max(1), ..Self::default() }
    }
}

/// Like `chunks_exact`, without the division that it would do for every example.
#[derive(Clone)]
pub struct Rows<'a> {
    cells: &'a [Value],
    width: usize,
}

impl<'a> Iterator for Rows<'a> {
    type Item = &'a [Value];

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.cells.split_off(..self.width)
    }
}

struct Join<'a> {
    table: &'a Bindings,
    outputs: &'a [Var],
    max_rows: usize,
}

impl<'e> RowLoop<'e> for Join<'_> {
    type Output = Option<Bindings>;

    fn run(self, answers: impl Fn(&[Value]) -> Answers<'e>) -> Option<Bindings> {
        let Self { table, outputs, max_rows } = self;
        let width = outputs.iter().map(|&var| var as usize + 1).fold(table.width, usize::max);
        let (mut cells, mut groups) = (vec![Value::NIL; table.rows() * width], Vec::with_capacity(table.groups.len()));
        let mut rows = 0;
        for (example, group) in table.groups() {
            let rows_before = rows;
            for row in group {
                let answers = answers(row);
                let needed = rows + answers.count as usize;
                if needed > max_rows {
                    return None;
                }
                if needed * width > cells.len() {
                    cells.resize(2 * needed * width, Value::NIL);
                }
                for answer in answers.iter(outputs.len()) {
                    let extended = &mut cells[rows * width..][..width];
                    copy_short(row, extended);
                    outputs.iter().zip(answer).for_each(|(&var, &value)| extended[var as usize] = value);
                    rows += 1;
                }
            }
            if rows > rows_before {
                groups.push((example as u32, rows as u32));
            }
        }
        cells.truncate(rows * width);
        Some(Bindings { width, cells, groups })
    }
}

/// Copies `row` to the start of `target`. Rows are too short to be worth a call of `memcpy`.
#[inline(always)]
fn copy_short(row: &[Value], target: &mut [Value]) {
    fn ends<const N: usize>(row: &[Value], target: &mut [Value]) {
        target[..N].copy_from_slice(&row[..N]);
        target[row.len() - N..][..N].copy_from_slice(&row[row.len() - N..]);
    }
    match row.len() {
        1 => ends::<1>(row, target),
        2..=4 => ends::<2>(row, target),
        5..=8 => ends::<4>(row, target),
        9..=16 => ends::<8>(row, target),
        length => target[..length].copy_from_slice(row),
    }
}
