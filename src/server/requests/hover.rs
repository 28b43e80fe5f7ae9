use std::time::Duration;

use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{Hover, HoverContents, HoverParams};

use crate::ide;
use crate::server::{Backend, Context};

/// On a large task a literal's gain waits only this long for its alternatives. Their search goes on, and
/// the next hover shows them.
const WAIT_FOR_ALTERNATIVES: Duration = Duration::from_millis(50);

pub async fn hover(backend: &Backend, params: HoverParams) -> Result<Option<Hover>> {
    let (uri, at) =
        (&params.text_document_position_params.text_document.uri, params.text_document_position_params.position);
    let (send_gain, gain) = tokio::sync::oneshot::channel();
    let whole = backend.on_cached_document(uri, move |context| {
        let (analysis, file, offset) = (&context.analysis, context.file, context.offset(at));
        if let Some(mut gain) = analysis.is_large().then(|| ide::gain_hover(analysis, file, offset)).flatten() {
            gain.contents.paragraph("Alternatives are still being counted.");
            let _ = send_gain.send(convert(context, &gain));
        }
        Some(convert(context, &ide::hover(analysis, file, offset)?))
    });
    let gain_alone = async {
        let gain = gain.await.ok()?;
        tokio::time::sleep(WAIT_FOR_ALTERNATIVES).await;
        Some(gain)
    };
    tokio::select! {
        biased;
        whole = whole => whole,
        Some(gain) = gain_alone => Ok(Some(gain)),
    }
}

fn convert(context: &Context, hover: &ide::Hover) -> Hover {
    let contents = context.editor.markup(&hover.contents, "/textDocument/hover/contentFormat");
    Hover { contents: HoverContents::Markup(contents), range: Some(context.range(hover.span)) }
}
