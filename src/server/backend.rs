//! The server's state, and the one way to run work on a snapshot of it.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{Semaphore, watch};
use tower_lsp_server::Client;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::{Position, Range, Uri};

use super::editor::Editor;
use super::progress::Running;
use super::uri;
use crate::engine::Cancel;
use crate::ide::{Analysis, Snapshot, Workspace};
use crate::logic::Predicate;
use crate::syntax::Span;
use crate::task::FileId;

/// More than there are cores, so that a slow request does not hold up a quick one.
const WORKERS: usize = 16;

/// Clones share their state.
#[derive(Clone)]
pub struct Backend {
    pub client: Client,
    pub running: Running,
    editor: watch::Sender<Arc<Editor>>,
    workspace: Arc<Mutex<Workspace>>,
    workers: Arc<Semaphore>,
}

/// What a request about one document is answered from.
pub struct Context {
    /// As it was when the request arrived.
    pub editor: Arc<Editor>,
    /// Of the first task that the document is a part of.
    pub analysis: Arc<Analysis>,
    pub file: FileId,
    /// Set once nobody waits for the answer.
    pub cancel: Cancel,
}

/// Cancels when it is dropped, as a request's future is when the client cancels the request.
#[derive(Default)]
pub struct CancelOnDrop(pub Cancel);

impl Backend {
    pub fn new(client: Client) -> Self {
        let (editor, workers) = (watch::Sender::default(), Arc::new(Semaphore::new(WORKERS)));
        Self { client, running: Running::default(), editor, workspace: Arc::default(), workers }
    }

    pub fn editor(&self) -> Arc<Editor> {
        self.editor.borrow().clone()
    }

    /// Diagnostics follow by themselves.
    pub fn update_editor(&self, change: impl FnOnce(&mut Editor)) {
        self.editor.send_modify(|editor| change(Arc::make_mut(editor)));
    }

    pub fn editor_changes(&self) -> watch::Receiver<Arc<Editor>> {
        self.editor.subscribe()
    }

    /// Answers from the document's task, off the main task. A document that is not Prolog gets `None`.
    pub async fn on_document<T: Send + 'static>(
        &self,
        uri: &Uri,
        answer: impl FnOnce(&Context) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        self.on_target(uri, None, answer).await
    }

    /// Like [`Self::on_document`]. Of several tasks that share the document, it prefers one with this target.
    pub async fn on_target<T: Send + 'static>(
        &self,
        uri: &Uri,
        target: Option<Predicate>,
        answer: impl FnOnce(&Context) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let (editor, path) = (self.editor(), uri::to_path(uri));
        let wanted = path.clone();
        let mut snapshots =
            self.load(&editor, move |workspace| workspace.tasks_of(&wanted).unwrap_or_default()).await?;
        snapshots
            .sort_by_key(|snapshot| target.is_some_and(|target| snapshot.analysis().task.target(target).is_none()));
        let with_file =
            |snapshot: &Snapshot| Some((snapshot.analysis().clone(), snapshot.analysis().task.file_id(&path)?));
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
        let (workspace, editor) = (self.workspace.clone(), editor.clone());
        let loaded = self.work(move |cancel| {
            let mut workspace = workspace.lock();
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

impl Context {
    pub fn offset(&self, position: Position) -> usize {
        self.editor.abilities.encoding.offset(self.text(), position)
    }

    pub fn position(&self, offset: usize) -> Position {
        self.editor.abilities.encoding.position(self.text(), offset)
    }

    pub fn span(&self, range: Range) -> Span {
        self.editor.abilities.encoding.span(self.text(), range)
    }

    pub fn range(&self, span: Span) -> Range {
        self.editor.abilities.encoding.range(self.text(), span)
    }

    fn text(&self) -> &ropey::Rope {
        self.analysis.source(self.file).text()
    }
}

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
