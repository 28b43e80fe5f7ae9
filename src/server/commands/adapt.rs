//! `hornsmith.adapt`: runs a job, lets the user choose among its results, and makes the edit.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::Uri;

use super::apply::apply_result;
use super::{Invocation, Status, conclude, leave_unchanged, parse_predicate, parse_term, refuse_result, without_task};
use crate::ide::assists::adapt::{Job, Proposal, Work};
use crate::server::origin::Origin;
use crate::server::{Backend, messages, progress, uri};

pub const NAME: &str = "hornsmith.adapt";

#[derive(Serialize, Deserialize)]
pub struct Argument {
    uri: Uri,
    target: String,
    #[serde(flatten)]
    job: Kind,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "job", rename_all = "kebab-case")]
enum Kind {
    /// `offset` counts bytes.
    Complete {
        offset: usize,
    },
    Alternatives {
        example: Option<String>,
    },
    BottomClause {
        example: String,
    },
    GenerateBias,
    WriteNegatives,
    ListDerived,
}

pub async fn run(backend: &Backend, invocation: Invocation) -> Result<Value> {
    let argument: Argument = invocation.argument()?;
    let (job, uri) = (argument.job()?, &argument.uri);
    let (target, title) = (job.target, job.title());
    let origin = match Origin::find(backend, uri, Some(target)).await? {
        Ok(origin) => origin,
        Err(reason) => return without_task(backend, reason).await,
    };
    let task = origin.task.clone();
    let is_a_choice = matches!(job.work, Work::Alternatives(_));
    let search = progress::search(backend, title, invocation.token, move |cancel, report| {
        job.run(&task, cancel, &|made| report(made.fraction, made.message))
    });
    let chosen = match search.await? {
        Some(Ok(proposals)) if is_a_choice => {
            messages::ask(backend, &format!("Add a clause for {target}"), proposals, |offered| offered.title.clone())
                .await?
        }
        Some(Ok(mut proposals)) => proposals.pop(),
        Some(Err(reason)) => return leave_unchanged(backend, Status::Nothing, &reason).await,
        None => None,
    };
    let Some(Proposal { place, .. }) = chosen else {
        return conclude(backend, Status::Cancelled, &[], String::new()).await;
    };
    let place = Arc::new(place);
    match apply_result(backend, &origin, target, place.clone()).await? {
        Ok(_) => conclude(backend, Status::Inserted, &[], String::new()).await,
        Err(reason) => refuse_result(backend, place(&origin.task, &origin.editor.files), &reason).await,
    }
}

impl Argument {
    pub fn of(uri: &Uri, job: &Job) -> Self {
        let kind = match job.work {
            Work::Complete(_, offset) => Kind::Complete { offset },
            Work::Alternatives(seed) => Kind::Alternatives { example: seed.map(|atom| atom.to_string()) },
            Work::BottomClause(atom) => Kind::BottomClause { example: atom.to_string() },
            Work::GenerateBias => Kind::GenerateBias,
            Work::WriteNegatives => Kind::WriteNegatives,
            Work::ListDerived => Kind::ListDerived,
        };
        Self { uri: uri.clone(), target: job.target.to_string(), job: kind }
    }

    fn job(&self) -> Result<Job> {
        let target = parse_predicate(&self.target)?;
        let atom = |text: &String| {
            let atom = parse_term(text)?.as_value().filter(|atom| atom.predicate() == Some(target));
            atom.ok_or_else(|| Error::invalid_params(format!("`{text}` is not a ground atom of `{target}`")))
        };
        let work = match &self.job {
            &Kind::Complete { offset } => Work::Complete(uri::to_path(&self.uri), offset),
            Kind::Alternatives { example } => Work::Alternatives(example.as_ref().map(atom).transpose()?),
            Kind::BottomClause { example } => Work::BottomClause(atom(example)?),
            Kind::GenerateBias => Work::GenerateBias,
            Kind::WriteNegatives => Work::WriteNegatives,
            Kind::ListDerived => Work::ListDerived,
        };
        Ok(Job { target, work })
    }
}
