//! A set of values that suits those read from a file, whose ids lie close together.

use rustc_hash::FxHashMap;

use crate::logic::Value;

/// One word of bits for each 64 neighbouring ids.
#[derive(Default)]
pub(super) struct ValueSet(FxHashMap<u32, u64>);

impl ValueSet {
    /// Whether `value` is new.
    #[inline]
    pub fn insert(&mut self, value: Value) -> bool {
        let (word, bit) = (self.0.entry(value.id() / 64).or_default(), 1 << (value.id() % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }
}
