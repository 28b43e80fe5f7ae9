//! A set of values that suits those read from a file, whose ids lie close together.

use crate::logic::{FxIndexMap, Value};

#[derive(Default)]
pub(super) struct ValueSet {
    /// One word of bits for each 64 neighbouring ids.
    words: FxIndexMap<u32, u64>,
    /// The position of the word that was used last.
    last: usize,
}

impl ValueSet {
    /// Whether `value` is new.
    #[inline]
    pub fn insert(&mut self, value: Value) -> bool {
        let (number, bit) = (value.id() / 64, 1 << (value.id() % 64));
        if self.words.get_index(self.last).is_none_or(|(last, _)| *last != number) {
            let entry = self.words.entry(number);
            self.last = entry.index();
            entry.or_default();
        }
        let word = &mut self.words[self.last];
        std::mem::replace(word, *word | bit) & bit == 0
    }
}
