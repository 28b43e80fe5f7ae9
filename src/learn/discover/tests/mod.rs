mod counts;
mod findings;
mod generated;

use std::sync::Arc;

use itertools::Itertools;

use super::{Facts, Finding, Findings, Mined, Options, audit, mine};
use crate::engine::Cancel;
use crate::syntax::Source;
use crate::task::{self, Entry, Files, normalise};

fn facts_of(text: &str) -> Facts {
    let (mut files, path) = (Files::default(), normalise("/nowhere/facts.pl".as_ref()));
    files.set_buffer(path.clone(), Arc::new(Source::new(text)));
    let task = task::load_entry(&files, &Entry::File(path), &task::Options::default(), None).unwrap();
    Facts::of_task(&task, &Cancel::default())
}

fn discover(text: &str, options: &Options) -> (Mined, Findings) {
    let facts = facts_of(text);
    let mined = mine(&facts, options);
    let findings = audit(&facts, &mined.patterns);
    (mined, findings)
}

fn atoms(findings: &[Finding]) -> Vec<String> {
    findings.iter().map(|finding| finding.fact.to_value().to_string()).sorted().collect()
}
