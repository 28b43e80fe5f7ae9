//! Prolog's tokens.

pub(super) mod numeral;
pub(super) mod quoted;

use super::{Span, SyntaxError};
use crate::logic::{Number, Symbol};

#[derive(Clone, Debug, PartialEq)]
pub enum TokenKind {
    Name(Symbol),
    /// A name in single quotes.
    Quoted(Symbol),
    Variable,
    Number(Number),
    /// Text in double quotes.
    Text(String),
    /// Text in back quotes.
    Codes(String),
    /// One of `( ) [ ] { } , |`.
    Punctuation(u8),
    FullStop,
    EndOfText,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

#[derive(Clone)]
pub struct Lexer<'text> {
    pub(super) text: &'text str,
    pub(super) position: usize,
    /// Whether a `?` ends a clause, as in Progol.
    pub(super) question_mark_ends: bool,
    /// Whether the next clause may follow a full stop with no space, as in Progol's `a(x).a(y).`
    pub(super) clauses_may_touch: bool,
    /// Off while recovering, so that one stray quote cannot swallow the clauses after it.
    pub(super) quotes_span_lines: bool,
    /// Whether more text could have changed what was read.
    pub(super) ran_off_end: bool,
    /// How far the search for a closing quote went before it gave up.
    pub(super) furthest: usize,
    /// The comments passed so far.
    pub comments: Vec<Span>,
}

impl<'text> Lexer<'text> {
    pub fn new(text: &'text str, position: usize) -> Self {
        Self {
            text,
            position,
            question_mark_ends: false,
            clauses_may_touch: false,
            quotes_span_lines: true,
            ran_off_end: false,
            furthest: position,
            comments: Vec::new(),
        }
    }

    /// After an error the lexer has moved on, and can be asked again.
    pub fn next_token(&mut self) -> Result<Token, SyntaxError> {
        self.skip_layout()?;
        let start = self.position;
        let kind = self.token_kind().map_err(|message| {
            let width = self.text[start..].chars().next().map_or(0, char::len_utf8);
            self.position = self.position.max(start + width);
            SyntaxError::new(Span::new(start, self.position), message)
        })?;
        Ok(Token { kind, span: Span::new(start, self.position) })
    }

    /// Skips white space and comments.
    pub(super) fn skip_layout(&mut self) -> Result<(), SyntaxError> {
        loop {
            let start = self.position;
            match &self.text.as_bytes()[start..] {
                [b' ' | b'\t'..=b'\r', ..] => self.position += 1,
                [b'%', ..] => self.skip_line(),
                [b'/', b'*', rest @ ..] => {
                    let length = comment_length(rest);
                    self.position = length.map_or(self.text.len(), |length| start + length + 4);
                    self.comments.push(Span::new(start, self.position));
                    if length.is_none() {
                        self.ran_off_end = true;
                        return Err(SyntaxError::new(Span::new(start, start + 2), "this comment has no closing `*/`"));
                    }
                }
                [0x80..=0xff, ..] => match self.peek() {
                    Some(c) if c.is_whitespace() || c == '\u{feff}' => self.position += c.len_utf8(),
                    _ => return Ok(()),
                },
                _ => return Ok(()),
            }
        }
    }

    /// Takes the rest of the line as a comment.
    pub(super) fn skip_line(&mut self) {
        let start = self.position;
        let length = memchr::memchr(b'\n', &self.text.as_bytes()[start..]);
        self.ran_off_end |= length.is_none();
        self.position = length.map_or(self.text.len(), |length| start + length);
        self.position -= usize::from(length.is_some() && self.text[start..self.position].ends_with('\r'));
        self.comments.push(Span::new(start, self.position));
    }

    pub(super) fn rest(&self) -> &'text str {
        &self.text[self.position..]
    }

    pub(super) fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub(super) fn bump(&mut self) -> Option<char> {
        let c = self.peek()?;
        self.position += c.len_utf8();
        Some(c)
    }

    pub(super) fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        self.position += if found { prefix.len() } else { 0 };
        found
    }

    pub(super) fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'text str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !wanted(c)).unwrap_or(rest.len())];
        self.position += taken.len();
        taken
    }

    fn token_kind(&mut self) -> Result<TokenKind, String> {
        let Some(first) = self.peek() else {
            self.ran_off_end = true;
            return Ok(TokenKind::EndOfText);
        };
        Ok(match first {
            '(' | ')' | '[' | ']' | '{' | '}' | ',' | '|' => {
                self.position += 1;
                TokenKind::Punctuation(first as u8)
            }
            '!' | ';' => {
                self.position += 1;
                TokenKind::Name(Symbol::new(&self.text[self.position - 1..self.position]))
            }
            '0'..='9' => TokenKind::Number(numeral::read(self)?),
            '\'' => TokenKind::Quoted(Symbol::new(&quoted::read(self, first)?)),
            '"' => TokenKind::Text(quoted::read(self, first)?),
            '`' => TokenKind::Codes(quoted::read(self, first)?),
            _ if starts_variable(first) => {
                self.take_while(continues_name);
                TokenKind::Variable
            }
            _ if starts_name(first) => TokenKind::Name(Symbol::new(self.take_while(continues_name))),
            _ if is_symbol_char(first) => {
                let name = self.take_while(is_symbol_char);
                let can_end = name == "." || (name == "?" && self.question_mark_ends);
                let touches_next = self.clauses_may_touch
                    && self.text[..self.position].ends_with(").")
                    && self.peek().is_some_and(|c| c.is_ascii_lowercase());
                if touches_next || (can_end && self.peek().is_none_or(|c| c.is_whitespace() || c == '%')) {
                    TokenKind::FullStop
                } else {
                    TokenKind::Name(Symbol::new(name))
                }
            }
            char::REPLACEMENT_CHARACTER => return Err(NOT_UTF8.into()),
            _ => return Err(format!("the character U+{:04X} is not allowed outside quotes", first as u32)),
        })
    }
}

/// Where the `*/` that closes a block comment starts. Comments nest, as they do in SWI-Prolog.
fn comment_length(inside: &[u8]) -> Option<usize> {
    let mut depth = 1;
    memchr::memchr_iter(b'*', inside).find(|&star| {
        depth += usize::from(inside[..star].ends_with(b"/"));
        depth -= usize::from(inside.get(star + 1) == Some(&b'/'));
        depth == 0
    })
}

pub(super) const NOT_UTF8: &str = "these bytes are not UTF-8, so the name cannot be read; save the file as UTF-8";

pub fn starts_variable(c: char) -> bool {
    c == '_' || (c.is_uppercase() && unicode_ident::is_xid_start(c))
}

pub fn starts_name(c: char) -> bool {
    unicode_ident::is_xid_start(c) && !c.is_uppercase()
}

pub fn continues_name(c: char) -> bool {
    unicode_ident::is_xid_continue(c)
}

pub fn is_symbol_char(c: char) -> bool {
    if c.is_ascii() {
        return "+-*/\\^<>=~:.?@#&$".contains(c);
    }
    !(continues_name(c) || c.is_whitespace() || c.is_control() || matches!(c, '\u{feff}' | char::REPLACEMENT_CHARACTER))
}
