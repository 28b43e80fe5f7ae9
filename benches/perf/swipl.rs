//! The baseline: SWI-Prolog loads a task and proves its examples.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

use crate::Result;

pub fn command(flags: &[&str], files: &[PathBuf]) -> Command {
    let mut command = Command::new("swipl");
    command.args(flags).arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/perf/prove.pl")).arg("--").args(files);
    command
}

/// The seconds that the proofs took, if SWI-Prolog's `output` agrees with Hornsmith's `counts`.
pub fn agreed_seconds(output: &str, counts: &Value) -> Result<f64> {
    let theirs: Value = serde_json::from_str(output)?;
    if ["tp", "fp"].iter().any(|key| theirs[key] != counts[key]) {
        return Err(format!("SWI-Prolog counts {theirs}, but Hornsmith {counts}").into());
    }
    Ok(theirs["seconds"].as_f64().ok_or("SWI-Prolog gave no time")?)
}
