//! Depth-first resolution with explicit stacks of frames and choice points.

use std::sync::Arc;

use smallvec::SmallVec;

use super::compile::{Code, Instruction};
use super::copy::Numbering;
use super::error::{self, Step, Stop};
use super::heap::{Cell, Cells, Heap, Mark};
use super::library::{self, Provided};
use super::tables::Tables;
use super::{Culprit, Fault, Limits, Outcome, arithmetic, fuel};
use crate::engine::{Answers, Cancel, Definition, Program, Relation};
use crate::logic::{MAX_ARITY, Predicate, Term, Value, sym};

pub struct Solver<'p> {
    pub(super) program: &'p Program,
    limits: Limits,
    pub(super) heap: Heap<'p>,
    frames: Vec<Frame<'p>>,
    choices: Vec<Choice<'p>>,
    /// The next instruction to run.
    next: Place,
    /// The answers collected by each `findall/3` under way.
    pub(super) bags: Vec<Vec<Term>>,
    pub(super) tables: Tables,
}

#[derive(Clone, Copy)]
struct Place {
    frame: u32,
    instruction: u32,
}

const DONE: Place = Place { frame: u32::MAX, instruction: 0 };

#[derive(Clone, Copy)]
struct Frame<'p> {
    code: &'p Code,
    /// Where the clause's variables start on the heap.
    base: u32,
    /// The height of the choice stack when the predicate was called.
    cut: u32,
    caller: Place,
    /// `caller`, or beyond it where this was a last call, so that an answer skips a deep recursion at once.
    continuation: Place,
}

#[derive(Clone, Copy)]
struct Choice<'p> {
    alternative: Alternative<'p>,
    resume: Place,
    mark: Mark,
    frames: u32,
}

/// `args` is the heap address at which a call's arguments were saved.
#[derive(Clone, Copy)]
enum Alternative<'p> {
    Clauses {
        rest: &'p [Code],
        args: u32,
    },
    Rows {
        cells: &'p [Value],
        count: u32,
        args: u32,
        width: u32,
    },
    Resume,
    Disabled,
    /// Where a thrown term lands, unless `exited` is bound.
    Catch {
        exited: Cell,
        ball: Cell,
    },
}

impl<'p> Solver<'p> {
    pub fn new(program: &'p Program, limits: Limits, cancel: &'p Cancel) -> Self {
        let (frames, choices, bags, tables) = Default::default();
        Self { program, limits, heap: Heap::new(cancel), frames, choices, next: DONE, bags, tables }
    }

    /// Whether `goal` has a first answer.
    pub fn prove(&mut self, goal: &Term) -> Outcome {
        self.search(goal, &[], |_, _| Ok(false))
    }

    /// Runs `goal` with its first variables bound to `inputs`, and gives `wants_more` the values of the
    /// others at each answer. The outcome is `Proved` if that stops the search, and `Failed` once the
    /// answers run out.
    pub fn solve(&mut self, goal: &Term, inputs: &[Value], mut wants_more: impl FnMut(&[Term]) -> bool) -> Outcome {
        self.search(goal, inputs, |heap, outputs| {
            let mut numbers = Numbering::default();
            let values = outputs.map(|address| heap.freeze_with(Cell::Var(address), &mut numbers));
            Ok(wants_more(&values.collect::<Step<SmallVec<[Term; 4]>>>()?))
        })
    }

    fn search(
        &mut self,
        goal: &Term,
        inputs: &[Value],
        mut wants_more: impl FnMut(&mut Heap, std::ops::Range<u32>) -> Step,
    ) -> Outcome {
        self.heap.undo_to(Mark::default());
        self.heap.fuel.fill(self.limits);
        self.bags.clear();
        self.frames.clear();
        self.cut_to(0);
        (self.next, self.tables) = (DONE, Tables::default());

        self.heap.cells.extend(inputs.iter().map(|&input| Cell::Ground(input)));
        let outputs = inputs.len() as u32..goal.var_count().max(inputs.len() as u32);
        self.heap.new_vars(outputs.len() as u32);
        let goal = self.heap.build(goal, 0);
        let mut status = self.call_term(goal, &[]);
        loop {
            status = match status.and_then(|succeeded| self.run(succeeded)) {
                Ok(false) => return Outcome::Failed,
                Ok(true) => match wants_more(&mut self.heap, outputs.clone()) {
                    Ok(false) => return Outcome::Proved,
                    more => more.map(|_| false),
                },
                Err(stop) => match *stop {
                    Stop::GiveUp(message) => return Outcome::Undecided(self.fault(message, None)),
                    Stop::Throw(ball) => match self.catch(&ball) {
                        Some(caught) => caught,
                        None => return Outcome::Error(self.fault(error::describe(&ball), Some(ball))),
                    },
                },
            };
        }
    }

