//! 95th percentiles of the requests that follow the cursor, on the theory that FOIL learns for a task.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde_json::json;
use tower_lsp_server::ls_types::Uri;

use super::{Bench, Scratch};
use crate::editor::{Editor, uri_of};
use crate::generate::{Kind, Layout, Options};
use crate::{Result, process, table};

/// Each request, with its target in milliseconds.
const REQUESTS: [(&str, u32); 4] = [("hover", 10), ("codeLens", 10), ("inlayHint", 10), ("completion", 50)];

pub fn run(bench: &Bench) {
    for task in &bench.tasks {
        let name = format!("latency/{}", task.file_name().unwrap_or_default().display());
        bench.attempt(&name, |name| measure(bench, name, task));
    }
    if bench.tasks.is_empty() {
        bench.attempt("latency/trains", |name| {
            let options = Options { layout: Layout::Popper, ..Options::default() };
            measure(bench, name, &Scratch::new(Kind::Trains, bench.facts / 10, &options)?.files.task)
        });
    }
}

fn measure(bench: &Bench, name: &str, task: &Path) -> Result<()> {
    let theory = process::measure(&bench.on_task("learn --algorithm foil", task), 1, bench.limit)?.output;
    let mut editor = bench.editor()?;
    let (path, written) = hypothesis_file(&mut editor, task)?;
    let sent = editor.open(&path, &format!("{written}\n{theory}"))?;
    editor.diagnostics(sent)?;
    let literals = body_literals(&theory).into_iter().map(|offset| written.len() + 1 + offset).collect_vec();
    if literals.is_empty() {
        return Err("FOIL learned no clause with a body".into());
    }

    // A search of this task would end at once, now that its theory is written.
    let options = Options { examples: Some(1000), noise: 0.2, ..Options::default() };
    let other = Scratch::new(Kind::Trains, 0, &options)?;
    for state in ["idle", "searching"] {
        if state == "searching" {
            editor.keep_busy("hornsmith/report", json!({ "uri": uri_of(&other.files.task)?, "algorithm": "auto" }))?;
        }
        for ((request, target), when) in REQUESTS.into_iter().cartesian_product(["unchanged", "after-edit"]) {
            bench.attempt(&format!("{name}/{state}/{request}/{when}"), |name| {
                let offsets = literals.iter().cycle().take(bench.samples.max(1));
                let samples = offsets.map(|&offset| sample(&mut editor, request, offset, when == "after-edit"));
                let mut samples: Vec<f64> = samples.try_collect()?;
                let comment = format!("median {:.2}, target {target}", 1e3 * table::percentile(&mut samples, 0.5));
                table::time(&format!("{name}/p95"), table::percentile(&mut samples, 0.95), &comment);
                Ok(())
            });
        }
    }
    table::memory(&format!("{name}/peak"), editor.memory("VmHWM")?, "");
    Ok(())
}

/// With `edits`, the request follows at once on a change to the clause, and one that the server has not seen.
fn sample(editor: &mut Editor, request: &str, offset: usize, edits: bool) -> Result<f64> {
    let typed = format!("0 \\== {}, ", fastrand::u32(1..1 << 30));
    if edits {
        editor.replace(offset..offset, &typed)?;
    }
    let cursor = if edits { offset + typed.len() } else { offset };
    let (seconds, result) = editor.request(&format!("textDocument/{request}"), editor.at(cursor))?;
    if edits {
        editor.replace(offset..offset + typed.len(), "")?;
    }
    if result.is_null() { Err("the server had no answer".into()) } else { Ok(seconds) }
}

/// The file that holds the task's clauses, and the text that must come before them.
fn hypothesis_file(editor: &mut Editor, task: &Path) -> Result<(PathBuf, String)> {
    let (_, tasks) = editor.request("hornsmith/tasks", json!({ "uri": uri_of(task)? }))?;
    let task = &tasks["tasks"][0];
    let entry: Uri = serde_json::from_value(task["uri"].clone()).map_err(|_| "there is no task here")?;
    let entry = entry.to_file_path().ok_or("the task is not on disk")?;
    Ok(match task["layout"].as_str() {
        _ if task["files"][1].is_null() => (entry.to_path_buf(), std::fs::read_to_string(&entry)?),
        Some("aleph") => (entry.with_extension("hypothesis.pl"), String::new()),
        _ => (entry.with_file_name("hypothesis.pl"), String::new()),
    })
}

/// Where the body literals start in what `learn` prints, apart from those that follow a comparison.
fn body_literals(theory: &str) -> Vec<usize> {
    let ends = [":- ", "), ", "\n    "].into_iter().flat_map(|before| theory.match_indices(before));
    let is_code = |&offset: &usize| !theory[..offset].rsplit('\n').next().unwrap_or_default().contains('%');
    ends.map(|(start, before)| start + before.len()).filter(is_code).sorted().collect()
}
