//! `hornsmith.insert`: adds clauses that a search has already found, such as those in the viewer.

use serde::Deserialize;
use serde_json::Value;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::Uri;

use super::apply::{apply, rechecked};
use super::{Invocation, Status, conclude, parse_predicate, parse_sentence, without_task};
use crate::ide::edit::Placer;
use crate::ide::edit::placement;
use crate::logic::Clause;
use crate::server::Backend;
use crate::server::origin::Origin;
use crate::syntax::write_clause;

pub const NAME: &str = "hornsmith.insert";

#[derive(Deserialize)]
struct Argument {
    uri: Uri,
    target: String,
    clauses: Vec<String>,
}

pub async fn run(backend: &Backend, invocation: Invocation) -> Result<Value> {
    let Argument { uri, target, clauses: texts } = invocation.argument()?;
    let target = parse_predicate(&target)?;
    let read = |text: &String| {
        let sentence = parse_sentence(text)?;
        let clause = Clause::from_term(&sentence.root.to_term());
        Ok((clause.clone(), write_clause(&clause, &sentence.variables)))
    };
    let clauses: Vec<(Clause, String)> = texts.iter().map(read).collect::<Result<_>>()?;
    let origin = match Origin::find(backend, &uri, Some(target)).await? {
        Ok(origin) => origin,
        Err(reason) => return without_task(backend, reason).await,
    };
    // The viewer's clauses were found for the task as it was at the last report.
    let reported = backend.last_report.lock().clone().filter(|reported| reported.task.entry == origin.task.entry);
    let then = reported.unwrap_or_else(|| origin.clone());
    let place: Placer = Box::new(move |task, files| Some(placement::add_clauses(task, files, target, &clauses, None)));
    match apply(backend, &origin, move |now| rechecked(&place, target, &then, now)).await? {
        Ok(_) => conclude(backend, Status::Inserted, &texts, String::new()).await,
        Err(reason) => conclude(backend, Status::Refused, &texts, format!("Nothing was inserted: {reason}.")).await,
    }
}
