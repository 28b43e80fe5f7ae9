//! The answers to an editor's requests.

pub mod code_actions;
pub mod completion;
pub mod formatting;
pub mod hover;
pub mod inlay_hints;
pub mod lenses;
pub mod navigation;
