//! Fits wanted numbers as a linear combination of expressions, by solving for the coefficients.

use itertools::Itertools;
use num_integer::Integer;
use smallvec::SmallVec;

use super::bank::{Id, Node};
use super::{Bank, Found, Rows, all_rows, members};
use crate::learn::auto::programs::language::{Bits, Context, Expr, Primitive, Sort, Val, integer_bits};

/// The choice of a fitted sum.
const FIT_BITS: Bits = 4;
/// How many of the cheapest numeric expressions are tried alone and in pairs. In one case of several, a tenth as many.
const MAX_ALONE: usize = 2000;
const MAX_IN_PAIRS: usize = 40;
const MAX_TERMS: usize = 5;
const MAX_DENOMINATOR: i64 = 1000;
const TOLERANCE: f64 = 1e-9;

type Equation = SmallVec<[f64; MAX_TERMS + 2]>;

#[derive(Clone, Copy)]
struct Fraction {
    numerator: i64,
    denominator: i64,
}

/// How a coefficient that is not whole is written. Each rounds differently, and only one may give the examples.
#[derive(Clone, Copy, PartialEq)]
enum Notation {
    /// `X * 9 / 5 + 32`
    Fractions,
    /// `(5 * X - 160) / 9`
    CommonDenominator,
    /// `1.8 * X + 32`
    Decimals,
}

pub fn fit(cx: &mut Context, bank: &Bank, wanted: &[Val], rows: Rows, mut bound: Bits) -> Option<Found> {
    members(rows).try_for_each(|row| cx.store.number(wanted[row]).map(drop))?;
    let scale = if rows == all_rows(bank.rows) { 1 } else { 10 };
    let numeric = bank.iter().filter(|(_, entry)| entry.sort == Sort::Number && !entry.is_constant);
    let terms = numeric.clone().map(|(id, _)| id).take(MAX_ALONE / scale / scale).collect_vec();
    let variables = numeric.take(MAX_IN_PAIRS).filter(|(_, entry)| matches!(entry.node, Node::Leaf(_)));
    let variables: SmallVec<[Id; MAX_TERMS]> = variables.map(|(id, _)| id).take(MAX_TERMS).collect();

    let alone = terms.iter().map(|&term| SmallVec::from_slice(&[term]));
    let pairs = terms.iter().copied().take(MAX_IN_PAIRS / scale).array_combinations::<2>();
    let mut best = None;
    for terms in
        alone.chain(pairs.map(|pair| SmallVec::from_slice(&pair))).chain((variables.len() > 2).then_some(variables))
    {
        let spent = FIT_BITS + terms.iter().map(|&id| bank.entries[id as usize].bits).sum::<Bits>();
        // With no more rows than unknowns, anything fits.
        if spent >= bound || rows.count_ones() as usize <= terms.len() + 1 {
            continue;
        }
        cx.work += 8 * terms.len() as u64;
        let Some(coefficients) = solve(cx, bank, wanted, rows, &terms) else { continue };
        let bits = spent + coefficients.iter().map(|coefficient| coefficient.bits()).sum::<Bits>();
        if bits >= bound {
            continue;
        }
        for notation in [Notation::Fractions, Notation::CommonDenominator, Notation::Decimals] {
            let Some(sum) = written(cx, &coefficients, notation) else { continue };
            let inputs = |row: usize| terms.iter().map(|&id| bank.values(id)[row]).collect_vec();
            if members(rows).all(|row| cx.evaluate(&sum, &inputs(row)) == Some(wanted[row])) {
                let expr = sum.substitute(&terms.iter().map(|&id| bank.expr(id)).collect_vec());
                (bound, best) = (bits, Some(Found { expr, bits, method: "solving for the coefficients of a sum" }));
                break;
            }
        }
    }
    best
}

