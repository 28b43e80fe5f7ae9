//! Symbols, folding and selection ranges.

use std::sync::Arc;

use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::*;

use crate::engine::Cancel;
use crate::ide::features::navigation::{self, Fold, PredicateSymbol};
use crate::ide::{Analysis, Place};
use crate::logic::Predicate;
use crate::server::editor::Editor;
use crate::server::{Backend, Context};
use crate::task::{Files, Location};

/// How many names of files and folders are looked at in each of the workspace's folders.
const MAX_NAMES: usize = 20_000;

pub async fn document_symbols(
    backend: &Backend,
    params: DocumentSymbolParams,
) -> Result<Option<DocumentSymbolResponse>> {
    let answer = |context: &Context| {
        let symbols = navigation::document_symbols(&context.analysis.task, context.file).into_iter();
        if context.editor.client.has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport") {
            return Some(DocumentSymbolResponse::Nested(symbols.map(|symbol| nested(context, &symbol)).collect()));
        }
        let place = |span| context.analysis.place(Location { file: context.file, span });
        let found = symbols.filter_map(|symbol| flat(&context.editor, symbol.predicate, &place(symbol.span)));
        Some(DocumentSymbolResponse::Flat(found.collect()))
    };
    backend.on_document(&params.text_document.uri, answer).await
}

/// The open tasks come first.
pub async fn workspace_symbols(
    backend: &Backend,
    params: WorkspaceSymbolParams,
) -> Result<Option<WorkspaceSymbolResponse>> {
    let answer = move |editor: &Editor, analyses: &[Arc<Analysis>], cancel: &Cancel| {
        let open = analyses.iter().flat_map(|analysis| &analysis.task.files).map(|file| file.path.clone());
        let others = editor.folders.iter().flat_map(|folder| Files::walk(folder, MAX_NAMES));
        let paths = open.chain(others).take_while(|_| !cancel.is_cancelled());
        let found = navigation::workspace_symbols(&editor.files, paths, &params.query);
        Some(WorkspaceSymbolResponse::Flat(
            found.iter().filter_map(|(predicate, place)| flat(editor, *predicate, place)).collect(),
        ))
    };
    backend.on_workspace(answer).await
}

pub async fn folding_ranges(backend: &Backend, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
    let convert = |fold: Fold| FoldingRange {
        start_line: fold.first_line as u32,
        end_line: fold.last_line as u32,
        kind: fold.is_comment.then_some(FoldingRangeKind::Comment),
        ..Default::default()
    };
    let answer = move |context: &Context| {
        Some(navigation::folds(&context.analysis.task, context.file).into_iter().map(convert).collect())
    };
    backend.on_document(&params.text_document.uri, answer).await
}

pub async fn selection_ranges(backend: &Backend, params: SelectionRangeParams) -> Result<Option<Vec<SelectionRange>>> {
    let answer = move |context: &Context| {
        let around = |&position: &Position| {
            let spans = navigation::selection_ranges(&context.analysis.task, context.file, context.offset(position));
            let nest = |outer: Option<SelectionRange>, span| {
                Some(SelectionRange { range: context.range(span), parent: outer.map(Box::new) })
            };
            spans.into_iter().rev().fold(None, nest)
        };
        params.positions.iter().map(around).collect()
    };
    backend.on_document(&params.text_document.uri, answer).await
}

#[expect(deprecated, reason = "the protocol's type has the field")]
fn nested(context: &Context, symbol: &PredicateSymbol) -> DocumentSymbol {
    DocumentSymbol {
        name: symbol.predicate.to_string(),
        detail: Some(symbol.detail()),
        kind: SymbolKind::FUNCTION,
        range: context.range(symbol.span),
        selection_range: context.range(symbol.name_span),
        tags: None,
        deprecated: None,
        children: None,
    }
}

#[expect(deprecated, reason = "the protocol's type has the field")]
fn flat(editor: &Editor, predicate: Predicate, place: &Place) -> Option<SymbolInformation> {
    Some(SymbolInformation {
        name: predicate.to_string(),
        kind: SymbolKind::FUNCTION,
        location: editor.location(place)?,
        tags: None,
        deprecated: None,
        container_name: None,
    })
}
