//! What can be done at the cursor.

use super::induce::{self, Induction};
use super::{Analysis, Edit, adapt, lint, repair, rewrite};
use crate::logic::Predicate;
use crate::syntax::Span;
use crate::task::FileId;

type Provider = fn(&Analysis, FileId, Span) -> Vec<Action>;

/// Each adds its actions for a selection, in the order in which they are offered. Listing must be quick:
/// long work belongs in a [`Command`].
const PROVIDERS: &[Provider] =
    &[lint::actions, adapt::for_line, repair::actions, induce::actions, adapt::for_targets, rewrite::actions];

#[derive(Clone)]
pub struct Action {
    pub title: String,
    pub kind: ActionKind,
    /// The codes of the diagnostics that it answers.
    pub fixes: &'static [&'static str],
    pub effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionKind {
    QuickFix,
    Rewrite,
}

#[derive(Clone)]
pub enum Effect {
    Edit(Edit),
    Command(Command),
}

/// Work that is done only when the user asks for it.
#[derive(Clone, Debug)]
pub enum Command {
    Induce(Induction),
    Adapt(adapt::Job),
    Rewrite(rewrite::Rewrite),
    /// Shows the [`super::summary`] of a target, or of its clause with this number.
    Summarise {
        target: Predicate,
        clause: Option<usize>,
    },
}

impl Action {
    pub(super) fn quick_fix(title: String, fixes: &'static [&'static str], edit: Edit) -> Self {
        Self { title, kind: ActionKind::QuickFix, fixes, effect: Effect::Edit(edit) }
    }
}

pub fn actions(analysis: &Analysis, file: FileId, selection: Span) -> Vec<Action> {
    PROVIDERS.iter().flat_map(|provide| provide(analysis, file, selection)).collect()
}