/// The coefficient of each term, then the constant. Gaussian elimination, which stops at the first row that
/// contradicts those before.
fn solve(cx: &Context, bank: &Bank, wanted: &[Val], rows: Rows, terms: &[Id]) -> Option<Vec<Fraction>> {
    let unknowns = terms.len() + 1;
    let number = |val: Val| Some(cx.store.number(val)?.to_f64());
    let subtract = |from: &mut Equation, pivot: &Equation, column: usize| {
        let factor = from[column];
        from.iter_mut().zip(pivot).for_each(|(cell, pivot)| *cell -= factor * pivot);
    };
    let mut pivots: SmallVec<[(usize, Equation); MAX_TERMS + 1]> = SmallVec::new();
    for row in members(rows) {
        let cells = terms.iter().map(|&id| number(bank.values(id)[row])).chain([Some(1.0), number(wanted[row])]);
        let mut equation: Equation = cells.collect::<Option<_>>()?;
        let noise = TOLERANCE * equation.iter().fold(1.0, |largest, cell| cell.abs().max(largest));
        pivots.iter().for_each(|(column, pivot)| subtract(&mut equation, pivot, *column));
        match equation.iter().position(|cell| cell.abs() > noise) {
            None => {}
            Some(column) if column == unknowns => return None,
            Some(column) => {
                let lead = equation[column];
                equation.iter_mut().for_each(|cell| *cell /= lead);
                pivots.iter_mut().for_each(|(_, pivot)| subtract(pivot, &equation, column));
                pivots.push((column, equation));
            }
        }
    }
    let value = |unknown| Fraction::near(pivots.iter().find(|(column, _)| *column == unknown)?.1[unknowns]);
    (0..unknowns).map(value).collect()
}

impl Fraction {
    fn near(value: f64) -> Option<Self> {
        let is_whole = |scaled: f64| (scaled - scaled.round()).abs() < 1e-6 && scaled.abs() < 1e12;
        let denominators = (1..=MAX_DENOMINATOR).chain([10_000, 100_000]);
        let denominator = denominators.into_iter().find(|&denominator| is_whole(value * denominator as f64))?;
        Some(Self { numerator: (value * denominator as f64).round() as i64, denominator })
    }

    fn bits(self) -> Bits {
        integer_bits(self.numerator) + if self.denominator == 1 { 1 } else { 1 + integer_bits(self.denominator) }
    }
}

/// The sum over the variables 0, 1, …, with its positive terms first.
fn written(cx: &mut Context, coefficients: &[Fraction], notation: Notation) -> Option<Expr> {
    let common = match notation {
        Notation::CommonDenominator => {
            coefficients.iter().fold(1i64, |common, it| common.lcm(&it.denominator).min(1 << 20))
        }
        _ => 1,
    };
    let mut sum: Option<Expr> = None;
    let nonzero = coefficients.iter().enumerate().filter(|(_, coefficient)| coefficient.numerator != 0);
    for (at, &Fraction { numerator, denominator }) in
        nonzero.sorted_by_key(|(_, coefficient)| coefficient.numerator < 0)
    {
        let size = if sum.is_some() { numerator.abs() } else { numerator };
        let (factor, divisor) = match notation {
            Notation::Fractions => (cx.store.int(size), denominator),
            Notation::CommonDenominator => (cx.store.int(size * (common / denominator)), 1),
            Notation::Decimals if denominator == 1 => (cx.store.int(size), 1),
            Notation::Decimals => (cx.store.float(size as f64 / denominator as f64)?, 1),
        };
        let mut term = match Expr::Const(factor) {
            factor if at + 1 == coefficients.len() => factor,
            factor if factor == Expr::int(1) => Expr::Var(at),
            factor if divisor > 1 => Primitive::Multiply.of([&Expr::Var(at), &factor]),
            factor => Primitive::Multiply.of([&factor, &Expr::Var(at)]),
        };
        if divisor > 1 {
            term = Primitive::Divide.of([&term, &Expr::Const(cx.store.int(divisor))]);
        }
        let sign = if numerator < 0 { Primitive::Subtract } else { Primitive::Add };
        sum = Some(sum.map_or(term.clone(), |sum| sign.of([&sum, &term])));
    }
    sum.map(|sum| if common > 1 { Primitive::Divide.of([&sum, &Expr::Const(cx.store.int(common))]) } else { sum })
}
