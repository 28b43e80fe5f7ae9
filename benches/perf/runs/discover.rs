//! `discover` on families with known faults: what it names, how it scales, and how soon it follows an edit.

use std::path::Path;

use serde_json::Value;

use super::Bench;
use crate::generate::census::Census;
use crate::{Result, table};

pub fn run(bench: &Bench) {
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
