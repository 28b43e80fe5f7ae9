//! Testing, comparing, taking apart and sorting terms.

use std::cmp::Ordering;

use super::super::Solver;
use super::super::error::{self, Step};
use super::super::heap::Cell;
use super::Entries;
use crate::logic::{Kind, MAX_ARITY, Value, sym};

pub(super) const BUILTINS: Entries = &[
    ("var", 1, |_, args| Ok(is_var(args[0]))),
    ("nonvar", 1, |_, args| Ok(!is_var(args[0]))),
    ("atom", 1, |solver, args| Ok(solver.heap.as_atom(args[0]).is_some_and(|atom| atom != sym::NIL))),
    ("number", 1, |solver, args| Ok(solver.heap.paid_number(args[0])?.is_some())),
    ("integer", 1, |solver, args| Ok(solver.heap.paid_number(args[0])?.is_some_and(|number| !number.is_float()))),
    ("float", 1, |solver, args| Ok(solver.heap.paid_number(args[0])?.is_some_and(|number| number.is_float()))),
    ("string", 1, |_, args| Ok(matches!(args[0], Cell::Ground(value) if matches!(value.kind(), Kind::Text(_))))),
    ("atomic", 1, |solver, args| Ok(!is_var(args[0]) && solver.heap.as_compound(args[0]).is_none())),
    ("compound", 1, |solver, args| Ok(solver.heap.as_compound(args[0]).is_some())),
    ("callable", 1, |solver, args| Ok(args[0] != Cell::NIL && solver.heap.as_goal(args[0]).is_some())),
    ("is_list", 1, |solver, args| Ok(solver.heap.list_prefix(args[0])?.1 == Cell::NIL)),
    ("ground", 1, |solver, args| Ok(solver.heap.variables(args[0])?.is_empty())),
    ("==", 2, |solver, args| ordered(solver, args, Ordering::is_eq)),
    ("\\==", 2, |solver, args| ordered(solver, args, Ordering::is_ne)),
    ("@<", 2, |solver, args| ordered(solver, args, Ordering::is_lt)),
    ("@>", 2, |solver, args| ordered(solver, args, Ordering::is_gt)),
    ("@=<", 2, |solver, args| ordered(solver, args, Ordering::is_le)),
    ("@>=", 2, |solver, args| ordered(solver, args, Ordering::is_ge)),
    ("=@=", 2, |solver, args| Ok(solver.heap.freeze(args[0])? == solver.heap.freeze(args[1])?)),
    ("\\=", 2, |solver, args| {
        let (mark, boundary) = (solver.heap.mark(), solver.heap.boundary);
        solver.heap.boundary = mark.cells;
        let unifies =
            solver.unify(args[0], args[1]).and_then(|unifies| Ok(unifies && solver.heap.keeps_disequalities()?));
        solver.heap.undo_to(mark);
        solver.heap.boundary = boundary;
        Ok(!unifies?)
    }),
    ("compare", 3, |solver, args| {
        let sign = [sym::LESS, sym::UNIFY, sym::GREATER][(solver.heap.compare(args[1], args[2])? as i8 + 1) as usize];
        solver.unify(args[0], sign.into())
    }),
    ("functor", 3, functor),
    ("$arg", 3, |solver, args| {
        let Some((_, arity, inner)) = solver.heap.as_compound(args[1]) else {
            return Err(solver.heap.type_error("compound", args[1]));
        };
        let position = solver.natural(args[0])?;
        Ok((1..=arity).contains(&position) && solver.unify(args[2], solver.heap.arg(inner, position - 1))?)
    }),
    ("=..", 2, univ),
    ("copy_term", 2, |solver, args| {
        if solver.heap.variables(args[0])?.is_empty() {
            return solver.unify(args[1], args[0]);
        }
        let frozen = solver.heap.freeze(args[0])?;
        let copy = solver.heap.thaw(&frozen);
        solver.unify(args[1], copy)
    }),
    ("term_variables", 2, |solver, args| {
        let variables = solver.heap.variables(args[0])?;
        solver.unify_list(args[1], &variables)
    }),
    ("$skip_list", 3, |solver, args| {
        let (items, tail) = solver.heap.list_prefix(args[1])?;
        Ok(solver.unify(args[0], Cell::int(items.len()))? && solver.unify(args[2], tail)?)
    }),
];

fn is_var(cell: Cell) -> bool {
    matches!(cell, Cell::Var(_))
}

fn ordered(solver: &mut Solver, args: &[Cell], test: fn(Ordering) -> bool) -> Step {
    Ok(test(solver.heap.compare(args[0], args[1])?))
}

fn functor(solver: &mut Solver, args: &[Cell]) -> Step {
    if !is_var(args[0]) {
        let (name, arity) =
            solver.heap.as_compound(args[0]).map_or((args[0], 0), |(name, arity, _)| (name.into(), arity));
        return Ok(solver.unify(args[1], name)? && solver.unify(args[2], Cell::int(arity))?);
    }
    let arity = solver.natural(args[2])?.min(MAX_ARITY + 1) as u32;
    let base = solver.heap.new_vars(arity);
    let variables: Vec<Cell> = (base..base + arity).map(Cell::Var).collect();
    assemble(solver, args[0], args[1], &variables)
}

fn univ(solver: &mut Solver, args: &[Cell]) -> Step {
    if is_var(args[0]) {
        let items = solver.heap.list_items(args[1])?;
        let (&name, inner) = items.split_first().ok_or_else(|| error::domain("non_empty_list", Value::NIL.into()))?;
        return assemble(solver, args[0], name, inner);
    }
    let items = match solver.heap.as_goal(args[0]) {
        Some((predicate, inner)) => std::iter::once(predicate.name.into()).chain(inner).collect(),
        None => vec![args[0]],
    };
    solver.unify_list(args[1], &items)
}

fn assemble(solver: &mut Solver, result: Cell, name: Cell, args: &[Cell]) -> Step {
    if is_var(name) || (args.is_empty() && solver.heap.as_compound(name).is_some()) {
        return Err(solver.heap.type_error("atomic", name));
    }
    if args.len() > MAX_ARITY {
        return Err(error::give_up("a term has too many arguments"));
    }
    solver.heap.burn(args.len())?;
    let term = match solver.heap.as_atom(name) {
        Some(name) => solver.heap.new_struct(name, args),
        None if args.is_empty() => name,
        None => return Err(solver.heap.type_error("atom", name)),
    };
    solver.unify(result, term)
}
