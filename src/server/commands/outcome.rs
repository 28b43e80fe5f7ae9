//! How a command that edits ends: a result for the client, and a message for the user.

use serde::Serialize;
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::MessageType;

use crate::server::Backend;
use crate::server::messages::tell;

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