    /// Goes on from a goal that has just succeeded or failed, to the next answer.
    fn run(&mut self, mut succeeded: bool) -> Step {
        loop {
            while !succeeded {
                if self.choices.is_empty() {
                    return Ok(false);
                }
                succeeded = self.retry()?;
            }
            let Some(&frame) = self.frames.get(self.next.frame as usize) else { return Ok(true) };
            let instruction = &frame.code.instructions[self.next.instruction as usize];
            self.next.instruction += 1;
            self.heap.burn(1)?;
            succeeded = self.execute(instruction, frame)?;
        }
    }

    #[inline]
    fn execute(&mut self, instruction: &'p Instruction, frame: Frame<'p>) -> Step {
        let base = frame.base;
        match instruction {
            Instruction::Call(predicate, args) => {
                let args = self.build_args(args, base);
                return self.call(*predicate, &args, frame.code.rule.is_none());
            }
            Instruction::Builtin(builtin, args) => {
                let args = self.build_args(args, base);
                self.heap.fuel.owe(fuel::PER_STEP / 2 + args.len() / 8);
                return builtin(self, &args);
            }
            Instruction::Facts(relation, args) => {
                let args = self.build_args(args, base);
                return self.call_relation(relation, &args);
            }
            Instruction::Unify(left, right) => {
                let right = self.heap.build(right, base);
                return self.heap.unify_pattern(left, base, right);
            }
            Instruction::Is(result, expression) => {
                let number = arithmetic::evaluate_term(&mut self.heap, expression, base)?;
                let number = self.heap.new_number(number);
                return self.heap.unify_pattern(result, base, number);
            }
            Instruction::Compare(name, left, right) => {
                let left = arithmetic::evaluate_term(&mut self.heap, left, base)?;
                let right = arithmetic::evaluate_term(&mut self.heap, right, base)?;
                return Ok(arithmetic::satisfies(*name, left.compare(&right)));
            }
            Instruction::Cut => self.cut_to(frame.cut as usize),
            Instruction::Mark(slot) => self.heap.cells[(base + slot) as usize] = Cell::int(self.choices.len()),
            Instruction::CutTo(slot) => self.cut_to(self.marked_height(base + slot)),
            Instruction::SoftCut(slot) => {
                let height = self.marked_height(base + slot);
                if let Some(choice) = self.choices.get_mut(height) {
                    choice.alternative = Alternative::Disabled;
                }
            }
            Instruction::Try(target) => {
                self.push_choice(Alternative::Resume, Place { instruction: *target as u32, ..self.next })
            }
            Instruction::Jump(target) => self.next.instruction = *target as u32,
            Instruction::Fail => return Ok(false),
            Instruction::Proceed => {
                let needed = self.choices.last().map_or(0, |choice| choice.frames);
                self.next = frame.continuation;
                self.frames.truncate(self.next.frame.wrapping_add(1).max(needed) as usize);
            }
        }
        Ok(true)
    }

    #[inline]
    fn build_args(&mut self, args: &[Term], base: u32) -> Cells {
        let mut cells = Cells::new();
        self.heap.fuel.owe(args.len() / 8);
        args.iter().for_each(|arg| cells.push(self.heap.build(arg, base)));
        cells
    }

