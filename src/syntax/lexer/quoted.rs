//! Quoted text and its escape sequences.

use super::{Lexer, NOT_UTF8};
use crate::logic::Value;

/// What quoted text stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextForm {
    String,
    Atom,
    Codes,
    Chars,
}

impl TextForm {
    /// Reads a value of the flag `double_quotes`.
    pub fn named(name: &str) -> Option<Self> {
        let forms = [("string", Self::String), ("atom", Self::Atom), ("codes", Self::Codes), ("chars", Self::Chars)];
        forms.into_iter().find_map(|(known, form)| (known == name).then_some(form))
    }

    pub fn value(self, text: &str) -> Value {
        let list = |item: fn(char) -> Value| Value::list(&text.chars().map(item).collect::<Vec<_>>(), Value::NIL);
        match self {
            Self::String => Value::text(text),
            Self::Atom => Value::atom(text),
            Self::Codes => list(|c| Value::int(c as i64)),
            Self::Chars => list(|c| Value::atom(c.encode_utf8(&mut [0; 4]))),
        }
    }
}

/// Without a bound, typing one quote would have the rest of a large file read again.
const MAX_MULTILINE_BYTES: usize = 64 << 10;

/// Reads from the opening `quote` to the closing one.
pub fn read(lexer: &mut Lexer, quote: char) -> Result<String, String> {
    lexer.position += 1;
    let after_quote = lexer.position;
    let mut text = String::new();
    let mut fault = None;
    loop {
        match lexer.bump() {
            Some(c) if c == quote && lexer.peek() != Some(quote) => return fault.map_or(Ok(text), Err),
            Some(c) if c == quote => text.extend(lexer.bump()),
            Some('\\') => match escape(lexer) {
                Ok(c) => text.extend(c),
                Err(message) => fault = fault.or(Some(message)),
            },
            Some(char::REPLACEMENT_CHARACTER) => fault = Some(NOT_UTF8.into()),
            Some('\r') if lexer.peek() == Some('\n') => {}
            Some(c) if c != '\n' || (lexer.quotes_span_lines && text.len() < MAX_MULTILINE_BYTES) => text.push(c),
            last => {
                lexer.ran_off_end |= last.is_none();
                lexer.furthest = lexer.furthest.max(lexer.position);
                lexer.position = after_quote;
                return Err(format!("{UNCLOSED} `{quote}`"));
            }
        }
    }
}

pub const UNCLOSED: &str = "this quote has no closing";

/// Reads what follows a backslash. Some escapes stand for no character.
pub fn escape(lexer: &mut Lexer) -> Result<Option<char>, String> {
    let Some(letter) = lexer.bump() else { return Ok(None) };
    let code = match letter {
        'a' => 7,
        'b' => 8,
        't' => 9,
        'n' => 10,
        'v' => 11,
        'f' => 12,
        'r' => 13,
        'e' => 27,
        's' => 32,
        '\\' | '\'' | '"' | '`' => letter as u32,
        'c' => {
            lexer.take_while(char::is_whitespace);
            return Ok(None);
        }
        '\r' | '\n' => {
            if letter == '\r' {
                lexer.eat("\n");
            }
            lexer.take_while(|c| c == ' ' || c == '\t');
            return Ok(None);
        }
        'x' | '0'..='7' => {
            let radix = if letter == 'x' { 16 } else { 8 };
            lexer.position -= usize::from(letter != 'x');
            let code = u32::from_str_radix(lexer.take_while(|c| c.is_digit(radix)), radix);
            lexer.eat("\\");
            code.unwrap_or(u32::MAX)
        }
        'u' | 'U' => {
            let width = if letter == 'u' { 4 } else { 8 };
            let digits = lexer.rest().get(..width).filter(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()));
            lexer.position += digits.map_or(0, str::len);
            digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).unwrap_or(u32::MAX)
        }
        _ => return Err(format!("`\\{letter}` is not an escape sequence; write `\\\\` for a backslash")),
    };
    char::from_u32(code).map(Some).ok_or_else(|| format!("`\\{letter}` is not followed by a character's code"))
}
