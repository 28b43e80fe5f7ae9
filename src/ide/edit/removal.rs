//! Takes code out of a file, and keeps the comments that stood in it.

use crate::ide::{Edit, Place};
use crate::syntax::Span;
use crate::syntax::lexing::comments;
use crate::syntax::lines::{indentation, lines_of, rest_of_line};

/// The edit that only removes this clause.
pub fn without_clause(place: Place) -> Edit {
    let mut edit = Edit::default();
    remove_clause(&mut edit, place);
    edit
}

/// Removes a clause, and its line if nothing else is on it. Comments stay.
pub fn remove_clause(edit: &mut Edit, mut place: Place) {
    let (source, Span { start, end }) = (place.source.clone(), place.span);
    let rest = rest_of_line(&source, end);
    if comments(&source.slice(place.span)).is_empty() {
        place.span = match indentation(&source, start) {
            Some(indentation) if rest.trim().is_empty() => Span::new(start - indentation.len(), end + rest.len()),
            None if rest.trim().is_empty() => {
                let gap = source.text().bytes_at(start).reversed().take_while(|byte| b" \t".contains(byte)).count();
                Span::new(start - gap, end)
            }
            _ => Span::new(start, end + rest.len() - rest.trim_start().len()),
        };
    }
    replace_code(edit, place, "");
}

/// Writes `text` in place of the code at `place`, followed by the comments that stood in it.
pub fn replace_code(edit: &mut Edit, mut place: Place, text: &str) {
    let old = place.source.slice(place.span).into_owned();
    let line = place.source.slice(lines_of(&place.source, Span::empty(place.span.end))).into_owned();
    let line_break = format!("\n{}", &line[..line.len() - line.trim_start().len()]);
    let (mut new, mut gap) = (text.to_owned(), if text.is_empty() { "" } else { " " });
    let comments = comments(&old);
    for comment in comments.iter().map(|span| old[span.range()].trim_end()) {
        new.extend([gap, comment]);
        gap = if comment.starts_with('%') { &line_break } else { " " };
    }
    let rest = rest_of_line(&place.source, place.span.end);
    if !comments.is_empty() && !rest.trim().is_empty() {
        new.push_str(gap);
        place.span.end += rest.len() - rest.trim_start().len();
    }
    edit.replace(place, &new);
}
