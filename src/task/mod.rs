//! From files to one [`Task`]: background, examples, bias and theory.

mod assemble;
pub mod bias;
mod builder;
mod claims;
mod closed_world;
mod definitions;
pub mod dialect;
mod examples;
mod files;
mod gather;
mod grammar_rule;
mod hypothesis;
mod infer;
mod locate;
mod model;
mod outline;
mod sections;
pub mod settings;
mod single_sided;
mod strangers;
mod types;
mod value_set;

pub use assemble::{LoadError, Options, load, load_entry};
pub use bias::{Bias, Declarations, Determination, Mode, Role, Slot};
pub use claims::Destination;
pub use closed_world::closed_world_of;
pub use definitions::to_clause;
pub use examples::{ClosedWorld, Examples, Labelled, read_labelled};
pub use files::{Files, MAX_FILE_BYTES, ReadError, normalise};
pub use gather::consulted_names;
pub use locate::{Entry, consulting, entries_for};
pub use model::{FileId, FileRole, Layout, Location, Note, Severity, Target, Task, TaskFile, WrittenClause};
pub use outline::Outline;
pub use settings::{Algorithm, Settings};
pub use strangers::Stranger;
pub use types::Types;
