//! What the client can do, and what the server offers.

use std::path::PathBuf;

use itertools::Itertools;
use serde_json::Value;
use tower_lsp_server::ls_types::*;

use super::positions::Encoding;
use super::requests::{semantic_tokens, signature_help};
use super::{commands, uri};

#[derive(Clone, Default)]
pub struct Abilities {
    pub encoding: Encoding,
    /// The client's process, if it can be watched from here.
    pub process: Option<u32>,
    /// The workspace's folders.
    pub folders: Vec<PathBuf>,
    declared: Value,
}

impl Abilities {
    pub fn new(params: &InitializeParams) -> Self {
        let declared = serde_json::to_value(&params.capabilities).unwrap_or_default();
        // A client in another container has a number that means nothing here.
        let process = params.process_id.filter(|&process| is_running(process));
        #[expect(deprecated, reason = "a client without workspace folders sends only this")]
        let root = params.root_uri.iter();
        let folders = params.workspace_folders.iter().flatten().map(|folder| &folder.uri).chain(root);
        let folders = folders.map(uri::to_path).unique().collect();
        let mut abilities = Self { encoding: Encoding::Utf16, process, folders, declared };
        // UTF-16 comes first, because there a stray byte and its replacement are equally wide.
        let offers = |encoding| abilities.lists("/general/positionEncodings", encoding);
        if offers("utf-8") && !offers("utf-16") {
            abilities.encoding = Encoding::Utf8;
        }
        abilities
    }

    /// Whether the client declared the capability at this JSON pointer, such as `/window/workDoneProgress`.
    pub fn has(&self, pointer: &str) -> bool {
        self.declared.pointer(pointer).is_some_and(|found| !matches!(found, Value::Null | Value::Bool(false)))
    }

    /// Whether the list at this JSON pointer holds `item`.
    pub fn lists(&self, pointer: &str, item: &str) -> bool {
        self.declared.pointer(pointer).and_then(Value::as_array).is_some_and(|items| items.contains(&item.into()))
    }

    pub fn has_action_literals(&self) -> bool {
        self.has("/textDocument/codeAction/codeActionLiteralSupport")
    }

    pub fn has_versioned_edits(&self) -> bool {
        self.has("/workspace/workspaceEdit/documentChanges") || self.can_create_files()
    }

    pub fn can_create_files(&self) -> bool {
        self.lists("/workspace/workspaceEdit/resourceOperations", "create")
    }
}

pub fn offered(abilities: &Abilities) -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        ..Default::default()
    };
    ServerCapabilities {
        position_encoding: Some(match abilities.encoding {
            Encoding::Utf8 => PositionEncodingKind::UTF8,
            Encoding::Utf16 => PositionEncodingKind::UTF16,
        }),
        text_document_sync: Some(sync.into()),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: commands::names(),
            work_done_progress_options: WorkDoneProgressOptions { work_done_progress: Some(true) },
        }),
        code_action_provider: Some(true.into()),
        code_lens_provider: Some(CodeLensOptions { resolve_provider: None }),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        rename_provider: Some(match abilities.has("/textDocument/rename/prepareSupport") {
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
        completion_provider: Some(super::requests::completion::options()),
        inline_completion_provider: abilities.has("/textDocument/inlineCompletion").then_some(OneOf::Left(true)),
        hover_provider: Some(true.into()),
        inlay_hint_provider: Some(OneOf::Left(true)),
        ..Default::default()
    }
}

#[cfg(unix)]
pub fn is_running(process: u32) -> bool {
    let process = i32::try_from(process).ok().and_then(rustix::process::Pid::from_raw);
    process.is_some_and(|process| rustix::process::test_kill_process(process) != Err(rustix::io::Errno::SRCH))
}

/// Elsewhere the end of standard input is the only sign.
#[cfg(not(unix))]
pub fn is_running(_process: u32) -> bool {
    true
}
