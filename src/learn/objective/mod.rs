//! What a theory gets right, what it costs, and how far to trust it.

pub mod assessment;
pub mod confusion;
pub mod estimate;
pub(super) mod example_bits;
pub mod score;
pub(super) mod theory_bits;
pub(super) mod tuning;
