//! Findings about a task's bias and data, each with its fixes.

use super::{
    Pass, conflicting_labels, invalid_setting, misread_name, missing_determination, outside_bias, redundant_literal,
    unknown_bias_predicate, unknown_constant, unknown_type,
};
use crate::ide::{Action, ActionKind, Analysis, Diagnostic, Edit, Effect, Place};
use crate::syntax::Span;
use crate::syntax::lines::lines_of;
use crate::task::{FileId, Location};

const LINTS: &[fn(&mut Report)] = &[
    unknown_bias_predicate::lint,
    unknown_bias_predicate::stray_tuples,
    unknown_type::lint,
    missing_determination::lint,
    outside_bias::lint,
    misread_name::lint,
    unknown_constant::lint,
    conflicting_labels::lint,
    redundant_literal::lint,
];

/// The codes of the findings that can have a fix.
static FIXABLE: [&str; 16] = [
    "unknown-bias-predicate",
    "wrong-bias-arity",
    "unknown-type",
    "missing-determination",
    "missing-mode",
    "no-determinations",
    "outside-bias",
    "misread-name",
    "unknown-constant",
    "conflicting-labels",
    "few-negatives",
    "memorising-clause",
    "subsumed-clause",
    "redundant-literal",
    "invalid-setting",
    "syntax-error",
];

/// In a long selection, this many findings have their fixes worked out.
const MAX_FIXED: usize = 8;

/// Collects findings. A fix may cost far more than its finding, so it is worked out only at the cursor.
pub(super) struct Report<'a> {
    pub analysis: &'a Analysis,
    diagnostics: Vec<Diagnostic>,
    /// The lines for which fixes are wanted.
    wanted: Option<Place>,
    fixed: usize,
    actions: Vec<Action>,
}

pub(super) struct Fix {
    pub title: String,
    pub effect: Effect,
}

pub(super) fn diagnostics(analysis: &Analysis) -> Vec<Diagnostic> {
    Report::of(analysis, None).diagnostics
}

/// The fixes for the findings on the selected lines.
pub fn fixes(analysis: &Analysis, file: FileId, selection: Span) -> Vec<Action> {
    let lines = analysis.place(Location { file, span: lines_of(analysis.source(file), selection) });
    // Editors ask at every move of the cursor, and the findings are known already.
    let is_fixable_here = |found: &Diagnostic| FIXABLE.contains(&found.code) && found.place.touches(&lines);
    if !super::of_task(analysis, Pass::Quick).iter().any(is_fixable_here) {
        return Vec::new();
    }
    let mut report = Report::of(analysis, Some(lines));
    invalid_setting::fix_notes(&mut report);
    let mut titles = rustc_hash::FxHashSet::default();
    report.actions.retain(|action| titles.insert(action.title.clone()));
    report.actions
}

impl<'a> Report<'a> {
    fn of(analysis: &'a Analysis, wanted: Option<Place>) -> Self {
        let mut report = Self { analysis, diagnostics: Vec::new(), wanted, fixed: 0, actions: Vec::new() };
        LINTS.iter().for_each(|lint| lint(&mut report));
        report
    }

    pub fn add<F: IntoIterator<Item = Fix>>(&mut self, diagnostic: Diagnostic, fixes: impl FnOnce() -> F) {
        self.offer(diagnostic.code, &diagnostic.place, fixes);
        self.diagnostics.push(diagnostic);
    }

    /// Adds fixes for a finding that is reported elsewhere.
    pub fn offer<F: IntoIterator<Item = Fix>>(&mut self, code: &str, place: &Place, fixes: impl FnOnce() -> F) {
        if self.fixed < MAX_FIXED && self.wanted.as_ref().is_some_and(|wanted| wanted.touches(place)) {
            self.fixed += 1;
            let codes = FIXABLE.chunks(1).find(|known| known[0] == code).unwrap_or_default();
            let action = |Fix { title, effect }| Action { title, kind: ActionKind::QuickFix, fixes: codes, effect };
            let does_something = |fix: &Fix| !matches!(&fix.effect, Effect::Edit(edit) if edit.files.is_empty());
            self.actions.extend(fixes().into_iter().filter(does_something).map(action));
        }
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
