//! `discover` on families with known faults: what it names, how it scales, and how soon it follows an edit.

use std::path::Path;
use std::time::Duration;

use serde_json::Value;

use super::Bench;
use crate::generate::census::Census;
use crate::{Result, table};

pub fn run(bench: &Bench) {
    bench.attempt("discover/edit", |name| follow_edits(bench, name));
    let mut smaller = None;
    for facts in [bench.facts / 10, bench.facts, 10 * bench.facts] {
        bench.attempt(&format!("discover/{facts}"), |name| {
            let (census, folder) = (Census::new(facts, 1), tempfile::tempdir()?);
            let path = folder.path().join("facts.pl");
            std::fs::write(&path, &census.text)?;
            let per_fact = mine(bench, name, &census, &path)?;
            if let Some(smaller) = smaller.replace(per_fact) {
                table::ratio(&format!("{name}/peak-per-fact"), per_fact / smaller, "against a tenth as many, target 1");
            }
            Ok(())
        });
    }
}

/// Gives the peak memory for each fact.
fn mine(bench: &Bench, name: &str, census: &Census, path: &Path) -> Result<f64> {
    let finished = bench.measure(&bench.on_task("discover --format json", path))?;
    let report: Value = serde_json::from_str(&finished.output)?;
    let named = |list: &str| -> Vec<String> {
        report[list].as_array().into_iter().flatten().filter_map(|it| Some(it["fact"].as_str()?.into())).collect()
    };
    let [dropped, wrong, false_names] = census.score(&named("missing"), &named("suspect"));
    let comment = format!("names {dropped:.3} of the dropped and {wrong:.3} of the wrong; {false_names:.3} are false");
    table::time(name, finished.seconds, &comment);
    table::memory(&format!("{name}/peak"), finished.megabytes, &format!("{} facts", report["facts"]));
    Ok(finished.megabytes / report["facts"].as_f64().ok_or("the report has no count of facts")?)
}

/// Takes a fact out and puts it back, and times the first diagnostics, which must show the change.
fn follow_edits(bench: &Bench, name: &str) -> Result<()> {
    let text = format!("% hornsmith: discover on\n{}", Census::new(bench.facts / 10, 1).text);
    let (folder, mut editor) = (tempfile::tempdir()?, bench.editor()?);
    let path = folder.path().join("facts.pl");
    std::fs::write(&path, &text)?;
    let opened = editor.open(&path, &text)?;
    let has = |found: &Value, words: &str| {
        found.as_array().into_iter().flatten().any(|it| it["message"].as_str().is_some_and(|it| it.contains(words)))
    };
    let first = loop {
        match editor.diagnostics(opened)? {
            (seconds, found) if has(&found, "missing") => break seconds,
            _ => {}
        }
    };
    table::time(&format!("{name}/opened"), first, &format!("{} lines, to the first findings", text.lines().count()));
    let (mut samples, mut shown) = (Vec::new(), 0);
    for (start, _) in text.match_indices("\nparent(").step_by(7).take(bench.samples.div_ceil(2)) {
        let line = text[start + 1..].split_inclusive('\n').next().unwrap_or_default();
        for (old, new) in [(line, ""), ("", line)] {
            let sent = editor.replace(start + 1..start + 1 + old.len(), new)?;
            let (seconds, found) = editor.diagnostics(sent)?;
            samples.push(seconds);
            shown += usize::from(has(&found, &format!("`{}` seems", line.trim_end_matches(".\n"))) == new.is_empty());
            // Some edits come while the facts are being mined again.
            std::thread::sleep(Duration::from_millis(100 * (samples.len() as u64 % 5)));
        }
    }
    let median = 1e3 * table::percentile(&mut samples, 0.5);
    let comment = format!("median {median:.2}, target 100; {shown} of {} show the change", samples.len());
    table::time(&format!("{name}/p95"), table::percentile(&mut samples, 0.95), &comment);
    Ok(())
}
