//! A set of values that suits those read from a file, whose ids lie close together.

use rustc_hash::FxHashMap;

use crate::logic::Value;

/// One word of bits for each 64 neighbouring ids.
#[derive(Default)]
pub(super) struct ValueSet {
    words: Vec<u64>,
    position_of: FxHashMap<u32, usize>,
    /// The word that was used last, and its position.
    last: Option<(u32, usize)>,
}

impl ValueSet {
    /// Whether `value` is new.
    #[inline]
    pub fn insert(&mut self, value: Value) -> bool {
        let (number, bit) = (value.id() / 64, 1 << (value.id() % 64));
        let position = self.last.filter(|(last, _)| *last == number).map_or_else(|| self.find(number), |(_, at)| at);
        let word = &mut self.words[position];
        std::mem::replace(word, *word | bit) & bit == 0
    }

    fn find(&mut self, number: u32) -> usize {
        let position = *self.position_of.entry(number).or_insert(self.words.len());
        self.words.resize(self.position_of.len(), 0);
        self.last = Some((number, position));
        position
    }
}
