//! Terms, clauses and the relations between them. Nothing here knows about text or files.

mod canonical;
mod clause;
pub mod inverse;
pub mod lgg;
mod number;
pub mod order;
pub mod subsumption;
mod term;
mod unify;
mod value;

pub use canonical::canonical;
pub use clause::Clause;
pub use number::Number;
pub use term::{Term, Var};
pub use unify::Substitution;
pub use value::{Kind, Predicate, Symbol, Value, sym};

/// A map that keeps its keys in order of insertion, which ids do not have.
pub type FxIndexMap<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;
pub type FxIndexSet<T> = indexmap::IndexSet<T, rustc_hash::FxBuildHasher>;

/// How deeply a term may nest. The elements of a ground list do not count as nesting.
pub const MAX_DEPTH: usize = 10_000;

/// A thread needs this much stack to walk a term that is [`MAX_DEPTH`] deep.
pub const STACK_BYTES: usize = 256 << 20;

/// How many arguments a term may have.
pub const MAX_ARITY: usize = 50_000;
