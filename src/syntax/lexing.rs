//! The tokens and comments of text that need not read as a clause.

use super::Span;
use super::lexer::{Lexer, Token, TokenKind};

/// Whatever is no token is passed over.
pub fn tokens(text: &str) -> impl Iterator<Item = Token> {
    let mut lexer = Lexer::new(text, 0);
    let read = std::iter::repeat_with(move || lexer.next_token().ok()).flatten();
    read.take_while(|token| token.kind != TokenKind::EndOfText)
}

pub fn comments(text: &str) -> Vec<Span> {
    let mut lexer = Lexer::new(text, 0);
    while !lexer.next_token().is_ok_and(|token| token.kind == TokenKind::EndOfText) {}
    lexer.comments
}
