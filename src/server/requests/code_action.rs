use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::*;

use crate::ide::{self, Action, ActionKind, Effect};
use crate::server::{Backend, Context, commands};

pub async fn code_action(backend: &Backend, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
    let uri = params.text_document.uri.clone();
    let answer = move |context: &Context| {
        let actions = ide::actions(&context.analysis, context.file, context.span(params.range));
        Some(actions.into_iter().filter_map(|action| convert(context, &params, action)).collect())
    };
    backend.on_document(&uri, answer).await
}

fn convert(context: &Context, params: &CodeActionParams, action: Action) -> Option<CodeActionOrCommand> {
    let kind = match action.kind {
        ActionKind::QuickFix => CodeActionKind::QUICKFIX,
        ActionKind::Rewrite => CodeActionKind::REFACTOR_REWRITE,
    };
    let is_within =
        |wanted: &CodeActionKind| format!("{}.", kind.as_str()).starts_with(&format!("{}.", wanted.as_str()));
    if params.context.only.as_ref().is_some_and(|wanted| !wanted.iter().any(is_within)) {
        return None;
    }
    let is_fixed = |diagnostic: &&Diagnostic| matches!(&diagnostic.code, Some(NumberOrString::String(code)) if action.fixes.contains(&code.as_str()));
    let fixed: Vec<Diagnostic> = params.context.diagnostics.iter().filter(is_fixed).cloned().collect();
    let abilities = &context.editor.abilities;
    let (edit, command) = match &action.effect {
        Effect::Edit(edit) if edit.files.iter().any(|file| file.base.is_none()) && !abilities.can_create_files() => {
            return None;
        }
        Effect::Edit(edit) => (Some(context.editor.workspace_edit(edit)), None),
        Effect::Command(command) => {
            (None, Some(commands::to_protocol(&params.text_document.uri, action.title.clone(), command)))
        }
    };
    let diagnostics = (!fixed.is_empty()).then_some(fixed);
    Some(CodeAction { title: action.title, kind: Some(kind), diagnostics, edit, command, ..Default::default() }.into())
}
