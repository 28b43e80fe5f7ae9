//! `hornsmith/report`: the search viewer's page.

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::{ProgressToken, Uri};

use super::refusal;
use crate::ide::Place;
use crate::learn::Unfit;
use crate::logic::Predicate;
use crate::server::choose_task::NoTask;
use crate::server::commands::{parse_algorithm, parse_predicate};
use crate::server::origin::Origin;
use crate::server::{Backend, progress};
use crate::task::{Target, Task};
use crate::viewer::{Nonce, Recording};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Params {
    uri: Uri,
    target: Option<String>,
    algorithm: Option<String>,
    start: Option<String>,
    nonce: Option<String>,
    work_done_token: Option<ProgressToken>,
}

pub async fn report(backend: &Backend, params: Params) -> Result<Value> {
    let Params { uri, target, algorithm, start, nonce, work_done_token } = params;
    let named = target.as_deref().map(parse_predicate).transpose()?;
    let algorithm = algorithm.as_deref().map(parse_algorithm).transpose()?;
    let nonce = nonce.map(|text| Nonce::new(&text).ok_or_else(|| Error::invalid_params("`nonce` must be base64")));
    let nonce = nonce.transpose()?;
    let origin = Origin::find(backend, &uri, named).await?.map_err(|reason| match reason {
        NoTask::NotProlog => refusal("This file is not part of a Prolog task."),
        NoTask::Dismissed => Error::request_cancelled(),
    })?;
    let Origin { mut task, editor, .. } = origin.clone();

    let page = progress::search(backend, "Record the search".into(), work_done_token, move |cancel, report| {
        if let Some(named) = named {
            task = editor.targeting(task, named).map_err(|error| Unfit(error.to_string()))?;
        }
        let recording = Recording {
            task: &task,
            target: choose_target(&task, named)?,
            algorithm: algorithm.unwrap_or(task.settings.learner()),
            start: start.as_deref(),
            cancel,
            progress: &|made| report(made.fraction, made.message),
            link: &|location| editor.location(&Place::in_task(&task, location)).map(|location| json!(location)),
        };
        recording.run().map(|report| report.html(nonce))
    });
    let html = page.await?.ok_or_else(Error::request_cancelled)?.map_err(|Unfit(reason)| refusal(reason))?;
    *backend.last_report.lock() = Some(origin);
    Ok(json!({ "html": html }))
}

fn choose_target(task: &Task, named: Option<Predicate>) -> std::result::Result<&Target, Unfit> {
    let target = named.map_or(task.targets.first(), |named| task.target(named));
    target.ok_or_else(|| Unfit("There is no target here. Add `pos/1` examples, or name a predicate to learn.".into()))
}
