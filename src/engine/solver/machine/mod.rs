//! Depth-first resolution with explicit stacks of frames and choice points.

mod calls;
mod clauses;

use std::sync::Arc;

use smallvec::SmallVec;

use super::compile::{Code, Instruction};
use super::copy::Numbering;
use super::error::{self, Step, Stop};
use super::heap::{Cell, Heap, Mark};
use super::tables::Tables;
use super::{Culprit, Fault, Limits, Outcome, arithmetic, fuel};
use crate::engine::{Cancel, Program};
use crate::logic::{FxIndexMap, Term, Value};

pub struct Solver<'p> {
    pub(super) program: &'p Program,
    pub limits: Limits,
    pub(super) heap: Heap<'p>,
    frames: Vec<Frame<'p>>,
    choices: Vec<Choice<'p>>,
    /// The next instruction to run.
    next: Place,
    /// The answers collected by each `findall/3` under way.
    pub(super) bags: Vec<Vec<Term>>,
    pub(super) tables: Tables,
    /// Each call of a watched predicate, and whether it has yet to answer or fail.
    pub(super) open_calls: FxIndexMap<Term, bool>,
}

#[derive(Clone, Copy)]
struct Place {
    frame: u32,
    instruction: u32,
}

const FIRST_FRAMES: usize = 64;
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
        let (frames, (choices, bags, tables, open_calls)) = (Vec::with_capacity(FIRST_FRAMES), Default::default());
        Self { program, limits, heap: Heap::new(cancel), frames, choices, next: DONE, bags, tables, open_calls }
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
        self.open_calls.clear();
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
            while !(succeeded && self.heap.keeps_disequalities()?) {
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

    #[inline(always)]
    fn execute(&mut self, instruction: &'p Instruction, frame: Frame<'p>) -> Step {
        let base = frame.base;
        match instruction {
            Instruction::Call(_, args) | Instruction::Repeat(args) => {
                let called =
                    if let Instruction::Call(called, _) = instruction { called } else { &frame.code.predicate };
                let is_from_library = frame.code.rule.is_none();
                return self.with_built(args, base, |solver, args| solver.call(*called, args, is_from_library));
            }
            Instruction::Facts(relation, args) => {
                return self.with_built(args, base, |solver, args| solver.call_relation(relation, args));
            }
            Instruction::Builtin(..) | Instruction::Compare(..) => return self.test(instruction, base),
            Instruction::Unless(test, target) => {
                if !self.test(test, base)? {
                    self.next.instruction = *target as u32;
                }
            }
            Instruction::Unify(left, right) => {
                let right = self.heap.build(right, base);
                return self.heap.unify_pattern(left, base, right);
            }
            Instruction::Is(result, expression) => return arithmetic::assign(&mut self.heap, result, expression, base),
            Instruction::Cut => self.cut_to(frame.cut as usize),
            Instruction::Mark(slot) => self.mark_height(base + slot),
            Instruction::CutTo(slot) => self.cut_to(self.marked_height(base + slot)),
            Instruction::SoftCut(slot) => {
                let height = self.marked_height(base + slot);
                if let Some(choice) = self.choices.get_mut(height) {
                    choice.alternative = Alternative::Disabled;
                }
            }
            Instruction::Try(target, slot) => {
                slot.inspect(|slot| self.mark_height(base + slot));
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
    fn test(&mut self, instruction: &Instruction, base: u32) -> Step {
        match instruction {
            Instruction::Compare(name, left, right) => arithmetic::compare(&mut self.heap, *name, left, right, base),
            Instruction::Builtin(builtin, args) => {
                self.heap.fuel.owe(fuel::PER_STEP / 2);
                self.with_built(args, base, |solver, args| builtin(solver, args))
            }
            _ => Ok(false),
        }
    }

    #[inline(always)]
    fn with_built(&mut self, args: &[Term], base: u32, call: impl FnOnce(&mut Self, &mut [Cell]) -> Step) -> Step {
        self.with_args(args.len(), |heap, position| heap.build(&args[position], base), call)
    }

    /// Gathers arguments on the machine's stack, unless there are many.
    #[inline(always)]
    fn with_args(
        &mut self,
        count: usize,
        arg: impl Fn(&mut Heap, usize) -> Cell,
        call: impl FnOnce(&mut Self, &mut [Cell]) -> Step,
    ) -> Step {
        let (mut few, mut many) = ([Cell::NIL; 8], Vec::new());
        let cells = few.get_mut(..count).unwrap_or_else(|| {
            self.heap.fuel.owe(count / 8);
            many.resize(count, Cell::NIL);
            &mut many
        });
        for (position, cell) in cells.iter_mut().enumerate() {
            *cell = arg(&mut self.heap, position);
        }
        call(self, cells)
    }

    fn retry(&mut self) -> Step {
        let saved = |args: u32| move |heap: &mut Heap, position: usize| heap.cells[args as usize + position];
        match self.backtrack_to(self.choices.len() - 1) {
            Alternative::Clauses { rest, args } => {
                self.heap.burn(2)?;
                self.with_args(rest[0].head.arity(), saved(args), |solver, all| {
                    solver.try_clauses(rest, all, Some(args))
                })
            }
            Alternative::Rows { cells, count, args, width } => {
                self.heap.burn(fuel::PER_STEP / 2)?;
                self.with_args(width as usize, saved(args), |solver, all| {
                    solver.try_rows(cells, count, all, Some(args))
                })
            }
            Alternative::Resume => Ok(true),
            Alternative::Disabled | Alternative::Catch { .. } => Ok(false),
        }
    }

    /// Restores the state in which the choice point at `height` was pushed, and removes it.
    #[inline(always)]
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
        self.open_calls.values_mut().for_each(|is_open| *is_open = false);
        let thrown = self.heap.thaw(thrown);
        Some(self.heap.unify(ball, thrown))
    }

    #[inline(always)]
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

    /// The height is never read as a term, so it needs no trail.
    #[inline]
    fn mark_height(&mut self, address: u32) {
        self.heap.cells[address as usize] = Cell::Count(self.choices.len() as u32);
    }

    fn marked_height(&self, address: u32) -> usize {
        match self.heap.cells[address as usize] {
            Cell::Count(height) => height as usize,
            _ => 0,
        }
    }

    fn save(&mut self, args: &[Cell]) -> u32 {
        args.iter().for_each(|&arg| self.heap.cells.push(arg));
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
