//! `hornsmith.fix`: makes a code action's edit, for a client that cannot take the edit in the action.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{Command, Range, Uri};

use super::apply::apply;
use super::{Invocation, Status, conclude, leave_unchanged};
use crate::ide::edit::recheck;
use crate::ide::{self, Effect};
use crate::server::origin::Origin;
use crate::server::{Backend, Context};

pub const NAME: &str = "hornsmith.fix";

#[derive(Serialize, Deserialize)]
struct Argument {
    uri: Uri,
    /// In another version, the range may hold another clause with an action of the same title.
    version: Option<i32>,
    range: Range,
    title: String,
}

/// For the action with this title, offered at `range`.
pub fn command(context: &Context, uri: &Uri, range: Range, title: &str) -> Command {
    let argument = Argument { uri: uri.clone(), version: version_of(context), range, title: title.into() };
    Command::new(title.into(), NAME.into(), Some(vec![json!(argument)]))
}

pub(super) async fn run(backend: &Backend, invocation: Invocation) -> Result<Value> {
    let Argument { uri, version, range, title } = invocation.argument()?;
    let origin = backend.on_document(&uri, {
        let uri = uri.clone();
        move |context| Some(Origin { uri, task: context.analysis.task.clone(), editor: context.editor.clone() })
    });
    let Some(origin) = origin.await? else {
        return leave_unchanged(backend, Status::Refused, "the file is no longer part of a task").await;
    };
    let compute = move |context: &Context| {
        let actions = ide::actions(&context.analysis, context.file, context.span(range));
        match actions.into_iter().find(|action| action.title == title).map(|action| action.effect) {
            Some(Effect::Edit(edit)) if version_of(context) == version => Ok(edit),
            _ => Err(recheck::TEXT_CHANGED.into()),
        }
    };
    match apply(backend, &origin, compute).await? {
        Ok(_) => conclude(backend, Status::Inserted, &[], String::new()).await,
        Err(reason) => leave_unchanged(backend, Status::Refused, &reason).await,
    }
}

fn version_of(context: &Context) -> Option<i32> {
    context.editor.documents.get(&context.analysis.task.files[context.file].path).map(|document| document.version)
}
