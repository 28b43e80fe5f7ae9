//! The task that a command is about, as it was when the command began.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::Uri;

use super::editor::Editor;
use super::{Backend, messages, uri};
use crate::logic::Predicate;
use crate::task::Task;

#[derive(Clone)]
pub struct Origin {
    /// The document that the command was given.
    pub uri: Uri,
    pub task: Arc<Task>,
    pub editor: Arc<Editor>,
}

/// Why a command has no task.
pub enum Unfound {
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
    ) -> Result<std::result::Result<Self, Unfound>> {
        let (editor, path) = (backend.editor(), uri::to_path(uri));
        let snapshots = backend.tasks_of(&editor, &path).await?;
        let tasks = snapshots.iter().map(|snapshot| snapshot.analysis().task.clone());
        let tasks = tasks.filter(|task| task.file_id(&path).is_some()).collect_vec();
        let has_target = |task: &&Arc<Task>| task.targets.iter().any(|own| target.is_none_or(|t| t == own.predicate));
        let candidates = tasks.iter().filter(has_target).cloned().collect_vec();
        let task = match &candidates[..] {
            [first, _, ..] if !first.entry.names(&path) => {
                let question = "Several tasks share this file. Which one do you mean?";
                messages::ask(backend, question, candidates, |task| title(task, &path)).await?.ok_or(Unfound::Dismissed)
            }
            _ => candidates.first().or(tasks.first()).cloned().ok_or(Unfound::NotProlog),
        };
        Ok(task.map(|task| Self { uri: uri.clone(), task, editor }))
    }

    /// Whether the user has closed the last of the task's documents since.
    pub fn is_closed_in(&self, now: &Editor) -> bool {
        let is_open = |editor: &Editor| self.task.files.iter().any(|file| editor.documents.contains_key(&file.path));
        is_open(&self.editor) && !is_open(now)
    }

    /// Whether the user has typed in any document since, or turned to another.
    pub fn is_left_in(&self, now: &Editor) -> bool {
        now.documents.keys().any(|path| now.has_changed(&self.editor, path))
    }
}

/// Such as `b.pl (route/2)`. A task in another folder than `path` is named in full.
fn title(task: &Task, path: &Path) -> String {
    let main = task.entry.path();
    let name = path.parent().and_then(|folder| main.strip_prefix(folder).ok()).filter(|name| *name != Path::new(""));
    format!("{} ({})", name.unwrap_or(main).display(), task.targets.iter().map(|target| target.predicate).join(", "))
}
