//! The deterministic built-in predicates. Those that backtrack are in the Prolog library.

mod control;
mod sort;
mod terms;
mod text;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Solver;
use super::error::{self, Step};
use super::heap::Cell;
use crate::logic::{Number, Predicate, Value};

/// Its arguments are dereferenced.
pub(super) type Builtin = fn(&mut Solver, &[Cell]) -> Step;

type Entries = &'static [(&'static str, usize, Builtin)];

static BUILTINS: LazyLock<FxHashMap<Predicate, Builtin>> = LazyLock::new(|| {
    let entries = [control::BUILTINS, sort::BUILTINS, terms::BUILTINS, text::BUILTINS].into_iter().flatten().copied();
    let calls = (1..=8).map(|arity| ("call", arity, control::call as Builtin));
    entries.chain(calls).map(|(name, arity, builtin)| (Predicate::named(name, arity), builtin)).collect()
});

pub(super) fn find(predicate: Predicate) -> Option<Builtin> {
    BUILTINS.get(&predicate).copied()
}

pub(super) fn all() -> impl Iterator<Item = (Predicate, Builtin)> {
    BUILTINS.iter().map(|(&predicate, &builtin)| (predicate, builtin))
}

impl Solver<'_> {
    fn unify(&mut self, left: Cell, right: Cell) -> Step {
        self.heap.unify(self.heap.deref(left), self.heap.deref(right))
    }

    fn unify_list(&mut self, list: Cell, items: &[Cell]) -> Step {
        let items = self.heap.new_list(items);
        self.unify(list, items)
    }

    /// A big integer saturates, being out of range wherever a position or a count is wanted.
    fn integer(&mut self, cell: Cell) -> Step<i64> {
        match self.heap.paid_number(cell)? {
            Some(Number::Int(int)) => Ok(int),
            Some(big @ Number::Big(_)) => Ok(big.to_f64() as i64),
            _ => Err(self.heap.type_error("integer", cell)),
        }
    }

    fn natural(&mut self, cell: Cell) -> Step<usize> {
        let int = self.integer(cell)?;
        usize::try_from(int).map_err(|_| error::domain("not_less_than_zero", Value::int(int).into()))
    }
}
