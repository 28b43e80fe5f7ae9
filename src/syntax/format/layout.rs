//! Decides what stands before each token of one clause.

use super::Formatted;
use super::gap::{Gap, Spacing};
use crate::logic::{Symbol, sym};
use crate::syntax::lexer::{Lexer, Token, TokenKind, is_symbol_char};
use crate::syntax::{Fixity, LINE_WIDTH, Node, NodeKind, Operators, Sentence, Span};

const INDENT: usize = 4;
/// Operators that bind more loosely than arithmetic get spaces. Around others, the user's choice stays.
const SPACED_PRIORITY: u32 = 700;

/// `text` is the whole file.
pub(super) fn format(text: &str, sentence: &Sentence, operators: &Operators, line_end: &str) -> Option<Formatted> {
    let mut layout = Layout::new(text, sentence.span)?;
    layout.space_punctuation();
    sentence.root.descendants().for_each(|node| layout.space_term(node, operators));
    layout.indent_continuations(sentence.span, 0, 0);

    let mut is_one_line = !layout.has_line_break(sentence.span);
    if let Some((name, _, _, body)) = infix(&sentence.root).filter(|_| sentence.root.outer == sentence.root.span)
        && matches!(name.name(), ":-" | "-->" | "=>")
        && !(is_one_line && layout.length() < LINE_WIDTH)
    {
        is_one_line = false;
        layout.goal(body, INDENT);
        layout.set(body.outer.start, Spacing::NewLine, INDENT);
    }
    let gaps = layout.tokens.windows(2).zip(&layout.gaps[1..]);
    let replace = |(pair, gap): (&[Token], &Gap)| {
        gap.replacement(text, Span::new(pair[0].span.end, pair[1].span.start), line_end)
    };
    let replacements = gaps.filter_map(replace).collect();
    Some(Formatted { replacements, is_one_line })
}

struct Layout<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    /// What stands before each token.
    gaps: Vec<Gap>,
}

impl<'a> Layout<'a> {
    /// Starts from the user's own spacing.
    fn new(text: &'a str, clause: Span) -> Option<Self> {
        let mut lexer = Lexer::new(&text[..clause.end], clause.start);
        let (mut tokens, mut gaps, mut end) = (Vec::new(), Vec::new(), clause.start);
        while end < clause.end {
            let token = lexer.next_token().ok()?;
            let spacing = Spacing::Spaces(usize::from(token.span.start > end));
            gaps.push(Gap { spacing, keeps_break: true, indent: INDENT, max_breaks: 2 });
            end = token.span.end;
            tokens.push(token);
        }
        Some(Self { text, tokens, gaps })
    }

    fn space_punctuation(&mut self) {
        for index in 1..self.tokens.len() {
            let (before, token) = (&self.tokens[index - 1], &self.tokens[index]);
            self.gaps[index].spacing = match (&before.kind, &token.kind) {
                (_, TokenKind::FullStop) if self.text[before.span.range()].ends_with(is_symbol_char) => continue,
                (_, TokenKind::Punctuation(b',') | TokenKind::FullStop) => Spacing::Spaces(0),
                (TokenKind::Punctuation(b','), _) => Spacing::Spaces(1),
                _ => continue,
            };
        }
    }

    fn space_term(&mut self, node: &Node, operators: &Operators) {
        let is_spaced = |name, fixity| operators.get(name, fixity).is_some_and(|op| op.priority >= SPACED_PRIORITY);
        match (&node.kind, infix(node)) {
            (_, Some((name, _, operator, right))) if name != sym::COMMA && is_spaced(name, Fixity::Infix) => {
                self.space(operator.start, 1);
                self.space(right.outer.start, 1);
            }
            (NodeKind::Compound { name, name_span, args }, None) if name_span.start == node.span.start => {
                let next = &self.tokens[self.index(name_span.end)];
                if next.kind == TokenKind::Punctuation(b'(') && next.span.start == name_span.end && *name != sym::CURLY
                {
                    self.space(args[0].outer.start, 0);
                    self.space(node.span.end - 1, 0);
                } else if is_spaced(*name, Fixity::Prefix) {
                    self.space(name_span.end, 1);
                }
            }
            (NodeKind::List { items, tail }, _) => {
                // A list over several lines is often padded to align its items.
                if !self.has_line_break(node.span) {
                    self.space(items[0].outer.start, 0);
                    self.space(node.span.end - 1, 0);
                }
                if let Some(tail) = tail {
                    self.space(items[items.len() - 1].outer.end, 0);
                    self.space(tail.outer.start, 0);
                }
            }
            _ => {}
        }
    }

