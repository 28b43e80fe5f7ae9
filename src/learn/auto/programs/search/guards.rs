//! The tests that can tell rows apart: one for each way of splitting them.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::bank::Id;
use super::{Bank, Rows, rows_where};
use crate::learn::auto::programs::language::{Bits, Context, Expr, Num, Primitive, Sort, Val, integer_bits};

const MAX_GUARDS: usize = 4000;
/// How many of the cheapest numeric expressions are compared with constants that are read off their values.
const MAX_THRESHOLDED: usize = 30;

pub struct Guard {
    pub expr: Expr,
    pub bits: Bits,
    pub holds: Rows,
    pub defined: Rows,
}

impl Guard {
    /// The rows in which it holds and those in which it fails, if it decides all of `rows` and not all alike.
    pub fn split(&self, rows: Rows) -> Option<(Rows, Rows)> {
        let (holds, fails) = (rows & self.holds, rows & !self.holds);
        (rows & !self.defined == 0 && holds != 0 && fails != 0).then_some((holds, fails))
    }
}

/// Cheapest first.
pub fn guards(cx: &mut Context, bank: &Bank) -> Vec<Guard> {
    let of_sort =
        |sort| bank.iter().filter(move |(_, entry)| entry.sort == sort && !entry.is_open && !entry.is_constant);
    let mut guards = Vec::new();
    for (id, entry) in of_sort(Sort::Truth).take(MAX_GUARDS) {
        guards.push(guard(bank.expr(id), entry.bits, bank.values(id)));
    }
    for (id, _) in of_sort(Sort::Number).take(MAX_THRESHOLDED) {
        thresholds(cx, bank, id, &mut guards);
    }
    cx.work += (guards.len() * bank.rows) as u64;
    guards.sort_by_key(|guard| guard.bits);
    let mut seen = FxHashSet::default();
    guards.retain(|guard| {
        let lesser_side = guard.holds.min(guard.defined & !guard.holds);
        lesser_side != 0 && seen.insert((lesser_side, guard.defined))
    });
    guards
}

fn guard(expr: Expr, bits: Bits, values: &[Val]) -> Guard {
    let holds = rows_where(values, |_, val| val == Val::TRUE);
    Guard { expr, bits, holds, defined: rows_where(values, |_, val| val != Val::UNDEFINED) }
}

/// Compares an expression with a bound in each gap between its values, and with each value that it has twice.
fn thresholds(cx: &mut Context, bank: &Bank, id: Id, guards: &mut Vec<Guard>) {
    let (values, expr) = (bank.values(id), bank.expr(id));
    let numbers = values.iter().filter_map(|&val| cx.store.number(val)).map(Num::to_f64).sorted_by(f64::total_cmp);
    let mut tests = Vec::new();
    for (low, high) in numbers.dedup().tuple_windows() {
        // `X < Bound` with a bound above `low`, or `Bound < X` with one below `high`, whichever reads rounder.
        let above = roundest(low.floor() as i64 + 1, high.floor() as i64).map(|bound| (bound, false));
        let below = roundest(low.ceil() as i64, high.ceil() as i64 - 1).map(|bound| (bound, true));
        let best = above.into_iter().chain(below).min_by_key(|&(bound, _)| rank(bound));
        let bound = best.map(|(bound, is_left)| (cx.store.int(bound), is_left));
        tests.extend(bound.or_else(|| Some((cx.store.float(high)?, false))).map(|bound| (Primitive::Less, bound)));
    }
    tests
        .extend(values.iter().filter_map(|val| val.defined()).duplicates().map(|val| (Primitive::Equal, (val, false))));
    for (test, (constant, is_left)) in tests {
        let mut result = |val: Val| {
            let [a, b] = if is_left { [constant, val] } else { [val, constant] };
            test.apply(&mut cx.store, a.defined()?, b.defined()?)
        };
        let results = values.iter().map(|&val| result(val).unwrap_or(Val::UNDEFINED)).collect_vec();
        let bits = cx.operator_bits(test).unwrap_or(0) + bank.entries[id as usize].bits + cx.constant_bits(constant);
        let constant = Expr::Const(constant);
        guards.push(guard(test.of(if is_left { [&constant, &expr] } else { [&expr, &constant] }), bits, &results));
    }
}

/// The integer from `low` to `high` that a person would most likely have chosen.
fn roundest(low: i64, high: i64) -> Option<i64> {
    let steps = (0..15).flat_map(|exponent| [1, 5].map(|digit| digit * 10i64.pow(exponent)));
    let multiples = steps.filter_map(|step| low.checked_add((step - low.rem_euclid(step)) % step));
    multiples.filter(|&multiple| multiple <= high).min_by_key(|&multiple| rank(multiple))
}

fn rank(bound: i64) -> (i32, Bits) {
    let divisors = [5, 10, 50, 100, 500, 1000].into_iter().filter(|divisor| bound % divisor == 0);
    (-(divisors.count() as i32), integer_bits(bound))
}
