//! What a clause may say: the language of a bias, the refinements of a clause, and the bottom clause.

pub mod bottom;
pub(super) mod column;
pub mod function;
pub mod language;
pub mod naming;
pub(super) mod refine;
pub(super) mod table;
