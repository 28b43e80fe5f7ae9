//! The code actions that need no diagnostic.

pub mod adapt;
pub mod check_facts;
pub mod complete_clause;
pub mod induce;
pub mod repair;
pub mod rewrite;

use self::induce::Induction;
use crate::ide::Edit;
use crate::logic::Predicate;
use crate::task::Code;

#[derive(Clone)]
pub struct Action {
    pub title: String,
    pub kind: ActionKind,
    /// The codes of the diagnostics that it answers.
    pub fixes: &'static [Code],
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
    /// Shows the summary of a target, or of its clause with this number.
    Summarise {
        target: Predicate,
        clause: Option<usize>,
    },
}

impl Action {
    pub fn quick_fix(title: String, fixes: &'static [Code], edit: Edit) -> Self {
        Self { title, kind: ActionKind::QuickFix, fixes, effect: Effect::Edit(edit) }
    }
}
