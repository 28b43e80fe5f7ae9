//! `hornsmith.insert`: adds clauses that a search has already found, such as those in the viewer.

use serde::Deserialize;
use serde_json::Value;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::Uri;

use super::apply::apply;
use super::{Invocation, Status, conclude, parse_predicate, parse_sentence};
use crate::ide::placement;
use crate::logic::Clause;
use crate::server::{Backend, Context};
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
    let place = move |context: &Context| Some(placement::add_clauses(&context.analysis.task, target, &clauses, None));
    match apply(backend, (&uri, Some(target)), place).await? {
        Ok(()) => conclude(backend, Status::Inserted, &texts, String::new()).await,
        Err(reason) => conclude(backend, Status::Refused, &texts, format!("Nothing was inserted: {reason}.")).await,
    }
}
