//! `is/2` and the comparisons, with SWI-Prolog's default flags.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{FromPrimitive, Signed, ToPrimitive, Zero};

use super::error::{self, Step};
use super::heap::{Args, Cell, Heap};
use crate::logic::{Kind, MAX_DEPTH, Number, Predicate, Symbol, Term, Value, sym};

const MAX_BITS: u64 = 1 << 16;

/// Whether two numbers in this order satisfy the comparison `name`.
#[inline]
pub(in crate::engine) fn satisfies(name: Symbol, ordering: Option<Ordering>) -> bool {
    // One bit each for greater, equal and less, which spares a branch.
    let holds = match name {
        sym::LESS => 0b001,
        sym::GREATER => 0b100,
        sym::AT_MOST => 0b011,
        sym::AT_LEAST => 0b110,
        sym::EQUAL => 0b010,
        _ => 0b101,
    };
    ordering.map_or(name == sym::UNEQUAL, |ordering| holds >> (ordering as i32 + 1) & 1 == 1)
}

/// `Result is Expression`, in a running clause.
#[inline]
pub(super) fn assign(heap: &mut Heap, result: &Term, expression: &Term, base: u32) -> Step {
    if let Some(holds) = assign_small(heap, result, expression, base) {
        return Ok(holds);
    }
    let number = evaluate_term(heap, expression, base)?;
    let (result, number) = (heap.build(result, base), heap.new_number(number));
    heap.unify(result, number)
}

/// `None` unless the expression is one of small integers, and the result a variable.
#[inline(always)]
pub(super) fn assign_small(heap: &mut Heap, result: &Term, expression: &Term, base: u32) -> Option<bool> {
    let value = Value::small_int(small(heap, expression, base)?)?;
    match heap.variable(result.as_var()?, base) {
        Cell::Var(address) => heap.bind(address, Cell::Ground(value)),
        Cell::Ground(known) => return Some(known == value),
        _ => return None,
    }
    Some(true)
}

#[inline]
pub(super) fn compare(heap: &mut Heap, name: Symbol, left: &Term, right: &Term, base: u32) -> Step {
    if let Some(holds) = compare_small(heap, name, left, right, base) {
        return Ok(holds);
    }
    Ok(satisfies(name, evaluate_term(heap, left, base)?.compare(&evaluate_term(heap, right, base)?)))
}

/// `None` unless both sides are expressions of small integers.
#[inline(always)]
pub(super) fn compare_small(heap: &Heap, name: Symbol, left: &Term, right: &Term, base: u32) -> Option<bool> {
    Some(satisfies(name, Some(small(heap, left, base)?.cmp(&small(heap, right, base)?))))
}

fn evaluate_term(heap: &mut Heap, term: &Term, base: u32) -> Step<Number> {
    let cell = heap.build(term, base);
    evaluate(heap, cell, 0)
}

/// Evaluates an expression of small integers without building it.
#[inline(always)]
fn small(heap: &Heap, term: &Term, base: u32) -> Option<i64> {
    match term {
        Term::Ground(value) => value.as_small_int(),
        Term::Var(var) => match heap.variable(*var, base) {
            Cell::Ground(value) => value.as_small_int(),
            _ => None,
        },
        Term::Compound(name, args) => small_operation(heap, *name, args, base),
    }
}

fn small_operation(heap: &Heap, name: Symbol, args: &[Term], base: u32) -> Option<i64> {
    let [left, right] = args else { return None };
    on_machine_integers(name, small(heap, left, base)?, small(heap, right, base)?)
}

#[inline]
fn on_machine_integers(name: Symbol, a: i64, b: i64) -> Option<i64> {
    match name {
        sym::PLUS => a.checked_add(b),
        sym::MINUS => a.checked_sub(b),
        sym::STAR => a.checked_mul(b),
        sym::DOUBLE_SLASH => a.checked_div(b),
        sym::MOD if b > 0 => Some(a.rem_euclid(b)),
        _ => None,
    }
}

fn evaluate(heap: &mut Heap, cell: Cell, depth: usize) -> Step<Number> {
    if let Some(number) = heap.paid_number(cell)? {
        if let Number::Big(big) = &number {
            check_bits(big.bits())?;
        }
        return Ok(number);
    }
    if depth > MAX_DEPTH {
        return Err(error::give_up("an expression is cyclic or nests too deeply"));
    }
    if let Cell::Ground(value) = cell
        && let Kind::Text(text) = value.kind()
        && let Ok(only) = text.parse::<char>()
    {
        return Ok(Number::Int(only as i64));
    }
    heap.burn(1)?;
    let (name, arity, args) = match (heap.as_compound(cell), heap.as_atom(cell)) {
        (Some(compound), _) => compound,
        (_, Some(name)) if name != sym::NIL => (name, 0, Args::Ground(&[])),
        _ => return Err(heap.type_error("evaluable", cell)),
    };
    let function = Predicate::new(name, arity);
    let operand = |heap: &mut Heap, position| evaluate(heap, heap.arg(args, position), depth + 1);
    let result = match arity {
        2 if name == sym::CONS && heap.arg(args, 1) == Cell::NIL => return operand(heap, 0),
        0 => constant(name.name()),
        1 => unary(name.name(), operand(heap, 0)?),
        2 => {
            let (x, y) = (operand(heap, 0)?, operand(heap, 1)?);
            heap.burn(cost(function.name, &x, &y))?;
            binary(function.name, x, y)
        }
        _ => None,
    };
    let number = result.ok_or_else(|| unknown_function(function))??;
    if let Number::Big(big) = &number {
        check_bits(big.bits())?;
        heap.burn(big.bits() as usize / 8)?;
    }
    Ok(number)
}

