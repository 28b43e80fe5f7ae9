//! The expressions that programs are made of: their values, their operators and what each costs.

mod background;
mod bits;
mod context;
mod expr;
mod index;
pub mod loops;
mod operators;
mod primitives;
mod store;

pub use background::Background;
pub use bits::{Bits, integer_bits, log2};
pub use context::Context;
pub use expr::{Case, Each, Expr, Function, Op, Traversal};
pub use index::Index;
pub use operators::Operator;
pub use primitives::Primitive;
pub use store::{Num, Sort, Store, Val};

/// The family of an operator, which sets its cost.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Group {
    /// Patterns, constructors, comparisons and `+ - *`.
    Core,
    Arithmetic,
    Library,
    Background,
    Each(Traversal),
    /// Joins the results of a test's recursive calls.
    Logic,
    /// Only ever written, not searched.
    Hidden,
}
