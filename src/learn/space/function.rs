//! Whether a target is a function, and of which arguments.

use itertools::Itertools;

use crate::logic::Value;
use crate::task::{Mode, Role, inputs};

/// The last argument that the head's mode marks as an output.
pub fn declared_output(heads: &[Mode]) -> Option<usize> {
    let head =
        heads.first().filter(|head| head.goal.predicate().is_some_and(|it| head.goal == it.most_general_goal()))?;
    head.slots.iter().rposition(|slot| slot.role == Role::Output)
}

/// The declared output or else the last argument, if the others determine it.
pub fn likeliest_output(heads: &[Mode], positives: &[Value]) -> Option<usize> {
    let last = positives.first()?.args().len().checked_sub(1).filter(|&last| last > 0)?;
    Some(declared_output(heads).unwrap_or(last)).filter(|&output| is_function(&[output], positives))
}

/// Whether there are outputs, and no two positives give the same inputs different ones.
pub fn is_function(outputs: &[usize], positives: &[Value]) -> bool {
    !outputs.is_empty() && positives.iter().unique().map(|&example| inputs(outputs, example)).all_unique()
}
