//! How the search ranks programs, on a sample and before their description lengths are worked out.

use crate::engine::gain::Counts;
use crate::learn::Problem;
use crate::logic::{Clause, Term, Value};

/// What a literal costs in errors, and in bits where there are no negatives.
const ERRORS_PER_LITERAL: f64 = 0.2;
const BITS_PER_LITERAL: f64 = 3.0;
/// The literals of the clause that a missed positive would need.
const LITERALS_PER_MISS: f64 = 8.0;

#[derive(Clone, Copy)]
pub enum Score {
    Errors {
        per_negative: f64,
        per_literal: f64,
    },
    /// The negatives are only unlabelled atoms, each standing for `per_negative` of `universe`. A positive is cheaper
    /// to name among the fewer atoms that a program covers.
    Unlabelled {
        per_negative: f64,
        universe: f64,
    },
}

impl Score {
    pub const ERRORS: Self = Self::Errors { per_negative: 1.0, per_literal: ERRORS_PER_LITERAL };

    /// The two classes count alike in total, and every label counts for more than the length.
    pub fn on_all(problem: &Problem) -> Self {
        let per_negative = (problem.positives.len() as f64 / problem.negatives.len().max(1) as f64).clamp(0.125, 8.0);
        match Self::on_sample(problem, &problem.positives, &problem.negatives) {
            Self::Errors { .. } => {
                Self::Errors { per_negative, per_literal: per_negative.min(1.0) * ERRORS_PER_LITERAL / 10.0 }
            }
            unlabelled => unlabelled,
        }
    }

    pub fn on_sample(problem: &Problem, positives: &[Value], negatives: &[Value]) -> Self {
        if !problem.is_positive_only {
            return Self::ERRORS;
        }
        let unlabelled = problem.closed_world.map_or(problem.negatives.len() as f64, |world| world.size);
        let all = problem.positives.len() as f64;
        let per_positive = all / positives.len().max(1) as f64;
        Self::Unlabelled {
            per_negative: unlabelled / negatives.len().max(1) as f64 / per_positive,
            universe: (unlabelled + all) / per_positive,
        }
    }

    /// How much better covering these examples is than having no program.
    pub fn saving(self, covers: Counts, length: f64) -> f64 {
        let (p, n) = (covers.positive as f64, covers.negative as f64);
        match self {
            Self::Errors { per_negative, per_literal } => p - per_negative * n - per_literal * length,
            Self::Unlabelled { per_negative, universe } => {
                p * (universe / (p + per_negative * n).max(1.0)).log2()
                    + (LITERALS_PER_MISS * p - length) * BITS_PER_LITERAL
            }
        }
    }

    /// The literals, plus a little for each variable that a clause says nothing about, which is a sign of an
    /// accident. Without negatives nothing else speaks against such a clause, so the head may have none.
    pub fn length(self, program: &[Clause]) -> f64 {
        let (in_head, in_body) = if matches!(self, Self::Errors { .. }) { (0.9, 0.3) } else { (f64::INFINITY, 1.5) };
        let length = |clause: &Clause| {
            let singletons = (0..).zip(clause.occurrences()).filter(|&(_, count)| count == 1);
            let loose_ends =
                singletons.map(|(var, _)| if clause.head.vars().contains(&var) { in_head } else { in_body });
            clause.size() as f64 + loose_ends.sum::<f64>()
        };
        program.iter().map(length).sum()
    }
}

/// The description length: each literal is one of the modes or the end of the clause, and each of its arguments
/// one of the variables so far or a new one. A constant is spelled out, at a byte for each symbol.
pub fn bits(clause: &Clause, problem: &Problem) -> f64 {
    let choice = (problem.bias.body.len() as f64 + 1.0).log2();
    let (mut variables, mut bits) = (0, choice * clause.size() as f64);
    for literal in clause.renumbered().literals() {
        let args = literal.as_negation().unwrap_or_else(|| literal.clone()).args().into_owned();
        bits += args.iter().filter_map(Term::as_value).map(|constant| 8.0 * f64::from(constant.size())).sum::<f64>();
        literal.for_each_var(&mut |var| {
            bits += f64::from(variables + 1).log2();
            variables = variables.max(var + 1);
        });
    }
    bits
}
