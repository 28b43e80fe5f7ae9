//! The task that a command is about, as it was when the command began.

use std::sync::Arc;

use tower_lsp_server::ls_types::Uri;

use super::editor::Editor;
use crate::task::Task;

#[derive(Clone)]
pub struct Origin {
    /// The document that the command was given.
    pub uri: Uri,
    pub task: Arc<Task>,
    pub editor: Arc<Editor>,
}

impl Origin {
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
