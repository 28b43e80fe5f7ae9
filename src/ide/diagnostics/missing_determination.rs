//! Aleph uses a predicate only if it has both a `modeb` and a `determination`.

use itertools::Itertools;

use super::report::{Fix, Report};
use super::unknown_bias_predicate::argument_type;
use crate::ide::db::bias_text::mention_in;
use crate::ide::db::names::Name;
use crate::ide::edit::declare;
use crate::ide::edit::removal::without_clause;
use crate::ide::{Diagnostic, Edit};
use crate::logic::Predicate;
use crate::task::{Mode, Role, Severity, Slot, Task};

pub(super) fn lint(report: &mut Report) {
    let (analysis, task) = (report.analysis, &*report.analysis.task);
    let (modes, determinations) = (&task.declarations.modes, &task.declarations.determinations);
    if determinations.is_empty() {
        return;
    }
    // A determination that names nothing is marked as that, and may be the one that seems to be missing.
    let has_slip = determinations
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
        let is_chosen = has_slip || task.target(called).is_some() || is_commented_out(task, called);
        let severity = if is_chosen { Severity::Information } else { Severity::Warning };
        let message = format!("`{called}` has a mode but no determination, so no clause will use it");
        let diagnostic =
            Diagnostic::new("missing-determination", severity, place, message).with_hint("add a determination");
        report.add(diagnostic, || task.targets.iter().map(move |target| determine(task, target.predicate, called)));
    }

    let idle = determinations.iter().filter(|stated| !modes.iter().any(|mode| stated.admits(mode)));
    for stated in idle.filter(|stated| task.program.can_call(stated.called) && !modes.is_empty()) {
        let (called, place) =
            (stated.called, analysis.place(mention_in(task, Name::Predicate(stated.called), stated.location)));
        let message = format!("`{called}` has a determination but no `modeb`, so no clause will use it");
        let diagnostic = Diagnostic::new("missing-mode", Severity::Information, place, message);
        report.add(diagnostic.with_hint("add a mode, or remove the determination"), || {
            let sentence = analysis.sentence(stated.location);
            let is_alone =
                sentence.is_some_and(|found| found.root.children().all(|goals| goals.conjuncts().len() == 1));
            let removal = if is_alone && determinations.len() > 1 {
                without_clause(analysis.place(stated.location))
            } else {
                Edit::default()
            };
            let addition = guessed_mode(task, called).map(|mode| declare_mode(task, stated.target, &mode));
            addition.into_iter().chain([Fix::new(format!("Remove the determination for `{called}`"), removal)])
        });
    }
}

pub(super) fn determine(task: &Task, target: Predicate, called: Predicate) -> Fix {
    let mut edit = Edit::default();
    declare::add_determinations(&mut edit, task, &[(target, called)]);
    Fix::new(format!("Add `{}`", declare::determination(target, called)), edit)
}

pub(super) fn declare_mode(task: &Task, target: Predicate, mode: &Mode) -> Fix {
    let mut edit = Edit::default();
    let statement = declare::add_body_mode(&mut edit, task, target, mode);
    Fix::new(format!("Add `{statement}`"), edit)
}

/// The first argument is the input, as in most modes.
fn guessed_mode(task: &Task, called: Predicate) -> Option<Mode> {
    let role = |position| if position == 0 { Role::Input } else { Role::Output };
    let slot = |position| Some(Slot::new(role(position), Some(argument_type(task, called, position)?)));
    Some(Mode::flat(called.name, (0..called.arity()).map(slot).collect::<Option<_>>()?))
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
