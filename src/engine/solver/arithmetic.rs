//! `is/2` and the comparisons, with SWI-Prolog's default flags.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{FromPrimitive, Signed, ToPrimitive, Zero};

use super::error::{self, Step};
use super::heap::{Cell, Heap};
use crate::logic::{Kind, MAX_DEPTH, Number, Predicate, Symbol, Term, Value, sym};

const MAX_BITS: u64 = 1 << 18;

/// Whether two numbers in this order satisfy the comparison `name`.
pub(in crate::engine) fn satisfies(name: Symbol, ordering: Option<Ordering>) -> bool {
    ordering.map_or(name == sym::UNEQUAL, |ordering| match name {
        sym::LESS => ordering.is_lt(),
        sym::GREATER => ordering.is_gt(),
        sym::AT_MOST => ordering.is_le(),
        sym::AT_LEAST => ordering.is_ge(),
        sym::EQUAL => ordering.is_eq(),
        _ => ordering.is_ne(),
    })
}

/// Evaluates an expression of a running clause, without building it when all is small integers.
#[inline]
pub(super) fn evaluate_term(heap: &mut Heap, term: &Term, base: u32) -> Step<Number> {
    if let Some(int) = small(heap, term, base) {
        return Ok(Number::Int(int));
    }
    let cell = heap.build(term, base);
    evaluate(heap, cell, 0)
}

fn small(heap: &Heap, term: &Term, base: u32) -> Option<i64> {
    match term {
        Term::Ground(value) => value.as_small_int(),
        Term::Var(var) => match heap.deref(Cell::Var(base + var)) {
            Cell::Ground(value) => value.as_small_int(),
            _ => None,
        },
        Term::Compound(name, args) => match &args[..] {
            [left, right] => on_machine_integers(*name, small(heap, left, base)?, small(heap, right, base)?),
            _ => None,
        },
    }
}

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
    if let Some(number) = heap.as_number(cell) {
        return Ok(number);
    }
    if depth > MAX_DEPTH {
        return Err(error::give_up("an expression is cyclic or nests too deeply"));
    }
    if let Cell::Ground(value) = cell
        && let Kind::Text(text) = value.kind()
        && let [only] = text.chars().collect::<Vec<_>>()[..]
    {
        return Ok(Number::Int(only as i64));
    }
    heap.burn(1)?;
    let Some((function, args)) = heap.as_goal(cell) else { return Err(heap.type_error("evaluable", cell)) };
    let result = match args[..] {
        [only, Cell::NIL] if function.name == sym::CONS => return evaluate(heap, only, depth + 1),
        [] => constant(function.name.name()),
        [x] => unary(function.name.name(), evaluate(heap, x, depth + 1)?),
        [x, y] => binary(function.name, evaluate(heap, x, depth + 1)?, evaluate(heap, y, depth + 1)?),
        _ => None,
    };
    let number = result.ok_or_else(|| unknown_function(function))??;
    if let Number::Big(big) = &number {
        check_bits(big.bits())?;
        heap.burn(big.bits() as usize / 32)?;
    }
    Ok(number)
}

fn unknown_function(function: Predicate) -> Box<error::Stop> {
    match function.name.name() {
        "random" | "random_float" | "cputime" | "realtime" => {
            error::give_up(format!("`{function}` differs from run to run"))
        }
        _ => error::type_error("evaluable", error::indicator(function)),
    }
}

