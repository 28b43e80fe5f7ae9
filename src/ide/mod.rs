//! What an editor shows and does: plain data in, plain data out.
//!
//! A feature is a function of an [`Analysis`], a file and byte offsets.

mod actions;
pub mod adapt;
mod analysis;
mod carried;
pub mod completion;
mod diagnostic;
pub mod diagnostics;
mod edit;
pub mod explain;
#[cfg(test)]
pub(crate) mod fixture;
#[cfg(test)]
mod fixture_actions;
pub mod format;
mod hover;
pub mod induce;
mod inlay_hints;
mod lenses;
mod lexing;
mod lines;
mod lint;
mod markup;
mod modes;
pub mod navigation;
mod place;
pub mod placement;
pub mod recheck;
pub mod reference;
mod removal;
mod repair;
pub mod report;
pub mod rewrite;
mod shelf;
pub mod wording;
mod workspace;

pub use actions::{Action, ActionKind, Command, Effect, actions};
pub use analysis::{Analysis, ByClass, Example, TheoryClause};
pub use diagnostic::{Diagnostic, Related};
pub use edit::{Edit, FileEdit, Replacement};
pub use hover::{Hover, gain_hover, hover};
pub use inlay_hints::{InlayHint, inlay_hints};
pub use lenses::{Lens, lenses, summary};
pub use markup::{Line, Markup};
pub use place::Place;
pub use shelf::Shelf;
pub use workspace::{OpenTasks, Snapshot, Workspace};
