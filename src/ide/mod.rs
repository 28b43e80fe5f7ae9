//! What an editor shows and does: plain data in, plain data out.
//!
//! A feature is a function of an [`Analysis`], a file and byte offsets. Each module imports only those before it.

pub mod wording;

pub mod db;

pub mod edit;

pub mod explain;

pub mod assists;

pub mod diagnostics;

pub mod features;

#[cfg(test)]
pub(crate) mod fixture;

pub use assists::{Action, ActionKind, Command, Effect};
pub use db::ByClass;
pub use db::analysis::{Analysis, Example, TheoryClause};
pub use db::diagnostic::Diagnostic;
pub use db::place::Place;
pub use db::snapshot::{Snapshot, SnapshotCache};
pub use db::workspace::{OpenTasks, Workspace};
pub use edit::{Edit, FileEdit};
pub use explain::markup::{Line, Markup};
pub use features::code_actions::actions;
pub use features::hover::{Hover, gain_hover, hover};
pub use features::inlay_hints::{InlayHint, inlay_hints};
pub use features::lenses::{Lens, lenses, summary};
