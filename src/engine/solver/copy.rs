//! Copies of heap terms that outlive backtracking.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::error::{self, Step, Stop};
use super::heap::{Cell, Heap};
use crate::logic::{MAX_DEPTH, Term, Value, Var, sym};

/// Building a [`Term`] costs this much for each argument.
const FUEL_PER_ARGUMENT: usize = 8;

/// Maps the addresses of the variables met so far to their numbers.
pub(super) type Numbering = FxHashMap<u32, Var>;

impl Heap<'_> {
    /// Its variables are numbered in order of first occurrence.
    pub fn freeze(&mut self, cell: Cell) -> Step<Term> {
        self.freeze_with(cell, &mut Numbering::default())
    }

    pub fn freeze_with(&mut self, cell: Cell, numbers: &mut Numbering) -> Step<Term> {
        Ok(self.copy(self.deref(cell), numbers, 0)?.0)
    }

    /// A copy of `term` with new variables.
    pub fn thaw(&mut self, term: &Term) -> Cell {
        let base = self.new_vars(term.var_count());
        self.build(term, base)
    }

    /// The copy, and how deeply it nests.
    fn copy(&mut self, cell: Cell, numbers: &mut Numbering, depth: usize) -> Step<(Term, usize)> {
        let (term, height) = match (cell, self.as_compound(cell)) {
            _ if depth > MAX_DEPTH => return Err(too_deep()),
            (Cell::Ground(value), _) => (Term::Ground(value), 0),
            (Cell::Var(address), _) => {
                let next = numbers.len() as Var;
                (Term::Var(*numbers.entry(address).or_insert(next)), 0)
            }
            (_, Some((sym::CONS, 2, _))) => self.copy_list(cell, numbers, depth)?,
            (_, Some((name, arity, args))) => {
                self.burn(FUEL_PER_ARGUMENT * arity)?;
                let (mut copies, mut height) = (SmallVec::<[Term; 4]>::new(), 0);
                for position in 0..arity {
                    let (copy, below) = self.copy(self.arg(args, position), numbers, depth + 1)?;
                    copies.push(copy);
                    height = height.max(below + 1);
                }
                (Term::compound(name, copies), height)
            }
            (_, None) => (self.paid_number(cell)?.map_or(Value::NIL, |number| Value::number(&number)).into(), 0),
        };
        match term.as_value().map_or(height, |value| value.depth() as usize) {
            height @ ..=MAX_DEPTH => Ok((term, height)),
            _ => Err(too_deep()),
        }
    }

    /// A list's spine counts as nesting only up to its last variable.
    fn copy_list(&mut self, mut list: Cell, numbers: &mut Numbering, depth: usize) -> Step<(Term, usize)> {
        let mut items = Vec::new();
        while let (Cell::List(_), Some((_, _, args))) = (list, self.as_compound(list)) {
            self.burn(FUEL_PER_ARGUMENT)?;
            items.push(self.copy(self.arg(args, 0), numbers, depth + 1)?);
            list = self.arg(args, 1);
        }
        let (mut rest, mut height) = self.copy(list, numbers, depth + 1)?;
        for (item, below) in items.into_iter().rev() {
            self.burn(1)?;
            rest = match (item, rest) {
                (Term::Ground(item), Term::Ground(rest)) => Value::compound(sym::CONS, &[item, rest]).into(),
                parts => Term::compound(sym::CONS, <[Term; 2]>::from(parts)),
            };
            height = rest.as_value().map_or(1 + height.max(below), |value| value.depth() as usize);
            if height > MAX_DEPTH {
                return Err(too_deep());
            }
        }
        Ok((rest, height))
    }
}

fn too_deep() -> Box<Stop> {
    error::give_up("a term is cyclic or nests too deeply")
}
