//! The searches under way, by their progress tokens.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use tokio::sync::{oneshot, watch};
use tower_lsp_server::jsonrpc::Request;
use tower_lsp_server::ls_types::ProgressToken;

/// Dropping a search's sender cancels it.
#[derive(Clone, Default)]
pub struct Running {
    searches: Arc<Mutex<FxHashMap<ProgressToken, oneshot::Sender<()>>>>,
    started: Arc<AtomicU32>,
    /// The requests' own tokens whose `end` has not yet reached the output.
    unended: watch::Sender<Vec<Value>>,
}

impl Running {
    pub fn cancel(&self, token: &ProgressToken) {
        self.searches.lock().remove(token);
    }

    pub fn cancel_all(&self) {
        self.searches.lock().clear();
    }

    /// A request's own token is invalid after its reply, so the reply waits for this.
    pub async fn progress_ended(&self, token: &Value) {
        let _ = self.unended.subscribe().wait_for(|tokens| !tokens.contains(token)).await;
    }

    /// Takes each message that leaves for the client, just before it is written.
    pub fn note_output(&self, message: &Request) {
        let is_end = |params: &&Value| message.method() == "$/progress" && params["value"]["kind"] == "end";
        if let Some(end) = message.params().filter(is_end) {
            self.unended.send_modify(|tokens| tokens.retain(|token| *token != end["token"]));
        }
    }

    /// Takes the request's own token, or else makes one. The receiver hears when the search is cancelled.
    pub fn register(&self, given: Option<ProgressToken>) -> (ProgressToken, oneshot::Receiver<()>) {
        self.unended.send_modify(|tokens| tokens.extend(given.iter().map(|token| json!(token))));
        let number = self.started.fetch_add(1, Ordering::Relaxed);
        let token = given.unwrap_or_else(|| ProgressToken::String(format!("hornsmith/search/{number}")));
        let (sender, cancelled) = oneshot::channel();
        let mut searches = self.searches.lock();
        searches.retain(|_, sender| !sender.is_closed());
        searches.insert(token.clone(), sender);
        (token, cancelled)
    }
}
