//! From a goal to the built-in, clause or fact that answers it.

use smallvec::SmallVec;

use super::{Alternative, Choice, Frame, Place, Solver};
use crate::engine::solver::compile::{Code, FEW_ROWS, Instruction};
use crate::engine::solver::error::{self, Step};
use crate::engine::solver::heap::{Cell, Cells};
use crate::engine::solver::library::{self, Provided};
use crate::engine::solver::{arithmetic, fuel};
use crate::engine::{Answers, Definition, Relation};
use crate::logic::{MAX_ARITY, Predicate, Term, Value, sym};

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
                name => return self.call(Predicate::new(name, args.len()), &args, false),
            }
        }
    }

    #[inline(always)]
    pub(super) fn call(&mut self, predicate: Predicate, args: &[Cell], is_from_library: bool) -> Step {
        self.heap.fuel.owe(fuel::PER_STEP - 1);
        if !is_from_library && let Some(definition) = self.program.definition(predicate) {
            if self.program.is_tabled(predicate) {
                let goal = self.heap.new_struct(predicate.name, args);
                return self.call_tabled(goal);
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
    fn call_tabled(&mut self, goal: Cell) -> Step {
        self.call(Predicate::named("$tabled", 1), &[goal], true)
    }

    #[inline]
    pub(in crate::engine::solver) fn call_definition(&mut self, definition: &'p Definition, args: &[Cell]) -> Step {
        match definition.as_relation() {
            Some(relation) if relation.rows() > FEW_ROWS => self.call_relation(relation, args),
            _ => self.try_clauses(&definition.code, args, None),
        }
    }

    /// A clause that fails in its head or its first comparisons, or cuts straight after them, needs no choice point.
    pub(super) fn try_clauses(&mut self, mut clauses: &'p [Code], args: &[Cell], mut saved: Option<u32>) -> Step {
        let Some(mut first) = self.first_candidate(clauses, args) else { return Ok(false) };
        let cut = self.choices.len() as u32;
        loop {
            let (code, rest) = (&clauses[first], &clauses[first + 1..]);
            let Some(second) = self.first_candidate(rest, args) else {
                let Some((base, instruction)) = self.enter(code, args)? else { return Ok(false) };
                self.push_frame(code, base, cut, instruction);
                return Ok(true);
            };
            let saved = *saved.get_or_insert_with(|| self.save(args));
            let (mark, boundary) = (self.heap.mark(), self.heap.boundary);
            self.heap.boundary = mark.cells;
            if let Some((base, mut instruction)) = self.enter(code, args)? {
                if matches!(code.instructions[instruction as usize], Instruction::Cut) {
                    (self.heap.boundary, instruction) = (boundary, instruction + 1);
                } else {
                    let alternative = Alternative::Clauses { rest: &rest[second..], args: saved };
                    self.choices.push(Choice {
                        alternative,
                        resume: self.next,
                        mark,
                        frames: self.frames.len() as u32,
                    });
                }
                self.push_frame(code, base, cut, instruction);
                return Ok(true);
            }
            self.heap.undo_to(mark);
            self.heap.boundary = boundary;
            self.heap.burn(2)?;
            (clauses, first) = (rest, second);
        }
    }

    /// Unifies the head, and runs the comparisons of small integers that open the body. If all that
    /// succeeds, gives the address of the clause's variables and its next instruction.
    #[inline(always)]
    fn enter(&mut self, code: &Code, args: &[Cell]) -> Step<Option<(u32, u32)>> {
        let (base, mut next) = (self.heap.new_vars(code.slots), 0);
        for (pattern, &arg) in code.head.iter().zip(args) {
            if !self.heap.unify_pattern(pattern, base, self.heap.deref(arg))? {
                return Ok(None);
            }
        }
        while let Instruction::Compare(name, left, right) = &code.instructions[next as usize]
            && let Some(holds) = arithmetic::compare_small(&self.heap, *name, left, right, base)
        {
            self.heap.fuel.owe(1);
            if !holds {
                return Ok(None);
            }
            next += 1;
        }
        Ok(Some((base, next)))
    }

    #[inline(always)]
    fn push_frame(&mut self, code: &'p Code, base: u32, cut: u32, instruction: u32) {
        if code.ends_at(instruction) {
            return;
        }
        let continuation = match self.frames.get(self.next.frame as usize) {
            Some(frame) if frame.code.ends_at(self.next.instruction) => frame.continuation,
            _ => self.next,
        };
        self.frames.push(Frame { code, base, cut, caller: self.next, continuation });
        self.next = Place { frame: self.frames.len() as u32 - 1, instruction };
    }

    /// Skips clauses whose first argument cannot match, so that most calls leave no choice point.
    #[inline(always)]
    fn first_candidate(&mut self, clauses: &[Code], args: &[Cell]) -> Option<usize> {
        let position = clauses.iter().position(|code| match (code.head.first(), args.first()) {
            (Some(Term::Ground(a)), Some(Cell::Ground(b))) => a == b,
            (Some(Term::Ground(value)), Some(Cell::Struct(_))) => value.is_compound(),
            (Some(Term::Compound(..)), Some(Cell::Ground(value))) => value.is_compound(),
            _ => true,
        });
        self.heap.fuel.owe(position.unwrap_or(clauses.len()) / 4);
        position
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
