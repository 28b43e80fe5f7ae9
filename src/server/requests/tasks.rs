//! `hornsmith/tasks`: the tasks and their coverage, for a client's tree view and gutter marks.

use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::Uri;

use crate::engine::Outcome;
use crate::ide::{Analysis, Example, TheoryClause, wording};
use crate::server::backend::analyses;
use crate::server::editor::Editor;
use crate::server::{Backend, uri};
use crate::task::{Location, Target};

const MAX_CLAUSES: usize = 500;
/// Of each class.
const MAX_MISCLASSIFIED: usize = 100;
const MAX_MARKS: usize = 5000;

#[derive(Deserialize)]
pub struct Params {
    uri: Option<Uri>,
}

pub async fn tasks(backend: &Backend, params: Params) -> Result<Value> {
    let Some(path) = params.uri.as_ref().map(uri::to_path) else {
        return backend.on_workspace(|editor, analyses, _| describe(editor, analyses, None)).await;
    };
    let editor = backend.editor();
    let snapshots = backend.tasks_of(&editor, &path).await?;
    let analyses = analyses(&snapshots);
    backend.work(move |_| describe(&editor, &analyses, Some(&path))).await
}

fn describe(editor: &Editor, analyses: &[Arc<Analysis>], marked: Option<&Path>) -> Value {
    let tasks = analyses.iter().map(|analysis| Describer { editor, analysis, marked }.task());
    json!({ "tasks": tasks.collect::<Value>() })
}

struct Describer<'a> {
    editor: &'a Editor,
    analysis: &'a Analysis,
    marked: Option<&'a Path>,
}

impl Describer<'_> {
    fn task(&self) -> Value {
        let task = &self.analysis.task;
        json!({
            "name": task.entry.path().file_name().unwrap_or_default().to_string_lossy(),
            "uri": task.files.first().and_then(|first| {
                let entry = task.files.iter().find(|file| file.path == task.entry.path());
                self.editor.uri(&entry.unwrap_or(first).path)
            }),
            "layout": task.layout.name(),
            "files": task.files.iter().map(|file| self.editor.uri(&file.path)).collect::<Vec<_>>(),
            "targets": task.targets.iter().map(|target| self.target(target)).collect::<Value>(),
        })
    }

    fn target(&self, target: &Target) -> Value {
        let confusion = self.analysis.confusion(target);
        let misclassified = [true, false].into_iter().flat_map(|is_positive| {
            let class = Example::all(target).filter(move |example| example.is_positive == is_positive);
            class.filter(|&example| self.analysis.is_misclassified(example)).take(MAX_MISCLASSIFIED)
        });
        let file = self.marked.and_then(|path| self.analysis.task.file_id(path));
        let marks = Example::all(target).filter_map(|example| {
            let location = example.location().filter(|location| Some(location.file) == file)?;
            let range = self.editor.range(&self.analysis.place(location));
            Some(json!({ "range": range, "positive": example.is_positive, "status": self.status(example) }))
        });
        let closed_world = target.examples.closed_world;
        json!({
            "name": target.predicate.to_string(),
            "location": self.location(target.location),
            "counts": confusion,
            "closedWorld": closed_world.map(|world| json!({ "size": world.size, "sampled": world.is_sampled })),
            "clauseCount": target.theory.len(),
            "clauses": self.analysis.theory(target).take(MAX_CLAUSES).map(|clause| self.clause(clause)).collect::<Value>(),
            "misclassified": misclassified.map(|example| self.example(example)).collect::<Value>(),
            "marks": marks.take(MAX_MARKS).collect::<Value>(),
        })
    }

    fn clause(&self, clause: TheoryClause) -> Value {
        let cover = self.analysis.cover(clause);
        json!({
            "text": wording::clause(clause.written),
            "location": self.location(Some(clause.written.location)),
            "positives": cover.positives.count_ones(..),
            "negatives": self.analysis.negatives_covered_by(clause),
            "onlyHere": self.analysis.covered_only_by(clause),
        })
    }

    fn example(&self, example: Example) -> Value {
        json!({
            "text": wording::atom(example.atom()),
            "positive": example.is_positive,
            "status": self.status(example),
            "location": self.location(example.location()),
        })
    }

    fn status(&self, example: Example) -> &'static str {
        match self.analysis.outcome(example) {
            Outcome::Proved => "covered",
            Outcome::Failed => "uncovered",
            Outcome::Undecided(_) => "undecided",
            Outcome::Error(_) => "error",
        }
    }

    fn location(&self, location: Option<Location>) -> Value {
        json!(location.and_then(|location| self.editor.location(&self.analysis.place(location))))
    }
}
