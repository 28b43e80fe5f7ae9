//! The solver's terms: cells on a stack that backtracking cuts back.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::error::{self, Step, Stop};
use super::fuel::Fuel;
use crate::engine::Cancel;
use crate::logic::{Kind, Number, Predicate, Symbol, Term, Value, order, sym};

/// Enough for a short proof, which then never has to move the heap.
const FIRST_CELLS: usize = 1024;

/// Every variant holds one 32-bit word, which lets a cell travel in registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    /// Points at another cell or, while unbound, at itself.
    Var(u32),
    Ground(Value),
    /// Points at the arguments, which a `Name` and a `Count` precede.
    Struct(u32),
    /// Points at a list's first element, which the rest of the list follows.
    List(u32),
    Name(Symbol),
    /// An arity, or a height of the choice stack.
    Count(u32),
    /// A computed number that is not a small integer. Kept here so that loops do not fill the interner.
    Number(u32),
}

pub(super) type Cells = SmallVec<[Cell; 6]>;

/// The arguments of a compound term.
#[derive(Clone, Copy)]
pub(super) enum Args {
    Ground(&'static [Value]),
    At(u32),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    pub cells: u32,
    trail: u32,
    numbers: u32,
    disequalities: u32,
}

pub(super) struct Heap<'p> {
    pub cells: Vec<Cell>,
    trail: Vec<u32>,
    numbers: Vec<Number>,
    /// Variables below this are older than the newest choice point, so binding them is trailed.
    pub boundary: u32,
    pub fuel: Fuel<'p>,
    pairs: Vec<(Cell, Cell)>,
    /// The terms that `dif/2` has forbidden to become identical.
    pub disequalities: Vec<(Cell, Cell)>,
}

impl From<Symbol> for Cell {
    fn from(symbol: Symbol) -> Self {
        Self::Ground(symbol.value())
    }
}

impl Cell {
    pub const NIL: Self = Self::Ground(Value::NIL);

    pub fn int(int: usize) -> Self {
        Self::Ground(Value::int(int as i64))
    }
}

impl<'p> Heap<'p> {
    pub fn new(cancel: &'p Cancel) -> Self {
        let (cells, (trail, numbers, pairs, disequalities)) = (Vec::with_capacity(FIRST_CELLS), Default::default());
        Self { cells, trail, numbers, boundary: 0, fuel: Fuel::new(cancel), pairs, disequalities }
    }

    /// Every walk over a term burns some fuel, which is what ends a walk over a cyclic one.
    #[inline]
    pub fn burn(&mut self, amount: usize) -> Step<()> {
        self.fuel.burn(amount, self.cells.len())
    }

    pub fn mark(&self) -> Mark {
        Mark {
            cells: self.cells.len() as u32,
            trail: self.trail.len() as u32,
            numbers: self.numbers.len() as u32,
            disequalities: self.disequalities.len() as u32,
        }
    }

    #[inline]
    pub fn undo_to(&mut self, mark: Mark) {
        for &address in &self.trail[mark.trail as usize..] {
            if let Some(cell) = self.cells.get_mut(address as usize) {
                *cell = Cell::Var(address);
            }
        }
        self.trail.truncate(mark.trail as usize);
        self.cells.truncate(mark.cells as usize);
        self.disequalities.truncate(mark.disequalities as usize);
        if self.numbers.len() > mark.numbers as usize {
            self.numbers.truncate(mark.numbers as usize);
        }
    }

    /// Returns the address of the first.
    #[inline]
    pub fn new_vars(&mut self, count: u32) -> u32 {
        let base = self.cells.len() as u32;
        self.fuel.owe(count as usize / 8);
        self.cells.extend((base..base + count).map(Cell::Var));
        base
    }

    pub fn new_struct(&mut self, name: Symbol, args: &[Cell]) -> Cell {
        match (name, args) {
            (_, []) => return name.into(),
            (sym::CONS, &[first, rest]) => return self.new_pair(first, rest),
            _ => {}
        }
        self.fuel.owe(args.len() / 4);
        self.cells.extend([Cell::Name(name), Cell::Count(args.len() as u32)]);
        let address = self.cells.len() as u32;
        self.cells.extend_from_slice(args);
        Cell::Struct(address)
    }

    #[inline(always)]
    pub fn new_pair(&mut self, first: Cell, rest: Cell) -> Cell {
        let address = self.cells.len() as u32;
        self.cells.extend([first, rest]);
        Cell::List(address)
    }

