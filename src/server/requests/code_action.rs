use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::*;

use crate::ide::{self, Action, ActionKind, Edit, Effect};
use crate::server::{Backend, Context, commands};

pub fn options() -> CodeActionOptions {
    let kinds = [ActionKind::QuickFix, ActionKind::Rewrite].map(convert_kind);
    CodeActionOptions { code_action_kinds: Some(kinds.into()), ..Default::default() }
}

pub async fn code_action(backend: &Backend, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
    let uri = params.text_document.uri.clone();
    let answer = move |context: &Context| {
        let actions = ide::actions(&context.analysis, context.file, context.span(params.range));
        Some(actions.into_iter().filter_map(|action| convert(context, &params, action)).collect())
    };
    backend.on_document(&uri, answer).await
}

fn convert(context: &Context, params: &CodeActionParams, action: Action) -> Option<CodeActionOrCommand> {
    let kind = convert_kind(action.kind);
    // Kinds are paths, with the empty one at their root.
    let is_within = |wanted: &CodeActionKind| {
        *wanted == CodeActionKind::EMPTY || format!("{}.", kind.as_str()).starts_with(&format!("{}.", wanted.as_str()))
    };
    if params.context.only.as_ref().is_some_and(|wanted| !wanted.iter().any(is_within)) {
        return None;
    }
    let is_fixed = |diagnostic: &&Diagnostic| match &diagnostic.code {
        Some(NumberOrString::String(code)) => action.fixes.iter().any(|fixed| fixed.name() == code),
        _ => false,
    };
    let fixed: Vec<Diagnostic> = params.context.diagnostics.iter().filter(is_fixed).cloned().collect();
    let capabilities = &context.editor.client;
    let (uri, has_literals) = (&params.text_document.uri, capabilities.has_action_literals());
    let can_be_sent = |edit: &Edit| {
        let has_files = capabilities.can_create_files() || edit.files.iter().all(|file| file.base.is_some());
        has_literals && has_files && commands::unsafe_file(edit).is_none()
    };
    let (edit, command) = match &action.effect {
        Effect::Edit(edit) if can_be_sent(edit) => (Some(context.editor.workspace_edit(edit)), None),
        Effect::Edit(_) => (None, Some(commands::fix::command(context, uri, params.range, &action.title))),
        Effect::Command(command) => (None, Some(commands::to_protocol(uri, action.title.clone(), command))),
    };
    if !has_literals {
        return command.map(Into::into);
    }
    let diagnostics = (!fixed.is_empty()).then_some(fixed);
    Some(CodeAction { title: action.title, kind: Some(kind), diagnostics, edit, command, ..Default::default() }.into())
}

fn convert_kind(kind: ActionKind) -> CodeActionKind {
    match kind {
        ActionKind::QuickFix => CodeActionKind::QUICKFIX,
        ActionKind::Rewrite => CodeActionKind::REFACTOR_REWRITE,
    }
}
