//! What is being typed, going by the tree-sitter view of the clause up to the cursor.

use tree_sitter::Node;

use crate::syntax::concrete::ConcreteTree;
use crate::syntax::lexer::continues_name;
use crate::syntax::{Source, Span};

/// How far back the start of the clause is looked for, past layout and comments.
const REACH: usize = 16 << 10;

pub struct Cursor {
    /// The part of a name that is typed so far.
    pub word: Span,
    /// Where the last clause before the cursor starts.
    pub clause_start: usize,
    pub position: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    /// In a `%` comment that starts here.
    LineComment(usize),
    /// In a block comment or between quotes.
    Prose,
    /// At a literal of a rule's own conjunction, after this comma or `:-`.
    Literal {
        separator: Span,
    },
    /// Between brackets.
    Argument,
    Other,
}

impl Cursor {
    pub fn at(source: &Source, offset: usize) -> Option<Self> {
        let text = source.text();
        let word_length: usize = text
            .chars_at(text.byte_to_char(offset))
            .reversed()
            .take_while(|&c| continues_name(c))
            .map(char::len_utf8)
            .sum();
        let nearby = Span::new(offset.saturating_sub(REACH), offset);
        let clause = source.clause_spans(nearby).into_iter().rfind(|span| span.start < offset);
        let clause_start = clause.map_or(text.line_to_byte(text.byte_to_line(nearby.start)), |span| span.start);
        let tree = ConcreteTree::parse(&source.slice(Span::new(clause_start, offset)), clause_start)?;
        Some(Self { word: Span::new(offset - word_length, offset), clause_start, position: position(&tree, offset) })
    }
}

fn position(tree: &ConcreteTree, offset: usize) -> Position {
    let path = tree.path_to(offset);
    let is_open = |node: &Node| children(*node).last().is_some_and(|last| last.kind() == "unfinished");
    for node in &path {
        match node.kind() {
            "line_comment" => return Position::LineComment(tree.span(*node).start),
            "block_comment" => return Position::Prose,
            "quoted_atom" | "string" | "back_quoted" if is_open(node) => return Position::Prose,
            _ => {}
        }
    }
    let Some(clause) = children(tree.root()).pop().filter(is_open) else { return Position::Other };
    let last_part =
        |node: &Node<'_>| children(*node).into_iter().rfind(|child| child.kind() != "unfinished").map(|last| last.id());
    let mut rightmost = std::iter::successors(Some(clause), |node| {
        children(*node).into_iter().find(|child| Some(child.id()) == last_part(node))
    });
    if rightmost.any(|node| matches!(node.kind(), "arguments" | "list") && is_open(&node)) {
        return Position::Argument;
    }
    let Some(neck) = children(clause).into_iter().find(|child| clause.kind() == "rule" && child.kind() == ":-") else {
        return Position::Other;
    };
    let parts = match clause.child_by_field_name("body") {
        Some(body) if body.kind() == "conjunction" => children(body),
        body => Vec::from_iter(body),
    };
    let separator = parts.iter().copied().rfind(|part| part.kind() == ",").unwrap_or(neck);
    match parts.last().filter(|last| last.kind() != ",") {
        Some(typed) if typed.kind() != "atom" || tree.span(*typed).end != offset => Position::Other,
        _ => Position::Literal { separator: tree.span(separator) },
    }
}

/// Without comments.
fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}