    pub fn new_list(&mut self, items: &[Cell]) -> Cell {
        self.fuel.owe(items.len());
        items.iter().rev().fold(Cell::NIL, |tail, &item| self.new_pair(item, tail))
    }

    #[inline]
    pub fn new_number(&mut self, number: Number) -> Cell {
        if let Number::Int(int) = number
            && let Some(value) = Value::small_int(int)
        {
            return Cell::Ground(value);
        }
        self.numbers.push(number);
        Cell::Number(self.numbers.len() as u32 - 1)
    }

    #[inline(always)]
    pub fn deref(&self, mut cell: Cell) -> Cell {
        while let Cell::Var(address) = cell {
            let next = self.cells[address as usize];
            if next == cell {
                break;
            }
            cell = next;
        }
        cell
    }

    #[inline(always)]
    pub fn bind(&mut self, address: u32, cell: Cell) {
        self.cells[address as usize] = cell;
        if address < self.boundary {
            self.trail.push(address);
        }
    }

    #[inline(always)]
    pub fn as_compound(&self, cell: Cell) -> Option<(Symbol, usize, Args)> {
        match cell {
            Cell::Ground(value) => value.as_compound().map(|(name, args)| (name, args.len(), Args::Ground(args))),
            Cell::List(address) => Some((sym::CONS, 2, Args::At(address))),
            Cell::Struct(address) => match self.cells[address as usize - 2..address as usize] {
                [Cell::Name(name), Cell::Count(arity)] => Some((name, arity as usize, Args::At(address))),
                _ => None,
            },
            _ => None,
        }
    }

    /// Dereferenced.
    #[inline(always)]
    pub fn arg(&self, args: Args, position: usize) -> Cell {
        match args {
            Args::Ground(values) => Cell::Ground(values[position]),
            Args::At(address) => self.deref(self.cells[address as usize + position]),
        }
    }

    /// The predicate and arguments of an atom or a compound term.
    #[inline]
    pub fn as_goal(&self, cell: Cell) -> Option<(Predicate, Cells)> {
        let Some((name, arity, args)) = self.as_compound(cell) else {
            return Some((Predicate::new(self.as_atom(cell)?, 0), Cells::new()));
        };
        Some((Predicate::new(name, arity), (0..arity).map(|at| self.arg(args, at)).collect()))
    }

    pub fn as_atom(&self, cell: Cell) -> Option<Symbol> {
        if let Cell::Ground(value) = cell { value.as_atom() } else { None }
    }

    pub fn as_number(&self, cell: Cell) -> Option<Number> {
        match cell {
            Cell::Ground(value) => value.as_number(),
            Cell::Number(position) => Some(self.numbers[position as usize].clone()),
            _ => None,
        }
    }

    /// Like [`Self::as_number`], but burns what copying a big integer costs.
    #[inline]
    pub fn paid_number(&mut self, cell: Cell) -> Step<Option<Number>> {
        let number = self.as_number(cell);
        if let Some(Number::Big(big)) = &number {
            self.burn(big.bits() as usize / 64)?;
        }
        Ok(number)
    }

    /// The elements of a list, and whatever ends it.
    pub fn list_prefix(&mut self, mut list: Cell) -> Step<(Vec<Cell>, Cell)> {
        let mut items = Vec::new();
        while let Some((sym::CONS, 2, args)) = self.as_compound(list) {
            self.burn(1)?;
            items.push(self.arg(args, 0));
            list = self.arg(args, 1);
        }
        Ok((items, list))
    }

    pub fn list_items(&mut self, list: Cell) -> Step<Vec<Cell>> {
        match self.list_prefix(list)? {
            (items, Cell::NIL) => Ok(items),
            (_, Cell::Var(_)) => Err(error::instantiation()),
            _ => Err(self.type_error("list", list)),
        }
    }

    /// An instantiation error if `found` is unbound.
    pub fn type_error(&mut self, expected: &str, found: Cell) -> Box<Stop> {
        match self.freeze(found) {
            Ok(Term::Var(_)) => error::instantiation(),
            Ok(term) => error::type_error(expected, term),
            Err(stop) => stop,
        }
    }

    /// Both cells must be dereferenced.
    #[inline(always)]
    pub fn unify(&mut self, left: Cell, right: Cell) -> Step {
        match (left, right) {
            (Cell::Ground(a), Cell::Ground(b)) => return Ok(a == b),
            (Cell::Var(a), Cell::Var(b)) => self.bind(a.max(b), Cell::Var(a.min(b))),
            (Cell::Var(address), cell) | (cell, Cell::Var(address)) => self.bind(address, cell),
            _ => return Ok(self.walk_pairs::<true>(left, right)?.is_eq()),
        }
        Ok(true)
    }

