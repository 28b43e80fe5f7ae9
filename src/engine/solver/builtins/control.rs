//! What the library builds `call/N`, `catch/3`, `findall/3` and tabling from.

use super::super::error::{self, Step, Stop};
use super::super::heap::Cell;
use super::super::{Fault, Solver, is_protected};
use super::Entries;
use crate::logic::{Predicate, Term, sym};

pub(super) const BUILTINS: Entries = &[
    ("throw", 1, |solver, args| match solver.heap.freeze(args[0])? {
        Term::Var(_) => Err(error::instantiation()),
        ball => Err(Box::new(Stop::Throw(ball))),
    }),
    ("$give_up", 1, |solver, args| Err(error::give_up(solver.text(args[0])?))),
    ("$dif", 2, |solver, args| {
        solver.heap.disequalities.push((args[0], args[1]));
        solver.heap.keeps_disequalities()
    }),
    ("$catch", 2, |solver, args| {
        solver.push_catch(args[0], args[1]);
        Ok(true)
    }),
    ("$choices", 1, |solver, args| solver.unify(args[0], Cell::int(solver.choice_height()))),
    ("$cut", 1, |solver, args| {
        let height = solver.integer(args[0])?;
        solver.cut_to(height as usize);
        Ok(true)
    }),
    // Counts in the argument of `count(_)`, where backtracking does not undo it.
    ("$count", 2, |solver, args| {
        let Cell::Struct(address) = args[0] else { return Ok(false) };
        let counter = &mut solver.heap.cells[address as usize];
        let before = if let Cell::Ground(count) = counter { count.as_int().unwrap_or(0) } else { 0 };
        *counter = Cell::int(before as usize + 1);
        solver.unify(args[1], Cell::int(before as usize + 1))
    }),
    ("$predicates", 1, |solver, args| {
        let program = solver.program;
        let indicator = |&predicate: &_| solver.heap.thaw(&error::indicator(predicate));
        let indicators: Vec<Cell> = program.predicates().iter().map(indicator).collect();
        solver.heap.burn(8 * program.predicates().len())?;
        solver.unify_list(args[0], &indicators)
    }),
    ("$is_protected", 1, |solver, args| {
        Ok(Predicate::from_indicator(&solver.heap.freeze(args[0])?).is_some_and(is_protected))
    }),
    ("$bag_open", 1, |solver, args| {
        solver.bags.push(Vec::new());
        solver.unify(args[0], Cell::int(solver.bags.len() - 1))
    }),
    ("$bag_add", 2, |solver, args| {
        let (bag, answer) = (solver.integer(args[0])?, solver.heap.freeze(args[1])?);
        Ok(solver.bags.get_mut(bag as usize).map(|bag| bag.push(answer)).is_some())
    }),
    ("$bag_close", 2, |solver, args| {
        let bag = (solver.integer(args[0])? as usize).min(solver.bags.len());
        let answers = solver.bags.drain(bag..).next().unwrap_or_default();
        let items: Vec<Cell> = answers.iter().map(|answer| solver.heap.thaw(answer)).collect();
        solver.unify_list(args[1], &items)
    }),
    // A call that is a variant of one that has yet to answer or fail will do the same for ever.
    ("$call_enter", 2, |solver, args| {
        let (call, is_constrained) = (solver.heap.freeze(args[0])?, !solver.heap.disequalities.is_empty());
        let (position, is_open) = solver.open_calls.insert_full(call, !is_constrained);
        if is_open == Some(true) && !is_constrained {
            return Err(error::give_up(Fault::LOOPS));
        }
        solver.unify(args[1], Cell::int(position))
    }),
    ("$call_leave", 1, |solver, args| {
        let position = solver.integer(args[0])? as usize;
        solver.open_calls.get_index_mut(position).into_iter().for_each(|(_, is_open)| *is_open = false);
        Ok(true)
    }),
    ("$table_enter", 3, |solver, args| {
        if solver.heap.is_constrained(args[0])? {
            return Err(error::give_up("a tabled call has a variable that `dif/2` constrains"));
        }
        let (table, must_fill) = solver.tables.enter(solver.heap.freeze(args[0])?);
        Ok(solver.unify(args[1], Cell::int(table))?
            && solver.unify(args[2], if must_fill { sym::TRUE } else { sym::FALSE }.into())?)
    }),
    ("$table_add", 2, |solver, args| {
        let (table, answer) = (solver.integer(args[0])?, solver.heap.freeze(args[1])?);
        solver.tables.add(table as usize, answer);
        Ok(true)
    }),
    ("$table_abandon", 0, |solver, _| {
        solver.tables.abandon();
        Ok(true)
    }),
    ("$table_end_round", 0, |solver, _| Ok(solver.tables.end_round(&mut solver.heap.fuel))),
    ("$table_answer", 3, |solver, args| {
        let (table, position) = (solver.integer(args[0])?, solver.integer(args[1])?);
        let Some(answer) = solver.tables.answer(table as usize, position as usize) else { return Ok(false) };
        let answer = solver.heap.thaw(answer);
        solver.unify(args[2], answer)
    }),
    ("$call_untabled", 1, |solver, args| {
        let Some((predicate, mut args)) = solver.heap.as_goal(args[0]) else { return Ok(false) };
        let definition = solver.program.definition(predicate).ok_or_else(|| error::unknown(predicate))?;
        solver.call_definition(definition, &mut args)
    }),
];

pub(super) fn call(solver: &mut Solver, args: &[Cell]) -> Step {
    solver.call_term(args[0], &args[1..])
}
