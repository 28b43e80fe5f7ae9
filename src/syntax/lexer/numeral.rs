//! Numbers as they are written.

use num_bigint::BigInt;

use super::Lexer;
use super::quoted;
use crate::logic::Number;

/// Converting digits takes quadratic time.
const MAX_DIGITS: usize = 100_000;

/// Reads a number without a sign, from its first digit.
pub fn read(lexer: &mut Lexer) -> Result<Number, String> {
    if lexer.eat("0'") {
        return character_code(lexer);
    }
    for (prefix, radix) in [("0x", 16), ("0o", 8), ("0b", 2)] {
        if eat_before_digit(lexer, prefix, radix) {
            return integer(&digits(lexer, radix), radix);
        }
    }
    let start = lexer.position;
    let whole = digits(lexer, 10);
    if let Ok(radix @ 2..=36) = whole.parse::<u32>()
        && eat_before_digit(lexer, "'", radix)
    {
        return integer(&digits(lexer, radix), radix);
    }
    let is_grouped = lexer.position - start != whole.len();
    if is_grouped || !float_tail(lexer) {
        return integer(&whole, 10);
    }
    let written = &lexer.text[start..lexer.position];
    match written.parse::<f64>() {
        Ok(_) if lexer.eat("Inf") => Ok(Number::Float(f64::INFINITY)),
        Ok(_) if lexer.eat("NaN") => Ok(Number::Float(f64::NAN)),
        Ok(float) if float.is_finite() => Ok(Number::Float(float)),
        _ => Err("this number is too large for a float".into()),
    }
}

/// Skips a fraction and an exponent, and tells whether there was either.
fn float_tail(lexer: &mut Lexer) -> bool {
    let start = lexer.position;
    for marks in [&["."][..], &["e", "E", "e+", "E+", "e-", "E-"]] {
        if marks.iter().any(|mark| eat_before_digit(lexer, mark, 10)) {
            lexer.take_while(|c| c.is_ascii_digit());
        }
    }
    lexer.position > start
}

fn character_code(lexer: &mut Lexer) -> Result<Number, String> {
    let character = match lexer.bump() {
        Some('\\') => quoted::escape(lexer)?,
        Some('\'') => {
            lexer.eat("'");
            Some('\'')
        }
        other => other,
    };
    character.map(|c| Number::Int(c as i64)).ok_or_else(|| "`0'` needs a character after it".into())
}

/// Digits, grouped by single spaces, or by `_` and any layout after it.
fn digits(lexer: &mut Lexer, radix: u32) -> String {
    let mut digits = String::new();
    loop {
        digits.push_str(lexer.take_while(|c| c.is_digit(radix)));
        let rest = lexer.rest();
        let gap = rest.strip_prefix('_').map_or(" ", |after| &rest[..rest.len() - after.trim_ascii_start().len()]);
        if !eat_before_digit(lexer, gap, radix) {
            return digits;
        }
    }
}

fn eat_before_digit(lexer: &mut Lexer, prefix: &str, radix: u32) -> bool {
    lexer.rest().strip_prefix(prefix).is_some_and(|rest| rest.starts_with(|c: char| c.is_digit(radix)))
        && lexer.eat(prefix)
}

fn integer(digits: &str, radix: u32) -> Result<Number, String> {
    if digits.len() > MAX_DIGITS {
        return Err(format!("a number may have at most {MAX_DIGITS} digits"));
    }
    i64::from_str_radix(digits, radix)
        .map(Number::Int)
        .ok()
        .or_else(|| BigInt::parse_bytes(digits.as_bytes(), radix).map(Number::from))
        .ok_or_else(|| "this is not a number".into())
}
