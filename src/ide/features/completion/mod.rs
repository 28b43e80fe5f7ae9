//! What could be typed next: in a target's clause, whole literals ranked by Foil_Gain; elsewhere, names.

mod literals;
mod names;
#[cfg(test)]
mod tests;

pub use literals::{INLINE_BUDGET, InlineCompletion, inline_completion};

use crate::engine::Cancel;
use crate::ide::Analysis;
use crate::ide::db::cursor::{Cursor, Position};
use crate::syntax::Span;
use crate::task::FileId;

const MAX_ITEMS: usize = 200;

/// Only those that start with what is typed, best first.
#[derive(Clone, Debug, Default)]
pub struct Completions {
    /// What is typed so far, which an item replaces.
    pub span: Span,
    pub items: Vec<Completion>,
}

#[derive(Clone, Debug)]
pub struct Completion {
    pub label: String,
    pub text: String,
    pub kind: CompletionKind,
    pub detail: String,
    /// The detail in few enough letters to stand in the list.
    pub summary: String,
    /// Each `_` earlier in the clause that the text uses, with the name that it needs.
    pub renamed: Vec<(Span, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    Literal,
    Predicate,
    Variable,
    Constant,
    Setting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// The user asked, or is typing a name.
    Invoked,
    /// A space was typed, which asks only where there is something specific to say.
    Space,
}

pub fn completions(
    analysis: &Analysis,
    file: FileId,
    offset: usize,
    trigger: Trigger,
    cancel: &Cancel,
) -> Option<Completions> {
    let source = analysis.source(file);
    let cursor = Cursor::at(source, offset)?;
    let mut found = match cursor.position {
        Position::Prose => return None,
        Position::LineComment(start) => names::in_comment(&analysis.task, source, Span::new(start, offset))?,
        _ => {
            let mut items = literals::ranked(analysis, file, &cursor, cancel).unwrap_or_default();
            if trigger == Trigger::Invoked {
                items.extend(names::in_code(analysis, file, &cursor));
            }
            Completions { span: cursor.word, items }
        }
    };
    let typed = source.slice(found.span);
    found.items.retain(|item| item.text.trim_start_matches('\'').starts_with(&*typed));
    found.items.truncate(MAX_ITEMS);
    (!found.items.is_empty()).then_some(found)
}

impl Completion {
    fn new(label: String, kind: CompletionKind, detail: String) -> Self {
        Self { text: label.clone(), label, kind, summary: detail.clone(), detail, renamed: Vec::new() }
    }
}
