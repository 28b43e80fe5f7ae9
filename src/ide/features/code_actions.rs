//! What can be done at the cursor.

use crate::ide::assists::{adapt, induce, repair, rewrite};
use crate::ide::{Action, Analysis, diagnostics};
use crate::syntax::Span;
use crate::task::FileId;

type Provider = fn(&Analysis, FileId, Span) -> Vec<Action>;

/// In the order in which their actions are offered. Listing must be quick: long work belongs in a command.
const PROVIDERS: &[Provider] =
    &[diagnostics::fixes, adapt::for_line, repair::actions, induce::actions, adapt::for_targets, rewrite::actions];

pub fn actions(analysis: &Analysis, file: FileId, selection: Span) -> Vec<Action> {
    PROVIDERS.iter().flat_map(|provide| provide(analysis, file, selection)).collect()
}
