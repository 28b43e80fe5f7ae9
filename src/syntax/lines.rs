//! The lines and other stretches of a file.

use super::{Source, Span};

pub fn whole(source: &Source) -> Span {
    Span::new(0, source.text().len_bytes())
}

/// Spans that only meet count too.
pub fn overlaps(a: Span, b: Span) -> bool {
    a.start <= b.end && b.start <= a.end
}

/// What precedes `offset` on its line, if that is only layout.
pub fn indentation(source: &Source, offset: usize) -> Option<String> {
    let before = source.slice(Span::new(source.text().line_to_byte(source.text().byte_to_line(offset)), offset));
    let before = before.trim_start_matches('\u{feff}');
    before.trim().is_empty().then(|| before.into())
}

/// With its line end.
pub fn rest_of_line(source: &Source, offset: usize) -> String {
    source.slice(Span::new(offset, source.text().line_to_byte(source.text().byte_to_line(offset) + 1))).into()
}

/// The whole lines that `span` touches, without the last line end.
pub fn lines_of(source: &Source, span: Span) -> Span {
    let start = source.text().line_to_byte(source.text().byte_to_line(span.start));
    Span::new(start, span.end + rest_of_line(source, span.end).trim_end_matches(['\r', '\n']).len())
}

/// How the file's first line ends.
pub fn line_end(source: &Source) -> &'static str {
    let first_line = source.text().line(0);
    let mut backwards = first_line.bytes_at(first_line.len_bytes()).reversed();
    match (backwards.next(), backwards.next()) {
        (Some(b'\n'), Some(b'\r')) => "\r\n",
        (Some(b'\r'), _) => "\r",
        _ => "\n",
    }
}
