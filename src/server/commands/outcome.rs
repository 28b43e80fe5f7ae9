//! How a command that edits ends: a result for the client, and a message for the user.

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::MessageType;

use crate::ide::{Edit, wording};
use crate::server::Backend;
use crate::server::choose_task::NoTask;
use crate::server::messages::tell;

/// A longer result is a listing, which is of no use in a message.
const MAX_QUOTED_BYTES: usize = 2000;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Inserted,
    /// There was no edit to make.
    Nothing,
    /// There was one, and it was not made.
    Refused,
    Cancelled,
}

pub async fn conclude(backend: &Backend, status: Status, clauses: &[String], message: String) -> Result<Value> {
    if !message.is_empty() {
        let level = if status == Status::Inserted { MessageType::INFO } else { MessageType::WARNING };
        tell(backend, level, &message).await;
    }
    Ok(json!({ "status": status, "clauses": clauses, "message": message }))
}

pub async fn leave_unchanged(backend: &Backend, status: Status, reason: &str) -> Result<Value> {
    conclude(backend, status, &[], format!("Nothing was changed: {reason}.")).await
}

/// Quotes what the `planned` edit would have written, so that the result is not lost.
pub async fn refuse_result(backend: &Backend, planned: Option<Edit>, reason: &str) -> Result<Value> {
    let replacements = planned.iter().flat_map(|edit| &edit.files).flat_map(|file| &file.replacements);
    let text = replacements.map(|replacement| replacement.text.trim()).filter(|text| !text.is_empty()).join(" ");
    if text.is_empty() || text.len() > MAX_QUOTED_BYTES {
        return leave_unchanged(backend, Status::Refused, reason).await;
    }
    let reason = format!("{reason}. The result was `{}`", wording::on_one_line(&text));
    leave_unchanged(backend, Status::Refused, &reason).await
}

pub async fn without_task(backend: &Backend, reason: NoTask) -> Result<Value> {
    match reason {
        NoTask::NotProlog => leave_unchanged(backend, Status::Nothing, "this file is not part of a Prolog task").await,
        NoTask::Dismissed => conclude(backend, Status::Cancelled, &[], String::new()).await,
    }
}
