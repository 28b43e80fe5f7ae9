//! Tests on a table's columns, and the clauses that they make.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use smallvec::SmallVec;

use super::{Attribute, Table, rows_where};
use crate::logic::{Clause, Substitution, Term, Value, sym};
use crate::task::{TypeKind, magnitude};

/// Of an attribute's code. None holds of a row that has no value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    Flag(usize),
    AtMost(usize, u32),
    Above(usize, u32),
    In(usize, SmallVec<[u32; 4]>),
    NotIn(usize, SmallVec<[u32; 4]>),
}

#[derive(Clone)]
pub struct Condition {
    pub test: Test,
    pub bits: f64,
    /// The rows that meet it.
    pub rows: Arc<FixedBitSet>,
}

impl Table {
    pub fn condition(&self, test: Test, bits: f64) -> Condition {
        let column = |attribute: usize| &self.attributes[attribute].column;
        let rows = match test {
            Test::Flag(flag) => self.flags[flag].rows.clone(),
            Test::AtMost(attribute, most) => rows_where(&column(attribute).codes, |code| code <= most),
            Test::Above(attribute, least) => {
                let missing = column(attribute).missing();
                rows_where(&column(attribute).codes, |code| (code > least) & (code != missing))
            }
            Test::In(attribute, ref codes) | Test::NotIn(attribute, ref codes) => {
                let is_in = matches!(test, Test::In(..));
                let passes = (0..column(attribute).missing())
                    .map(|code| codes.contains(&code) == is_in)
                    .chain([false])
                    .collect_vec();
                rows_where(&column(attribute).codes, |code| passes[code as usize])
            }
        };
        Condition { test, bits, rows: Arc::new(rows) }
    }

    /// The clause that holds where all of `tests` do. `last` are further literals over the table's variables.
    pub fn clause<'a>(&self, tests: impl IntoIterator<Item = &'a Test>, last: &[Term]) -> Clause {
        let literals = tests.into_iter().flat_map(|test| self.literals(test)).chain(last.iter().cloned()).unique();
        let (mut theta, mut body, mut is_cut) = (Substitution::default(), Vec::new(), false);
        for literal in literals {
            is_cut |= literal == sym::CUT.into();
            // An equation is written as one variable or constant, unless a cut has to come before it.
            let is_folded =
                !is_cut && literal.args_of(sym::UNIFY).is_some_and(|[left, right]| theta.unify(&left, &right));
            body.extend((!is_folded).then_some(literal));
        }
        let mut clause = Clause::new(self.head.clone(), body).map_vars(&mut |var| theta.resolve(&Term::Var(var)));
        clause.body = clause.body.into_iter().unique().collect();
        clause.renumbered()
    }

    pub fn literals(&self, test: &Test) -> Vec<Term> {
        let (attribute, last) = match test {
            Test::Flag(flag) => return self.flags[*flag].literals.clone(),
            &Test::AtMost(attribute, code) => (attribute, self.attributes[attribute].threshold(code, false)),
            &Test::Above(attribute, code) => (attribute, self.attributes[attribute].threshold(code, true)),
            Test::In(attribute, codes) => (*attribute, self.attributes[*attribute].membership(codes, true)),
            Test::NotIn(attribute, codes) => (*attribute, self.attributes[*attribute].membership(codes, false)),
        };
        self.attributes[attribute].goals.iter().cloned().chain([last]).collect()
    }
}

impl Attribute {
    fn membership(&self, codes: &[u32], is_in: bool) -> Term {
        let (var, values) =
            (Term::Var(self.var), codes.iter().sorted().map(|&code| self.column.values[code as usize]).collect_vec());
        match (&values[..], is_in) {
            (&[only], true) => Term::compound(sym::UNIFY, [var, only.into()]),
            (&[only], false) => Term::compound(sym::NOT_UNIFY, [var, only.into()]),
            (_, true) => Term::compound(sym::MEMBERCHK, [var, Value::list(&values, Value::NIL).into()]),
            (_, false) => self.membership(codes, true).negated(),
        }
    }

    /// The comparison that parts the value with `code` from the next.
    fn threshold(&self, code: u32, is_above: bool) -> Term {
        let [low, high] = [code, code + 1].map(|code| self.column.values[code as usize]);
        let (name, bound) = match (self.kind, round_number_between(low, high), is_above) {
            (TypeKind::Date, _, true) => (sym::NOT_BEFORE, high),
            (TypeKind::Date, _, false) => (sym::BEFORE, high),
            (_, between, true) => (sym::AT_LEAST, between.unwrap_or(high)),
            (_, Some(between), false) => (sym::LESS, between),
            (_, None, false) => (sym::AT_MOST, low),
        };
        Term::compound(name, [Term::Var(self.var), bound.into()])
    }
}

/// The number with the fewest digits in the middle half of the gap. Between whole numbers it is whole.
fn round_number_between(low: Value, high: Value) -> Option<Value> {
    let are_whole = low.as_int().is_some() && high.as_int().is_some();
    let (low, high) = (magnitude(low)?, magnitude(high)?);
    let (middle, reach) = (low.midpoint(high), (high - low) / 4.0);
    let coarsest = (low.abs().max(high.abs()).log10().ceil() as i32).min(15);
    let rounded = |digits: i32| {
        let scale = 10f64.powi(digits.abs());
        if digits < 0 { (middle * scale).round() / scale } else { (middle / scale).round() * scale }
    };
    let finest = if are_whole { 0 } else { -12 };
    let between = (finest..=coarsest)
        .rev()
        .map(rounded)
        .find(|&round| (round - middle).abs() <= reach && low < round && round < high)?;
    Some(if between.fract() == 0.0 && between.abs() < 1e15 {
        Value::int(between as i64)
    } else {
        Value::float(between)
    })
}
