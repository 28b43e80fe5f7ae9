//! Snapshots of tasks, the figures that are cached on them, and name resolution.

pub mod analysis;
pub mod bias_text;
mod clause_cache;
pub mod cursor;
pub mod diagnostic;
pub mod discovery;
pub mod modes;
pub mod names;
pub mod place;
pub mod reference;
mod rows;
pub mod snapshot;
pub mod trial;
pub mod workspace;

/// A value for the positives and one for the negatives.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ByClass<T> {
    pub positives: T,
    pub negatives: T,
}

impl<T> ByClass<T> {
    pub fn of(&self, is_positive: bool) -> &T {
        if is_positive { &self.positives } else { &self.negatives }
    }
}
