//! A theory as procedures in which it is known, at each step, which variables have values.
//!
//! SQL and Python have no unification, so both are written from this form.

use std::ops::Range;

use crate::logic::Value;
use crate::task::tables::keys::ColumnId;

/// Names a value within one clause. A procedure's inputs come first.
pub type Register = usize;

/// The first procedure is the target's, from a row to its label.
pub type Plan = Vec<Procedure>;

/// A predicate under one pattern of bound arguments, or a disjunction.
#[derive(Default)]
pub struct Procedure {
    pub name: String,
    pub inputs: usize,
    pub clauses: Vec<PlannedClause>,
}

pub struct PlannedClause {
    pub text: String,
    /// The whole body, or what precedes its cut.
    pub guard: Vec<Step>,
    pub after_cut: Option<Vec<Step>>,
    pub outputs: Vec<Expression>,
}

#[derive(Clone, PartialEq)]
pub enum Expression {
    Register(Register),
    /// A number, an atom or a date.
    Constant(Value),
    /// `+`, `-`, `*`, `/`, `min`, `max` or `abs`.
    Apply(&'static str, Vec<Expression>),
}

pub enum Argument {
    Given(Expression),
    Found(Register),
}

pub enum Step {
    Lookup {
        column: ColumnId,
        row: Argument,
        value: Argument,
    },
    /// The operator is one of `==`, `!=`, `<`, `<=`, `>` and `>=`.
    Compare {
        left: Expression,
        operator: &'static str,
        right: Expression,
        is_standard_order: bool,
    },
    IsAmong(Expression, Vec<Expression>),
    IsNumber(Expression),
    Fail,
    Not(Vec<Step>),
    /// The function is `sum`, `min` or `max`. A count is a sum of ones.
    Aggregate {
        function: &'static str,
        of: Expression,
        body: Vec<Step>,
        result: Register,
    },
    Call {
        procedure: usize,
        inputs: Vec<Expression>,
        outputs: Range<Register>,
    },
}

/// Why a theory cannot be exported, as part of a sentence.
pub type Refusal = String;

impl Step {
    /// The registers that the step gives a value.
    pub fn outputs(&self) -> Vec<Register> {
        let found = |argument: &Argument| if let Argument::Found(register) = argument { Some(*register) } else { None };
        match self {
            Self::Lookup { row, value, .. } => [row, value].into_iter().filter_map(found).collect(),
            Self::Aggregate { result, .. } => vec![*result],
            Self::Call { outputs, .. } => outputs.clone().collect(),
            _ => Vec::new(),
        }
    }
}
