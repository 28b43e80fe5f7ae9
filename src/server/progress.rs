//! Long work that the user can watch and cancel.

use std::time::Duration;

use tokio::sync::{oneshot, watch};
use tower_lsp_server::Client;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::{ProgressToken, WorkDoneProgressCancelParams};

use super::Backend;
use super::backend::CancelOnDrop;
use super::messages::without_links;
use crate::engine::Cancel;
use crate::logic::STACK_BYTES;

const BETWEEN_REPORTS: Duration = Duration::from_millis(100);
/// How long a client may take to accept a progress token.
const TOKEN_TIMEOUT: Duration = Duration::from_secs(1);

/// Takes the fraction that is done, and a message.
pub type Report<'a> = &'a (dyn Fn(f64, String) + Sync);

pub async fn cancel(backend: &Backend, params: WorkDoneProgressCancelParams) {
    backend.running.cancel(&params.token);
}

/// Runs `job` on threads of its own, so that no other request waits for it. `None` if the user cancels.
///
/// `given` is the token that came with the request, if any.
pub async fn search<T: Send + 'static>(
    backend: &Backend,
    title: String,
    given: Option<ProgressToken>,
    job: impl FnOnce(&Cancel, Report) -> T + Send + 'static,
) -> Result<Option<T>> {
    let is_given = given.is_some();
    let (token, cancelled) = backend.running.register(given);
    let (reports, received) = watch::channel((0.0, String::new()));
    let (is_running, has_ended) = oneshot::channel::<()>();
    let shown = (is_given || backend.editor().client.has("/window/workDoneProgress"))
        .then(|| tokio::spawn(show(backend.client.clone(), token, is_given, title, received, has_ended)));

    let guard = CancelOnDrop::default();
    let cancel = guard.0.clone();
    let finished = tokio::task::spawn_blocking(move || {
        let report = |fraction, message| drop(reports.send_replace((fraction, message)));
        let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build().ok()?;
        Some(pool.install(|| job(&cancel, &report)))
    });
    let result = tokio::select! {
        biased;
        _ = cancelled => Ok(None),
        finished = finished => finished.ok().flatten().map(Some).ok_or_else(Error::internal_error),
    };
    drop((guard, is_running));
    if let Some(shown) = shown {
        let _ = shown.await;
    }
    result
}

/// A task of its own, so that the progress ends even when the request is dropped.
async fn show(
    client: Client,
    token: ProgressToken,
    is_given: bool,
    title: String,
    mut reports: watch::Receiver<(f64, String)>,
    has_ended: oneshot::Receiver<()>,
) {
    let create = tokio::time::timeout(TOKEN_TIMEOUT, client.create_work_done_progress(token.clone()));
    if !is_given && !matches!(create.await, Ok(Ok(()))) {
        return;
    }
    let progress = client.progress(token, without_links(&title)).with_percentage(0).with_cancel_button().begin().await;
    let follow = async {
        let mut percentage = 0;
        while reports.changed().await.is_ok() {
            let (fraction, message) = reports.borrow_and_update().clone();
            percentage = ((fraction * 100.0) as u32).clamp(percentage, 100);
            progress.report_with_message(without_links(&message), percentage, Some(true)).await;
            tokio::time::sleep(BETWEEN_REPORTS).await;
        }
    };
    tokio::select! {
        () = follow => {}
        _ = has_ended => {}
    }
    progress.finish().await;
}
