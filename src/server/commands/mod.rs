//! The commands that `workspace/executeCommand` runs. Each takes one argument, an object.

mod adapt;
mod apply;
mod delivery;
pub mod fix;
mod induce;
mod insert;
mod outcome;
mod rewrite;
mod summarise;

use futures::FutureExt;
use futures::future::BoxFuture;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::{Command, ExecuteCommandParams, ProgressToken, Uri};

use super::Backend;
use crate::ide;
use crate::logic::{Predicate, Term};
use crate::syntax::{Sentence, read_term};
use crate::task::Algorithm;
pub use apply::unsafe_file;
use outcome::{Status, conclude, leave_unchanged, refuse_result, without_task};

type Handler = for<'a> fn(&'a Backend, Invocation) -> BoxFuture<'a, Result<Value>>;

const COMMANDS: &[(&str, Handler)] = &[
    (adapt::NAME, |backend, invocation| adapt::run(backend, invocation).boxed()),
    (fix::NAME, |backend, invocation| fix::run(backend, invocation).boxed()),
    (induce::NAME, |backend, invocation| induce::run(backend, invocation).boxed()),
    (insert::NAME, |backend, invocation| insert::run(backend, invocation).boxed()),
    (rewrite::NAME, |backend, invocation| rewrite::run(backend, invocation).boxed()),
    (summarise::NAME, |backend, invocation| summarise::run(backend, invocation).boxed()),
];

struct Invocation {
    argument: Value,
    /// For progress, if the client has made one.
    token: Option<ProgressToken>,
}

pub fn names() -> Vec<String> {
    COMMANDS.iter().map(|(name, _)| (*name).into()).collect()
}

pub async fn execute(backend: &Backend, params: ExecuteCommandParams) -> Result<Option<Value>> {
    let Some((_, handler)) = COMMANDS.iter().find(|(name, _)| *name == params.command) else {
        return Err(Error::invalid_params(format!("there is no command `{}`", params.command)));
    };
    let argument = params.arguments.into_iter().next().unwrap_or_default();
    handler(backend, Invocation { argument, token: params.work_done_progress_params.work_done_token }).await.map(Some)
}

/// For a lens or an action in the document at `uri`.
pub fn to_protocol(uri: &Uri, title: String, command: &ide::Command) -> Command {
    let (name, argument) = match command {
        ide::Command::Adapt(job) => (adapt::NAME, json!(adapt::Argument::of(uri, job))),
        ide::Command::Induce(induction) => (induce::NAME, json!(induce::Argument::of(uri, induction))),
        ide::Command::Rewrite(rewrite) => (rewrite::NAME, json!(rewrite::Argument::of(uri, rewrite))),
        ide::Command::Summarise { target, clause } => (
            summarise::NAME,
            json!(summarise::Argument { uri: uri.clone(), target: target.to_string(), clause: *clause }),
        ),
    };
    Command::new(title, name.into(), Some(vec![argument]))
}

impl Invocation {
    fn argument<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(&self.argument)
            .map_err(|error| Error::invalid_params(format!("in the command's argument: {error}")))
    }
}

fn parse_sentence(text: &str) -> Result<Sentence> {
    read_term(text).map_err(|error| Error::invalid_params(format!("in `{text}`: {}", error.message)))
}

fn parse_term(text: &str) -> Result<Term> {
    Ok(parse_sentence(text)?.root.to_term())
}

pub fn parse_algorithm(name: &str) -> Result<Algorithm> {
    Algorithm::named(name).ok_or_else(|| Error::invalid_params(format!("there is no learner `{name}`")))
}

pub fn parse_predicate(text: &str) -> Result<Predicate> {
    Predicate::from_indicator(&parse_term(text)?)
        .ok_or_else(|| Error::invalid_params(format!("`{text}` is not NAME/ARITY")))
}
