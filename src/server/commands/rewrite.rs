//! `hornsmith.rewrite`: applies one of the classic learners' operators.

use std::sync::Arc;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{ShowDocumentParams, Uri};

use super::apply::apply;
use super::{Invocation, Status, conclude, leave_unchanged, parse_predicate, parse_term};
use crate::ide::Edit;
use crate::ide::rewrite::{Operation, Rewrite, Rewritten};
use crate::logic::{Clause, Symbol};
use crate::server::{Backend, Context, progress};
use crate::syntax::{Span, quote_atom, write_clause};

pub const NAME: &str = "hornsmith.rewrite";

#[derive(Serialize, Deserialize)]
pub struct Argument {
    uri: Uri,
    target: String,
    #[serde(with = "OperationName")]
    operation: Operation,
    #[serde(default)]
    clauses: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Operation", rename_all = "kebab-case")]
enum OperationName {
    Prune,
    GeneraliseExamples,
    GeneraliseClauses,
    Invent,
    VersionSpace,
}

pub async fn run(backend: &Backend, invocation: Invocation) -> Result<Value> {
    let Argument { uri, target, operation, clauses } = invocation.argument()?;
    let clauses = clauses.iter().map(|text| Ok(Clause::from_term(&parse_term(text)?))).collect::<Result<_>>()?;
    let rewrite = Rewrite { target: parse_predicate(&target)?, operation, clauses };
    let target = rewrite.target;
    let Some((task, editor)) = backend.task_for(&uri, Some(target)).await? else {
        return leave_unchanged(backend, Status::Nothing, "this file is not part of a Prolog task").await;
    };
    let search = progress::search(backend, rewrite.title(), invocation.token, move |cancel, _| {
        let task = editor.targeting(task, target).map_err(|error| error.to_string())?;
        rewrite.run(&task, cancel)
    });
    let Rewritten { place, message, invented } = match search.await? {
        Some(Ok(rewritten)) => rewritten,
        Some(Err(reason)) => return leave_unchanged(backend, Status::Nothing, &reason).await,
        None => return conclude(backend, Status::Cancelled, &[], String::new()).await,
    };
    let selection = Arc::new(Mutex::new(None));
    let noted = selection.clone();
    let compute = move |context: &Context| {
        let edit = place(&context.analysis.task)?;
        *noted.lock() = invented.and_then(|name| select_name(context, &edit, name));
        Some(edit)
    };
    if let Err(reason) = apply(backend, (&uri, Some(target)), compute).await? {
        return leave_unchanged(backend, Status::Refused, &reason).await;
    }
    let selection = selection.lock().take().filter(|_| backend.editor().abilities.can_show_documents());
    if let Some(params) = selection {
        let _ = backend.client.show_document(params).await;
    }
    conclude(backend, Status::Inserted, &[], message).await
}

/// Puts the cursor on the new predicate's first clause, where the editor's rename finds it.
fn select_name(context: &Context, edit: &Edit, name: Symbol) -> Option<ShowDocumentParams> {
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
        let range =
            context.editor.abilities.encoding.range(&file.result().into(), Span::new(start, start + name.len()));
        Some(ShowDocumentParams {
            uri: context.editor.uri(&file.path)?,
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