fn constant(name: &str) -> Option<Step<Number>> {
    Some(Ok(match name {
        "pi" => Number::Float(std::f64::consts::PI),
        "e" => Number::Float(std::f64::consts::E),
        "inf" | "infinite" => Number::Float(f64::INFINITY),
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
        Number::Float(_) => {
            BigInt::from_f64(round(real)).map(Number::from).ok_or_else(|| error::evaluation("undefined"))
        }
        whole => Ok(whole.clone()),
    };
    let of_real = |function: fn(f64) -> f64| float(function(real), &[&x]);
    Some(match name {
        "-" => Ok(x.negated()),
        "+" => Ok(x),
        "abs" => Ok(if real.is_sign_negative() { x.negated() } else { x }),
        "sign" if x.is_float() => Ok(Number::Float(if real == 0.0 { real } else { real.signum() })),
        "sign" => Ok(Number::Int(i64::from(real > 0.0) - i64::from(real < 0.0))),
        "succ" => integer(&x).map(|x| Number::from(x + 1)),
        "\\" => integer(&x).map(|x| Number::from(!x)),
        "msb" => integer(&x).map(|x| Number::Int(x.bits() as i64 - 1)),
        "integer" | "round" => rounded(f64::round),
        "truncate" => rounded(f64::trunc),
        "floor" => rounded(f64::floor),
        "ceiling" => rounded(f64::ceil),
        "float" => of_real(|x| x),
        "float_integer_part" => of_real(f64::trunc),
        "float_fractional_part" => of_real(f64::fract),
        "log" | "log2" | "log10" if real <= 0.0 => Err(error::evaluation("undefined")),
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
    let of_reals = |function: fn(f64, f64) -> f64| float(function(x.to_f64(), y.to_f64()), &[&x, &y]);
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
            Err(error::evaluation(if x.to_f64() == 0.0 { "undefined" } else { "zero_divisor" }))
        }
        "/" if !is_real && dividing(|a, b| a % b).is_ok_and(|rest| rest == Number::Int(0)) => dividing(|a, b| a / b),
        "/" => of_reals(|a, b| a / b),
        "//" => dividing(|a, b| a / b),
        "rem" => dividing(|a, b| a % b),
        "mod" => dividing(|a, b| a.mod_floor(&b)),
        "div" => dividing(|a, b| a.div_floor(&b)),
        "gcd" => of_integers(|a, b| a.gcd(&b)),
        "/\\" => of_integers(|a, b| a & b),
        "\\/" => of_integers(|a, b| a | b),
        "xor" => of_integers(|a, b| a ^ b),
        "<<" => shift_left(&x, &y),
        ">>" => shift_left(&x, &y.negated()),
        "min" => Ok(if crate::logic::order::compare_numbers(&x, &y).is_le() { x } else { y }),
        "max" => Ok(if x.compare(&y) == Some(Ordering::Less) { y } else { x }),
        "**" | "^" if is_real => of_reals(f64::powf),
        "**" | "^" => integer_power(&x, &y, name == sym::CARET),
        "atan2" | "atan" => of_reals(f64::atan2),
        "copysign" => of_reals(f64::copysign),
        "log" => of_reals(|base, x| x.ln() / base.ln()),
        _ => return None,
    })
}

fn integer_power(base: &Number, exponent: &Number, must_be_whole: bool) -> Step<Number> {
    let (a, b) = (integer(base)?, integer(exponent)?);
    match a.to_i64() {
        Some(0) if b.is_negative() => Err(error::evaluation("zero_divisor")),
        Some(unit @ -1..=1) => Ok(Number::Int(if b.is_zero() {
            1
        } else if b.is_odd() {
            unit
        } else {
            unit.abs()
        })),
        _ if b.is_negative() && must_be_whole => Err(error::type_error("float", Value::number(base).into())),
        _ if b.is_negative() => float(base.to_f64().powf(exponent.to_f64()), &[]),
        _ => {
            let exponent = b.to_u32().unwrap_or(u32::MAX);
            check_bits((a.bits() - 1).saturating_mul(exponent.into()))?;
            Ok(Number::from(a.pow(exponent)))
        }
    }
}

fn shift_left(x: &Number, places: &Number) -> Step<Number> {
    let (x, places) = (integer(x)?, integer(places)?);
    let distance = places.magnitude().to_u32().unwrap_or(u32::MAX);
    if places.is_negative() {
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

/// Infinity and NaN are errors unless an operand already was one.
fn float(result: f64, operands: &[&Number]) -> Step<Number> {
    let any = |test: fn(f64) -> bool| operands.iter().any(|operand| operand.is_float() && test(operand.to_f64()));
    if result.is_nan() && !any(f64::is_nan) {
        return Err(error::evaluation("undefined"));
    }
    if result.is_infinite() && !any(f64::is_infinite) {
        return Err(error::evaluation("float_overflow"));
    }
    Ok(Number::Float(result))
}
