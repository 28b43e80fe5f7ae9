//! What a theory gets right, what it costs, and how far to trust it.

pub mod assessment;
pub mod confusion;
pub mod score;
