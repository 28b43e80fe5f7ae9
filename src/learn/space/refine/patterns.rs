//! The ways to fill a mode's slots with old and new variables.

use smallvec::{SmallVec, smallvec};

use crate::learn::space::language::{Draft, Language, State, Variable};
use crate::logic::{Term, Var};
use crate::task::{Mode, Role, Slot};

/// The most ways in which one mode is tried after one clause. A wide literal has exponentially many.
const MAX_PATTERNS: usize = 2000;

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
    let fillings = smallvec![Filling::New; mode.slots.len()];
    let mut filler =
        Filler { language, draft, mode, repeats, fillings, visit, patterns_left: MAX_PATTERNS, may_bind: 0 };
    filler.may_bind = filler.affordable_bindings();
    filler.fill_required(0);
}

struct Filler<'a> {
    language: &'a Language<'a>,
    draft: &'a Draft,
    mode: &'a Mode,
    repeats: bool,
    fillings: SmallVec<[Filling; 6]>,
    visit: &'a mut dyn FnMut(&Pattern) -> bool,
    patterns_left: usize,
    /// How many more of the slots that may take a new variable may take an old one.
    may_bind: usize,
}

impl Filler<'_> {
    /// The most optional slots that can be bound in every way without passing [`MAX_PATTERNS`].
    fn affordable_bindings(&self) -> usize {
        if self.mode.slots.len() <= 3 {
            return self.mode.slots.len();
        }
        // The number of patterns that bind exactly k optional slots, for each k.
        let mut ways = vec![1.0];
        for (position, &slot) in self.mode.slots.iter().enumerate().filter(|(_, slot)| slot.role != Role::Constant) {
            let choices = self.fitting(position).len() as f64;
            if self.needs_old(slot) {
                ways.iter_mut().for_each(|count| *count *= choices);
            } else {
                ways.push(0.0);
                (1..ways.len()).rev().for_each(|bound| ways[bound] += choices * ways[bound - 1]);
            }
        }
        let totals = ways.iter().scan(0.0, |total, count| {
            *total += count;
            Some(*total)
        });
        totals.take_while(|&total| total <= MAX_PATTERNS as f64).count().saturating_sub(1).max(1)
    }

    fn fill_required(&mut self, from: usize) {
        let Some(position) = (from..self.fillings.len()).find(|&position| self.needs_old(self.mode.slots[position]))
        else {
            return self.fill_optional(0);
        };
        for var in self.fitting(position) {
            if self.patterns_left == 0 {
                return;
            }
            self.fillings[position] = Filling::Old(var);
            self.fill_required(position + 1);
        }
    }

    fn fill_optional(&mut self, from: usize) {
        let Some(patterns_left) = self.patterns_left.checked_sub(1) else { return };
        self.patterns_left = patterns_left;
        if self.pattern().is_some_and(|pattern| !(self.visit)(&pattern)) || self.may_bind == 0 {
            return;
        }
        self.may_bind -= 1;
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
        self.may_bind += 1;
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
        let old = self.fillings.iter().zip(&self.mode.slots).filter_map(|(filling, slot)| {
            if let Filling::Old(var) = filling { Some((slot.role, self.draft.variables[*var as usize])) } else { None }
        });
        let is_linked = old.clone().any(|(_, variable)| variable.state == State::Bound);
        if !is_linked && self.mode.slots.iter().any(|slot| slot.role == Role::Either) {
            return None;
        }
        let depth = self.language.layer(old);
        let first_new = self.draft.variables.len();
        let is_constant = |position: usize| self.mode.slots[position].role == Role::Constant;
        let new_count = (0..self.fillings.len())
            .filter(|&position| self.fillings[position] == Filling::New && !is_constant(position))
            .count();
        let has_too_many = new_count > 0 && first_new + new_count > self.language.bounds.max_vars;
        if has_too_many || !self.language.allows_layer(depth, new_count > 0) {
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
