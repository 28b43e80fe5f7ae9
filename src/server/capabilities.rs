//! What the server offers.

use tower_lsp_server::ls_types::*;

use super::client_capabilities::ClientCapabilities;
use super::commands;
use super::positions::Encoding;
use super::requests::{code_action, completion, semantic_tokens, signature_help};

pub fn offered(capabilities: &ClientCapabilities) -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        ..Default::default()
    };
    let folders =
        WorkspaceFoldersServerCapabilities { supported: Some(true), change_notifications: Some(OneOf::Left(true)) };
    ServerCapabilities {
        position_encoding: Some(match capabilities.encoding {
            Encoding::Utf8 => PositionEncodingKind::UTF8,
            Encoding::Utf16 => PositionEncodingKind::UTF16,
        }),
        text_document_sync: Some(sync.into()),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: commands::names(),
            work_done_progress_options: WorkDoneProgressOptions { work_done_progress: Some(true) },
        }),
        code_action_provider: Some(match capabilities.has_action_literals() {
            true => code_action::options().into(),
            false => true.into(),
        }),
        code_lens_provider: Some(CodeLensOptions { resolve_provider: None }),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        rename_provider: Some(match capabilities.has("/textDocument/rename/prepareSupport") {
            true => OneOf::Right(RenameOptions {
                prepare_provider: Some(true),
                work_done_progress_options: Default::default(),
            }),
            false => OneOf::Left(true),
        }),
        document_symbol_provider: Some(OneOf::Left(true)),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        folding_range_provider: Some(true.into()),
        selection_range_provider: Some(true.into()),
        signature_help_provider: Some(signature_help::options()),
        semantic_tokens_provider: Some(semantic_tokens::options().into()),
        document_formatting_provider: Some(OneOf::Left(true)),
        completion_provider: Some(completion::options()),
        inline_completion_provider: capabilities.has("/textDocument/inlineCompletion").then_some(OneOf::Left(true)),
        hover_provider: Some(true.into()),
        inlay_hint_provider: Some(OneOf::Left(true)),
        workspace: Some(WorkspaceServerCapabilities { workspace_folders: Some(folders), file_operations: None }),
        ..Default::default()
    }
}
