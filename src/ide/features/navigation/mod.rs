//! The features that any Prolog file gets, whether or not it holds a task.

mod folding;
mod references;
mod rename;
mod selection;
mod signature;
mod symbols;
#[cfg(test)]
mod tests;
mod tokens;

pub use folding::{Fold, folds};
pub use references::{MAX_REFERENCES, definition, highlights, references};
pub use rename::{prepare_rename, rename};
pub use selection::selection_ranges;
pub use signature::{Signature, SignatureHelp, signature_help};
pub use symbols::{PredicateSymbol, document_symbols, workspace_symbols};
pub use tokens::{Token, TokenClass, all_tokens, tokens_in};
