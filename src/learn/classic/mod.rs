//! The published learners, each close to its paper.

pub mod attribute;
mod bottom_up;
pub(super) mod cigol;
pub(super) mod foil;
pub mod golem;
pub(super) mod progol;

use super::Problem;
use super::problem::Data;
use crate::task::{Algorithm, Role};

/// The problem with a table's label as a constant of the head, for the learners that could only look it up.
pub(super) fn with_constant_label(problem: &Problem, algorithm: Algorithm) -> Option<Problem> {
    let needs_it = matches!(algorithm, Algorithm::Foil | Algorithm::Progol | Algorithm::Golem | Algorithm::Cigol);
    let is_column = matches!(&problem.bias.heads[..], [head] if head.location.is_none()) && problem.output == Some(1);
    (needs_it && is_column && problem.target.arity() == 2).then(|| {
        let mut data = Data::clone(problem);
        data.bias.heads[0].slots[1].role = Role::Constant;
        problem.with_data(data)
    })
}
