//! Which function takes which message.

use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::*;
use tower_lsp_server::{ClientSocket, LanguageServer, LspService};

use super::requests::*;
use super::{Backend, capabilities, commands, configuration, progress};

pub fn service() -> (LspService<Backend>, ClientSocket) {
    LspService::build(Backend::new)
        .custom_method("window/workDoneProgress/cancel", progress::cancel)
        .custom_method("hornsmith/report", report::report)
        .custom_method("hornsmith/tasks", tasks::tasks)
        .custom_method("textDocument/inlineCompletion", completion::inline)
        .finish()
}

/// Each row is a method of the trait, and the function that answers it.
macro_rules! route {
    ($($method:ident($params:ty) -> $answer:ty = $handler:path;)*) => {
        $(async fn $method(&self, params: $params) -> Result<Option<$answer>> { $handler(self, params).await })*
    };
}

impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        self.update_editor(|editor| editor.initialise(&params));
        let capabilities = capabilities::offered(&self.editor().client);
        configuration::initialise(self, params.initialization_options.unwrap_or_default());
        let server_info = ServerInfo { name: "hornsmith".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
        Ok(InitializeResult { capabilities, server_info: Some(server_info), ..Default::default() })
    }

    async fn initialized(&self, _: InitializedParams) {
        configuration::subscribe(self);
    }

    async fn shutdown(&self) -> Result<()> {
        self.running.cancel_all();
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.update_editor(|editor| editor.open(params.text_document));
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.update_editor(|editor| editor.change(params));
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.update_editor(|editor| editor.close(&params.text_document.uri));
    }

    /// The disk is watched anyway; this only spares the wait.
    async fn did_change_watched_files(&self, _: DidChangeWatchedFilesParams) {
        self.update_editor(|_| {});
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        configuration::change(self, params.settings);
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        self.update_editor(|editor| editor.change_folders(params.event));
    }

    route! {
        execute_command(ExecuteCommandParams) -> LSPAny = commands::execute;
        code_action(CodeActionParams) -> CodeActionResponse = code_action::code_action;
        code_lens(CodeLensParams) -> Vec<CodeLens> = code_lens::code_lens;
        goto_definition(GotoDefinitionParams) -> GotoDefinitionResponse = navigation::definition;
        references(ReferenceParams) -> Vec<Location> = navigation::references;
        document_highlight(DocumentHighlightParams) -> Vec<DocumentHighlight> = navigation::highlights;
        prepare_rename(TextDocumentPositionParams) -> PrepareRenameResponse = navigation::prepare_rename;
        rename(RenameParams) -> WorkspaceEdit = navigation::rename;
        document_symbol(DocumentSymbolParams) -> DocumentSymbolResponse = structure::document_symbols;
        symbol(WorkspaceSymbolParams) -> WorkspaceSymbolResponse = structure::workspace_symbols;
        folding_range(FoldingRangeParams) -> Vec<FoldingRange> = structure::folding_ranges;
        selection_range(SelectionRangeParams) -> Vec<SelectionRange> = structure::selection_ranges;
        signature_help(SignatureHelpParams) -> SignatureHelp = signature_help::signature_help;
        semantic_tokens_full(SemanticTokensParams) -> SemanticTokensResult = semantic_tokens::full;
        semantic_tokens_range(SemanticTokensRangeParams) -> SemanticTokensRangeResult = semantic_tokens::range;
        formatting(DocumentFormattingParams) -> Vec<TextEdit> = formatting::formatting;
        completion(CompletionParams) -> CompletionResponse = completion::completion;
        hover(HoverParams) -> Hover = hover::hover;
        inlay_hint(InlayHintParams) -> Vec<InlayHint> = inlay_hint::inlay_hint;
    }
}
