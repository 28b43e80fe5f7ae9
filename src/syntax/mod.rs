//! Prolog text to terms and back.

mod block;
pub mod concrete;
pub mod format;
mod ground_fact;
pub mod lexer;
pub mod lexing;
pub mod lines;
mod loading;
mod operators;
mod parser;
mod reader;
mod replacement;
mod source;
mod tree;
mod writer;

pub use block::{FactRun, Item, ItemKind};
pub use loading::loaded_by;
pub use operators::{Fixity, Operator, Operators};
pub use reader::{read_number, read_term};
pub use replacement::Replacement;
pub use source::Source;
pub use tree::{Node, NodeKind, Sentence, Span, SyntaxError};
pub use writer::{LINE_WIDTH, Style, Writer, plain_text, quote_atom, write_clause, write_term};
