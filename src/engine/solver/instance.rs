//! A running clause's terms on the heap. The clause's variable `v` is the cell at `base + v`.

use super::error::Step;
use super::heap::{Cell, Heap};
use crate::logic::{Symbol, Term, Var, sym};

impl Heap<'_> {
    /// Dereferenced.
    #[inline(always)]
    pub fn variable(&self, var: Var, base: u32) -> Cell {
        self.deref(self.cells[(base + var) as usize])
    }

    /// The instance of `term`, dereferenced.
    #[inline(always)]
    pub fn build(&mut self, term: &Term, base: u32) -> Cell {
        match term {
            Term::Var(var) => self.variable(*var, base),
            Term::Ground(value) => Cell::Ground(*value),
            Term::Compound(name, args) => self.build_compound(*name, args, base),
        }
    }

    #[inline(never)]
    fn build_compound(&mut self, name: Symbol, args: &[Term], base: u32) -> Cell {
        self.fuel.owe(args.len() / 2);
        if let (sym::CONS, [first, rest]) = (name, args) {
            let (first, rest) = (self.build(first, base), self.build(rest, base));
            return self.new_pair(first, rest);
        }
        let address = self.cells.len() + 2;
        self.cells.extend([Cell::Name(name), Cell::Count(args.len() as u32)]);
        self.cells.resize(address + args.len(), Cell::NIL);
        for (position, arg) in args.iter().enumerate() {
            self.cells[address + position] = self.build(arg, base);
        }
        Cell::Struct(address as u32)
    }

    /// Unifies an instance of `pattern` with a dereferenced cell, building only where the cell is unbound.
    #[inline(always)]
    pub fn unify_pattern(&mut self, pattern: &Term, base: u32, cell: Cell) -> Step {
        match pattern {
            Term::Var(var) => self.unify(self.variable(*var, base), cell),
            Term::Ground(value) => self.unify(Cell::Ground(*value), cell),
            Term::Compound(name, patterns) => self.unify_compound(*name, patterns, base, cell),
        }
    }

    #[inline(never)]
    pub fn unify_compound(&mut self, name: Symbol, patterns: &[Term], base: u32, cell: Cell) -> Step {
        if let Cell::Var(address) = cell {
            let built = self.build_compound(name, patterns, base);
            self.bind(address, built);
            return Ok(true);
        }
        let Some((_, _, args)) =
            self.as_compound(cell).filter(|&(functor, arity, _)| functor == name && arity == patterns.len())
        else {
            return Ok(false);
        };
        self.fuel.owe(patterns.len() / 2);
        for (position, pattern) in patterns.iter().enumerate() {
            if !self.unify_pattern(pattern, base, self.arg(args, position))? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
