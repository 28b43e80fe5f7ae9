//! Lines and columns to byte offsets and back.

use ropey::Rope;
use tower_lsp_server::ls_types::{Position, Range};

use crate::syntax::Span;

/// What a column counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
}

impl Encoding {
    /// A position past the end of its line or of the text means that end. The result is a character boundary.
    pub fn offset(self, text: &Rope, position: Position) -> usize {
        let Some(line) = text.get_line(position.line as usize) else { return text.len_bytes() };
        let line_end = line.bytes_at(line.len_bytes()).reversed().take_while(|byte| b"\r\n".contains(byte)).count();
        let line = line.byte_slice(..line.len_bytes() - line_end);
        let column = position.character as usize;
        let characters = match self {
            Self::Utf8 => line.byte_to_char(column.min(line.len_bytes())),
            Self::Utf16 => line.utf16_cu_to_char(column.min(line.len_utf16_cu())),
        };
        text.line_to_byte(position.line as usize) + line.char_to_byte(characters)
    }

    pub fn position(self, text: &Rope, offset: usize) -> Position {
        let offset = offset.min(text.len_bytes());
        let line = text.byte_to_line(offset);
        let column = match self {
            Self::Utf8 => offset - text.line_to_byte(line),
            Self::Utf16 => text.slice(text.line_to_char(line)..text.byte_to_char(offset)).len_utf16_cu(),
        };
        Position::new(line as u32, column as u32)
    }

    pub fn span(self, text: &Rope, range: Range) -> Span {
        let (start, end) = (self.offset(text, range.start), self.offset(text, range.end));
        Span::new(start.min(end), start.max(end))
    }

    pub fn range(self, text: &Rope, span: Span) -> Range {
        Range::new(self.position(text, span.start), self.position(text, span.end))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_the_agreed_units() {
        let text = Rope::from_str("a\r\né😀b\r\nc");
        let b = "a\r\né😀".len();
        for (encoding, column) in [(Encoding::Utf8, 6), (Encoding::Utf16, 3)] {
            assert_eq!(encoding.position(&text, b), Position::new(1, column));
            assert_eq!(encoding.offset(&text, Position::new(1, column)), b);
            assert_eq!(encoding.offset(&text, Position::new(1, column - 1)), "a\r\né".len());
            assert_eq!(encoding.offset(&text, Position::new(1, 99)), b + 1);
            assert_eq!(encoding.offset(&text, Position::new(99, 0)), text.len_bytes());
        }
    }
}
