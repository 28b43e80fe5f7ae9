//! The published learners, each close to its paper.

pub mod attribute;
mod bottom_up;
pub(super) mod cigol;
pub(super) mod foil;
pub mod golem;
pub(super) mod progol;
