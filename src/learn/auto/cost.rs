//! What a theory costs: its length, and what it gets wrong.

use crate::engine::gain::Counts;
use crate::learn::Problem;
use crate::logic::{Clause, Term, Value, sym};

/// In units of one missed positive. Lower is better.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cost {
    /// No negative may be covered; then the fewest missed positives, then the least length.
    Exact,
    Noisy {
        per_negative: f64,
        per_literal: f64,
    },
    /// The negatives are only unlabelled atoms, each standing for `per_negative` of `universe`. A
    /// positive is cheaper to name among the fewer atoms that a theory covers.
    Unlabelled {
        per_negative: f64,
        universe: f64,
    },
}

/// What a literal costs in bits, when there are no negatives.
const UNLABELLED_BITS_PER_LITERAL: f64 = 3.0;

impl Cost {
    /// The cost that tolerates errors. Those in the two classes count alike in total, within limits.
    pub fn tolerant(problem: &Problem, per_literal: f64) -> Self {
        if problem.is_positive_only {
            return Self::unlabelled(problem);
        }
        let per_negative = (problem.positives.len() as f64 / problem.negatives.len().max(1) as f64).clamp(0.125, 8.0);
        Self::Noisy { per_negative, per_literal }
    }

    fn unlabelled(problem: &Problem) -> Self {
        let unlabelled = problem.closed_world.map_or(problem.negatives.len() as f64, |world| world.size);
        Self::Unlabelled {
            per_negative: unlabelled / problem.negatives.len().max(1) as f64,
            universe: unlabelled + problem.positives.len() as f64,
        }
    }

    /// The same cost, counted on samples in which each example stands for several.
    pub fn on_samples(self, per_positive: f64, weight: f64) -> Self {
        match self {
            Self::Exact => self,
            Self::Noisy { per_negative, per_literal } => Self::Noisy {
                per_negative: per_negative * weight / per_positive,
                per_literal: per_literal / per_positive,
            },
            Self::Unlabelled { per_negative, universe } => Self::Unlabelled {
                per_negative: per_negative * weight / per_positive,
                universe: universe / per_positive,
            },
        }
    }

    /// How much cheaper covering these examples is than having no clause.
    pub fn saving(self, covers: Counts, length: f64) -> f64 {
        let (p, n) = (covers.positive as f64, covers.negative as f64);
        match self {
            Self::Exact if covers.negative > 0 => f64::NEG_INFINITY,
            Self::Exact => p - 1e-3 * length,
            Self::Noisy { per_negative, per_literal } => p - per_negative * n - per_literal * length,
            Self::Unlabelled { per_negative, universe } => {
                // A missed positive would need a clause of its own.
                p * (universe / (p + per_negative * n).max(1.0)).log2()
                    + (8.0 * p - length) * UNLABELLED_BITS_PER_LITERAL
            }
        }
    }

    /// A clause's size, plus a surcharge for each fitted number and negation,
    /// plus a little for each variable that it says nothing about: of two clauses that fit
    /// the examples, the one with loose ends is more often an accident. Without negatives, nothing else
    /// speaks against such a clause, so they weigh much more, and the head may have none.
    pub fn length(self, clause: &Clause) -> f64 {
        let in_head = clause.head.vars();
        let loose_end = |(var, _)| match self {
            Self::Unlabelled { .. } => {
                if in_head.contains(&var) {
                    f64::INFINITY
                } else {
                    1.5
                }
            }
            _ if in_head.contains(&var) => 0.9,
            _ => 0.3,
        };
        let surcharge = |literal: &Term| {
            let negated = literal.as_negation();
            let args = negated.as_ref().unwrap_or(literal).args();
            let numbers = args.iter().filter_map(Term::as_value).filter_map(Value::as_number).count();
            numbers as f64 + if is_negative(literal) { 0.5 } else { 0.0 }
        };
        let singletons = (0..).zip(clause.occurrences()).filter(|&(_, count)| count == 1);
        clause.size() as f64 + clause.body.iter().map(surcharge).sum::<f64>() + singletons.map(loose_end).sum::<f64>()
    }

    pub fn total_length<'a>(self, clauses: impl IntoIterator<Item = &'a Clause>) -> f64 {
        clauses.into_iter().map(|clause| self.length(clause)).sum()
    }
}

pub fn is_negative(literal: &Term) -> bool {
    literal.predicate().is_some_and(|called| matches!(called.name, sym::NEGATION | sym::NOT_UNIFY))
}