    /// `call/N`. It loops over wrappers, of which a cyclic goal has no end.
    pub(super) fn call_term(&mut self, mut goal: Cell, extra: &[Cell]) -> Step {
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

    #[inline]
    fn call(&mut self, predicate: Predicate, args: &[Cell], is_from_library: bool) -> Step {
        self.heap.fuel.owe(fuel::PER_STEP - 1);
        if !is_from_library && let Some(definition) = self.program.definition(predicate) {
            if self.program.is_tabled(predicate) {
                let goal = self.heap.new_struct(predicate.name, args);
                return self.call(Predicate::named("$tabled", 1), &[goal], true);
            }
            return self.call_definition(definition, args);
        }
        match library::find(predicate, is_from_library) {
            Some(Provided::Builtin(builtin)) => builtin(self, args),
            Some(Provided::Clauses(definition)) => self.call_definition(definition, args),
            None => Err(library::why_declined(predicate).map_or_else(|| error::unknown(predicate), error::give_up)),
        }
    }

    pub(super) fn call_definition(&mut self, definition: &'p Definition, args: &[Cell]) -> Step {
        match definition.as_relation() {
            Some(relation) => self.call_relation(relation, args),
            None => self.try_clauses(&definition.code, args, None),
        }
    }

    fn try_clauses(&mut self, clauses: &'p [Code], args: &[Cell], saved: Option<u32>) -> Step {
        let Some(first) = self.first_candidate(clauses, args) else { return Ok(false) };
        let (code, rest) = (&clauses[first], &clauses[first + 1..]);
        let cut = self.choices.len() as u32;
        if let Some(second) = self.first_candidate(rest, args) {
            let args = saved.unwrap_or_else(|| self.save(args));
            self.push_choice(Alternative::Clauses { rest: &rest[second..], args }, self.next);
        }
        let base = self.heap.new_vars(code.slots);
        for (pattern, &arg) in code.head.iter().zip(args) {
            if !self.heap.unify_pattern(pattern, base, self.heap.deref(arg))? {
                return Ok(false);
            }
        }
        if code.instructions.len() > 1 {
            let continuation = match self.frames.get(self.next.frame as usize) {
                Some(frame) if frame.code.ends_at(self.next.instruction) => frame.continuation,
                _ => self.next,
            };
            self.frames.push(Frame { code, base, cut, caller: self.next, continuation });
            self.next = Place { frame: self.frames.len() as u32 - 1, instruction: 0 };
        }
        Ok(true)
    }

    /// Skips clauses whose first argument cannot match, so that most calls leave no choice point.
    #[inline]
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

    fn call_relation(&mut self, relation: &'p Relation, args: &[Cell]) -> Step {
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

    fn try_rows(&mut self, cells: &'p [Value], count: u32, args: &[Cell], saved: Option<u32>) -> Step {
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

    fn retry(&mut self) -> Step {
        let saved = |heap: &Heap, args: u32, width: usize| Cells::from_slice(&heap.cells[args as usize..][..width]);
        match self.backtrack_to(self.choices.len() - 1) {
            Alternative::Clauses { rest, args } => {
                self.heap.burn(2 + rest[0].head.len() / 8)?;
                self.try_clauses(rest, &saved(&self.heap, args, rest[0].head.len()), Some(args))
            }
            Alternative::Rows { cells, count, args, width } => {
                self.heap.burn(fuel::PER_STEP / 2 + width as usize / 8)?;
                self.try_rows(cells, count, &saved(&self.heap, args, width as usize), Some(args))
            }
            Alternative::Resume => Ok(true),
            Alternative::Disabled | Alternative::Catch { .. } => Ok(false),
        }
    }

    /// Restores the state in which the choice point at `height` was pushed, and removes it.
    #[inline]
    fn backtrack_to(&mut self, height: usize) -> Alternative<'p> {
        let Choice { alternative, resume, mark, frames } = self.choices[height];
        self.heap.undo_to(mark);
        self.frames.truncate(frames as usize);
        self.next = resume;
        self.cut_to(height);
        alternative
    }

    pub(super) fn push_catch(&mut self, exited: Cell, ball: Cell) {
        self.push_choice(Alternative::Catch { exited, ball }, self.next);
    }

    /// Resumes the innermost `catch/3` that is still running its goal, if there is one.
    fn catch(&mut self, thrown: &Term) -> Option<Step> {
        let (height, ball) =
            self.choices.iter().enumerate().rev().find_map(|(height, choice)| match choice.alternative {
                Alternative::Catch { exited, ball } if matches!(self.heap.deref(exited), Cell::Var(_)) => {
                    Some((height, ball))
                }
                _ => None,
            })?;
        self.heap.fuel.owe(self.choices.len() - height);
        self.backtrack_to(height);
        let thrown = self.heap.thaw(thrown);
        Some(self.heap.unify(ball, thrown))
    }

    #[inline]
    fn push_choice(&mut self, alternative: Alternative<'p>, resume: Place) {
        let mark = self.heap.mark();
        self.heap.boundary = mark.cells;
        self.choices.push(Choice { alternative, resume, mark, frames: self.frames.len() as u32 });
    }

    pub(super) fn choice_height(&self) -> usize {
        self.choices.len()
    }

    #[inline]
    pub(super) fn cut_to(&mut self, height: usize) {
        self.choices.truncate(height);
        self.heap.boundary = self.choices.last().map_or(0, |choice| choice.mark.cells);
    }

    fn marked_height(&self, address: u32) -> usize {
        match self.heap.cells[address as usize] {
            Cell::Ground(height) => height.as_small_int().unwrap_or(0) as usize,
            _ => 0,
        }
    }

    fn save(&mut self, args: &[Cell]) -> u32 {
        self.heap.cells.extend_from_slice(args);
        (self.heap.cells.len() - args.len()) as u32
    }

    fn fault(&mut self, message: String, ball: Option<Term>) -> Arc<Fault> {
        Arc::new(Fault { message, ball, culprit: self.culprit() })
    }

    fn culprit(&mut self) -> Option<Culprit> {
        let mut place = self.next;
        loop {
            let Frame { code, base, caller, .. } = *self.frames.get(place.frame as usize)?;
            if let Some(rule) = &code.rule {
                let position = *code.positions.get((place.instruction as usize).saturating_sub(1))?;
                let literal = &rule.clause.body[position];
                // Enough to copy a goal that is worth showing.
                self.heap.fuel.fill(Limits { steps: 250 });
                let instance = self.heap.build(literal, base);
                let goal = self.heap.freeze(instance).unwrap_or_else(|_| literal.clone());
                return Some(Culprit { predicate: code.predicate, rule: rule.id, position, goal });
            }
            place = caller;
        }
    }
}
