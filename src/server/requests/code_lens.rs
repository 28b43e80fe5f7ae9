use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{CodeLens, CodeLensParams};

use crate::ide;
use crate::server::{Backend, Context, commands};

pub async fn code_lens(backend: &Backend, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
    let uri = params.text_document.uri.clone();
    let answer = move |context: &Context| {
        let convert = |lens: ide::Lens| CodeLens {
            range: context.range(lens.span),
            command: Some(commands::to_protocol(&uri, lens.title, &lens.command)),
            data: None,
        };
        Some(ide::lenses(&context.analysis, context.file).into_iter().map(convert).collect())
    };
    backend.on_document(&params.text_document.uri, answer).await
}
