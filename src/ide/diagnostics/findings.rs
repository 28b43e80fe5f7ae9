//! Collects what the checks find. A fix may cost far more than its finding, so it is worked out only at the cursor.

use crate::ide::{Action, ActionKind, Analysis, Diagnostic, Edit, Effect, Place};
use crate::task::{Code, Location};

/// In a long selection, this many findings have their fixes worked out.
const MAX_FIXED: usize = 8;

pub struct Findings<'a> {
    pub analysis: &'a Analysis,
    pub diagnostics: Vec<Diagnostic>,
    pub actions: Vec<Action>,
    /// The lines for which fixes are wanted.
    wanted: Option<Place>,
    fixed: usize,
}

pub struct Fix {
    pub title: String,
    pub effect: Effect,
}

impl<'a> Findings<'a> {
    pub fn new(analysis: &'a Analysis, wanted: Option<Place>) -> Self {
        Self { analysis, diagnostics: Vec::new(), actions: Vec::new(), wanted, fixed: 0 }
    }

    pub fn add<F: IntoIterator<Item = Fix>>(&mut self, diagnostic: Diagnostic, fixes: impl FnOnce() -> F) {
        if self.fixed < MAX_FIXED && self.wanted.as_ref().is_some_and(|wanted| wanted.touches(&diagnostic.place)) {
            self.fixed += 1;
            let code = std::slice::from_ref(&Code::ALL[diagnostic.code as usize]);
            let action = |Fix { title, effect }| Action { title, kind: ActionKind::QuickFix, fixes: code, effect };
            let does_something = |fix: &Fix| !matches!(&fix.effect, Effect::Edit(edit) if edit.files.is_empty());
            self.actions.extend(fixes().into_iter().filter(does_something).map(action));
        }
        self.diagnostics.push(Diagnostic { may_have_fixes: true, ..diagnostic });
    }
}

impl Fix {
    pub fn new(title: String, edit: Edit) -> Self {
        Self { title, effect: Effect::Edit(edit) }
    }

    /// Writes `text` at each of `locations`.
    pub fn replacing(
        title: String,
        analysis: &Analysis,
        locations: impl IntoIterator<Item = Location>,
        text: &str,
    ) -> Self {
        let mut edit = Edit::default();
        locations.into_iter().for_each(|location| edit.replace(analysis.place(location), text));
        Self::new(title, edit)
    }
}
