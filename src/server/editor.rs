//! What the editor holds at one moment.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use tower_lsp_server::ls_types::*;

use super::client_capabilities::ClientCapabilities;
use super::uri;
use crate::ide::edit::recheck::Version;
use crate::logic::Predicate;
use crate::syntax::Source;
use crate::task::{Files, LoadError, Options, Settings, Task, normalise};

#[derive(Clone, Default)]
pub struct Editor {
    pub client: Arc<ClientCapabilities>,
    /// The workspace's folders.
    pub folders: Vec<PathBuf>,
    pub files: Files,
    pub documents: BTreeMap<PathBuf, Document>,
    pub options: Options,
    /// From `initializationOptions`. Later settings are laid over these.
    pub initial_settings: Settings,
    /// How often the client has told of a change in its settings.
    pub settings_changes: u64,
}

#[derive(Clone, PartialEq)]
pub struct Document {
    /// As the client spells it.
    pub uri: Uri,
    pub version: i32,
}

impl Editor {
    pub fn initialise(&mut self, params: &InitializeParams) {
        self.client = ClientCapabilities::new(params).into();
        #[expect(deprecated, reason = "a client without workspace folders sends only these")]
        let root = (params.root_uri.as_ref().map(uri::to_path))
            .or_else(|| Some(normalise(params.root_path.as_ref()?.as_ref())));
        let folders = params.workspace_folders.iter().flatten().map(|folder| uri::to_path(&folder.uri));
        self.folders = folders.chain(root).unique().collect();
    }

    pub fn change_folders(&mut self, WorkspaceFoldersChangeEvent { added, removed }: WorkspaceFoldersChangeEvent) {
        self.folders.retain(|kept| removed.iter().all(|folder| uri::to_path(&folder.uri) != *kept));
        self.folders.extend(added.iter().map(|folder| uri::to_path(&folder.uri)));
    }

    pub fn open(&mut self, TextDocumentItem { uri, version, text, .. }: TextDocumentItem) {
        let path = uri::to_path(&uri);
        self.files.set_buffer(path.clone(), Arc::new(Files::source_of(&path, &text)));
        self.documents.insert(path, Document { uri, version });
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) {
        let path = uri::to_path(&params.text_document.uri);
        let (Some(document), Some(source)) = (self.documents.get_mut(&path), self.files.buffer(&path)) else { return };
        let apply = |source: Arc<Source>, change: TextDocumentContentChangeEvent| {
            Arc::new(match change.range {
                Some(range) => source.edited(self.client.encoding.span(source.text(), range), &change.text),
                None => Files::source_of(&path, &change.text),
            })
        };
        let source = params.content_changes.into_iter().fold(source.clone(), apply);
        document.version = params.text_document.version;
        self.files.set_buffer(path, source);
    }

    pub fn close(&mut self, uri: &Uri) {
        let path = uri::to_path(uri);
        self.files.close_buffer(&path);
        self.documents.remove(&path);
    }

    pub fn uri(&self, path: &Path) -> Option<Uri> {
        self.documents.get(path).map(|document| document.uri.clone()).or_else(|| uri::from_path(path))
    }

    /// `task` has been loaded from this editor's files.
    pub fn version<'a>(&'a self, task: &'a Task) -> Version<'a> {
        Version { task, files: &self.files, options: &self.options }
    }

    /// Whether the document has been opened, edited or closed since `earlier`.
    pub fn has_changed(&self, earlier: &Self, path: &Path) -> bool {
        self.files.buffer(path).map(Arc::as_ptr) != earlier.files.buffer(path).map(Arc::as_ptr)
    }

    /// The task as it would be if a comment named `target`, for a predicate that is no target yet.
    pub fn targeting(&self, task: Arc<Task>, target: Predicate) -> Result<Arc<Task>, LoadError> {
        if task.target(target).is_some() {
            return Ok(task);
        }
        self.version(&task).with_target(target).map(Arc::new)
    }
}
