//! A change to a text.

use super::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replacement {
    pub span: Span,
    pub text: String,
}

impl Replacement {
    /// `replacements` are in order of position, and do not overlap.
    pub fn apply_all(replacements: &[Self], before: &str) -> String {
        let (mut after, mut copied) = (String::with_capacity(before.len()), 0);
        for Self { span, text } in replacements {
            after.extend([&before[copied..span.start], text]);
            copied = span.end;
        }
        after + &before[copied..]
    }
}
