//! Sends an edit to the client, and finds out what became of it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::timeout;
use tower_lsp_server::jsonrpc::Result;

use crate::ide::{Edit, FileEdit};
use crate::server::editor::Editor;
use crate::server::{Backend, neovim};

/// How long a client may take to tell of a change to its text.
const CHANGE_TIMEOUT: Duration = Duration::from_secs(3);

pub enum Delivery {
    Made,
    /// The text changed first.
    Overtaken,
    /// With the reason, as part of a sentence.
    Refused(String),
}

/// `edit` was computed on the text that `editor` has.
pub async fn deliver(backend: &Backend, editor: &Editor, edit: &Edit) -> Result<Delivery> {
    let now = backend.editor();
    if edit.files.iter().any(|file| now.has_changed(editor, &file.path)) {
        return Ok(Delivery::Overtaken);
    }
    let parts = if editor.client.is_neovim { neovim::checked_parts(edit) } else { vec![edit.clone()] };
    for part in parts {
        let is_made = match send(backend, editor, &part).await {
            Ok(()) => confirm(backend, editor, part).await?,
            Err(_) if changes_soon(backend, editor, part.files.iter().map(|file| &file.path)).await => false,
            Err(reason) => return Ok(Delivery::Refused(reason)),
        };
        if !is_made {
            tracing::info!("typing overtook an edit");
            return Ok(Delivery::Overtaken);
        }
    }
    Ok(Delivery::Made)
}

/// Whether one of these documents has changed since `editor`, or does so shortly.
pub async fn changes_soon(backend: &Backend, editor: &Editor, paths: impl IntoIterator<Item = &PathBuf>) -> bool {
    let paths = Vec::from_iter(paths);
    let has_changed = |now: &Arc<Editor>| paths.iter().any(|path| now.has_changed(editor, path));
    timeout(CHANGE_TIMEOUT, backend.editor_changes().wait_for(has_changed)).await.is_ok()
}

async fn send(backend: &Backend, editor: &Editor, edit: &Edit) -> std::result::Result<(), String> {
    let missing = edit.files.iter().filter(|file| file.base.is_none() && !editor.client.can_create_files());
    // The file starts empty, so that the client still makes the edit and can undo it.
    for file in missing.clone() {
        std::fs::File::create_new(&file.path)
            .map_err(|error| format!("cannot create {}: {error}", file.path.display()))?;
    }
    let reason = match backend.client.apply_edit(editor.workspace_edit(edit)).await {
        Ok(response) if response.applied => return Ok(()),
        Ok(response) => response.failure_reason,
        Err(error) => Some(error.message.into_owned()),
    };
    for file in missing.filter(|file| std::fs::metadata(&file.path).is_ok_and(|made| made.len() == 0)) {
        let _ = std::fs::remove_file(&file.path);
    }
    Err(format!("the editor did not make the edit{}", reason.map(|reason| format!(" ({reason})")).unwrap_or_default()))
}

/// Waits until the text shows an edit that the client says it made. `false` if it changes without the edit:
/// Neovim answers `applied` to a stale edit that it skips.
async fn confirm(backend: &Backend, sent: &Editor, edit: Edit) -> Result<bool> {
    let (mut changes, answered, edit) = (backend.editor_changes(), backend.editor(), Arc::new(edit));
    let mut is_overdue = false;
    loop {
        let now = changes.borrow_and_update().clone();
        let (editor, edit) = (now.clone(), edit.clone());
        let lacking: Vec<PathBuf> = backend
            .work(move |_| {
                let is_made = |file: &FileEdit| editor.files.read(&file.path).is_ok_and(|text| file.is_made_in(&text));
                edit.files.iter().filter(|file| !is_made(file)).map(|file| file.path.clone()).collect()
            })
            .await?;
        if lacking.is_empty() {
            return Ok(true);
        }
        // A document that was not open had no version to be stale.
        let open = || lacking.iter().filter(|path| sent.documents.contains_key(*path));
        // A change from before the answer may yet be followed by the edit's own.
        if open().any(|path| now.has_changed(if is_overdue { sent } else { &answered }, path)) {
            return Ok(false);
        }
        // Neovim may hold its changes back until typing pauses. Any other client that stays silent is believed.
        if is_overdue && !(sent.client.is_neovim && open().next().is_some()) {
            return Ok(true);
        }
        is_overdue |= timeout(CHANGE_TIMEOUT, changes.changed()).await.is_err();
    }
}
