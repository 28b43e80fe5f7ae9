//! Opening and editing one large file, against SWI-Prolog loading it and proving its examples.

use serde_json::json;

use super::Bench;
use super::document::Document;
use crate::generate::Kind;
use crate::{Result, swipl, table};

/// Edits are quick, so each repeat makes several.
const EDITS_PER_REPEAT: usize = 6;

pub fn run(bench: &Bench) {
    bench.attempt("open/kinship", |name| open(bench, name, Kind::Kinship));
    bench.attempt("open/trains", |name| open(bench, name, Kind::Trains));
}

fn open(bench: &Bench, name: &str, kind: Kind) -> Result<()> {
    let document = Document::new(kind, bench.facts)?;
    let baseline = bench.measure(&swipl::command(&[], &document.scratch.files.prolog))?;
    table::time(&format!("{name}/swipl"), baseline.seconds, &document.scratch.summary);
    table::memory(&format!("{name}/swipl/peak"), baseline.megabytes, "");
    let against_swipl = |what: &str, seconds: f64, target: u32| {
        table::time(&format!("{name}/{what}"), seconds, "to diagnostics");
        table::ratio(&format!("{name}/{what}/vs-swipl"), baseline.seconds / seconds, &format!("target {target}"));
    };
    against_swipl("first", table::median(bench.repeats, |_| document.open(&mut bench.editor()?))?, 15);

    let mut editor = bench.editor()?;
    document.open(&mut editor)?;
    let (_, tasks) = editor.request("hornsmith/tasks", json!({}))?;
    swipl::agreed_seconds(&baseline.output, &tasks["tasks"][0]["targets"][0]["counts"])?;
    table::memory(&format!("{name}/first/peak"), editor.memory("VmHWM")?, "target 250");

    let edits = EDITS_PER_REPEAT * bench.repeats;
    let clause = table::median(edits, |_| {
        let sent = document.change_clause(&mut editor)?;
        Ok(editor.diagnostics(sent)?.0)
    });
    against_swipl("change-clause", clause?, 200);
    let fact = table::median(edits, |number| {
        let sent = document.change_fact(&mut editor, number)?;
        Ok(editor.diagnostics(sent)?.0)
    });
    against_swipl("change-fact", fact?, 100);
    table::memory(&format!("{name}/peak"), editor.memory("VmHWM")?, "after the edits");
    Ok(())
}
