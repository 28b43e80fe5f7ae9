//! Makes an edit, only ever in the task and on the text that it was computed for.

use std::sync::Arc;

use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{MessageType, ShowDocumentParams};

use super::delivery::{self, Delivery};
use crate::ide::Edit;
use crate::ide::edit::Placer;
use crate::ide::edit::recheck;
use crate::logic::Predicate;
use crate::server::editor::Editor;
use crate::server::origin::Origin;
use crate::server::{Backend, Context, messages};
use crate::task::{Code, TableFormat, Task};

/// The error is part of a sentence for the user.
type Refusable<T> = std::result::Result<T, String>;

pub struct Applied {
    pub edit: Edit,
    /// Whether the user has done nothing since the command began, so that moving the cursor interrupts nothing.
    pub is_awaited: bool,
}

/// Places what a search found in the task as it now is, if it still holds there.
pub async fn apply_result(
    backend: &Backend,
    origin: &Origin,
    target: Predicate,
    place: Arc<Placer>,
) -> Result<Refusable<Applied>> {
    let then = origin.clone();
    apply(backend, origin, move |now| rechecked(&place, target, &then, now)).await
}

pub fn rechecked(place: &Placer, target: Predicate, then: &Origin, now: &Context) -> Refusable<Edit> {
    recheck::place(place, target, then.editor.version(&then.task), now.editor.version(&now.analysis.task), &now.cancel)
}

/// Computes the edit on the current text, and again for as long as typing overtakes it.
pub async fn apply(
    backend: &Backend,
    origin: &Origin,
    compute: impl Fn(&Context) -> Refusable<Edit> + Send + Sync + 'static,
) -> Result<Refusable<Applied>> {
    let (compute, is_origin) = (Arc::new(compute), |task: &Task| task.entry == origin.task.entry);
    loop {
        let turn = backend.editing.lock().await;
        if origin.is_closed_in(&backend.editor()) {
            return Ok(Err("its file has been closed".into()));
        }
        let compute = compute.clone();
        let computed = backend.on_task(&origin.uri, is_origin, move |context| {
            Some((context.editor.clone(), context.analysis.task.clone(), compute(context)))
        });
        let Some((editor, task, edit)) = computed.await? else {
            return Ok(Err("the file is no longer part of the task".into()));
        };
        let edit = match edit {
            Ok(edit) => edit,
            Err(reason) => {
                drop(turn);
                // A half-typed clause hides the one after it, so wait for the next keystroke before refusing.
                let is_half_typed = task.notes.iter().any(|note| note.code == Code::SyntaxError);
                let paths = task.files.iter().map(|file| &file.path);
                if is_half_typed && delivery::changes_soon(backend, &editor, paths).await {
                    continue;
                }
                return Ok(Err(reason));
            }
        };
        if let Some(reason) = obstacle(&editor, &edit) {
            return Ok(Err(reason));
        }
        match delivery::deliver(backend, &editor, &edit).await? {
            Delivery::Overtaken => {}
            Delivery::Refused(reason) => return Ok(Err(reason)),
            Delivery::Made => {
                let applied = Applied { edit, is_awaited: !origin.is_left_in(&editor) };
                reveal(backend, origin, &editor, &applied);
                return Ok(Ok(applied));
            }
        }
    }
}

fn obstacle(editor: &Editor, edit: &Edit) -> Option<String> {
    if edit.files.is_empty() {
        Some("it is written already".into())
    } else if !editor.client.has("/workspace/applyEdit") {
        Some("this editor takes no edits from a server".into())
    } else {
        unsafe_file(edit)
    }
}

/// Why one of the edit's files must not be touched.
pub fn unsafe_file(edit: &Edit) -> Option<String> {
    edit.files.iter().find_map(|file| match file.path.file_name() {
        // Neovim calls every such buffer `file://`, and makes an edit to that URI in yet another one.
        None => Some("a buffer without a name cannot be edited; save it first".into()),
        Some(name) if TableFormat::of(&file.path).is_some() => {
            Some(format!("{} is a table, which is never edited", name.display()))
        }
        Some(name) => (file.base.is_none() && file.path.symlink_metadata().is_ok())
            .then(|| format!("{} exists and could not be read, so it is left as it is", name.display())),
    })
}

/// An edit in another file would otherwise go unseen.
fn reveal(backend: &Backend, origin: &Origin, editor: &Editor, applied: &Applied) {
    let Some(file) = applied.edit.files.last() else { return };
    let Some(uri) = editor.uri(&file.path).filter(|uri| *uri != origin.uri) else { return };
    let backend = backend.clone();
    if applied.is_awaited && editor.client.can_show_documents() {
        let params = ShowDocumentParams { uri, external: None, take_focus: Some(true), selection: None };
        tokio::spawn(async move { backend.client.show_document(params).await });
    } else {
        let message = format!("The edit is in {}.", file.path.file_name().unwrap_or_default().display());
        tokio::spawn(async move { messages::tell(&backend, MessageType::INFO, &message).await });
    }
}
