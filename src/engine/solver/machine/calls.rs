//! From a goal to the built-in, clause or fact that answers it.

use smallvec::SmallVec;

use super::{Alternative, Solver};
use crate::engine::solver::compile::FEW_ROWS;
use crate::engine::solver::error::{self, Step};
use crate::engine::solver::fuel;
use crate::engine::solver::heap::{Cell, Cells};
use crate::engine::solver::library::{self, Provided};
use crate::engine::{Answers, Definition, Relation};
use crate::logic::{MAX_ARITY, Predicate, Value, sym};

impl<'p> Solver<'p> {
    /// `call/N`. It loops over wrappers, of which a cyclic goal has no end.
    pub(in crate::engine::solver) fn call_term(&mut self, mut goal: Cell, extra: &[Cell]) -> Step {
        let mut extra = Cells::from_slice(extra);
        loop {
            let Some((predicate, mut args)) = self.heap.as_goal(goal) else {
                return Err(self.heap.type_error("callable", goal));
            };
            self.heap.burn(1 + args.len() + extra.len())?;
            if predicate == Predicate::new(sym::COLON, 2) {
                goal = args[1];
                continue;
            }
            args.extend_from_slice(&extra);
            match predicate.name {
                _ if args.len() > MAX_ARITY => return Err(error::give_up("a goal has too many arguments")),
                sym::CALL if !args.is_empty() => (goal, extra) = (args[0], Cells::from_slice(&args[1..])),
                name => return self.call(Predicate::new(name, args.len()), &mut args, false),
            }
        }
    }

    #[inline(always)]
    pub(super) fn call(&mut self, predicate: Predicate, args: &mut [Cell], is_from_library: bool) -> Step {
        self.heap.fuel.owe(fuel::PER_STEP - 1);
        if !is_from_library && let Some(definition) = self.program.definition(predicate) {
            if self.program.is_wrapped(predicate) {
                let goal = self.heap.new_struct(predicate.name, args);
                return self.call_wrapped(predicate, goal);
            }
            return self.call_definition(definition, args);
        }
        match library::find(predicate, is_from_library) {
            Some(Provided::Builtin(builtin)) => builtin(self, args),
            Some(Provided::Clauses(definition)) => self.call_definition(definition, args),
            None => Err(library::why_declined(predicate).map_or_else(|| error::unknown(predicate), error::give_up)),
        }
    }

    #[inline(never)]
    fn call_wrapped(&mut self, predicate: Predicate, goal: Cell) -> Step {
        let wrapper = if self.program.is_tabled(predicate) { "$tabled" } else { "$watched" };
        self.call(Predicate::named(wrapper, 1), &mut [goal], true)
    }

    #[inline]
    pub(in crate::engine::solver) fn call_definition(&mut self, definition: &'p Definition, args: &mut [Cell]) -> Step {
        match definition.as_relation() {
            Some(relation) if relation.rows() > FEW_ROWS => self.call_relation(relation, args),
            _ => self.try_clauses(&definition.code, args, None),
        }
    }

    pub(super) fn call_relation(&mut self, relation: &'p Relation, args: &[Cell]) -> Step {
        let (mut columns, mut key, mut unbound) = (0, SmallVec::<[Value; 6]>::new(), Cells::new());
        for (position, &arg) in args.iter().enumerate() {
            let value = match arg {
                Cell::Ground(value) => Some(value),
                Cell::Var(_) => None,
                _ => self.heap.freeze(arg)?.as_value(),
            };
            match value.filter(|_| position < Relation::KEY_COLUMNS) {
                Some(value) => {
                    columns |= 1 << position;
                    key.push(value);
                }
                None => unbound.push(arg),
            }
        }
        let Answers { cells, count, .. } = relation.index(columns).get(key.len(), |place| key[place]);
        self.try_rows(cells, count, &unbound, None)
    }

    pub(super) fn try_rows(&mut self, cells: &'p [Value], count: u32, args: &[Cell], saved: Option<u32>) -> Step {
        if count == 0 {
            return Ok(false);
        }
        let (row, rest) = cells.split_at(args.len());
        if count > 1 {
            let (args, width) = (saved.unwrap_or_else(|| self.save(args)), args.len() as u32);
            self.push_choice(Alternative::Rows { cells: rest, count: count - 1, args, width }, self.next);
        }
        for (&arg, &value) in args.iter().zip(row) {
            if !self.heap.unify(self.heap.deref(arg), Cell::Ground(value))? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
