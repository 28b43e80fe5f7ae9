//! `hornsmith.induce`: searches, then inserts what it found.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::{Position, Uri};

use super::apply::apply_result;
use super::{Invocation, Status, conclude, parse_algorithm, parse_predicate, parse_term, without_task};
use crate::ide::Analysis;
use crate::ide::assists::induce::{self, Induced, Induction};
use crate::ide::edit::placement;
use crate::learn::Goal;
use crate::logic::{Clause, Predicate};
use crate::server::origin::Origin;
use crate::server::{Backend, progress, uri};
use crate::syntax::write_clause;
use crate::task::{Algorithm, Files, Task};

pub const NAME: &str = "hornsmith.induce";

#[derive(Serialize, Deserialize)]
pub struct Argument {
    uri: Uri,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<Position>,
    #[serde(skip_serializing_if = "Option::is_none")]
    algorithm: Option<String>,
    goal: Option<Extent>,
    #[serde(skip_serializing_if = "Option::is_none")]
    example: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Extent {
    Clause,
    Definition,
}

pub async fn run(backend: &Backend, invocation: Invocation) -> Result<Value> {
    let argument: Argument = invocation.argument()?;
    let (algorithm, goal, uri) = (argument.algorithm()?, argument.goal()?, &argument.uri);
    let (named, position) = (argument.target(&goal)?, argument.position);
    let origin = match Origin::find(backend, uri, named).await? {
        Ok(origin) => origin,
        Err(reason) => return without_task(backend, reason).await,
    };
    let Origin { task, editor, .. } = origin.clone();
    let target = match named {
        Some(named) => named,
        None => {
            let origin = origin.clone();
            match backend.work(move |_| choose_target(&origin, position)).await? {
                Ok(target) => target,
                Err(reason) => return conclude(backend, Status::Nothing, &[], reason).await,
            }
        }
    };
    let induction = Induction { target, algorithm, goal };
    let unfinished = induction.start().cloned();
    let search = progress::search(backend, induction.title(), invocation.token, move |cancel, report| {
        induction.run(editor.version(&task), cancel, &|made| report(made.fraction, made.message))
    });
    let Some(Induced { clauses, remarks }) = search.await? else {
        return conclude(backend, Status::Cancelled, &[], String::new()).await;
    };
    let (texts, remarks) = (clauses.iter().map(|(_, text)| text.clone()).collect_vec(), remarks.join("; "));
    if clauses.is_empty() {
        let cause = if remarks.is_empty() { "the search found none that fits the examples" } else { &remarks };
        return conclude(backend, Status::Nothing, &[], format!("No clause was added for {target}: {cause}.")).await;
    }
    let place = move |task: &Task, files: &Files| {
        Some(placement::add_clauses(task, files, target, &clauses, unfinished.as_ref()))
    };
    match apply_result(backend, &origin, target, Arc::new(Box::new(place))).await? {
        Ok(_) if remarks.is_empty() => conclude(backend, Status::Inserted, &texts, remarks).await,
        Ok(_) => conclude(backend, Status::Inserted, &texts, format!("About {target}: {remarks}.")).await,
        Err(reason) => {
            conclude(
                backend,
                Status::Refused,
                &texts,
                format!("Nothing was inserted: {reason}. The search found `{}`", texts.join(" ")),
            )
            .await
        }
    }
}

/// A predicate that is no target yet is taken only in a file that states none.
fn choose_target(origin: &Origin, position: Option<Position>) -> std::result::Result<Predicate, String> {
    let task = &origin.task;
    let mut targets = match position.zip(task.file_id(&uri::to_path(&origin.uri))) {
        Some((at, file)) => {
            let offset = origin.editor.client.encoding.offset(task.files[file].source.text(), at);
            induce::targets_at(&Analysis::new(Task::clone(task), &origin.editor.files), file, offset)
        }
        None => task.targets.iter().map(|target| target.predicate).collect(),
    };
    targets.retain(|&found| task.targets.is_empty() || task.target(found).is_some());
    match targets[..] {
        [] => {
            Err("There is no target here. Put the cursor on a fact of the predicate to learn, or add `pos/1` examples."
                .into())
        }
        [target] => Ok(target),
        _ => Err(format!("Put the cursor on an example or a clause of one of {}.", targets.iter().join(", "))),
    }
}

impl Argument {
    pub fn of(uri: &Uri, induction: &Induction) -> Self {
        let seed = if let Goal::Clause { seed, .. } = induction.goal { seed } else { None };
        Self {
            uri: uri.clone(),
            target: Some(induction.target.to_string()),
            position: None,
            algorithm: induction.algorithm.map(|algorithm| algorithm.name().into()),
            goal: Some(if matches!(induction.goal, Goal::Definition) { Extent::Definition } else { Extent::Clause }),
            example: seed.map(|atom| atom.to_string()),
            start: induction.start().map(|clause| write_clause(clause, &[])),
        }
    }

    fn algorithm(&self) -> Result<Option<Algorithm>> {
        self.algorithm.as_deref().map(parse_algorithm).transpose()
    }

    fn goal(&self) -> Result<Goal> {
        let ground = |text: &String| {
            parse_term(text)?.as_value().ok_or_else(|| Error::invalid_params("an example may not hold a variable"))
        };
        let seed = self.example.as_ref().map(ground).transpose()?;
        let start = self.start.as_deref().map(parse_term).transpose()?.as_ref().map(Clause::from_term);
        let is_clause = self.goal == Some(Extent::Clause) || seed.is_some() || start.is_some();
        Ok(if is_clause { Goal::Clause { seed, start } } else { Goal::Definition })
    }

    /// The predicate that `target`, `example` and `start` agree on.
    fn target(&self, goal: &Goal) -> Result<Option<Predicate>> {
        let mut named = Vec::from_iter(self.target.as_deref().map(parse_predicate).transpose()?.map(Some));
        if let Goal::Clause { seed, start } = goal {
            named.extend(seed.iter().map(|atom| atom.predicate()).chain(start.iter().map(Clause::predicate)));
        }
        match named.into_iter().dedup().at_most_one() {
            Ok(None) => Ok(None),
            Ok(Some(Some(target))) => Ok(Some(target)),
            _ => Err(Error::invalid_params("`target`, `example` and `start` must be of one predicate")),
        }
    }
}
