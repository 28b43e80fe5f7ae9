//! Everything that is marked in a task's files. Each code has a file with its check, its fixes and its tests.
//!
//! The checks for the codes of loading are in `task`, which gives them as notes.

mod conflicting_labels;
mod coverage;
mod discovery;
#[cfg(test)]
mod documented;
mod few_negatives;
mod findings;
mod invalid_setting;
mod memorising_clause;
mod misread_name;
mod missing_determination;
mod missing_fact;
mod missing_mode;
mod no_determinations;
mod outside_bias;
mod redundant_literal;
mod singleton_variable;
mod subsumed_clause;
mod suspect_fact;
mod syntax_error;
mod undefined_predicate;
mod unknown_bias_predicate;
mod unknown_constant;
mod unknown_type;
mod wrong_bias_arity;

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

pub use self::discovery::of_discovery;
use self::findings::Findings;
use crate::ide::{Action, Analysis, Diagnostic, Place, wording};
use crate::syntax::Span;
use crate::syntax::lines::lines_of;
use crate::task::{Code, FileId, Files, LoadError, Location, Severity, Topic};

/// Each runs on every edit, and gives findings in any of the task's files. Their fixes are offered in this order.
const CHECKS: &[fn(&mut Findings)] = &[
    singleton_variable::check,
    undefined_predicate::check,
    unknown_bias_predicate::check,
    unknown_bias_predicate::check_tuples,
    unknown_type::check,
    missing_determination::check,
    missing_mode::check,
    outside_bias::check,
    misread_name::check,
    unknown_constant::check,
    conflicting_labels::check,
    few_negatives::check,
    memorising_clause::check,
    subsumed_clause::check,
    redundant_literal::check,
    notes,
];

const DEFAULT_CAP: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// Every finding, but no hint that takes a search, and the facts are held against the patterns found before.
    Quick,
    Full,
}

/// In order of file and position.
pub fn of_task(analysis: &Analysis, pass: Pass) -> &[Diagnostic] {
    // Hints that are known already must not flicker away.
    let pass = if analysis.diagnostics[Pass::Full as usize].get().is_some() { Pass::Full } else { pass };
    analysis.diagnostics[pass as usize].get_or_init(|| {
        let mut found = match pass {
            Pass::Quick => capped(run_checks(analysis, None).diagnostics, cap(analysis).max(1)),
            Pass::Full => {
                let is_final = |found: &&Diagnostic| !matches!(found.code.topic(), Topic::Coverage | Topic::Patterns);
                of_task(analysis, Pass::Quick).iter().filter(is_final).cloned().collect()
            }
        };
        found.extend(coverage::diagnostics(analysis, pass));
        found.extend(check_patterns(analysis, pass, None).diagnostics);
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
    Some(Diagnostic::new(Code::MissingFile, Severity::Error, place, error.to_string()))
}

/// The fixes for the findings on the selected lines.
pub fn fixes(analysis: &Analysis, file: FileId, selection: Span) -> Vec<Action> {
    let lines = analysis.place(Location { file, span: lines_of(analysis.source(file), selection) });
    // Editors ask at every move of the cursor, and the findings are known already.
    if !of_task(analysis, Pass::Quick).iter().any(|found| found.may_have_fixes && found.place.touches(&lines)) {
        return Vec::new();
    }
    let found = [run_checks(analysis, Some(lines.clone())), check_patterns(analysis, Pass::Quick, Some(lines))];
    found.into_iter().flat_map(|found| found.actions).unique_by(|action| action.title.clone()).collect()
}

fn check_patterns(analysis: &Analysis, pass: Pass, fixes_for: Option<Place>) -> Findings<'_> {
    let mut findings = Findings::new(analysis, fixes_for);
    let found = if pass == Pass::Full { analysis.discovery() } else { analysis.quick_discovery() };
    found.into_iter().for_each(|found| discovery::check(&mut findings, found));
    findings
}

fn run_checks(analysis: &Analysis, fixes_for: Option<Place>) -> Findings<'_> {
    let mut findings = Findings::new(analysis, fixes_for);
    CHECKS.iter().for_each(|check| check(&mut findings));
    // A name that reads as a variable is a singleton too, which would only distract.
    let found = &mut findings.diagnostics;
    let misread = found.iter().filter(|one| one.code == Code::MisreadName).map(|one| one.place.clone()).collect_vec();
    found.retain(|one| one.code != Code::SingletonVariable || !misread.contains(&one.place));
    findings
}

fn notes(findings: &mut Findings) {
    let analysis = findings.analysis;
    for note in &analysis.task.notes {
        let found = Diagnostic::new(note.code, note.severity, analysis.place(note.location), &note.message);
        match note.code {
            Code::InvalidSetting => findings.add(found, || invalid_setting::fix(analysis, note)),
            Code::NoDeterminations => findings.add(found, || [no_determinations::fix(&analysis.task)]),
            Code::SyntaxError => findings.add(found, || syntax_error::fixes(analysis, note).unwrap_or_default()),
            _ => findings.diagnostics.push(found),
        }
    }
}

fn cap(analysis: &Analysis) -> usize {
    analysis.task.settings.max_diagnostics.unwrap_or(DEFAULT_CAP)
}

/// Keeps each file's most severe findings, and counts the rest in one more.
fn capped(mut found: Vec<Diagnostic>, cap: usize) -> Vec<Diagnostic> {
    found.sort_by(|a, b| (&a.place.path, a.severity, a.place.span).cmp(&(&b.place.path, b.severity, b.place.span)));
    let mut kept = Vec::new();
    for in_file in found.chunk_by(|a, b| a.place.path == b.place.path) {
        let (shown, rest) = in_file.split_at(cap.min(in_file.len()));
        kept.extend_from_slice(shown);
        kept.extend(rest.first().map(|first| {
            let message = format!("this file has {} than are shown", wording::count(rest.len(), "more finding"));
            Diagnostic::new(Code::MoreFindings, Severity::Information, first.place.clone(), message)
                .with_hint(RAISE_CAP)
        }));
    }
    kept
}

const RAISE_CAP: &str = "the `max-diagnostics` setting raises the limit";

#[cfg(test)]
mod tests {
    use crate::ide::fixture::*;

    #[test]
    fn sound_tasks_have_no_finding() {
        for fixture in [
            aleph(MODES, RIGHT),
            popper(BIAS, RIGHT),
            Fixture::new(&[FACTS, EXAMPLES, "neg(daughter(ian, tom)).\n", RIGHT].concat()),
        ] {
            assert_eq!(super::run_checks(&fixture.analysis, None).diagnostics, []);
        }
    }

    #[test]
    fn an_ordinary_program_has_no_coverage() {
        assert_eq!(shown("parent(a, b).\ngrandparent(a, c).\ngrandparent(X, Y) :- parent(X, Z), parent(Z, Y)."), "");
    }
}