/// Products and quotients of big integers take quadratic time, and common divisors far more of it.
fn cost(function: Symbol, x: &Number, y: &Number) -> usize {
    let words = |number: &Number| if let Number::Big(big) = number { big.bits() as usize / 64 } else { 0 };
    match function {
        _ if words(x) + words(y) == 0 => 0,
        sym::PLUS | sym::MINUS => 0,
        _ if matches!(function.name(), "gcd" | "lcm") => 4 * words(x).max(words(y)).pow(2),
        _ => words(x) * words(y) / 16,
    }
}

fn unknown_function(function: Predicate) -> Box<error::Stop> {
    match function.name.name() {
        "random" | "random_float" | "cputime" | "realtime" => {
            error::give_up(format!("`{function}` differs from run to run"))
        }
        "rdiv" | "rational" | "rationalize" | "numerator" | "denominator" | "erf" | "erfc" | "lgamma" | "powm"
        | "getbit" | "nexttoward" | "roundtoward" => error::give_up(format!("`{function}` is not supported")),
        _ => error::type_error("evaluable", error::indicator(function)),
    }
}

fn constant(name: &str) -> Option<Step<Number>> {
    Some(Ok(match name {
        "pi" => Number::Float(std::f64::consts::PI),
        "e" => Number::Float(std::f64::consts::E),
        "inf" => Number::Float(f64::INFINITY),
        "nan" => Number::Float(f64::NAN),
        "epsilon" => Number::Float(f64::EPSILON),
        "max_integer" => Number::Int(i64::MAX),
        "min_integer" => Number::Int(i64::MIN),
        _ => return None,
    }))
}

fn unary(name: &str, x: Number) -> Option<Step<Number>> {
    let real = x.to_f64();
    let rounded = |round: fn(f64) -> f64| match &x {
        Number::Float(_) => Ok(BigInt::from_f64(round(real)).map_or(Number::Float(real), Number::from)),
        whole => Ok(whole.clone()),
    };
    let of_real = |function: fn(f64) -> f64| float(function(real));
    Some(match name {
        "-" => Ok(x.negated()),
        "+" | "eval" => Ok(x),
        "abs" => Ok(if real.is_sign_negative() { x.negated() } else { x }),
        "sign" if x.is_float() => Ok(Number::Float(if real == 0.0 { 0.0 } else { real.signum() })),
        "sign" => Ok(Number::Int(i64::from(real > 0.0) - i64::from(real < 0.0))),
        "succ" => integer(&x).map(|x| Number::from(x + 1)),
        "\\" => integer(&x).map(|x| Number::from(!x)),
        "msb" | "lsb" | "popcount" if !x.is_float() && (real < 0.0 || (real == 0.0 && name != "popcount")) => {
            let bound = if name == "popcount" { "not_less_than_zero" } else { "not_less_than_one" };
            Err(error::domain(bound, Value::number(&x).into()))
        }
        "lsb" => integer(&x).map(|x| Number::Int(x.trailing_zeros().unwrap_or(0) as i64)),
        "popcount" => integer(&x).map(|x| Number::Int(x.magnitude().count_ones() as i64)),
        "msb" => integer(&x).map(|x| Number::Int(x.bits() as i64 - 1)),
        "integer" | "round" => rounded(f64::round),
        "truncate" | "trunc" => rounded(f64::trunc),
        "floor" => rounded(f64::floor),
        "ceiling" | "ceil" => rounded(f64::ceil),
        "float" => of_real(|x| x),
        "float_integer_part" if !x.is_float() => Ok(x),
        "float_fractional_part" if !x.is_float() => Ok(Number::Int(0)),
        "float_integer_part" => of_real(f64::trunc),
        "float_fractional_part" => of_real(|x| x.fract().copysign(x)),
        "log" => of_real(f64::ln),
        "log2" => of_real(f64::log2),
        "log10" => of_real(f64::log10),
        "sqrt" => of_real(f64::sqrt),
        "exp" => of_real(f64::exp),
        "sin" => of_real(f64::sin),
        "cos" => of_real(f64::cos),
        "tan" => of_real(f64::tan),
        "asin" => of_real(f64::asin),
        "acos" => of_real(f64::acos),
        "atan" => of_real(f64::atan),
        "sinh" => of_real(f64::sinh),
        "cosh" => of_real(f64::cosh),
        "asinh" => of_real(f64::asinh),
        "acosh" => of_real(f64::acosh),
        "atanh" => of_real(f64::atanh),
        "tanh" => of_real(f64::tanh),
        _ => return None,
    })
}