    /// Whether no pair of `dif/2` has become identical. It is asked after whatever may bind a variable.
    #[inline(always)]
    pub fn keeps_disequalities(&mut self) -> Step {
        if self.disequalities.is_empty() { Ok(true) } else { self.check_disequalities() }
    }

    #[cold]
    fn check_disequalities(&mut self) -> Step {
        for position in 0..self.disequalities.len() {
            let (left, right) = self.disequalities[position];
            if self.compare(self.deref(left), self.deref(right))?.is_eq() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether `dif/2` is waiting on a variable of `term`.
    pub fn is_constrained(&mut self, term: Cell) -> Step {
        for (left, right) in self.disequalities.clone() {
            let waiting = [self.variables(self.deref(left))?, self.variables(self.deref(right))?].concat();
            if self.variables(term)?.iter().any(|var| waiting.contains(var)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The standard order of terms.
    pub fn compare(&mut self, left: Cell, right: Cell) -> Step<Ordering> {
        if let (Cell::Ground(a), Cell::Ground(b)) = (left, right)
            && !a.is_compound()
        {
            self.burn(1)?;
            return Ok(order::compare(a, b));
        }
        self.walk_pairs::<false>(left, right)
    }

    /// Walks two terms in step, up to the first difference. If `UNIFIES`, it binds variables on the
    /// way, and the direction of a difference means nothing.
    #[inline(never)]
    fn walk_pairs<const UNIFIES: bool>(&mut self, left: Cell, right: Cell) -> Step<Ordering> {
        self.pairs.clear();
        let mut next = Some((left, right));
        while let Some((left, right)) = next.take().or_else(|| self.pairs.pop()) {
            self.burn(1)?;
            let (left, right) = (self.deref(left), self.deref(right));
            let ordering = match (left, right) {
                _ if left == right => continue,
                (Cell::Ground(_), Cell::Ground(_)) if UNIFIES => Ordering::Less,
                (Cell::Var(_), _) | (_, Cell::Var(_)) if UNIFIES => self.unify(left, right).map(|_| Ordering::Equal)?,
                _ => match (self.as_compound(left), self.as_compound(right)) {
                    (Some((name, arity, a)), Some((other, other_arity, b))) => {
                        if (name, arity) == (other, other_arity) {
                            self.fuel.owe(arity / 2);
                            (1..arity).rev().for_each(|at| self.pairs.push((self.arg(a, at), self.arg(b, at))));
                            next = Some((self.arg(a, 0), self.arg(b, 0)));
                        }
                        order::compare_functors((name, arity), (other, other_arity))
                    }
                    _ => self.compare_leaves(left, right)?,
                },
            };
            if ordering.is_ne() {
                return Ok(ordering);
            }
        }
        Ok(Ordering::Equal)
    }

    /// For two cells that are not both compound.
    fn compare_leaves(&mut self, left: Cell, right: Cell) -> Step<Ordering> {
        let rank = |cell| match cell {
            Cell::Var(address) => (0, address),
            Cell::Ground(value) => (order::rank(value.kind()), 0),
            Cell::Number(_) => (order::rank(Kind::Int(0)), 0),
            Cell::Struct(_) | Cell::List(_) | Cell::Name(_) | Cell::Count(_) => (u8::MAX, 0),
        };
        Ok(match (self.paid_number(left)?, self.paid_number(right)?, left, right) {
            (Some(a), Some(b), ..) => order::compare_numbers(&a, &b),
            (.., Cell::Ground(a), Cell::Ground(b)) => order::compare(a, b),
            _ => rank(left).cmp(&rank(right)),
        })
    }

    /// The unbound variables of a term, in order of first occurrence.
    pub fn variables(&mut self, cell: Cell) -> Step<Vec<Cell>> {
        let (mut found, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), Cells::from_elem(cell, 1));
        while let Some(cell) = pending.pop() {
            match (cell, self.as_compound(cell)) {
                (Cell::Var(address), _) if seen.insert(address) => found.push(cell),
                (Cell::Struct(_) | Cell::List(_), Some((_, arity, args))) => {
                    self.burn(arity)?;
                    pending.extend((0..arity).rev().map(|position| self.arg(args, position)));
                }
                _ => {}
            }
        }
        Ok(found)
    }
}
