//! The process-wide table of ground terms. Atoms are found through [`super::names`].
//!
//! Ids depend on which thread came first, so nothing that a user sees may be ordered by id.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU32, Ordering};

use hashbrown::HashTable;
use num_bigint::BigInt;
use parking_lot::Mutex;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::well_known::WELL_KNOWN;
use super::{Symbol, Value, sym};

#[derive(Clone, Copy)]
pub(super) enum Leaf {
    Atom(&'static str),
    Text(&'static str),
    Int(i64),
    Big(&'static BigInt),
    Float(f64),
}

pub(super) struct Compound {
    pub name: Symbol,
    pub args: SmallVec<[Value; 4]>,
    pub depth: u16,
    /// Whether `'$VAR'(N)` occurs in it.
    pub has_frozen_variable: bool,
    pub size: u32,
    /// The first term made whose last compound argument is this one.
    first_parent: AtomicU32,
}

#[inline]
pub(super) fn leaf(id: u32) -> Leaf {
    WELL_KNOWN.get(id as usize).map_or_else(|| LEAVES[id as usize - WELL_KNOWN.len()], |name| Leaf::Atom(name))
}

#[inline]
pub(super) fn compound_at(id: u32) -> &'static Compound {
    &COMPOUNDS[id as usize]
}

pub(super) fn text(text: &str) -> u32 {
    let same = |leaf| matches!(leaf, Leaf::Text(known) if known == text);
    find_or_add_leaf(hash_of(text), same, || Leaf::Text(Box::leak(text.into())))
}

pub(super) fn int(int: i64) -> u32 {
    find_or_add_leaf(hash_of(int), |leaf| matches!(leaf, Leaf::Int(known) if known == int), || Leaf::Int(int))
}

pub(super) fn big(big: &BigInt) -> u32 {
    let same = |leaf| matches!(leaf, Leaf::Big(known) if known == big);
    find_or_add_leaf(hash_of(big), same, || Leaf::Big(Box::leak(Box::new(big.clone()))))
}

pub(super) fn float(float: f64) -> u32 {
    let same = |leaf| matches!(leaf, Leaf::Float(known) if known.to_bits() == float.to_bits());
    find_or_add_leaf(hash_of(float.to_bits()), same, || Leaf::Float(float))
}

pub(super) fn add_leaf(leaf: Leaf) -> u32 {
    (WELL_KNOWN.len() + LEAVES.push(leaf)) as u32
}

fn find_or_add_leaf(hash: u32, same: impl Fn(Leaf) -> bool, make: impl FnOnce() -> Leaf) -> u32 {
    let mut shard = shard(hash).lock();
    shard.leaves.find(hash, |id| same(leaf(id))).unwrap_or_else(|| shard.leaves.insert(hash, add_leaf(make())))
}

/// A new term with a compound argument is mostly the first to hold it, as each pair of a list is. Such a term
/// is found from that argument, which is in the cache, and never enters the hash table, which is not.
pub(super) fn compound(name: Symbol, args: &[Value]) -> u32 {
    let same = |id: u32| compound_at(id).name == name && compound_at(id).args[..] == *args;
    if let Some(child) = args.iter().rev().find_map(|arg| arg.node()) {
        let mut parent = child.first_parent.load(Ordering::Acquire);
        if parent == NO_PARENT {
            let id = add_compound(name, args);
            match child.first_parent.compare_exchange(NO_PARENT, id, Ordering::AcqRel, Ordering::Acquire) {
                Ok(_) => return id,
                Err(rival) => parent = rival,
            }
        }
        if same(parent) {
            return parent;
        }
    }
    let hash = hash_of((name, args));
    let mut shard = shard(hash).lock();
    shard.compounds.find(hash, same).unwrap_or_else(|| shard.compounds.insert(hash, add_compound(name, args)))
}

fn add_compound(name: Symbol, args: &[Value]) -> u32 {
    let nesting = |(position, arg): (usize, &Value)| arg.depth() + u32::from(name != sym::CONS || position != 1);
    let depth = args.iter().enumerate().map(nesting).max().unwrap_or(1).try_into().unwrap_or(u16::MAX);
    let size = args.iter().fold(1u32, |size, arg| size.saturating_add(arg.size()));
    let has_frozen_variable = name == sym::FROZEN || args.iter().any(|arg| arg.has_frozen_variable());
    let (args, first_parent) = (SmallVec::from_slice(args), NO_PARENT.into());
    COMPOUNDS.push(Compound { name, args, depth, has_frozen_variable, size, first_parent }) as u32
}

const NO_PARENT: u32 = u32::MAX;

static LEAVES: boxcar::Vec<Leaf> = boxcar::Vec::new();
static COMPOUNDS: boxcar::Vec<Compound> = boxcar::Vec::new();
static SHARDS: [Mutex<Shard>; 32] = [const { Mutex::new(Shard { leaves: Ids::new(), compounds: Ids::new() }) }; _];

fn shard(hash: u32) -> &'static Mutex<Shard> {
    &SHARDS[(hash >> 27) as usize]
}

#[repr(align(128))]
struct Shard {
    leaves: Ids,
    compounds: Ids,
}

/// Each id is stored beside its hash, so that growing the table reads no term.
struct Ids(HashTable<(u32, u32)>);

impl Ids {
    const fn new() -> Self {
        Self(HashTable::new())
    }

    fn find(&self, hash: u32, same: impl Fn(u32) -> bool) -> Option<u32> {
        self.0.find(spread(hash), |&(known, id)| known == hash && same(id)).map(|&(_, id)| id)
    }

    fn insert(&mut self, hash: u32, id: u32) -> u32 {
        self.0.insert_unique(spread(hash), (hash, id), |&(hash, _)| spread(hash));
        id
    }
}

fn hash_of(key: impl Hash) -> u32 {
    let hash = FxBuildHasher.hash_one(key);
    (hash ^ (hash >> 32)) as u32
}

fn spread(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_that_race_to_make_the_same_terms_get_the_same_values() {
        let (name, stem) = (Symbol::new("raced"), Value::atom("raced"));
        let make = || -> Vec<Value> {
            let grow = |tail: &mut Value, number: i64| {
                let sibling = Value::compound(name, &[Value::int(-1), *tail]);
                *tail = Value::compound(name, &[Value::int(number), *tail]);
                Some([sibling, *tail])
            };
            (0..20_000).scan(stem, grow).flatten().collect()
        };
        let made = std::thread::scope(|scope| [(); 4].map(|()| scope.spawn(make)).map(|thread| thread.join().unwrap()));
        let ids = |values: &[Value]| values.iter().map(|value| value.id()).collect::<Vec<_>>();
        assert!(made.iter().all(|values| ids(values) == ids(&make())));
        assert_eq!(made[0].iter().collect::<rustc_hash::FxHashSet<_>>().len(), 40_000);
    }
}
