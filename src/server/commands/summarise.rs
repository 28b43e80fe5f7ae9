//! What a click on a lens's figures does.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{MessageType, Uri};

use super::{Invocation, parse_predicate};
use crate::ide;
use crate::server::{Backend, messages};
use crate::task::Task;

pub const NAME: &str = "hornsmith.summarise";

#[derive(Serialize, Deserialize)]
pub struct Argument {
    pub uri: Uri,
    pub target: String,
    /// From 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clause: Option<usize>,
}

pub async fn run(backend: &Backend, invocation: Invocation) -> Result<Value> {
    let Argument { uri, target, clause } = invocation.argument()?;
    let predicate = parse_predicate(&target)?;
    let has_target = |task: &Task| task.target(predicate).is_some();
    let summary = backend.on_task(&uri, has_target, move |context| {
        let (analysis, target) = (&context.analysis, context.analysis.task.target(predicate)?);
        Some(ide::summary(analysis, target, analysis.theory(target).find(|found| Some(found.number()) == clause)))
    });
    let summary = summary.await?.unwrap_or_else(|| format!("{target} is not a target here."));
    messages::tell(backend, MessageType::INFO, &summary).await;
    Ok(summary.into())
}
