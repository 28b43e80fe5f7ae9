use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::*;

use crate::ide::features::completion::{self, Completion, CompletionKind, INLINE_BUDGET, Trigger};
use crate::server::{Backend, Context};

pub fn options() -> CompletionOptions {
    CompletionOptions { trigger_characters: Some(vec![" ".into()]), ..Default::default() }
}

pub async fn completion(backend: &Backend, params: CompletionParams) -> Result<Option<CompletionResponse>> {
    let at = params.text_document_position;
    let is_triggered = params.context.is_some_and(|context| context.trigger_character.is_some());
    let trigger = if is_triggered { Trigger::Space } else { Trigger::Invoked };
    let answer = move |context: &Context| {
        let offset = context.offset(at.position);
        let found = completion::completions(&context.analysis, context.file, offset, trigger, &context.cancel)?;
        let range = context.range(found.span);
        let items = found.items.into_iter().enumerate().map(|(rank, item)| convert(context, range, rank, item));
        // The list holds only what starts as typed, so each keystroke has to ask again.
        Some(CompletionList { is_incomplete: true, items: items.collect() }.into())
    };
    backend.on_document(&at.text_document.uri, answer).await
}

pub async fn inline(backend: &Backend, params: InlineCompletionParams) -> Result<Option<Vec<InlineCompletionItem>>> {
    let at = params.text_document_position;
    let answer = move |context: &Context| {
        let (offset, cancel) = (context.offset(at.position), context.cancel.with_time_limit(INLINE_BUDGET));
        let found = completion::inline_completion(&context.analysis, context.file, offset, &cancel)?;
        Some(vec![InlineCompletionItem {
            insert_text: found.text,
            range: Some(context.range(found.span)),
            filter_text: None,
            command: None,
            insert_text_format: None,
        }])
    };
    backend.on_document(&at.text_document.uri, answer).await
}

fn convert(context: &Context, range: Range, rank: usize, item: Completion) -> CompletionItem {
    let renamed: Vec<TextEdit> =
        item.renamed.into_iter().map(|(span, name)| TextEdit::new(context.range(span), name)).collect();
    let has_label_details = context.editor.client.has("/textDocument/completion/completionItem/labelDetailsSupport");
    let has_later_kinds = context.editor.client.has("/textDocument/completion/completionItemKind/valueSet");
    CompletionItem {
        label: item.label,
        label_details: has_label_details
            .then_some(CompletionItemLabelDetails { detail: None, description: Some(item.summary) }),
        kind: Some(match item.kind {
            CompletionKind::Literal | CompletionKind::Predicate => CompletionItemKind::FUNCTION,
            CompletionKind::Variable => CompletionItemKind::VARIABLE,
            CompletionKind::Constant if has_later_kinds => CompletionItemKind::CONSTANT,
            CompletionKind::Constant => CompletionItemKind::VALUE,
            CompletionKind::Setting => CompletionItemKind::PROPERTY,
        }),
        detail: Some(item.detail).filter(|detail| !detail.is_empty()),
        sort_text: Some(format!("{rank:04}")),
        filter_text: Some(item.text.trim_start_matches('\'').into()),
        text_edit: Some(TextEdit::new(range, item.text).into()),
        additional_text_edits: (!renamed.is_empty()).then_some(renamed),
        ..Default::default()
    }
}
