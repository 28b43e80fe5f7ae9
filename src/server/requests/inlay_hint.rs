use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{InlayHint, InlayHintParams};

use crate::ide;
use crate::server::{Backend, Context};

pub async fn inlay_hint(backend: &Backend, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
    let answer = move |context: &Context| {
        let convert = |hint: ide::InlayHint| InlayHint {
            position: context.position(hint.offset),
            label: hint.label.into(),
            tooltip: Some(hint.tooltip.into()),
            padding_left: Some(true),
            padding_right: None,
            kind: None,
            text_edits: None,
            data: None,
        };
        let hints = ide::inlay_hints(&context.analysis, context.file, context.span(params.range));
        Some(hints.into_iter().map(convert).collect())
    };
    backend.on_document(&params.text_document.uri, answer).await
}
