//! `hornsmith.rewrite`: applies one of the classic learners' operators.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{ShowDocumentParams, Uri};

use super::apply::apply_result;
use super::{Invocation, Status, conclude, leave_unchanged, parse_predicate, parse_term, refuse_result, without_task};
use crate::ide::Edit;
use crate::ide::assists::rewrite::{Operation, Rewrite, Rewritten};
use crate::logic::{Clause, Symbol};
use crate::server::editor::Editor;
use crate::server::origin::Origin;
use crate::server::{Backend, progress};
use crate::syntax::{Span, quote_atom, write_clause};

pub const NAME: &str = "hornsmith.rewrite";

#[derive(Serialize, Deserialize)]
pub struct Argument {
    uri: Uri,
    target: String,
    operation: Operation,
    #[serde(default)]
    clauses: Vec<String>,
}

pub async fn run(backend: &Backend, invocation: Invocation) -> Result<Value> {
    let Argument { uri, target, operation, clauses } = invocation.argument()?;
    let clauses = clauses.iter().map(|text| Ok(Clause::from_term(&parse_term(text)?))).collect::<Result<_>>()?;
    let rewrite = Rewrite { target: parse_predicate(&target)?, operation, clauses };
    let target = rewrite.target;
    let origin = match Origin::find(backend, &uri, Some(target)).await? {
        Ok(origin) => origin,
        Err(reason) => return without_task(backend, reason).await,
    };
    let Origin { task, editor, .. } = origin.clone();
    let search = progress::search(backend, rewrite.title(), invocation.token, move |cancel, _| {
        let task = editor.targeting(task, target).map_err(|error| error.to_string())?;
        rewrite.run(&task, cancel)
    });
    let Rewritten { place, message, invented } = match search.await? {
        Some(Ok(rewritten)) => rewritten,
        Some(Err(reason)) => return leave_unchanged(backend, Status::Nothing, &reason).await,
        None => return conclude(backend, Status::Cancelled, &[], String::new()).await,
    };
    let place = Arc::new(place);
    let applied = match apply_result(backend, &origin, target, place.clone()).await? {
        Ok(applied) => applied,
        Err(reason) => return refuse_result(backend, place(&origin.task, &origin.editor.files), &reason).await,
    };
    let editor = backend.editor();
    let invented = invented.filter(|_| applied.is_awaited && editor.client.can_show_documents());
    if let Some(params) = invented.and_then(|name| select_name(&editor, &applied.edit, name)) {
        let _ = backend.client.show_document(params).await;
    }
    conclude(backend, Status::Inserted, &[], message).await
}

/// Puts the cursor on the new predicate's first clause, where the editor's rename finds it.
fn select_name(editor: &Editor, edit: &Edit, name: Symbol) -> Option<ShowDocumentParams> {
    let name = quote_atom(name);
    edit.files.iter().find_map(|file| {
        let (mut written, mut removed) = (0, 0);
        let start = file.replacements.iter().find_map(|replacement| {
            let start = replacement.span.start + written - removed;
            (written, removed) = (written + replacement.text.len(), removed + replacement.span.range().len());
            replacement
                .text
                .trim_start()
                .starts_with(&*name)
                .then(|| start + replacement.text.len() - replacement.text.trim_start().len())
        })?;
        let range = editor.client.encoding.range(&file.result().into(), Span::new(start, start + name.len()));
        Some(ShowDocumentParams {
            uri: editor.uri(&file.path)?,
            external: None,
            take_focus: Some(true),
            selection: Some(range),
        })
    })
}

impl Argument {
    pub fn of(uri: &Uri, rewrite: &Rewrite) -> Self {
        let clauses = rewrite.clauses.iter().map(|clause| write_clause(clause, &[])).collect();
        Self { uri: uri.clone(), target: rewrite.target.to_string(), operation: rewrite.operation, clauses }
    }
}
