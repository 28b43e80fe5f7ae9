//! Chooses the clause that answers a call, and starts it with as little on the stacks as can be.

use super::{Alternative, Choice, Frame, Place, Solver};
use crate::engine::solver::compile::{Code, Instruction};
use crate::engine::solver::error::Step;
use crate::engine::solver::head::Key;
use crate::engine::solver::heap::Cell;
use crate::engine::solver::{arithmetic, fuel};

/// A clause whose head has matched.
struct Entered<'p> {
    code: &'p Code,
    /// Where its variables start on the heap.
    base: u32,
    /// Its first instruction that has not run.
    next: u32,
}

impl<'p> Solver<'p> {
    /// `saved` is where the arguments were kept, if `clauses` are those left from an earlier try.
    pub(super) fn try_clauses(&mut self, clauses: &'p [Code], args: &mut [Cell], saved: Option<u32>) -> Step {
        let may_loop = saved.is_none() && clauses.first().is_some_and(|code| !self.program.is_wrapped(code.predicate));
        loop {
            let cut = self.choices.len() as u32;
            let Some(Entered { code, base, next }) = self.enter_first(clauses, args, saved)? else { return Ok(false) };
            match &code.instructions[next as usize] {
                Instruction::Proceed => return Ok(true),
                // Once the fuel in hand is spent, a frame is needed to say where the proof was.
                Instruction::Repeat(terms) if may_loop && self.heap.fuel.pay(fuel::PER_STEP) => {
                    args.iter_mut().zip(terms).for_each(|(arg, term)| *arg = self.heap.build(term, base));
                }
                _ => {
                    self.push_frame(code, base, cut, next);
                    return Ok(true);
                }
            }
        }
    }

    /// A clause that fails in its head or its first arithmetic, or cuts straight after that, needs no choice point.
    #[inline(always)]
    fn enter_first(&mut self, clauses: &'p [Code], args: &[Cell], mut saved: Option<u32>) -> Step<Option<Entered<'p>>> {
        let key = Key::of_call(args);
        let mut candidates = self.skip_to_candidate(clauses, key);
        while let Some((code, rest)) = candidates.split_first() {
            candidates = self.skip_to_candidate(rest, key);
            let boundary = self.heap.boundary;
            let fallback = (!candidates.is_empty()).then(|| {
                let saved = *saved.get_or_insert_with(|| self.save(args));
                self.heap.boundary = self.heap.cells.len() as u32;
                (saved, self.heap.mark())
            });
            let Some(mut entered) = self.enter(code, args)? else {
                let Some((_, mark)) = fallback else { break };
                self.heap.undo_to(mark);
                self.heap.boundary = boundary;
                self.heap.burn(2)?;
                continue;
            };
            if matches!(code.instructions[entered.next as usize], Instruction::Cut) {
                self.heap.boundary = boundary;
                entered.next += 1;
                return Ok(self.run_arithmetic(entered));
            }
            if let Some((args, mark)) = fallback {
                let alternative = Alternative::Clauses { rest: candidates, args };
                self.choices.push(Choice { alternative, resume: self.next, mark, frames: self.frames.len() as u32 });
            }
            return Ok(Some(entered));
        }
        Ok(None)
    }

    #[inline(always)]
    fn enter(&mut self, code: &'p Code, args: &[Cell]) -> Step<Option<Entered<'p>>> {
        let base = self.heap.new_vars(code.slots);
        if !code.head.unify(&mut self.heap, base, args)? {
            return Ok(None);
        }
        // A cut may come next, so `dif/2` has to have its say now.
        let Some(entered) = self.run_arithmetic(Entered { code, base, next: 0 }) else { return Ok(None) };
        Ok(self.heap.keeps_disequalities()?.then_some(entered))
    }

    /// Runs the instructions that come next for as long as they are arithmetic on small integers, which
    /// raises no error and so needs no frame. `None` if one fails.
    #[inline(always)]
    fn run_arithmetic(&mut self, mut entered: Entered<'p>) -> Option<Entered<'p>> {
        loop {
            let holds = match &entered.code.instructions[entered.next as usize] {
                Instruction::Compare(name, left, right) => {
                    arithmetic::compare_small(&self.heap, *name, left, right, entered.base)
                }
                Instruction::Is(result, expression) => {
                    arithmetic::assign_small(&mut self.heap, result, expression, entered.base)
                }
                _ => None,
            };
            match holds {
                Some(true) => entered.next += 1,
                Some(false) => return None,
                None => return Some(entered),
            }
            self.heap.fuel.owe(1);
        }
    }

    #[inline(always)]
    fn push_frame(&mut self, code: &'p Code, base: u32, cut: u32, instruction: u32) {
        let continuation = match self.frames.get(self.next.frame as usize) {
            Some(frame) if frame.code.ends_at(self.next.instruction) => frame.continuation,
            _ => self.next,
        };
        self.frames.push(Frame { code, base, cut, caller: self.next, continuation });
        self.next = Place { frame: self.frames.len() as u32 - 1, instruction };
    }

    /// Skips clauses whose first argument cannot match, so that most calls leave no choice point.
    #[inline(always)]
    fn skip_to_candidate(&mut self, clauses: &'p [Code], key: Key) -> &'p [Code] {
        let skipped = clauses.iter().take_while(|code| !code.head.key.admits(key)).count();
        self.heap.fuel.owe(skipped / 4);
        &clauses[skipped..]
    }
}
