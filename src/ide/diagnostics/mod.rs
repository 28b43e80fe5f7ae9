//! Everything that is marked in a task's files.

mod conflicting_labels;
mod coverage;
#[cfg(test)]
mod documented;
mod faults;
mod invalid_setting;
#[cfg(test)]
mod lint_tests;
mod misread_name;
mod missing_determination;
mod outside_bias;
mod redundant_literal;
mod report;
pub(super) mod singleton_variable;
#[cfg(test)]
mod tests;
mod undefined_predicate;
mod unknown_bias_predicate;
pub(super) mod unknown_constant;
mod unknown_type;

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use crate::ide::{Analysis, Diagnostic, Place, wording};
use crate::syntax::Span;
use crate::task::{Files, LoadError, Severity};

pub use report::fixes;

/// Each runs on every edit, and gives findings in any of the task's files. They are capped per file.
const LINTS: &[fn(&Analysis) -> Vec<Diagnostic>] = &[notes, singleton_variable::lint, report::diagnostics];

const DEFAULT_CAP: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// Every finding, but no hint that takes a search.
    Quick,
    Full,
}

/// In order of file and position.
pub fn of_task(analysis: &Analysis, pass: Pass) -> &[Diagnostic] {
    // Hints that are known already must not flicker away.
    let pass = if analysis.diagnostics[Pass::Full as usize].get().is_some() { Pass::Full } else { pass };
    analysis.diagnostics[pass as usize].get_or_init(|| {
        let mut found = match pass {
            Pass::Quick => capped(lints(analysis), cap(analysis).max(1)),
            Pass::Full => {
                let is_lint = |found: &&Diagnostic| !coverage::CODES.contains(&found.code);
                of_task(analysis, Pass::Quick).iter().filter(is_lint).cloned().collect()
            }
        };
        found.extend(coverage::diagnostics(analysis, pass));
        found.sort_by(|a, b| (&a.place.path, a.place.span).cmp(&(&b.place.path, b.place.span)));
        found
    })
}

/// What several tasks say of a file that they share is said once.
pub fn of_tasks(analyses: &[Arc<Analysis>], pass: Pass) -> Vec<Diagnostic> {
    let all = analyses.iter().flat_map(|analysis| of_task(analysis, pass));
    all.unique_by(|found| (&found.place.path, found.place.span, &found.message)).cloned().collect()
}

/// For a file whose task could not be loaded. One that is not Prolog gets nothing.
pub fn of_failure(files: &Files, path: &Path, error: &LoadError) -> Option<Diagnostic> {
    let LoadError::Unreadable(error) = error else { return None };
    let place = Place { path: path.to_owned(), source: files.read(path).ok()?, span: Span::default() };
    Some(Diagnostic::new("missing-file", Severity::Error, place, error.to_string()))
}

fn cap(analysis: &Analysis) -> usize {
    analysis.task.settings.max_diagnostics.unwrap_or(DEFAULT_CAP)
}

/// A name that reads as a variable is a singleton too, which would only distract.
fn lints(analysis: &Analysis) -> Vec<Diagnostic> {
    let mut found = LINTS.iter().flat_map(|lint| lint(analysis)).collect_vec();
    let misread = found.iter().filter(|one| one.code == "misread-name").map(|one| one.place.clone()).collect_vec();
    found.retain(|one| one.code != "singleton-variable" || !misread.contains(&one.place));
    found
}

fn notes(analysis: &Analysis) -> Vec<Diagnostic> {
    let notes = analysis.task.notes.iter();
    notes.map(|note| Diagnostic::new(note.code, note.severity, analysis.place(note.location), &note.message)).collect()
}

/// Keeps each file's gravest findings, and sums up the rest.
fn capped(mut found: Vec<Diagnostic>, cap: usize) -> Vec<Diagnostic> {
    found.sort_by(|a, b| (&a.place.path, a.severity, a.place.span).cmp(&(&b.place.path, b.severity, b.place.span)));
    let mut kept = Vec::new();
    for in_file in found.chunk_by(|a, b| a.place.path == b.place.path) {
        let (shown, rest) = in_file.split_at(cap.min(in_file.len()));
        kept.extend_from_slice(shown);
        kept.extend(rest.first().map(|first| {
            let message = format!("this file has {} than are shown", wording::count(rest.len(), "more finding"));
            Diagnostic::new("more-findings", Severity::Information, first.place.clone(), message).with_hint(RAISE_CAP)
        }));
    }
    kept
}

const RAISE_CAP: &str = "the `max-diagnostics` setting raises the limit";
