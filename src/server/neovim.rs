//! Where Neovim departs from the protocol when it makes an edit.

use tower_lsp_server::ls_types::{Position, Range, TextEdit};

use crate::ide::Edit;

/// Neovim skips an edit if the buffer's version is higher, but checks nothing at version 0. A buffer's first
/// change takes it past 1.
pub fn checked_version(version: i32) -> i32 {
    version.max(1)
}

/// Neovim checks the version of an edit's first file only, so each file is sent by itself.
pub fn checked_parts(edit: &Edit) -> Vec<Edit> {
    edit.files.iter().map(|file| Edit { files: vec![file.clone()] }).collect()
}

/// Neovim takes an insertion past the last line for whole lines, and supplies their line ends itself.
/// `end` is the end of the document.
pub fn append_as_lines(last: &mut TextEdit, end: Position) {
    if last.range.start != end {
        return;
    }
    let new_text = last.new_text.replace("\r\n", "\n");
    let (lines, start) = match new_text.strip_prefix('\n') {
        _ if end.character == 0 => (&*new_text, end),
        Some(lines) => (lines, Position::new(end.line + 1, 0)),
        None => return,
    };
    *last = TextEdit::new(Range::new(start, start), lines.strip_suffix('\n').unwrap_or(lines).into());
}
