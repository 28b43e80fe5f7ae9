//! The columns that a chain of facts gives each row one value for, such as the age of someone's boss.

use std::ops::Range;

use itertools::Itertools;

use super::{Attribute, Builder, rows_where};
use crate::engine::{Probe, VarSet};
use crate::learn::space::column::Column;
use crate::learn::space::language::State;
use crate::logic::{Symbol, Term, Value, Var, sym};
use crate::task::{Mode, Role, TypeKind};

const MAX_CHAIN: usize = 3;
/// Chains are not followed further once they have given so many columns. The rows' own facts are always read.
const MAX_FOLLOWED: usize = 400;
/// So few distinct names are categories even if none repeats.
const FEW_NAMES: usize = 8;

impl Builder<'_> {
    pub(super) fn add_lookups(&mut self) {
        let root = self.examples.root;
        for (position, variable) in
            root.variables.iter().enumerate().filter(|(_, variable)| variable.state != State::Local)
        {
            let column = Column::new(self.examples.atoms.iter().map(|atom| Some(atom.args()[position])));
            // Two arguments may be alike in every example, and are still both there to be compared.
            self.seen_columns.clear();
            self.add_value(Vec::new(), position as Var, variable.type_name, column, None);
        }
        let (language, mut level) = (self.refiner.language, 0..self.table.attributes.len());
        let arguments = level.clone();
        let modes = language.bias.body.iter().filter(|mode| self.is_lookup(mode)).collect_vec();
        for _ in 0..MAX_CHAIN.min(language.layers()) {
            for from in level.clone() {
                for mode in &modes {
                    self.follow(from, mode, &arguments);
                }
                if from >= arguments.end && self.table.attributes.len() > MAX_FOLLOWED
                    || self.refiner.engine.cancel().is_cancelled()
                {
                    return;
                }
            }
            level = level.end..self.table.attributes.len();
        }
    }

    fn is_lookup(&self, mode: &Mode) -> bool {
        let is_defined = |called| {
            Some(called) != self.table.head.predicate() && self.refiner.engine.program().definition(called).is_some()
        };
        mode.goal.predicate().is_some_and(is_defined) && mode.slots.iter().all(|slot| slot.role != Role::Constant)
    }

    /// Tries one attribute in each slot that takes it and, where that gives several answers, an argument in another.
    fn follow(&mut self, from: usize, mode: &Mode, arguments: &Range<usize>) {
        let takes = |builder: &Self, position: usize, attribute: usize| {
            mode.slots[position].accepts(builder.table.attributes[attribute].type_name)
        };
        let leads = |position: usize| mode.slots[position].role != Role::Output;
        for position in
            (0..mode.slots.len()).filter(|&position| leads(position) && takes(self, position, from)).collect_vec()
        {
            self.look_up(mode, &[(position, from)]);
            if arguments.len() > 1 && mode.slots.len() <= 4 {
                let seconds = (0..mode.slots.len()).cartesian_product(arguments.clone());
                for second in seconds
                    .filter(|&(other, argument)| other != position && argument != from && takes(self, other, argument))
                    .collect_vec()
                {
                    self.look_up(mode, &[(position, from), second]);
                }
            }
        }
    }

    /// `given` pairs slots with the attributes that fill them.
    fn look_up(&mut self, mode: &Mode, given: &[(usize, usize)]) {
        let filling =
            |position: usize| given.iter().find(|(slot, _)| *slot == position).map(|&(_, attribute)| attribute);
        if (0..mode.slots.len()).any(|position| mode.slots[position].role == Role::Input && filling(position).is_none())
        {
            return;
        }
        let bound: VarSet = given.iter().map(|&(position, _)| position as Var).collect();
        let (probe, attributes) =
            (Probe::with_repeats(self.refiner.engine, &mode.goal, &bound), &self.table.attributes);
        let (mut slots, mut answers) = (vec![Value::NIL; mode.slots.len()], Vec::with_capacity(self.table.rows));
        let mut within = self.all_rows();
        for row in 0..self.table.rows {
            let is_given = given.iter().all(|&(position, from)| {
                attributes[from].column.get(row).map(|value| slots[position] = value).is_some()
            });
            within.set(row, is_given);
            let found = is_given.then(|| probe.answers(&slots));
            self.table.work += 1;
            if found.is_some_and(|found| {
                !found.is_complete || (found.count > 1 && !found.iter(probe.outputs.len()).all_equal())
            }) {
                return;
            }
            answers.push(found.filter(|found| found.count > 0).map(|found| found.cells));
        }

        let context = given.iter().flat_map(|&(_, from)| attributes[from].goals.iter().cloned()).unique().collect_vec();
        let old =
            (0..mode.slots.len()).map(|position| filling(position).map(|from| attributes[from].var)).collect_vec();
        let vars = old.into_iter().map(|var| var.unwrap_or_else(|| self.fresh_var())).collect_vec();
        let literal = mode.goal.map_vars(&mut |slot| Term::Var(vars[slot as usize]));
        let mut rows = within.clone();
        answers.iter().positions(Option::is_none).for_each(|row| rows.remove(row));
        if !rows.is_full() {
            self.add_flag_and_negation(&context, &within, std::slice::from_ref(&literal), rows);
        }
        let facts = mode.predicate().and_then(|called| self.refiner.engine.program().relation(called));
        for (place, &slot) in probe.outputs.iter().enumerate() {
            let column = Column::new(answers.iter().map(|cells| cells.map(|cells| cells[place])));
            let stored = facts.map(|facts| &facts.columns()[slot as usize][..]);
            let goals = context.iter().chain([&literal]).cloned().collect();
            self.add_value(goals, vars[slot as usize], mode.slots[slot as usize].type_name, column, stored);
        }
    }

    /// `stored` are all the values that the variable could meet.
    fn add_value(
        &mut self,
        mut goals: Vec<Term>,
        var: Var,
        type_name: Option<Symbol>,
        column: Column,
        stored: Option<&[Value]>,
    ) {
        let kind = self.refiner.language.bias.kind(type_name).unwrap_or_else(|| TypeKind::of(&column.values));
        let repeats = column.values.len() <= (column.codes.len() / 2).max(FEW_NAMES);
        // A constant for one of the head's own things would only name the examples.
        let is_testable = kind.is_ordered() || (repeats && !(goals.is_empty() && kind == TypeKind::Identifier));
        let mut column = column;
        if kind.is_ordered() {
            let is_mark = |value: &&Value| {
                if kind == TypeKind::Quantity { value.as_number().is_none() } else { TypeKind::of(&[**value]) != kind }
            };
            let marks = stored.unwrap_or(&column.values).iter().filter(is_mark).unique().collect_vec();
            for &mark in marks.iter().take(FEW_NAMES) {
                let literals = goals.iter().map(|goal| {
                    goal.map_vars(&mut |other| if other == var { (*mark).into() } else { Term::Var(other) })
                });
                let code = column.values.iter().position(|value| value == mark).filter(|_| !goals.is_empty());
                self.add_flag(literals.collect(), rows_where(&column.codes, |own| Some(own as usize) == code));
            }
            match kind {
                TypeKind::Quantity => {
                    goals.extend(marks.first().map(|_| Term::compound(sym::NUMBER, [Term::Var(var)])))
                }
                _ => goals
                    .extend(marks.iter().map(|&&mark| Term::compound(sym::NOT_UNIFY, [Term::Var(var), mark.into()]))),
            }
            column = column.ordered(kind);
        }
        self.add_attribute(Attribute {
            goals,
            var,
            kind,
            column,
            bits: 0.0,
            type_name,
            is_aggregate: false,
            is_testable,
        });
    }
}
