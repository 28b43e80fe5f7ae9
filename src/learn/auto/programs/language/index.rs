//! A hash set of ids, whose keys are stored elsewhere.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// Each id lies beside its key's hash, so that growing the table reads no key.
#[derive(Default)]
pub struct Index(HashTable<(u32, u32)>);

impl Index {
    /// `has_key` says whether an id's key is `key`.
    #[inline]
    pub fn find(&self, key: impl Hash, has_key: impl Fn(u32) -> bool) -> Option<u32> {
        let hash = short_hash(key);
        self.0.find(spread(hash), |&(id, known)| known == hash && has_key(id)).map(|&(id, _)| id)
    }

    /// The key must be new.
    #[inline]
    pub fn insert(&mut self, key: impl Hash, id: u32) {
        let hash = short_hash(key);
        self.0.insert_unique(spread(hash), (id, hash), |&(_, hash)| spread(hash));
    }
}

#[inline]
fn short_hash(key: impl Hash) -> u32 {
    (FxBuildHasher.hash_one(key) >> 16) as u32
}

/// The table takes bits from both ends of a hash.
#[inline]
fn spread(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
