//! A predicate that has a `modeb` but no `determination`, so that Aleph does not use it.

use itertools::Itertools;

use super::findings::{Findings, Fix};
use crate::ide::db::bias_text::mention_in;
use crate::ide::db::names::Name;
use crate::ide::edit::declare;
use crate::ide::{Diagnostic, Edit};
use crate::logic::Predicate;
use crate::task::dialect::aleph;
use crate::task::{Code, Mode, Severity, Task};

pub fn check(findings: &mut Findings) {
    let (analysis, task) = (findings.analysis, &*findings.analysis.task);
    let (modes, determinations) = (&task.declarations.modes, &task.declarations.determinations);
    if determinations.is_empty() {
        return;
    }
    // A determination of an unknown predicate may be a misspelling of the missing one, and has its own finding.
    let has_misspelling = determinations
        .iter()
        .any(|stated| !task.program.can_call(stated.called) && !modes.iter().any(|mode| stated.admits(mode)));
    let is_head = |mode: &Mode| {
        task.targets.iter().flat_map(|target| &target.declared.heads).any(|head| head.location == mode.location)
    };
    let is_determined = |mode: &Mode| {
        determinations.iter().any(|stated| stated.admits(mode))
            || task.targets.iter().any(|target| target.declared.body.contains(mode))
    };
    let undetermined = modes.iter().filter(|mode| !is_head(mode) && !is_determined(mode));
    let undetermined = undetermined.filter_map(|mode| mode.predicate().zip(mode.location)).unique_by(|found| found.0);
    for (called, statement) in undetermined.filter(|&(called, _)| task.program.can_call(called)) {
        let place = analysis.place(mention_in(task, Name::Predicate(called), statement));
        let is_chosen = has_misspelling || task.target(called).is_some() || is_commented_out(task, called);
        let severity = if is_chosen { Severity::Information } else { Severity::Warning };
        let message = format!("`{called}` has a mode but no determination, so no clause will use it");
        let diagnostic =
            Diagnostic::new(Code::MissingDetermination, severity, place, message).with_hint("add a determination");
        findings.add(diagnostic, || task.targets.iter().map(move |target| determine(task, target.predicate, called)));
    }
}

pub(super) fn determine(task: &Task, target: Predicate, called: Predicate) -> Fix {
    let mut edit = Edit::default();
    declare::add_determinations(&mut edit, task, &[(target, called)]);
    Fix::new(format!("Add `{}`", aleph::write_determination(target, called)), edit)
}

/// Commenting out a determination is how Aleph's users switch a predicate off.
fn is_commented_out(task: &Task, called: Predicate) -> bool {
    let Some((first, last)) =
        task.declarations.determinations.iter().map(|stated| stated.location).minmax().into_option()
    else {
        return false;
    };
    let text = task.files[first.file].source.text();
    let line = |offset: usize| text.byte_to_line(offset.min(text.len_bytes()));
    let (from, to) = (line(first.span.start).saturating_sub(NEARBY_LINES), line(last.span.end) + NEARBY_LINES);
    let mut lines = text.lines_at(from).take(to.saturating_sub(from)).map(|line| line.to_string().replace(' ', ""));
    lines.any(|line| line.contains("determination(") && line.contains(&format!(",{called})")))
}

/// How far around the determinations a comment is looked for.
const NEARBY_LINES: usize = 100;

#[cfg(test)]
mod tests {
    use crate::ide::fixture::*;
    use crate::task::Severity;

    #[test]
    fn a_determination_is_added() {
        let without = |line: &str| aleph(&MODES.replace(line, ""), "");
        let expected = ["female", "no determination", "Add `determination(daughter/2, female/1)`"];
        assert!(
            fixed(without(":- determination(daughter/2, female/1).\n"), Code::MissingDetermination, expected)
                .text_of("t.b")
                .starts_with(MODES)
        );
        let switched_off =
            aleph(&MODES.replace(":- determination(daughter/2, female", "% :- determination(daughter/2, female"), "");
        assert_eq!(switched_off.findings(Code::MissingDetermination)[0].severity, Severity::Information);
    }
}