    /// Lines that the user broke inside `span` move with its start, from column `old` to column `new`, which
    /// keeps them aligned. One that was not indented is indented by the brackets that are open.
    fn indent_continuations(&mut self, span: Span, old: usize, new: usize) {
        let mut depth = 0_usize;
        for index in self.index(span.start)..self.index(span.end) {
            let token = &self.tokens[index];
            let closes = matches!(token.kind, TokenKind::Punctuation(b')' | b']' | b'}'));
            depth -= usize::from(closes);
            let starts_line =
                index > 0 && self.has_line_break(Span::new(self.tokens[index - 1].span.end, token.span.start));
            let written = starts_line.then(|| indentation(self.line_before(token.span.start)));
            self.gaps[index].indent = match written.filter(|&column| column > old) {
                Some(column) => column - old + new,
                None => new + INDENT * if closes { depth } else { depth.max(1) },
            };
            depth += usize::from(matches!(token.kind, TokenKind::Punctuation(b'(' | b'[' | b'{')));
        }
    }

    /// Puts each goal on a line of its own. Parentheses that the user kept to one line stay so.
    fn goal(&mut self, node: &Node, indent: usize) {
        let is_control =
            matches!(infix(node), Some((sym::COMMA | sym::SEMICOLON | sym::BAR | sym::IF_THEN | sym::SOFT_IF, ..)));
        let parentheses = self.index(node.span.start) - self.index(node.outer.start);
        match parentheses {
            0 if is_control => self.control(node, indent),
            1 if is_control && self.has_line_break(node.outer) => {
                self.control(node, indent + INDENT);
                self.set(node.span.start, Spacing::Spaces(INDENT - 1), indent + INDENT);
                self.set(node.span.end, Spacing::NewLine, indent);
            }
            _ if self.has_line_break(node.outer) => {
                // A comment before the goal pushes it off its column.
                let before = self.line_before(node.outer.start);
                self.indent_continuations(
                    node.outer,
                    if before.contains("*/") { indent } else { width(before) },
                    indent,
                )
            }
            _ => {}
        }
    }

    fn control(&mut self, node: &Node, indent: usize) {
        let Some((name, left, operator, right)) = infix(node) else { return };
        self.goal(left, indent);
        self.goal(right, indent);
        if name == sym::COMMA {
            self.set(operator.start, Spacing::Spaces(0), indent);
            self.set(right.outer.start, Spacing::NewLine, indent);
        } else {
            self.set(operator.start, Spacing::NewLine, indent - INDENT);
            self.set(right.outer.start, Spacing::Spaces(INDENT.saturating_sub(operator.range().len()).max(1)), indent);
        }
    }

    /// The clause's length on one line, without comments.
    fn length(&self) -> usize {
        let spaces = self.gaps.iter().map(|gap| if let Spacing::Spaces(count) = gap.spacing { count } else { 0 });
        let tokens = self.tokens.iter().map(|token| self.text[token.span.range()].chars().count());
        // The writer does not count the full stop either.
        spaces.chain(tokens).sum::<usize>() - 1
    }

    fn line_before(&self, offset: usize) -> &'a str {
        self.text[..offset].rsplit(['\n', '\r']).next().unwrap_or("")
    }

    fn has_line_break(&self, span: Span) -> bool {
        self.text[span.range()].contains(['\n', '\r'])
    }

    /// The first token that starts at or after `offset`.
    fn index(&self, offset: usize) -> usize {
        self.tokens.partition_point(|token| token.span.start < offset)
    }

    fn space(&mut self, offset: usize, count: usize) {
        let index = self.index(offset);
        self.gaps[index].spacing = Spacing::Spaces(count);
    }

    fn set(&mut self, offset: usize, spacing: Spacing, indent: usize) {
        let index = self.index(offset);
        self.gaps[index] = Gap { spacing, keeps_break: spacing == Spacing::NewLine, indent, ..self.gaps[index] };
    }
}

fn indentation(line: &str) -> usize {
    width(&line[..line.len() - line.trim_start().len()])
}

/// In columns, with a tab stop at every eighth.
fn width(text: &str) -> usize {
    text.chars().fold(0, |column, c| if c == '\t' { column / 8 * 8 + 8 } else { column + 1 })
}

/// The name, left operand, operator and right operand of a term that is written between its arguments.
fn infix(node: &Node) -> Option<(Symbol, &Node, Span, &Node)> {
    let NodeKind::Compound { name, name_span, args } = &node.kind else { return None };
    let [left, right] = &args[..] else { return None };
    (left.outer.end <= name_span.start).then_some((*name, left, *name_span, right))
}
