//! What the searches share: the covering loop, sampling and refuting, pruning, the final check and the trace.

pub(super) mod clause_counts;
pub(super) mod nearest_miss;
pub mod pruning;
pub(super) mod refutation;
pub(super) mod request;
pub(super) mod required_types;
pub mod sequential_covering;
pub(super) mod termination;
pub mod trace;
pub(super) mod verify;
pub(super) mod window;
