use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{DocumentFormattingParams, TextEdit};

use super::refusal;
use crate::ide::features::formatting::format;
use crate::server::{Backend, Context};

/// The editor's tab size is not used: the result must be that of `hornsmith fmt`.
pub async fn formatting(backend: &Backend, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
    let answer = |context: &Context| {
        Some(format(&context.analysis.task.files[context.file]).map(|edit| context.editor.text_edits(&edit)))
    };
    backend.on_document(&params.text_document.uri, answer).await?.transpose().map_err(refusal)
}
