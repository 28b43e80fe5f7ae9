//! Meets in the middle: for each listed number, works out what would have to be added to it, taken from it or
//! multiplied with it, and looks that up. This reaches expressions twice as long as any that is listed.

use itertools::Itertools;

use super::{Bank, Found};
use crate::learn::auto::programs::language::{Bits, Context, Primitive, Sort, Val};

/// An operator's second argument, given its result and its first.
type Inverse = fn(i64, i64) -> Option<i64>;

const INVERSES: [(Primitive, Inverse); 3] = [
    (Primitive::Add, |result, first| Some(result - first)),
    (Primitive::Subtract, |result, first| Some(first - result)),
    (Primitive::Multiply, |result, first| (result.checked_rem(first)? == 0).then(|| result / first)),
];

pub fn combine(cx: &mut Context, bank: &Bank, wanted: &[Val], mut bound: Bits) -> Option<Found> {
    let wanted: Vec<i64> = wanted.iter().map(|val| val.as_small()).collect::<Option<_>>()?;
    let operators =
        INVERSES.iter().filter_map(|&(op, inverse)| Some((op, inverse, cx.operator_bits(op)?))).collect_vec();
    let (mut best, mut needed) = (None, Vec::new());
    for (first, entry) in bank.iter().filter(|(_, entry)| entry.sort == Sort::Number) {
        if entry.bits >= bound || cx.is_spent() {
            break;
        }
        for &(op, inverse, op_bits) in &operators {
            needed.clear();
            let seconds =
                wanted.iter().zip(bank.values(first)).map_while(|(&result, val)| inverse(result, val.as_small()?));
            needed.extend(seconds.map(|int| cx.store.int(int)));
            cx.work += 2 + needed.len() as u64 / 4;
            let Some(second) = bank.find(&needed) else { continue };
            let bits = op_bits + entry.bits + bank.entries[second as usize].bits;
            if bits < bound {
                let expr = op.of([&bank.expr(first), &bank.expr(second)]);
                (bound, best) = (bits, Some(Found { expr, bits, method: "combining two listed expressions" }));
            }
        }
    }
    best
}
