//! Every number in `auto`'s objective that is chosen rather than derived. docs/architecture.md has the ablations.

/// About this many positives are a handful: each is meant, and too few to hold any back.
pub const HANDFUL: u64 = 16;
/// The bits by which a theory that fits a very few examples is preferred to one that calls some of them wrong.
/// It is half as much at a handful, and fades among hundreds.
pub const BENEFIT_OF_THE_DOUBT: f64 = 64.0;
/// What it takes to write a constant or a functor that is in no list to choose from.
pub const BITS_PER_SYMBOL: f64 = 6.0;
/// For a variable that a clause says nothing more of. Of two clauses that fit, the one with loose ends is more
/// often an accident. One in the head costs twice this.
pub const LOOSE_END_BITS: f64 = 1.5;
/// How many times as much that is without negatives, where nothing else speaks against a loose end.
pub const LOOSE_END_WITHOUT_NEGATIVES: f64 = 6.0;
/// What it takes to list a positive as an exception. A clause that costs more for each positive only memorises.
pub const EXCEPTION_BITS: f64 = 12.0;
/// The share of the size principle that is believed, since people pick easy examples and not random ones.
pub const SIZE_PRINCIPLE: f64 = 0.5;
