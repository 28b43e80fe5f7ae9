//! Prolog's numbers: unbounded integers and floats.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

/// `Big` holds only integers that do not fit `Int`.
#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    Int(i64),
    Big(BigInt),
    Float(f64),
}

impl Number {
    pub fn to_f64(&self) -> f64 {
        match self {
            Self::Int(int) => *int as f64,
            Self::Big(big) => big.to_f64().unwrap_or(f64::INFINITY),
            Self::Float(float) => *float,
        }
    }

    /// `None` for a float.
    pub fn to_big(&self) -> Option<BigInt> {
        match self {
            Self::Int(int) => Some(BigInt::from(*int)),
            Self::Big(big) => Some(big.clone()),
            Self::Float(_) => None,
        }
    }

    pub fn is_float(&self) -> bool {
        matches!(self, Self::Float(_))
    }

    /// Compares by value, as `</2` does. `None` if either is not a number (NaN).
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => Some(a.cmp(b)),
            (Self::Float(_), _) | (_, Self::Float(_)) => self.to_f64().partial_cmp(&other.to_f64()),
            _ => Some(self.to_big().cmp(&other.to_big())),
        }
    }

    pub fn negated(&self) -> Self {
        match self {
            Self::Int(int) => int.checked_neg().map_or_else(|| Self::from(-BigInt::from(*int)), Self::Int),
            Self::Big(big) => Self::from(-big),
            Self::Float(float) => Self::Float(-float),
        }
    }
}

impl From<BigInt> for Number {
    fn from(big: BigInt) -> Self {
        big.to_i64().map_or(Self::Big(big), Self::Int)
    }
}
