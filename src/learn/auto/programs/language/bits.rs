//! Description lengths, rounded to whole bits so that expressions can be listed level by level.

use super::{Num, Store, Val};

pub type Bits = u32;

/// What it takes to pick one of `choices`.
pub fn log2(choices: usize) -> Bits {
    (choices.max(1) as f64).log2().round() as Bits
}

/// The code in which `n` has a probability in proportion to `(|n| + 1)^-1.5`, with a bit more if it is negative.
/// A power of ten costs what its exponent does, and two bits.
pub fn integer_bits(int: i64) -> Bits {
    let size = int.unsigned_abs();
    let plain = |size: u64| (1.4 + 1.5 * (size as f64 + 1.0).log2()).round() as Bits;
    let exponent = size.checked_ilog10().filter(|&exponent| exponent > 0 && 10u64.pow(exponent) == size);
    exponent.map_or(plain(size), |exponent| 2 + plain(exponent.into())) + Bits::from(int < 0)
}

/// What it takes to spell a value out, where `symbol` is the cost of an atom or functor.
pub fn value_bits(store: &Store, val: Val, symbol: Bits) -> Bits {
    let all = |args: &[Val]| args.iter().map(|&arg| value_bits(store, arg, symbol)).sum::<Bits>();
    match (store.items(val), store.parts(val), store.number(val)) {
        (Some(items), ..) => all(items) + items.len() as Bits + 1,
        (_, Some((_, args)), _) => symbol + all(args),
        (.., Some(Num::Int(int))) => integer_bits(int),
        (.., Some(Num::Float(float))) => decimal_bits(float),
        _ if val == Val::TRUE || val == Val::FALSE => 1,
        _ => symbol,
    }
}

/// Its digits as an integer, and the place of the point.
fn decimal_bits(float: f64) -> Bits {
    let digits = |places: i32| (float * 10f64.powi(places)).round();
    let places = (0..15).find(|&places| digits(places) / 10f64.powi(places) == float).unwrap_or(15);
    integer_bits(digits(places) as i64) + integer_bits(places.into())
}
