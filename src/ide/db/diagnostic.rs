//! A finding about some text.

use crate::ide::Place;
use crate::task::{Code, Severity};

/// Its messages are plain text, with Prolog between backticks.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub code: Code,
    pub severity: Severity,
    pub place: Place,
    /// One sentence that names the cause.
    pub message: String,
    /// Further lines, such as `because parent(ann, tom)`.
    pub details: Vec<String>,
    /// The next step.
    pub hint: Option<String>,
    pub related: Vec<Related>,
    /// Whether its check has to run again when code actions are asked for on its line.
    pub may_have_fixes: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Related {
    pub place: Place,
    pub message: String,
}

impl Diagnostic {
    pub fn new(code: Code, severity: Severity, place: Place, message: impl Into<String>) -> Self {
        let (details, hint, related, may_have_fixes) = Default::default();
        Self { code, severity, place, message: message.into(), details, hint, related, may_have_fixes }
    }

    pub fn with_detail(mut self, detail: impl Into<String>) -> Self {
        self.details.push(detail.into());
        self
    }

    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    pub fn with_related(mut self, place: Place, message: impl Into<String>) -> Self {
        self.related.push(Related { place, message: message.into() });
        self
    }

    /// The message, the details and the hint, a line each.
    pub fn full_message(&self) -> String {
        let hint = self.hint.iter().map(|hint| format!("hint: {hint}"));
        [&self.message].into_iter().chain(&self.details).cloned().chain(hint).collect::<Vec<_>>().join("\n")
    }
}
