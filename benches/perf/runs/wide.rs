//! Every other feature and learner, on a small task and on one that is up to a hundred times as large.

use serde_json::{Value, json};

use super::document::Document;
use super::{Bench, Scratch};
use crate::editor::{Editor, uri_of};
use crate::generate::{Kind, Options};
use crate::{Result, table};

const SMALL: usize = 1000;
const RELATIONAL: [&str; 5] = ["auto", "foil", "progol", "golem", "cigol"];
const PROPOSITIONAL: [&str; 4] = ["cn2", "aq", "id3", "c45"];
const REQUESTS: [&str; 17] = [
    "hover",
    "codeLens",
    "inlayHint",
    "completion",
    "signatureHelp",
    "codeAction",
    "definition",
    "references",
    "documentHighlight",
    "prepareRename",
    "rename",
    "documentSymbol",
    "foldingRange",
    "selectionRange",
    "formatting",
    "semanticTokens/range",
    "semanticTokens/full",
];
const COMMANDS: [(&str, &str); 4] =
    [("check", "check"), ("explain", "explain"), ("eval", "eval"), ("fmt", "fmt --check")];

pub fn run(bench: &Bench) {
    let sizes = [SMALL, (bench.facts / 10).max(SMALL)];
    let documents = || both(sizes, |facts| Document::new(Kind::Kinship, facts));
    bench.attempt("wide/server", |name| server(bench, name, &documents()?));
    bench.attempt("wide/cli", |name| {
        let documents = documents()?;
        for (job, words) in COMMANDS {
            command(bench, &format!("{name}/{job}"), words, documents.each_ref().map(|document| &document.scratch));
        }
        Ok(())
    });
    let kinds = [
        ("table", Kind::Table),
        ("kinship", Kind::Kinship),
        ("trains", Kind::Trains),
        ("chess", Kind::Chess),
        ("graphs", Kind::Graphs),
        ("lists", Kind::Lists),
    ];
    for (kind_name, kind) in kinds {
        bench.attempt(&format!("wide/{kind_name}"), |name| {
            learners(bench, name, kind, &both(sizes, |facts| Scratch::new(kind, facts, &Options::default()))?);
            Ok(())
        });
    }
}

fn server(bench: &Bench, name: &str, documents: &[Document; 2]) -> Result<()> {
    let mut editors = both(documents.each_ref(), |document| {
        let mut editor = bench.editor()?;
        document.open(&mut editor).map(|_| editor)
    })?;
    let mut time = |job: &str, method: &str, params: &dyn Fn(&Editor, &Document) -> Value| {
        compare(bench, &format!("{name}/{job}"), |size| {
            let (editor, document) = (&mut editors[size], &documents[size]);
            let mut is_empty = false;
            let seconds = table::median(bench.repeats, |_| {
                // Two edits bring the text back, with nothing worked out but its diagnostics.
                document.change_clause(editor)?;
                let sent = document.change_clause(editor)?;
                editor.diagnostics(sent)?;
                let (seconds, result) = editor.request(method, params(editor, document))?;
                is_empty = result.is_null() || result == json!([]);
                Ok(seconds)
            })?;
            Ok((seconds, if is_empty { "the answer is empty".into() } else { document.scratch.summary.clone() }))
        });
    };
    for request in REQUESTS {
        time(request, &format!("textDocument/{request}"), &|editor, document| {
            let inside = if request == "signatureHelp" { "parent(".len() } else { 0 };
            params_for(request, editor, document.body + inside)
        });
    }
    time("quickFix", "textDocument/codeAction", &|editor, document| {
        params_for("codeAction", editor, document.text.find("\nneg(").unwrap_or(0) + 1)
    });
    time("workspaceSymbol", "workspace/symbol", &|_, _| json!({ "query": "par" }));
    time("tasks", "hornsmith/tasks", &|editor, _| json!({ "uri": editor.uri }));
    Ok(())
}

fn params_for(request: &str, editor: &Editor, offset: usize) -> Value {
    let mut params = editor.at(offset);
    match request {
        "codeAction" => {
            (params["range"], params["context"]) = (editor.range(offset..offset), json!({ "diagnostics": [] }));
        }
        "references" => params["context"] = json!({ "includeDeclaration": true }),
        "rename" => params["newName"] = "renamed".into(),
        "selectionRange" => params["positions"] = json!([params["position"]]),
        "formatting" => params["options"] = json!({ "tabSize": 4, "insertSpaces": true }),
        _ => {}
    }
    params
}

fn learners(bench: &Bench, name: &str, kind: Kind, tasks: &[Scratch; 2]) {
    let propositional = if matches!(kind, Kind::Table) { &PROPOSITIONAL[..] } else { &[] };
    for algorithm in RELATIONAL.iter().chain(propositional) {
        compare(bench, &format!("{name}/learn/{algorithm}"), |size| {
            let Scratch { folder, files, .. } = &tasks[size];
            let learned = bench.measure(&bench.on_task(&format!("learn --algorithm {algorithm}"), &files.task))?;
            let theory = folder.path().join("learned.pl");
            std::fs::write(&theory, learned.output)?;
            let mut eval = bench.on_task("eval --format json", &files.task);
            let scored = eval.arg("--theory").arg(theory).arg("--test").arg(&files.test).output()?;
            let counts: Value = serde_json::from_slice(&scored.stdout)?;
            let [tp, fn_, tn, fp] = ["tp", "fn", "tn", "fp"].map(|key| counts[key].as_f64().unwrap_or(f64::NAN));
            let accuracy = (tp + tn) / (tp + fn_ + tn + fp);
            Ok((learned.seconds, format!("{:.0} MB, held-out accuracy {accuracy:.3}", learned.megabytes)))
        });
        // The table is the one task that every learner takes.
        if matches!(kind, Kind::Table) {
            let flag = format!("--algorithm {algorithm}");
            command(bench, &format!("{name}/report/{algorithm}"), &format!("report {flag}"), tasks.each_ref());
            command(bench, &format!("{name}/folds/{algorithm}"), &format!("eval --folds 5 {flag}"), tasks.each_ref());
            compare(bench, &format!("{name}/server-report/{algorithm}"), |size| {
                let params = json!({ "uri": uri_of(&tasks[size].files.task)?, "algorithm": algorithm });
                let request = |_| Ok(bench.editor()?.request("hornsmith/report", params.clone())?.0);
                Ok((table::median(bench.repeats, request)?, "loading included".into()))
            });
        }
    }
}

fn command(bench: &Bench, name: &str, words: &str, tasks: [&Scratch; 2]) {
    compare(bench, name, |size| {
        let finished = bench.measure(&bench.on_task(words, &tasks[size].files.task))?;
        Ok((finished.seconds, format!("{:.0} MB, {} bytes out", finished.megabytes, finished.output.len())))
    });
}

/// `measure` takes 0 for the small task or 1 for the large, and gives seconds and a comment.
fn compare(bench: &Bench, name: &str, mut measure: impl FnMut(usize) -> Result<(f64, String)>) {
    bench.attempt(name, |name| {
        let (small, comment) = measure(0)?;
        table::time(&format!("{name}/small"), small, &comment);
        let (large, comment) = measure(1)?;
        table::time(&format!("{name}/large"), large, &format!("{:.1}x the small; {comment}", large / small));
        Ok(())
    });
}

fn both<T, U>([small, large]: [T; 2], make: impl Fn(T) -> Result<U>) -> Result<[U; 2]> {
    Ok([make(small)?, make(large)?])
}
