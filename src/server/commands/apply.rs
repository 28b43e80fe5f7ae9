//! Asks the client to make an edit, and only ever on the text that the edit was computed for.

use std::sync::Arc;

use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{MessageType, ShowDocumentParams, Uri};

use crate::ide::Edit;
use crate::logic::Predicate;
use crate::server::editor::Editor;
use crate::server::{Backend, Context, messages};

/// A client refuses an edit if the user has typed while it was on its way.
const ATTEMPTS: usize = 5;

/// Computes the edit on the current text, again if that changes meanwhile. The inner error is for the user.
pub async fn apply(
    backend: &Backend,
    (uri, target): (&Uri, Option<Predicate>),
    compute: impl Fn(&Context) -> Option<Edit> + Send + Sync + 'static,
) -> Result<std::result::Result<(), String>> {
    let (compute, mut attempts) = (Arc::new(compute), 0);
    loop {
        let compute = compute.clone();
        let computed = backend.on_target(uri, target, move |context| Some((context.editor.clone(), compute(context))));
        let Some((editor, edit)) = computed.await? else {
            return Ok(Err("the file is no longer part of a task".into()));
        };
        let Some(edit) = edit else { return Ok(Err("the text that it was for has changed".into())) };
        if edit.files.is_empty() {
            return Ok(Err("it is written already".into()));
        }
        if !editor.abilities.has("/workspace/applyEdit") {
            return Ok(Err("this editor takes no edits from a server".into()));
        }
        if is_for_a_nameless_buffer(&edit) {
            return Ok(Err("a buffer without a name cannot be edited; save it first".into()));
        }
        if !is_current(backend, &editor, &edit) {
            continue;
        }
        attempts += 1;
        match send(backend, &editor, &edit).await {
            Err(_) if attempts < ATTEMPTS && !is_current(backend, &editor, &edit) => {}
            outcome => return Ok(outcome.map(|()| reveal(backend, &editor, &edit, uri))),
        }
    }
}

/// Neovim calls every such buffer `file://`, and makes an edit to that URI in yet another one.
pub fn is_for_a_nameless_buffer(edit: &Edit) -> bool {
    edit.files.iter().any(|file| file.path.as_os_str().is_empty())
}

fn is_current(backend: &Backend, editor: &Editor, edit: &Edit) -> bool {
    let now = backend.editor();
    let buffer = |editor: &Editor, path| editor.files.buffer(path).map(Arc::as_ptr);
    edit.files.iter().all(|file| buffer(&now, &file.path) == buffer(editor, &file.path))
}

async fn send(backend: &Backend, editor: &Editor, edit: &Edit) -> std::result::Result<(), String> {
    let missing = edit.files.iter().filter(|file| file.base.is_none() && !editor.abilities.can_create_files());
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

/// An edit in another file would otherwise go unseen.
fn reveal(backend: &Backend, editor: &Editor, edit: &Edit, from: &Uri) {
    let Some(file) = edit.files.last() else { return };
    let Some(uri) = editor.uri(&file.path).filter(|uri| uri != from) else { return };
    let backend = backend.clone();
    if editor.abilities.can_show_documents() {
        let params = ShowDocumentParams { uri, external: None, take_focus: Some(true), selection: None };
        tokio::spawn(async move { backend.client.show_document(params).await });
    } else {
        let message = format!("The edit is in {}.", file.path.file_name().unwrap_or_default().display());
        tokio::spawn(async move { messages::tell(&backend, MessageType::INFO, &message).await });
    }
}
