//! The missing and suspect facts of a task that asks for them, and whatever was not checked or is not shown.

use super::findings::Findings;
use super::{missing_fact, suspect_fact};
use crate::ide::db::discovery::Discovery;
use crate::ide::{Diagnostic, Place, wording};
use crate::syntax::Span;
use crate::task::{Code, Location, Settings, Severity};

/// Higher than for other findings, since each is a slip of its own, and a large file has many.
const DEFAULT_CAP: usize = 2000;

pub(super) fn check(findings: &mut Findings, discovery: &Discovery) {
    let (analysis, task) = (findings.analysis, &*findings.analysis.task);
    let request = task.settings.location_of("discover").unwrap_or(Location { file: 0, span: Span::default() });
    let (request, cap) = (analysis.place(request), cap(&task.settings));
    for finding in discovery.findings.missing.iter().take(cap) {
        let found = missing_fact::diagnostic(discovery, finding, &request);
        let place = found.place.clone();
        findings.add(found, || missing_fact::fixes(task, discovery, finding, &place));
    }
    for finding in discovery.findings.suspect.iter().take(cap) {
        let found = suspect_fact::diagnostic(discovery, finding, &request);
        let place = found.place.clone();
        findings.add(found, || suspect_fact::fixes(task, discovery, finding, &place));
    }
    findings.diagnostics.extend(shortfalls(discovery, cap, &request));
}

/// For facts that belong to no task. `start` is the start of their file.
pub fn of_discovery(discovery: &Discovery, settings: &Settings, start: &Place) -> Vec<Diagnostic> {
    let (found, cap) = (&discovery.findings, cap(settings));
    let missing = found.missing.iter().take(cap).map(|finding| missing_fact::diagnostic(discovery, finding, start));
    let suspect = found.suspect.iter().take(cap).map(|finding| suspect_fact::diagnostic(discovery, finding, start));
    let mut all: Vec<Diagnostic> = missing.chain(suspect).chain(shortfalls(discovery, cap, start)).collect();
    all.sort_by_key(|found| found.place.span);
    all
}

fn cap(settings: &Settings) -> usize {
    settings.max_diagnostics.unwrap_or(DEFAULT_CAP)
}

fn shortfalls(discovery: &Discovery, cap: usize, place: &Place) -> Vec<Diagnostic> {
    let note = |message: String| Diagnostic::new(Code::PartialDiscovery, Severity::Information, place.clone(), message);
    let lists = [
        (&discovery.findings.missing, "less likely missing fact"),
        (&discovery.findings.suspect, "less likely suspect fact"),
    ];
    let unshown = lists.into_iter().filter(|(list, _)| list.len() > cap).map(|(list, noun)| {
        note(format!("not shown: {}", wording::count(list.len() - cap, noun))).with_hint(super::RAISE_CAP)
    });
    discovery.mined.notes.iter().cloned().map(note).chain(unshown).collect()
}
