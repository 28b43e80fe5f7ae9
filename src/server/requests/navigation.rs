//! Definition, references, highlights and rename.

use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::*;

use super::refusal;
use crate::ide::db::names::{Occurrence, Usage};
use crate::ide::features::navigation::{self, MAX_REFERENCES};
use crate::ide::{Place, wording};
use crate::server::{Backend, Context, messages};

pub async fn definition(backend: &Backend, params: GotoDefinitionParams) -> Result<Option<GotoDefinitionResponse>> {
    let at = params.text_document_position_params;
    let answer = move |context: &Context| {
        let places = navigation::definition(
            &context.analysis.task,
            &context.analysis.files,
            context.file,
            context.offset(at.position),
        );
        Some(locations(context, &places).into())
    };
    backend.on_document(&at.text_document.uri, answer).await
}

pub async fn references(backend: &Backend, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
    let (at, with_definitions) = (params.text_document_position, params.context.include_declaration);
    let answer = move |context: &Context| {
        let offset = context.offset(at.position);
        let places = navigation::references(
            &context.analysis.task,
            &context.analysis.files,
            context.file,
            offset,
            with_definitions,
        );
        Some(locations(context, &places))
    };
    let mut found = backend.on_document(&at.text_document.uri, answer).await?;
    if let Some(found) = found.as_mut().filter(|found| found.len() > MAX_REFERENCES) {
        found.truncate(MAX_REFERENCES);
        let message = format!("Only the first {} references are listed.", wording::number(MAX_REFERENCES as u64));
        messages::tell(backend, MessageType::WARNING, &message).await;
    }
    Ok(found)
}

pub async fn highlights(backend: &Backend, params: DocumentHighlightParams) -> Result<Option<Vec<DocumentHighlight>>> {
    let at = params.text_document_position_params;
    let answer = move |context: &Context| {
        let convert = |found: Occurrence| {
            let is_head = found.usage == Usage::Definition;
            let kind = if is_head { DocumentHighlightKind::WRITE } else { DocumentHighlightKind::READ };
            DocumentHighlight { range: context.range(found.span), kind: Some(kind) }
        };
        let found = navigation::highlights(&context.analysis.task, context.file, context.offset(at.position));
        Some(found.into_iter().map(convert).collect())
    };
    backend.on_document(&at.text_document.uri, answer).await
}

pub async fn prepare_rename(
    backend: &Backend,
    at: TextDocumentPositionParams,
) -> Result<Option<PrepareRenameResponse>> {
    let answer = move |context: &Context| {
        let span = navigation::prepare_rename(&context.analysis.task, context.file, context.offset(at.position));
        Some(span.map(|span| PrepareRenameResponse::Range(context.range(span))))
    };
    backend.on_document(&at.text_document.uri, answer).await?.transpose().map_err(refusal)
}

pub async fn rename(backend: &Backend, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
    let (at, name) = (params.text_document_position, params.new_name);
    let answer = move |context: &Context| {
        let edit = navigation::rename(
            &context.analysis.task,
            &context.analysis.files,
            context.file,
            context.offset(at.position),
            &name,
        );
        Some(edit.map(|edit| context.editor.workspace_edit(&edit)))
    };
    backend.on_document(&at.text_document.uri, answer).await?.transpose().map_err(refusal)
}

fn locations(context: &Context, places: &[Place]) -> Vec<Location> {
    places.iter().filter_map(|place| context.editor.location(place)).collect()
}
