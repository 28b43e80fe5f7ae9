//! The server's state, and the one way to run work on a snapshot of it.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Mutex, Semaphore, watch};
use tower_lsp_server::Client;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::Uri;

use super::context::Context;
use super::editor::Editor;
use super::origin::Origin;
use super::running::Running;
use super::uri;
use crate::engine::Cancel;
use crate::ide::{Analysis, Snapshot, SnapshotCache, Workspace};
use crate::task::{TableFormat, Task};

/// More than there are cores, so that a slow request does not hold up a quick one.
const WORKERS: usize = 16;
/// How long a hover waits for the workspace, which may be loading another task, before it uses the cache.
const WAIT_FOR_WORKSPACE: Duration = Duration::from_millis(15);

/// Clones share their state.
#[derive(Clone)]
pub struct Backend {
    pub client: Client,
    pub running: Running,
    /// Held from when an edit is computed until it shows in the text, so that the next one builds on it.
    pub editing: Arc<Mutex<()>>,
    /// What the viewer's last search started from.
    pub last_report: Arc<parking_lot::Mutex<Option<Origin>>>,
    editor: watch::Sender<Arc<Editor>>,
    workspace: Arc<Mutex<Workspace>>,
    snapshot_cache: SnapshotCache,
    workers: Arc<Semaphore>,
}

/// Cancels when it is dropped, as a request's future is when the client cancels the request.
#[derive(Default)]
pub struct CancelOnDrop(pub Cancel);

impl Backend {
    pub fn new(client: Client) -> Self {
        let (editor, workers) = (watch::Sender::default(), Arc::new(Semaphore::new(WORKERS)));
        let workspace = Workspace::default();
        let (snapshot_cache, workspace) = (workspace.snapshot_cache(), Arc::new(Mutex::new(workspace)));
        let (running, editing, last_report) = Default::default();
        Self { client, running, editing, last_report, editor, workspace, snapshot_cache, workers }
    }

    pub fn editor(&self) -> Arc<Editor> {
        self.editor.borrow().clone()
    }

    /// The publisher sees the change and sends new diagnostics.
    pub fn update_editor(&self, change: impl FnOnce(&mut Editor)) {
        self.editor.send_modify(|editor| change(Arc::make_mut(editor)));
    }

    pub fn editor_changes(&self) -> watch::Receiver<Arc<Editor>> {
        self.editor.subscribe()
    }

