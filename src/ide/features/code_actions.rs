//! What can be done at the cursor.

use crate::ide::assists::{adapt, check_facts, induce, repair, rewrite};
use crate::ide::{Action, Analysis, diagnostics};
use crate::syntax::Span;
use crate::task::FileId;

type Provider = fn(&Analysis, FileId, Span) -> Vec<Action>;

/// In the order in which their actions are offered. Listing must be quick: long work belongs in a command.
const PROVIDERS: &[Provider] = &[
    diagnostics::fixes,
    adapt::for_line,
    repair::actions,
    induce::actions,
    adapt::for_targets,
    rewrite::actions,
    check_facts::actions,
];
const FOR_TABLES: &[Provider] = &[diagnostics::fixes, induce::actions];

pub fn actions(analysis: &Analysis, file: FileId, selection: Span) -> Vec<Action> {
    // The others would write examples or declarations, which a table has no place for.
    let is_of_tables =
        analysis.task.targets.iter().any(|target| analysis.task.labelled_table(target.predicate).is_some());
    (if is_of_tables { FOR_TABLES } else { PROVIDERS })
        .iter()
        .flat_map(|provide| provide(analysis, file, selection))
        .collect()
}
