//! What an editor shows and does: plain data in, plain data out.
//!
//! A feature is a function of an [`Analysis`], a file and byte offsets.

mod analysis;
mod diagnostic;
mod edit;
#[cfg(test)]
pub(crate) mod fixture;
mod markup;
mod place;

pub use analysis::{Analysis, ByClass, Example, TheoryClause};
pub use diagnostic::{Diagnostic, Related};
pub use edit::{Edit, FileEdit, Replacement, line_end};
pub use markup::{Line, Markup};
pub use place::Place;
