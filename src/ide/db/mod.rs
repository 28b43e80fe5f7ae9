//! Snapshots of tasks, the figures that are cached on them, and name resolution.

pub mod analysis;
pub mod bias_text;
mod clause_cache;
pub mod cursor;
pub mod diagnostic;
pub mod modes;
pub mod names;
pub mod place;
pub mod reference;
pub mod snapshot;
pub mod trial;
pub mod workspace;
