//! Sorting in the standard order of terms.

use std::cmp::Ordering;

use super::super::Solver;
use super::super::error::{self, Step};
use super::super::heap::{Cell, Heap};
use super::Entries;
use crate::logic::{Value, sym};

pub(super) const BUILTINS: Entries = &[
    ("sort", 2, |solver, args| sort(solver, 0, "@<", args)),
    ("msort", 2, |solver, args| sort(solver, 0, "@=<", args)),
    ("sort", 4, |solver, args| {
        let (key, direction) = (solver.natural(args[0])?, solver.text(args[1])?);
        sort(solver, key, &direction, &args[2..])
    }),
    ("keysort", 2, |solver, args| {
        let items = solver.heap.list_items(args[0])?;
        match items.into_iter().find(|&item| !matches!(solver.heap.as_compound(item), Some((sym::MINUS, 2, _)))) {
            Some(item) => Err(solver.heap.type_error("pair", item)),
            None => sort(solver, 1, "@=<", args),
        }
    }),
];

/// A key and its element.
type Keyed = (Cell, Cell);

/// Sorts `lists[0]` into `lists[1]` by argument `key`, or by the whole element if that is 0.
fn sort(solver: &mut Solver, key: usize, direction: &str, lists: &[Cell]) -> Step {
    let (out_of_order, keeps_equals) = match direction {
        "@<" | "@=<" | "<" | "=<" => (Ordering::Greater, direction.contains('=')),
        "@>" | "@>=" | ">" | ">=" => (Ordering::Less, direction.contains('=')),
        _ => return Err(error::domain("order", Value::atom(direction).into())),
    };
    let heap = &mut solver.heap;
    let mut keyed = Vec::new();
    for item in heap.list_items(lists[0])? {
        keyed.push(match heap.as_compound(item) {
            _ if key == 0 => (item, item),
            Some((_, arity, args)) if key <= arity => (heap.arg(args, key - 1), item),
            Some(_) => return Err(error::missing_argument(key, heap.freeze(item)?)),
            None => return Err(heap.type_error("compound", item)),
        });
    }
    merge_sort(heap, &mut keyed, &mut Vec::new(), out_of_order)?;
    let mut items = Vec::with_capacity(keyed.len());
    for (position, &(key, item)) in keyed.iter().enumerate() {
        if keeps_equals || position == 0 || heap.compare(keyed[position - 1].0, key)?.is_ne() {
            items.push(item);
        }
    }
    solver.unify_list(lists[1], &items)
}

/// Stable. Unlike the standard library's sorts, it can stop when a comparison runs out of fuel.
fn merge_sort(heap: &mut Heap, items: &mut [Keyed], spare: &mut Vec<Keyed>, out_of_order: Ordering) -> Step<()> {
    let middle = items.len() / 2;
    if middle == 0 {
        return Ok(());
    }
    merge_sort(heap, &mut items[..middle], spare, out_of_order)?;
    merge_sort(heap, &mut items[middle..], spare, out_of_order)?;
    spare.clear();
    spare.extend_from_slice(&items[..middle]);
    let mut right = middle;
    for (left, &item) in spare.iter().enumerate() {
        while right < items.len() && heap.compare(item.0, items[right].0)? == out_of_order {
            items[left + right - middle] = items[right];
            right += 1;
        }
        items[left + right - middle] = item;
    }
    Ok(())
}
