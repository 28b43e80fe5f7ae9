use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::*;

use crate::ide::features::navigation::{self, Signature};
use crate::ide::{Line, Markup};
use crate::server::editor::Editor;
use crate::server::{Backend, Context};

pub fn options() -> SignatureHelpOptions {
    SignatureHelpOptions {
        trigger_characters: Some(vec!["(".into(), ",".into()]),
        retrigger_characters: Some(vec![")".into()]),
        ..Default::default()
    }
}

pub async fn signature_help(backend: &Backend, params: SignatureHelpParams) -> Result<Option<SignatureHelp>> {
    let at = params.text_document_position_params;
    let answer = move |context: &Context| {
        let help = navigation::signature_help(&context.analysis.task, context.file, context.offset(at.position))?;
        Some(SignatureHelp {
            signatures: help.signatures.into_iter().map(|signature| convert(&context.editor, signature)).collect(),
            active_signature: Some(help.active_signature as u32),
            active_parameter: Some(help.active_parameter as u32),
        })
    };
    backend.on_document(&at.text_document.uri, answer).await
}

fn convert(editor: &Editor, Signature { label, parameters, meaning }: Signature) -> SignatureInformation {
    // Only offsets can tell apart two parameters of one type.
    let has_offsets =
        editor.client.has("/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport");
    let text = ropey::Rope::from_str(&label);
    let column = |offset| editor.client.encoding.position(&text, offset).character;
    let parameter = |range: std::ops::Range<usize>| ParameterInformation {
        label: match has_offsets {
            true => ParameterLabel::LabelOffsets([column(range.start), column(range.end)]),
            false => ParameterLabel::Simple(label[range].into()),
        },
        documentation: None,
    };
    let documentation = meaning.map(|meaning| {
        let formats = "/textDocument/signatureHelp/signatureInformation/documentationFormat";
        let content = editor.markup(Markup::default().paragraph(Line::message(meaning)), formats);
        if editor.client.has(formats) {
            Documentation::MarkupContent(content)
        } else {
            Documentation::String(content.value)
        }
    });
    let parameters = Some(parameters.into_iter().map(parameter).collect());
    SignatureInformation { label, documentation, parameters, active_parameter: None }
}
