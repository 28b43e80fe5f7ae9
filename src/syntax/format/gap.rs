//! Rewrites the white space between two tokens, around any comments in it.

use crate::syntax::lexer::{Lexer, TokenKind};
use crate::syntax::{Replacement, Span};

/// Deeper nesting is indented no further.
const MAX_INDENT: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spacing {
    Spaces(usize),
    NewLine,
}

/// What should stand before a token.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    pub spacing: Spacing,
    /// Whether a line break that the user wrote here stays.
    pub keeps_break: bool,
    /// For a line that starts here.
    pub indent: usize,
    /// The most line ends in a row.
    pub max_breaks: usize,
}

impl Gap {
    pub fn between_clauses(spacing: Spacing) -> Self {
        Self { spacing, keeps_break: true, indent: 0, max_breaks: 3 }
    }

    /// For the gap at `span` in the file's `text`; `None` if it is right as it is.
    pub fn replacement(self, text: &str, span: Span, line_end: &str) -> Option<Replacement> {
        let old = &text[span.range()];
        let (starts_file, ends_file) = (span.start == 0, span.end == text.len());
        let mut lexer = Lexer::new(old, 0);
        lexer.next_token().ok().filter(|token| token.kind == TokenKind::EndOfText)?;
        let new_lines =
            |count: usize| line_end.repeat(count.clamp(1, self.max_breaks)) + &" ".repeat(self.indent.min(MAX_INDENT));

        let (mut new, mut position) = (String::new(), 0);
        for comment in &lexer.comments {
            let before = &old[position..comment.start];
            match line_breaks(before) {
                _ if starts_file && position == 0 => {}
                // Comments at the ends of lines are often aligned by hand.
                0 => {
                    new.push_str(if before.is_empty() && old[comment.range()].starts_with('%') { " " } else { before })
                }
                breaks => new.push_str(&new_lines(breaks)),
            }
            new.push_str(&old[comment.range()]);
            position = comment.end;
        }
        let (breaks, has_comment) = (line_breaks(&old[position..]), position > 0);
        match self.spacing {
            _ if starts_file && !has_comment => {}
            _ if ends_file => new.push_str(line_end),
            _ if breaks > 0 && (self.keeps_break || has_comment) => new.push_str(&new_lines(breaks)),
            Spacing::NewLine => new.push_str(&new_lines(1)),
            Spacing::Spaces(count) => new.push_str(&" ".repeat(count)),
        }
        (new != old).then_some(Replacement { span, text: new })
    }
}

fn line_breaks(space: &str) -> usize {
    space.matches('\n').count().max(space.matches('\r').count())
}
