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
    ("number", 1, |solver, args| Ok(solver.heap.as_number(args[0]).is_some())),
    ("integer", 1, |solver, args| Ok(solver.heap.as_number(args[0]).is_some_and(|number| !number.is_float()))),
    ("float", 1, |solver, args| Ok(solver.heap.as_number(args[0]).is_some_and(|number| number.is_float()))),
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
        let unifies = solver.unify(args[0], args[1]);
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
        let position = solver.integer(args[0])?;
        let Some((_, arity, inner)) = solver.heap.as_compound(args[1]) else {
            return Err(solver.heap.type_error("compound", args[1]));
        };
        Ok((1..=arity as i64).contains(&position)
            && solver.unify(args[2], solver.heap.arg(inner, position as usize - 1))?)
    }),
    ("=..", 2, univ),
    ("copy_term", 2, |solver, args| {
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
    ("sort", 2, |solver, args| sort(solver, 0, "@<", args)),
    ("msort", 2, |solver, args| sort(solver, 0, "@=<", args)),
    ("sort", 4, |solver, args| {
        let (key, direction) = (solver.integer(args[0])?, solver.text(args[1])?);
        sort(solver, key as usize, &direction, &args[2..])
    }),
    ("keysort", 2, |solver, args| {
        let items = solver.heap.list_items(args[0])?;
        match items.into_iter().find(|&item| !matches!(solver.heap.as_compound(item), Some((sym::MINUS, 2, _)))) {
            Some(item) => Err(solver.heap.type_error("pair", item)),
            None => sort(solver, 1, "@=<", args),
        }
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
    let arity = solver.integer(args[2])?;
    let arity = u32::try_from(arity.min(MAX_ARITY as i64 + 1))
        .map_err(|_| error::domain("not_less_than_zero", Value::int(arity).into()))?;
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
    if is_var(name) || solver.heap.as_compound(name).is_some() {
        return Err(solver.heap.type_error("atomic", name));
    }
    if args.len() > MAX_ARITY {
        return Err(error::give_up("a term has too many arguments"));
    }
    solver.heap.burn(args.len())?;
    let term = match solver.heap.as_atom(name) {
        Some(name) => solver.heap.new_struct(name, args),
        None if args.is_empty() => name,
        None => return Err(solver.heap.type_error("callable", name)),
    };
    solver.unify(result, term)
}

/// Sorts `lists[0]` into `lists[1]` by argument `key`, or by the whole element if that is 0.
fn sort(solver: &mut Solver, key: usize, direction: &str, lists: &[Cell]) -> Step {
    let (is_descending, keeps_equals) = match direction {
        "@<" | "@=<" | "@>" | "@>=" => (direction.contains('>'), direction.contains('=')),
        _ => return Err(error::domain("order", Value::atom(direction).into())),
    };
    let mut keyed = Vec::new();
    for item in solver.heap.list_items(lists[0])? {
        let key = match solver.heap.as_compound(item) {
            _ if key == 0 => item,
            Some((_, arity, args)) if key <= arity => solver.heap.arg(args, key - 1),
            _ => return Err(solver.heap.type_error("compound", item)),
        };
        // Copying refuses a cyclic key, so that no comparison below can fail.
        let frozen = solver.heap.freeze(key)?;
        keyed.push((frozen.as_value().map_or(key, Cell::Ground), item));
    }
    solver.heap.burn(4 * keyed.len())?;
    let fuel = std::mem::replace(&mut solver.heap.fuel, i64::MAX);
    let mut compare = |a: Cell, b: Cell| solver.heap.compare(a, b).unwrap_or(Ordering::Equal);
    keyed.sort_by(|a, b| if is_descending { compare(b.0, a.0) } else { compare(a.0, b.0) });
    if !keeps_equals {
        keyed.dedup_by(|a, b| compare(a.0, b.0).is_eq());
    }
    solver.heap.fuel = fuel;
    solver.unify_list(lists[1], &keyed.iter().map(|&(_, item)| item).collect::<Vec<_>>())
}