fn binary(name: Symbol, x: Number, y: Number) -> Option<Step<Number>> {
    if let (Number::Int(a), Number::Int(b)) = (&x, &y)
        && let Some(result) = on_machine_integers(name, *a, *b)
    {
        return Some(Ok(Number::Int(result)));
    }
    let is_real = x.is_float() || y.is_float();
    let of_reals = |function: fn(f64, f64) -> f64| float(function(x.to_f64(), y.to_f64()));
    let of_integers = |function: fn(BigInt, BigInt) -> BigInt| Ok(Number::from(function(integer(&x)?, integer(&y)?)));
    let dividing = |function: fn(BigInt, BigInt) -> BigInt| match (integer(&x)?, integer(&y)?) {
        (_, divisor) if divisor.is_zero() => Err(error::evaluation("zero_divisor")),
        (a, b) => Ok(Number::from(function(a, b))),
    };
    Some(match name.name() {
        "+" if is_real => of_reals(|a, b| a + b),
        "-" if is_real => of_reals(|a, b| a - b),
        "*" if is_real => of_reals(|a, b| a * b),
        "+" => of_integers(|a, b| a + b),
        "-" => of_integers(|a, b| a - b),
        "*" => of_integers(|a, b| a * b),
        "/" if y.to_f64() == 0.0 => {
            Err(error::evaluation(if is_real && x.to_f64() == 0.0 { "undefined" } else { "zero_divisor" }))
        }
        "/" if !is_real && dividing(|a, b| a % b).is_ok_and(|rest| rest == Number::Int(0)) => dividing(|a, b| a / b),
        "/" => of_reals(|a, b| a / b),
        "//" => dividing(|a, b| a / b),
        "rem" => dividing(|a, b| a % b),
        "mod" => dividing(|a, b| a.mod_floor(&b)),
        "div" => dividing(|a, b| a.div_floor(&b)),
        "gcd" => of_integers(|a, b| a.gcd(&b)),
        "lcm" => of_integers(|a, b| a.lcm(&b)),
        "/\\" => of_integers(|a, b| a & b),
        "\\/" => of_integers(|a, b| a | b),
        "xor" => of_integers(|a, b| a ^ b),
        "<<" => shift(&x, &y, true),
        ">>" => shift(&x, &y, false),
        "min" => Ok(if crate::logic::order::compare_numbers(&x, &y).is_le() { x } else { y }),
        "max" => Ok(larger(x, y)),
        "**" | "^" => power(&x, &y),
        "atan2" | "atan" => of_reals(f64::atan2),
        "copysign" if !x.is_float() => {
            Ok(if x.to_f64().is_sign_negative() == y.to_f64().is_sign_negative() { x } else { x.negated() })
        }
        "copysign" => of_reals(f64::copysign),
        "log" => of_reals(|base, x| x.ln() / base.ln()),
        _ => return None,
    })
}

/// Of two equal numbers, a float wins unless it is the negative zero.
fn larger(x: Number, y: Number) -> Number {
    let preference = |number: &Number| (number.to_f64().is_sign_positive(), number.is_float());
    if x.compare(&y).is_some_and(|order| order.then(preference(&x).cmp(&preference(&y))).is_lt()) { y } else { x }
}

fn power(base: &Number, exponent: &Number) -> Step<Number> {
    let (a, b) = (base.to_f64(), exponent.to_f64());
    match (base, base.to_big(), exponent.to_big()) {
        _ if b == 0.0 => Ok(Number::Int(1)),
        _ if a == 0.0 && b < 0.0 => Err(error::evaluation("zero_divisor")),
        (Number::Int(0 | 1), ..) => Ok(base.clone()),
        (Number::Int(-1), _, Some(exponent)) => Ok(Number::Int(if exponent.is_odd() { -1 } else { 1 })),
        (_, Some(base), Some(exponent)) if b > 0.0 => {
            let exponent = exponent.to_u32().unwrap_or(u32::MAX);
            check_bits((base.bits() - 1).saturating_mul(exponent.into()))?;
            Ok(Number::from(base.pow(exponent)))
        }
        _ => float(a.powf(b)),
    }
}

fn shift(x: &Number, places: &Number, is_leftward: bool) -> Step<Number> {
    let (x, places) = (integer(x)?, integer(places)?);
    let distance = places.magnitude().to_u32().unwrap_or(u32::MAX);
    if places.is_negative() == is_leftward {
        return Ok(Number::from(x >> distance));
    }
    check_bits(distance.into())?;
    Ok(Number::from(x << distance))
}

fn check_bits(bits: u64) -> Step<()> {
    if bits > MAX_BITS { Err(error::give_up("a number grew too large")) } else { Ok(()) }
}

fn integer(number: &Number) -> Step<BigInt> {
    number.to_big().ok_or_else(|| error::type_error("integer", Value::number(number).into()))
}

fn float(result: f64) -> Step<Number> {
    match result {
        _ if result.is_nan() => Err(error::evaluation("undefined")),
        _ if result.is_infinite() => Err(error::evaluation("float_overflow")),
        _ => Ok(Number::Float(result)),
    }
}
