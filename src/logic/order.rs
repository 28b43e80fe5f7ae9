//! The standard order of terms: numbers, strings, atoms, then compound terms.

use std::cmp::Ordering;

use super::{Kind, Number, Symbol, Value, sym};

pub fn compare(mut left: Value, mut right: Value) -> Ordering {
    while left != right {
        let (name, args, other_name, other_args) = match (left.kind(), right.kind()) {
            (Kind::Int(a), Kind::Int(b)) => return a.cmp(&b),
            (Kind::Atom(a), Kind::Atom(b)) => return (a != sym::NIL, a.name()).cmp(&(b != sym::NIL, b.name())),
            (Kind::Text(a), Kind::Text(b)) => return a.cmp(b),
            (Kind::Compound(f, a), Kind::Compound(g, b)) => (f, a, g, b),
            (a, b) => {
                return match (left.as_number(), right.as_number()) {
                    (Some(a), Some(b)) => compare_numbers(&a, &b),
                    _ => rank(a).cmp(&rank(b)),
                };
            }
        };
        let functors = compare_functors((name, args.len()), (other_name, other_args.len()));
        match args.iter().zip(other_args).find(|(a, b)| a != b) {
            Some((&a, &b)) if functors.is_eq() => (left, right) = (a, b),
            _ => return functors,
        }
    }
    Ordering::Equal
}

/// By value; of two equal numbers the float comes first.
pub fn compare_numbers(left: &Number, right: &Number) -> Ordering {
    let is_ordinary = |number: &Number| !number.to_f64().is_nan();
    match left.compare(right) {
        None => is_ordinary(left).cmp(&is_ordinary(right)),
        Some(by_value) => {
            by_value.then(right.is_float().cmp(&left.is_float())).then_with(|| left.to_f64().total_cmp(&right.to_f64()))
        }
    }
}

/// By arity, then by name.
pub fn compare_functors(left: (Symbol, usize), right: (Symbol, usize)) -> Ordering {
    if left == right { Ordering::Equal } else { (left.1, left.0.name()).cmp(&(right.1, right.0.name())) }
}

/// Where a kind of term stands in the order. Variables, which come first, would be 0.
pub fn rank(kind: Kind) -> u8 {
    match kind {
        Kind::Int(_) | Kind::Big(_) | Kind::Float(_) => 1,
        Kind::Text(_) => 2,
        Kind::Atom(_) => 3,
        Kind::Compound(..) => 4,
    }
}
