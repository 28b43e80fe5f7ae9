use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{Hover, HoverContents, HoverParams};

use crate::ide;
use crate::server::{Backend, Context};

pub async fn hover(backend: &Backend, params: HoverParams) -> Result<Option<Hover>> {
    let at = params.text_document_position_params;
    let answer = move |context: &Context| {
        let hover = ide::hover(&context.analysis, context.file, context.offset(at.position))?;
        let contents = context.editor.markup(&hover.contents, "/textDocument/hover/contentFormat");
        Some(Hover { contents: HoverContents::Markup(contents), range: Some(context.range(hover.span)) })
    };
    backend.on_document(&at.text_document.uri, answer).await
}
