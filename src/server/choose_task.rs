//! Which task a command is about.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::Uri;

use super::origin::Origin;
use super::{Backend, messages, uri};
use crate::logic::Predicate;
use crate::task::Task;

/// Why a command has no task.
pub enum NoTask {
    NotProlog,
    /// The user was asked which task is meant, and did not say.
    Dismissed,
}

impl Origin {
    /// Of several tasks that share the document it takes the one with `target`, and asks if that leaves a choice.
    pub async fn find(
        backend: &Backend,
        uri: &Uri,
        target: Option<Predicate>,
    ) -> Result<std::result::Result<Self, NoTask>> {
        let (editor, path) = (backend.editor(), uri::to_path(uri));
        let snapshots = backend.tasks_of(&editor, &path).await?;
        let tasks = snapshots.iter().map(|snapshot| snapshot.analysis().task.clone());
        let tasks = tasks.filter(|task| task.file_id(&path).is_some()).collect_vec();
        let has_target = |task: &&Arc<Task>| task.targets.iter().any(|own| target.is_none_or(|t| t == own.predicate));
        let candidates = tasks.iter().filter(has_target).cloned().collect_vec();
        let task = match &candidates[..] {
            [first, _, ..] if !first.entry.names(&path) => {
                let question = "Several tasks share this file. Which one do you mean?";
                messages::ask(backend, question, candidates, |task| title(task, &path)).await?.ok_or(NoTask::Dismissed)
            }
            _ => candidates.first().or(tasks.first()).cloned().ok_or(NoTask::NotProlog),
        };
        Ok(task.map(|task| Self { uri: uri.clone(), task, editor }))
    }
}

/// Such as `b.pl (route/2)`. A task in another folder than `path` is named in full.
fn title(task: &Task, path: &Path) -> String {
    let main = task.entry.path();
    let name = path.parent().and_then(|folder| main.strip_prefix(folder).ok()).filter(|name| *name != Path::new(""));
    format!("{} ({})", name.unwrap_or(main).display(), task.targets.iter().map(|target| target.predicate).join(", "))
}