    /// Answers from the document's task, off the main task. A document that is not Prolog, such as a table, gets `None`.
    pub async fn on_document<T: Send + 'static>(
        &self,
        uri: &Uri,
        answer: impl FnOnce(&Context) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        if TableFormat::of(&uri::to_path(uri)).is_some() { Ok(None) } else { self.on_task(uri, |_| true, answer).await }
    }

    /// Like [`Self::on_document`], from the first of the document's tasks that `is_wanted`.
    pub async fn on_task<T: Send + 'static>(
        &self,
        uri: &Uri,
        is_wanted: impl Fn(&Task) -> bool,
        answer: impl FnOnce(&Context) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let (editor, path) = (self.editor(), uri::to_path(uri));
        let mut snapshots = self.tasks_of(&editor, &path).await?;
        snapshots.retain(|snapshot| is_wanted(&snapshot.analysis().task));
        self.answer(editor, &path, snapshots, answer).await
    }

    /// Like [`Self::on_document`], but another task's load does not delay it. Not for edits: see
    /// [`SnapshotCache::task_of`].
    pub async fn on_cached_document<T: Send + 'static>(
        &self,
        uri: &Uri,
        answer: impl FnOnce(&Context) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let (editor, path) = (self.editor(), uri::to_path(uri));
        let cached = async {
            tokio::time::sleep(WAIT_FOR_WORKSPACE).await;
            let (snapshot_cache, editor, path) = (self.snapshot_cache.clone(), editor.clone(), path.clone());
            self.work(move |_| snapshot_cache.task_of(&path, &editor.files, &editor.options)).await.ok()?
        };
        let snapshots = tokio::select! {
            biased;
            loaded = self.tasks_of(&editor, &path) => loaded?,
            Some(snapshot) = cached => vec![snapshot],
        };
        self.answer(editor, &path, snapshots, answer).await
    }

    pub async fn tasks_of(&self, editor: &Arc<Editor>, path: &Path) -> Result<Vec<Snapshot>> {
        let path = path.to_owned();
        self.load(editor, move |workspace| workspace.tasks_of(&path).unwrap_or_default()).await
    }

    async fn answer<T: Send + 'static>(
        &self,
        editor: Arc<Editor>,
        path: &Path,
        snapshots: Vec<Snapshot>,
        answer: impl FnOnce(&Context) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let with_file =
            |snapshot: &Snapshot| Some((snapshot.analysis().clone(), snapshot.analysis().task.file_id(path)?));
        let Some((analysis, file)) = snapshots.iter().find_map(with_file) else { return Ok(None) };
        self.work(move |cancel| {
            let context = Context { editor, analysis, file, cancel };
            if context.cancel.is_cancelled() { None } else { answer(&context) }
        })
        .await
    }

    /// Answers from the tasks of all the open documents.
    pub async fn on_workspace<T: Send + 'static>(
        &self,
        answer: impl FnOnce(&Editor, &[Arc<Analysis>], &Cancel) -> T + Send + 'static,
    ) -> Result<T> {
        let editor = self.editor();
        let open = self.load(&editor, Workspace::open_tasks).await?;
        let analyses = analyses(&open.snapshots);
        self.work(move |cancel| answer(&editor, &analyses, &cancel)).await
    }

    /// Gives `read` the workspace as `editor` has it. Keep the snapshots for as long as work on them matters.
    pub async fn load<T: Send + 'static>(
        &self,
        editor: &Arc<Editor>,
        read: impl FnOnce(&mut Workspace) -> T + Send + 'static,
    ) -> Result<T> {
        // Waiting here, and not on a worker, leaves the workers free for hovers.
        let (mut workspace, editor) = (self.workspace.clone().lock_owned().await, editor.clone());
        let loaded = self.work(move |cancel| {
            (!cancel.is_cancelled()).then(|| {
                workspace.update(&editor.files, &editor.options);
                read(&mut workspace)
            })
        });
        loaded.await?.ok_or_else(Error::request_cancelled)
    }

    /// Runs `job` on another thread. A panic becomes an error, and dropping the future cancels the job.
    pub async fn work<T: Send + 'static>(&self, job: impl FnOnce(Cancel) -> T + Send + 'static) -> Result<T> {
        let guard = CancelOnDrop::default();
        let (cancel, permit) = (guard.0.clone(), self.workers.clone().acquire_owned().await);
        let finished = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            job(cancel)
        });
        finished.await.map_err(|error| Error { message: error.to_string().into(), ..Error::internal_error() })
    }
}

pub fn analyses(snapshots: &[Snapshot]) -> Vec<Arc<Analysis>> {
    snapshots.iter().map(|snapshot| snapshot.analysis().clone()).collect()
}

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

#[cfg(test)]
mod tests {
    use tower_lsp_server::ls_types::TextDocumentItem;

    use super::*;

    #[tokio::test]
    async fn a_hover_sees_the_latest_text_while_the_workspace_is_busy() {
        let (service, _socket) = tower_lsp_server::LspService::new(Backend::new);
        let (backend, uri) = (service.inner(), "untitled:a".parse::<Uri>().unwrap());
        let open = |text: &str| {
            let document = TextDocumentItem::new(uri.clone(), "prolog".into(), 1, text.into());
            backend.update_editor(|editor| editor.open(document));
        };
        let text = |context: &Context| Some(context.text().to_string());
        open("p(a).");
        backend.on_document(&uri, text).await.unwrap();
        let _busy = backend.workspace.lock().await;
        assert_eq!(backend.on_cached_document(&uri, text).await.unwrap().unwrap(), "p(a).");
        open("p(b).");
        assert_eq!(backend.on_cached_document(&uri, text).await.unwrap().unwrap(), "p(b).");
    }
}
