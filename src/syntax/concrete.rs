//! The tree-sitter view of a clause, finished or not. It shows shape; only the reader decides meaning.

use tree_sitter::{Language, Node, Parser, Tree};
use tree_sitter_language::LanguageFn;

use super::Span;

/// Longer text gets no tree: tree-sitter needs about 50 bytes of memory for each byte.
const MAX_BYTES: usize = 256 << 10;

/// Put before the text, so that a leading `#` is not taken for a script's first line.
const PADDING: &str = "\n";

unsafe extern "C" {
    fn tree_sitter_hornsmith() -> *const ();
}

pub fn language() -> Language {
    // SAFETY: the function is the one that tree-sitter generated from our grammar.
    unsafe { LanguageFn::from_raw(tree_sitter_hornsmith) }.into()
}

/// The concrete syntax of a stretch of a file. Offsets and spans count from the start of the file,
/// so ask [`Self::span`] for a node's place, and not the node.
///
/// A zero-width `unfinished` node stands for each closing bracket, quote or full stop not yet typed.
pub struct ConcreteTree {
    tree: Tree,
    start: usize,
}

impl ConcreteTree {
    /// `text` starts at offset `start` of its file. `None` if it is too long.
    pub fn parse(text: &str, start: usize) -> Option<Self> {
        if text.len() > MAX_BYTES {
            return None;
        }
        // The grammar allows a byte-order mark only at the very start. Three spaces are as long.
        let text = text.replace('\u{feff}', "   ");
        let mut parser = Parser::new();
        parser.set_language(&language()).ok()?;
        Some(Self { tree: parser.parse([PADDING, &text].concat(), None)?, start })
    }

    /// A `source_file`, whose children are clauses and comments.
    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    pub fn span(&self, node: Node) -> Span {
        let in_file = |byte: usize| self.start + byte.saturating_sub(PADDING.len());
        Span::new(in_file(node.start_byte()), in_file(node.end_byte()))
    }

    /// The nodes around a cursor at `offset`, from the root inwards. Between two nodes, the cursor
    /// belongs to the one on its left, which is the one being typed.
    pub fn path_to(&self, offset: usize) -> Vec<Node<'_>> {
        let mut path = vec![self.root()];
        let mut cursor = self.tree.walk();
        while let Some(child) =
            path[path.len() - 1].children(&mut cursor).find(|&child| self.span(child).touches(offset))
        {
            path.push(child);
        }
        path
    }
}

/// The arguments of a compound term that are written so far, each with its position.
pub fn arguments(compound: Node<'_>) -> Vec<(usize, Node<'_>)> {
    let Some(list) = compound.child_by_field_name("arguments") else { return Vec::new() };
    let (mut commas, mut found) = (0, Vec::new());
    for child in list.children(&mut list.walk()) {
        commas += usize::from(child.kind() == ",");
        found
            .extend((child.is_named() && !child.is_extra() && child.kind() != "unfinished").then_some((commas, child)));
    }
    found
}
