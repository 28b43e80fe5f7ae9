//! Finds the id of an atom from its name.
//!
//! With millions of atoms, each look-up waits for memory. So a short name lies in the table itself, and a file's
//! names are looked up many at a time, which lets the waits overlap.

use std::hash::BuildHasher;
use std::sync::LazyLock;

use parking_lot::Mutex;
use rustc_hash::FxBuildHasher;

use super::interner::{self, Leaf};
use super::well_known::WELL_KNOWN;

const SHARD_COUNT: usize = 16;

static SHARDS: LazyLock<[Mutex<Shard>; SHARD_COUNT]> = LazyLock::new(|| {
    let mut shards: [Mutex<Shard>; SHARD_COUNT] = Default::default();
    // The first is `[]`, which no name stands for.
    for (name, id) in WELL_KNOWN.iter().zip(0..).skip(1) {
        let key = Key::new(name);
        shards[key.shard()].get_mut().insert(key, id);
    }
    shards
});

pub(super) fn id(name: &str) -> u32 {
    let key = Key::new(name);
    SHARDS[key.shard()].lock().id(key, name)
}

/// The id of each of `names`.
pub(super) fn ids(names: &[&str]) -> Vec<u32> {
    let mut by_shard: [Vec<(Key, u32)>; SHARD_COUNT] = std::array::from_fn(|_| Vec::with_capacity(names.len() / 8));
    for (name, position) in names.iter().zip(0..) {
        let key = Key::new(name);
        by_shard[key.shard()].push((key, position));
    }
    let mut ids = vec![0; names.len()];
    for (shard, keys) in SHARDS.iter().zip(by_shard).filter(|(_, keys)| !keys.is_empty()) {
        let mut shard = shard.lock();
        shard.fetch(&keys);
        keys.into_iter().for_each(|(key, at)| ids[at as usize] = shard.id(key, names[at as usize]));
    }
    ids
}

/// A table with linear probing. A library's would not let a slot be fetched ahead of its use.
#[repr(align(128))]
struct Shard {
    /// As many as a power of two.
    slots: Vec<(Key, u32)>,
    used: usize,
    spare_bytes: &'static mut [u8],
}

impl Default for Shard {
    fn default() -> Self {
        Self { slots: vec![(Key::NONE, 0); 64], used: 0, spare_bytes: &mut [] }
    }
}

impl Shard {
    /// Brings the keys' slots into the cache. No load depends on another, so they all wait at once.
    fn fetch(&self, keys: &[(Key, u32)]) {
        let mask = self.slots.len() - 1;
        std::hint::black_box(keys.iter().fold(0, |sum, (key, _)| sum ^ self.slots[key.hash() as usize & mask].1));
    }

    #[inline(always)]
    fn id(&mut self, key: Key, name: &str) -> u32 {
        let is_named = |id: u32| matches!(interner::leaf(id), Leaf::Atom(known) if known == name);
        match self.slots[self.position(key, |id| name.len() <= Key::INLINE || is_named(id))] {
            (Key::NONE, _) => self.add(key, name),
            (_, id) => id,
        }
    }

    /// The slot that has `key` and an id that `fits`, or else the free one where it would go.
    #[inline(always)]
    fn position(&self, key: Key, fits: impl Fn(u32) -> bool) -> usize {
        let mask = self.slots.len() - 1;
        let mut position = key.hash() as usize & mask;
        loop {
            let (known, id) = self.slots[position];
            if (known == key && fits(id)) || known == Key::NONE {
                return position;
            }
            position = (position + 1) & mask;
        }
    }

    #[inline(never)]
    fn add(&mut self, key: Key, name: &str) -> u32 {
        let id = interner::add_leaf(Leaf::Atom(self.keep(name)));
        self.insert(key, id);
        id
    }

    fn insert(&mut self, key: Key, id: u32) {
        self.used += 1;
        if 8 * self.used > 5 * self.slots.len() {
            let larger = vec![(Key::NONE, 0); 2 * self.slots.len()];
            let known = std::mem::replace(&mut self.slots, larger).into_iter().filter(|(key, _)| *key != Key::NONE);
            known.for_each(|(key, id)| self.place(key, id));
        }
        self.place(key, id);
    }

    fn place(&mut self, key: Key, id: u32) {
        let free = self.position(key, |_| false);
        self.slots[free] = (key, id);
    }

    /// Copies `name` to memory that is never freed, taken a block at a time.
    fn keep(&mut self, name: &str) -> &'static str {
        if self.spare_bytes.len() < name.len() {
            self.spare_bytes = vec![0; name.len().max(1024)].leak();
        }
        let (kept, rest) = std::mem::take(&mut self.spare_bytes).split_at_mut(name.len());
        self.spare_bytes = rest;
        kept.copy_from_slice(name.as_bytes());
        std::str::from_utf8(kept).expect("a copy of a string")
    }
}

/// Tells short names apart exactly, and longer ones by their hash.
#[derive(Clone, Copy, PartialEq)]
struct Key([u32; 3]);

impl Key {
    const INLINE: usize = 11;
    /// Marks a free slot. No name has it, since a length of 0 comes with no bytes.
    const NONE: Self = Self([1, 0, 0]);

    /// Loads a short name as overlapping machine words. Together with its length, they identify it.
    #[inline]
    fn new(name: &str) -> Self {
        let (bytes, length) = (name.as_bytes(), name.len());
        let word = |at: usize| bytes[at..].first_chunk().map_or(0, |word| u32::from_le_bytes(*word));
        let with_length = |word: u32| word & !0xFF | length.min(0xFF) as u32;
        Self(match length {
            0 => [0; 3],
            1..=3 => [u32::from_le_bytes([bytes[0], bytes[length / 2], bytes[length - 1], 0]), 0, with_length(0)],
            4..=7 => [word(0), word(length - 4), with_length(0)],
            8..=Self::INLINE => [word(0), word(4), with_length(word(length - 4))],
            _ => {
                let hash = FxBuildHasher.hash_one(bytes);
                [hash as u32, (hash >> 32) as u32, with_length(0)]
            }
        })
    }

    #[inline]
    fn hash(self) -> u64 {
        let [low, high, last] = self.0.map(u64::from);
        let product = u128::from((high << 32 | low) ^ 0x243F_6A88_85A3_08D3) * u128::from(last ^ 0x9E37_79B9_7F4A_7C15);
        (product as u64 ^ (product >> 64) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(26)
    }

    /// From bits that no position depends on.
    #[inline]
    fn shard(self) -> usize {
        (self.hash() >> 48) as usize % SHARD_COUNT
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_have_one_id_exactly_when_they_are_equal() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut name = |length: usize| {
            let mut letters = vec!['a'; length];
            letters.iter_mut().skip(random.usize(..=length)).take(2).for_each(|c| *c = random.char('\0'..'\u{3}'));
            String::from_iter(letters)
        };
        let names: Vec<String> = (0..3000).map(|round| name(round % 20)).chain(["é".into(), "[]".into()]).collect();
        let names: Vec<&str> = names.iter().map(String::as_str).chain(WELL_KNOWN.iter().copied()).collect();
        for (name, found) in names.iter().zip(ids(&names)) {
            assert!(matches!(interner::leaf(found), Leaf::Atom(known) if known == *name), "{name:?}");
            assert_eq!(id(name), found, "{name:?}");
        }
    }
}
