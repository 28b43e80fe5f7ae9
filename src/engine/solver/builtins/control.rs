//! What the library builds `call/N`, `catch/3`, `findall/3` and tabling from.

use super::super::Solver;
use super::super::error::{self, Step, Stop};
use super::super::heap::Cell;
use super::Entries;
use crate::logic::{Term, sym};

pub(super) const BUILTINS: Entries = &[
    ("throw", 1, |solver, args| match solver.heap.freeze(args[0])? {
        Term::Var(_) => Err(error::instantiation()),
        ball => Err(Box::new(Stop::Throw(ball))),
    }),
    ("$give_up", 1, |solver, args| Err(error::give_up(solver.text(args[0])?))),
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
    ("$table_enter", 3, |solver, args| {
        let (table, must_fill) = solver.tables.enter(solver.heap.freeze(args[0])?);
        Ok(solver.unify(args[1], Cell::int(table))?
            && solver.unify(args[2], if must_fill { sym::TRUE } else { sym::FALSE }.into())?)
    }),
    ("$table_add", 2, |solver, args| {
        let (table, answer) = (solver.integer(args[0])?, solver.heap.freeze(args[1])?);
        solver.tables.add(table as usize, answer);
        Ok(true)
    }),
    ("$table_end_round", 0, |solver, _| Ok(solver.tables.end_round())),
    ("$table_answer", 3, |solver, args| {
        let (table, position) = (solver.integer(args[0])?, solver.integer(args[1])?);
        let Some(answer) = solver.tables.answer(table as usize, position as usize) else { return Ok(false) };
        let answer = solver.heap.thaw(answer);
        solver.unify(args[2], answer)
    }),
    ("$call_untabled", 1, |solver, args| {
        let Some((predicate, args)) = solver.heap.as_goal(args[0]) else { return Ok(false) };
        let definition = solver.program.definition(predicate).ok_or_else(|| error::unknown(predicate))?;
        solver.call_definition(definition, &args)
    }),
];

pub(super) fn call(solver: &mut Solver, args: &[Cell]) -> Step {
    solver.call_term(args[0], &args[1..])
}
