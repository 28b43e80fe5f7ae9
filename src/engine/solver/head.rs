//! A clause's head, compiled for matching. Most arguments are a variable, a constant or a list of those.

use std::sync::Arc;

use super::error::Step;
use super::heap::{Cell, Heap};
use crate::engine::VarSet;
use crate::logic::{Symbol, Term, Value, Var, sym};

pub(super) struct Head {
    pub key: Key,
    args: Box<[Pattern]>,
}

/// What a first argument looks like. Terms with different keys do not unify, unless one is [`Key::ANY`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Key(u32);

/// Three kinds, and three of leaves, compile to plain branches: a jump table is much slower here.
#[repr(u8)]
enum Pattern {
    Leaf(Leaf),
    Pair(Leaf, Leaf),
    Compound(Symbol, Arc<[Term]>),
}

#[derive(Clone, Copy)]
enum Leaf {
    /// A variable's first occurrence, which matches anything.
    First(Var),
    Again(Var),
    Constant(Value),
}

impl Head {
    pub fn new(head: &Term) -> Self {
        let (args, mut seen) = (head.args(), VarSet::default());
        let key = args.first().map_or(Key::ANY, Key::of_term);
        Self { key, args: args.iter().map(|arg| Pattern::new(arg, &mut seen)).collect() }
    }

    pub fn arity(&self) -> usize {
        self.args.len()
    }

    /// The clause's variables must be new, and start at `base`.
    #[inline(always)]
    pub fn unify(&self, heap: &mut Heap, base: u32, args: &[Cell]) -> Step {
        for (pattern, &arg) in self.args.iter().zip(args) {
            let matches = match *pattern {
                Pattern::Leaf(leaf) => leaf.unify(heap, base, arg)?,
                Pattern::Pair(first, rest) => unify_pair(heap, base, [first, rest], heap.deref(arg))?,
                Pattern::Compound(name, ref parts) => heap.unify_compound(name, parts, base, heap.deref(arg))?,
            };
            if !matches {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Pattern {
    /// `seen` has the variables to the left of `term`, and takes in its own.
    fn new(term: &Term, seen: &mut VarSet) -> Self {
        let pattern = match *term {
            Term::Var(var) if seen.contains(var) => Self::Leaf(Leaf::Again(var)),
            Term::Var(var) => Self::Leaf(Leaf::First(var)),
            Term::Ground(value) => Self::Leaf(Leaf::Constant(value)),
            Term::Compound(name, ref parts) => {
                match (name, &parts.iter().map(|part| Self::new(part, seen)).collect::<Vec<_>>()[..]) {
                    (sym::CONS, &[Self::Leaf(first), Self::Leaf(rest)]) => Self::Pair(first, rest),
                    _ => Self::Compound(name, parts.clone()),
                }
            }
        };
        seen.extend(term.as_var());
        pattern
    }
}

#[inline(always)]
fn unify_pair(heap: &mut Heap, base: u32, [first, rest]: [Leaf; 2], cell: Cell) -> Step {
    let parts = match cell {
        Cell::List(address) => [heap.cells[address as usize], heap.cells[address as usize + 1]],
        Cell::Ground(value) => match value.as_compound() {
            Some((sym::CONS, &[first, rest])) => [Cell::Ground(first), Cell::Ground(rest)],
            _ => return Ok(false),
        },
        Cell::Var(unbound) => {
            let address = heap.cells.len() as u32;
            let (first, rest) = (first.build(heap, base, address), rest.build(heap, base, address + 1));
            let pair = heap.new_pair(first, rest);
            heap.bind(unbound, pair);
            return Ok(true);
        }
        _ => return Ok(false),
    };
    Ok(first.unify(heap, base, parts[0])? && rest.unify(heap, base, parts[1])?)
}

impl Leaf {
    #[inline(always)]
    fn unify(self, heap: &mut Heap, base: u32, cell: Cell) -> Step {
        let own = match self {
            Self::First(var) => {
                heap.cells[(base + var) as usize] = cell;
                return Ok(true);
            }
            Self::Again(var) => heap.variable(var, base),
            Self::Constant(value) => Cell::Ground(value),
        };
        heap.unify(own, heap.deref(cell))
    }

    /// The cell to put at `address`. A new variable lives there, which spares later readers a hop.
    #[inline(always)]
    fn build(self, heap: &mut Heap, base: u32, address: u32) -> Cell {
        match self {
            Self::First(var) => {
                heap.cells[(base + var) as usize] = Cell::Var(address);
                Cell::Var(address)
            }
            Self::Again(var) => heap.cells[(base + var) as usize],
            Self::Constant(value) => Cell::Ground(value),
        }
    }
}

impl Key {
    const ANY: Self = Self(u32::MAX);
    /// A constant whose id is this only costs a needless try.
    const COMPOUND: Self = Self(u32::MAX - 1);

    #[inline(always)]
    pub fn of_call(args: &[Cell]) -> Self {
        match args.first() {
            Some(Cell::Ground(value)) => Self::of_value(*value),
            Some(Cell::Struct(_) | Cell::List(_)) => Self::COMPOUND,
            _ => Self::ANY,
        }
    }

    #[inline(always)]
    pub fn admits(self, other: Self) -> bool {
        self == other || self == Self::ANY || other == Self::ANY
    }

    fn of_term(term: &Term) -> Self {
        match term {
            Term::Var(_) => Self::ANY,
            Term::Ground(value) => Self::of_value(*value),
            Term::Compound(..) => Self::COMPOUND,
        }
    }

    #[inline(always)]
    fn of_value(value: Value) -> Self {
        if value.is_compound() { Self::COMPOUND } else { Self(value.id()) }
    }
}
