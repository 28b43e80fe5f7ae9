//! Pushes diagnostics after every change in the editor or on disk. A newer change cancels the work on an older.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Weak};
use std::time::Duration;

use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::Diagnostic;
use tower_lsp_server::ls_types::notification::Notification;

use super::backend::{Backend, analyses};
use super::editor::{Document, Editor};
use crate::ide::diagnostics::{self, Pass};
use crate::ide::{Analysis, OpenTasks, Workspace};

const BETWEEN_DISK_CHECKS: Duration = Duration::from_millis(300);
/// How long diagnostics wait for their hints, to be sent once and not twice. Large tasks do not wait.
const WAIT_FOR_HINTS: Duration = Duration::from_millis(150);
/// On a large task the search for hints starts only after a pause in typing, since not all of it can be cancelled.
const PAUSE_IN_TYPING: Duration = Duration::from_millis(300);

enum TasksChanged {}

impl Notification for TasksChanged {
    type Params = serde_json::Map<String, serde_json::Value>;
    const METHOD: &str = "hornsmith/tasksChanged";
}

/// What the client has been told.
#[derive(Default)]
struct Publisher {
    sent: BTreeMap<PathBuf, Sent>,
    analyses: Vec<Weak<Analysis>>,
    documents: BTreeMap<PathBuf, Document>,
}

#[derive(Clone, Default, PartialEq)]
struct Sent {
    document: Option<Document>,
    diagnostics: Vec<Diagnostic>,
}

/// Never returns.
pub async fn run(backend: &Backend) {
    tokio::join!(follow_changes(backend), watch_disk(backend));
}

async fn follow_changes(backend: &Backend) {
    let (mut changes, mut publisher) = (backend.editor_changes(), Publisher::default());
    loop {
        let editor = changes.borrow_and_update().clone();
        let refresh = async {
            if let Err(error) = publisher.refresh(backend, &editor).await {
                publisher.publish(backend, &editor, BTreeMap::new()).await;
                tracing::error!(%error, "no diagnostics");
            }
            std::future::pending().await
        };
        tokio::select! {
            biased;
            _ = changes.changed() => {}
            () = refresh => {}
        }
    }
}

/// Not every client reports changes on disk, and none reports those outside its workspace.
async fn watch_disk(backend: &Backend) {
    let mut seen = 0;
    loop {
        tokio::time::sleep(BETWEEN_DISK_CHECKS).await;
        let changes = backend.load(&backend.editor(), Workspace::check_disk).await.unwrap_or(seen);
        if std::mem::replace(&mut seen, changes) != changes {
            backend.update_editor(|_| {});
        }
    }
}

impl Publisher {
    async fn refresh(&mut self, backend: &Backend, editor: &Arc<Editor>) -> Result<()> {
        let OpenTasks { snapshots, failures } = backend.load(editor, Workspace::open_tasks).await?;
        let find = |pass| {
            let (editor, analyses, failures) = (editor.clone(), analyses(&snapshots), failures.clone());
            backend.work(move |_| {
                let unloaded =
                    failures.iter().filter_map(|(path, error)| diagnostics::of_failure(&editor.files, path, error));
                let mut by_file: BTreeMap<PathBuf, Vec<Diagnostic>> = BTreeMap::new();
                for found in diagnostics::of_tasks(&analyses, pass).into_iter().chain(unloaded) {
                    by_file.entry(found.place.path.clone()).or_default().push(editor.diagnostic(&found));
                }
                by_file
            })
        };
        let analyses = analyses(&snapshots);
        let quick = find(Pass::Quick).await?;
        let mut full = std::pin::pin!(find(Pass::Full));
        let early = match analyses.iter().any(|analysis| analysis.is_large()) {
            true => None,
            false => tokio::time::timeout(WAIT_FOR_HINTS, &mut full).await.ok().transpose()?,
        };
        let is_complete = early.is_some();
        self.publish(backend, editor, early.unwrap_or(quick)).await;
        self.announce(backend, editor, &analyses);
        if !is_complete {
            tokio::time::sleep(PAUSE_IN_TYPING).await;
            self.publish(backend, editor, full.await?).await;
        }
        Ok(())
    }

    /// May be dropped at any wait, so a file counts as unknown while its message is on the way.
    async fn publish(&mut self, backend: &Backend, editor: &Editor, mut found: BTreeMap<PathBuf, Vec<Diagnostic>>) {
        for path in self.sent.keys().chain(editor.documents.keys()) {
            found.entry(path.clone()).or_default();
        }
        for (path, diagnostics) in found {
            let new = Sent { document: editor.documents.get(&path).cloned(), diagnostics };
            let old = self.sent.entry(path.clone()).or_default();
            if *old == new && new != Sent::default() {
                continue;
            }
            let known_as = new.document.as_ref().or(old.document.as_ref()).map(|document| document.uri.clone());
            let Some(uri) = known_as.or_else(|| editor.uri(&path)) else { continue };
            *old = Sent { document: Some(Document { uri: uri.clone(), version: i32::MIN }), diagnostics: Vec::new() };
            let version = new.document.as_ref().map(|document| document.version);
            backend.client.publish_diagnostics(uri, new.diagnostics.clone(), version).await;
            if new == Sent::default() {
                self.sent.remove(&path)
            } else {
                self.sent.insert(path, new)
            };
        }
    }

    /// Says that tasks have changed. A client asks again by itself only about the document that was edited.
    fn announce(&mut self, backend: &Backend, editor: &Editor, analyses: &[Arc<Analysis>]) {
        let is_new =
            |analysis: &&Arc<Analysis>| self.analyses.iter().all(|known| known.as_ptr() != Arc::as_ptr(analysis));
        let changed: Vec<_> = analyses.iter().filter(is_new).collect();
        let affects_unedited_documents = changed.iter().flat_map(|analysis| &analysis.task.files).any(|file| {
            editor.documents.get(&file.path).is_some_and(|document| self.documents.get(&file.path) == Some(document))
        });
        let has_changed = !changed.is_empty() || analyses.len() != self.analyses.len();
        (self.analyses, self.documents) = (analyses.iter().map(Arc::downgrade).collect(), editor.documents.clone());
        let (client, capabilities) = (backend.client.clone(), editor.client.clone());
        tokio::spawn(async move {
            if has_changed {
                client.send_notification::<TasksChanged>(Default::default()).await;
            }
            let wants = |feature| {
                affects_unedited_documents && capabilities.has(&format!("/workspace/{feature}/refreshSupport"))
            };
            let lenses = async { wants("codeLens") && client.code_lens_refresh().await.is_ok() };
            let hints = async { wants("inlayHint") && client.inlay_hint_refresh().await.is_ok() };
            let tokens = async { wants("semanticTokens") && client.semantic_tokens_refresh().await.is_ok() };
            tokio::join!(lenses, hints, tokens);
        });
    }
}
