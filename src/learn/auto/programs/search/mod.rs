//! The searches for an expression that gives the wanted value in each row: an example, or a part of one.

mod bank;
mod calls;
mod cases;
mod concatenation;
mod guards;
mod inversion;
mod linear;
mod recursion;
mod schemes;
mod specific;
mod traversal;

pub use bank::{Bank, Leaf};
pub use cases::{Goal, Solver};
pub use guards::guards;
pub use recursion::{Judge, recursive_functions};
pub use specific::{most_specific_test, variations};
pub use traversal::by_traversal;

use super::language::{Bits, Expr, Val};

/// A set of rows.
pub type Rows = u128;
pub const MAX_ROWS: usize = Rows::BITS as usize;

/// The examples, as values.
pub struct Table {
    /// By row.
    pub inputs: Vec<Vec<Val>>,
    pub outputs: Vec<Val>,
}

#[derive(Clone)]
pub struct Found {
    pub expr: Expr,
    pub bits: Bits,
    /// How it was found, to follow the word "by".
    pub method: &'static str,
}

impl Table {
    pub fn width(&self) -> usize {
        self.inputs[0].len()
    }

    /// The inputs as variables.
    pub fn leaves(&self) -> Vec<Leaf> {
        let column = |var: usize| self.inputs.iter().map(|inputs| inputs[var]).collect();
        (0..self.width()).map(|var| Leaf::new(Expr::Var(var), column(var))).collect()
    }
}

fn all_rows(count: usize) -> Rows {
    Rows::MAX.checked_shr((MAX_ROWS - count) as u32).unwrap_or(0)
}

fn rows_where(values: &[Val], holds: impl Fn(usize, Val) -> bool) -> Rows {
    values.iter().enumerate().fold(0, |rows, (row, &val)| rows | Rows::from(holds(row, val)) << row)
}

fn members(mut rows: Rows) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let row = (rows != 0).then(|| rows.trailing_zeros() as usize)?;
        rows &= rows - 1;
        Some(row)
    })
}
