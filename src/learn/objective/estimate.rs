//! How far to trust a theory on examples that it has not seen.

use crate::engine::gain::Counts;
use crate::logic::{Clause, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub method: Method,
    /// The share of unseen examples that the theory gets right.
    pub accuracy: f64,
    /// The same for always guessing the commonest class or label.
    pub baseline: f64,
    /// For a test that was cross-validated. They tell more than accuracy where positives are rare.
    pub precision_and_recall: Option<(f64, f64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    CrossValidation,
    /// Occam's bound, for a theory that fits every example. It errs on the low side.
    Size,
}

/// Another theory that fits the examples, and is nearly as short.
#[derive(Clone, Debug)]
pub struct Rival {
    pub clauses: Vec<Clause>,
    pub extra_bits: f64,
    /// An atom that just one of the two proves, and whether the rival is that one. `None` if the facts have none.
    pub question: Option<(Value, bool)>,
}

impl Estimate {
    /// For a function, the positives that are covered are the right answers.
    pub fn new(method: Method, covers: Counts, totals: Counts, is_function: bool, baseline: f64) -> Self {
        let share = |part: u64, whole: u64| part as f64 / whole.max(1) as f64;
        let (precision, recall) = (share(covers.positive, covers.total()), share(covers.positive, totals.positive));
        let accuracy = if is_function {
            recall
        } else {
            share(covers.positive + totals.negative - covers.negative, totals.total())
        };
        Self { method, accuracy, baseline, precision_and_recall: (!is_function).then_some((precision, recall)) }
    }

    /// A theory of b bits that is wrong on a share e of all examples fits n of them with a chance of (1 − e)^n, and
    /// has 2^b others like it.
    pub fn by_size(bits: f64, totals: Counts, is_function: bool, baseline: f64) -> Self {
        let examples = if is_function { totals.positive } else { totals.total() };
        Self { method: Method::Size, accuracy: (-bits / examples as f64).exp2(), baseline, precision_and_recall: None }
    }
}
