//! The ways to fill a mode's slots with old and new variables.

use smallvec::{SmallVec, smallvec};

use crate::learn::language::{Draft, Language, State, Variable};
use crate::logic::{Term, Var};
use crate::task::{Mode, Role, Slot};

/// A literal whose new variables are numbered on from the draft's. Its constants, still to be chosen,
/// are the variables after those.
pub struct Pattern {
    pub literal: Term,
    pub new_variables: SmallVec<[Variable; 2]>,
    pub constants: usize,
    /// The number of the first new variable.
    pub first_new: Var,
}

#[derive(Clone, Copy, PartialEq)]
enum Filling {
    New,
    Old(Var),
    /// The same new variable as this earlier slot.
    Like(usize),
}

/// Visits general patterns before those that bind more slots, and skips the latter if `visit` says no.
pub fn for_each_pattern(
    language: &Language,
    draft: &Draft,
    mode: &Mode,
    repeats: bool,
    visit: &mut dyn FnMut(&Pattern) -> bool,
) {
    Filler { language, draft, mode, repeats, fillings: smallvec![Filling::New; mode.slots.len()], visit }
        .fill_required(0);
}

struct Filler<'a> {
    language: &'a Language<'a>,
    draft: &'a Draft,
    mode: &'a Mode,
    repeats: bool,
    fillings: SmallVec<[Filling; 6]>,
    visit: &'a mut dyn FnMut(&Pattern) -> bool,
}

impl Filler<'_> {
    fn fill_required(&mut self, from: usize) {
        let Some(position) = (from..self.fillings.len()).find(|&position| self.needs_old(self.mode.slots[position]))
        else {
            return self.fill_optional(0);
        };
        for var in self.fitting(position) {
            self.fillings[position] = Filling::Old(var);
            self.fill_required(position + 1);
        }
    }

    fn fill_optional(&mut self, from: usize) {
        if self.pattern().is_some_and(|pattern| !(self.visit)(&pattern)) {
            return;
        }
        for position in from..self.fillings.len() {
            let slot = self.mode.slots[position];
            if slot.role == Role::Constant || self.needs_old(slot) {
                continue;
            }
            let is_twin = |&earlier: &usize| {
                let other = self.mode.slots[earlier];
                self.repeats
                    && self.fillings[earlier] == Filling::New
                    && other.role != Role::Constant
                    && slot.accepts(other.type_name)
            };
            let twins: SmallVec<[Filling; 2]> = (0..position).filter(is_twin).map(Filling::Like).collect();
            for filling in self.fitting(position).into_iter().map(Filling::Old).chain(twins) {
                self.fillings[position] = filling;
                self.fill_optional(position + 1);
            }
            self.fillings[position] = Filling::New;
        }
    }

    fn needs_old(&self, slot: Slot) -> bool {
        let is_taken = || {
            self.language.allows_one_only(slot.type_name)
                && self.draft.variables.iter().any(|variable| variable.type_name == slot.type_name)
        };
        slot.role == Role::Input || (slot.role != Role::Constant && is_taken())
    }

    fn fitting(&self, position: usize) -> SmallVec<[Var; 8]> {
        let slot = self.mode.slots[position];
        let fits = |variable: &Variable| {
            let is_ready =
                variable.state == State::Bound || (variable.state == State::Awaited && slot.role != Role::Input);
            is_ready && slot.accepts(variable.type_name)
        };
        (0..).zip(&self.draft.variables).filter(|(_, variable)| fits(variable)).map(|(var, _)| var).collect()
    }

    /// `None` if the literal is not linked to the clause, or passes a bound.
    fn pattern(&self) -> Option<Pattern> {
        let old = self.fillings.iter().filter_map(|filling| {
            if let Filling::Old(var) = filling { Some(self.draft.variables[*var as usize]) } else { None }
        });
        let depth = old.filter(|variable| variable.state == State::Bound).map(|variable| variable.depth).max();
        if depth.is_none() && self.mode.slots.iter().any(|slot| slot.role == Role::Either) {
            return None;
        }
        let depth = depth.unwrap_or(0) + 1;
        let first_new = self.draft.variables.len();
        let is_constant = |position: usize| self.mode.slots[position].role == Role::Constant;
        let new_count = (0..self.fillings.len())
            .filter(|&position| self.fillings[position] == Filling::New && !is_constant(position))
            .count();
        let bounds = self.language.bounds;
        if new_count > 0 && (first_new + new_count > bounds.max_vars || usize::from(depth) > bounds.max_depth) {
            return None;
        }
        let state = if self.mode.goal.as_negation().is_some() { State::Local } else { State::Bound };
        let (mut vars, mut new_variables, mut constants) = (SmallVec::<[Var; 6]>::new(), SmallVec::new(), 0);
        for (position, filling) in self.fillings.iter().enumerate() {
            vars.push(match *filling {
                Filling::Old(var) => var,
                Filling::Like(earlier) => vars[earlier],
                Filling::New if is_constant(position) => {
                    constants += 1;
                    (first_new + new_count + constants - 1) as Var
                }
                Filling::New => {
                    new_variables.push(Variable { type_name: self.mode.slots[position].type_name, depth, state });
                    (first_new + new_variables.len() - 1) as Var
                }
            });
        }
        let literal = self.mode.goal.map_vars(&mut |slot| Term::Var(vars[slot as usize]));
        Some(Pattern { literal, new_variables, constants, first_new: first_new as Var })
    }
}
