//! A name in the bias that matches no predicate, or matches one only with another arity.

use itertools::Itertools;

use super::report::{Fix, Report};
use super::singleton_variable::closest_predicate;
use crate::ide::db::bias_text::{are_siblings, columns, mention_in, mentions, number_after};
use crate::ide::db::modes::modes;
use crate::ide::db::names::Name;
use crate::ide::edit::declare;
use crate::ide::{Analysis, Diagnostic, Edit};
use crate::logic::{Predicate, Symbol};
use crate::syntax::quote_atom;
use crate::task::dialect::answer_set::{self, Form};
use crate::task::settings::nearest;
use crate::task::{FileRole, Layout, Location, Mode, Role, Severity, Slot, Task};

/// A generated bias may name hundreds of predicates that have no facts.
const MAX_FINDINGS: usize = 20;

pub(super) fn lint(report: &mut Report) {
    let task = &*report.analysis.task;
    let with_examples = task
        .targets
        .iter()
        .filter(|target| !target.examples.positives.is_empty())
        .map(|target| target.predicate)
        .collect_vec();
    let in_modes = |is_head| {
        modes(task).filter(move |found| found.1 == is_head).filter_map(|(mode, _)| mode.predicate().zip(mode.location))
    };
    let determinations = || task.declarations.determinations.iter();

    let heads = in_modes(true).chain(determinations().map(|stated| (stated.target, stated.location)));
    for (head, statement) in heads.unique_by(|found| found.0).filter(|(head, _)| !with_examples.contains(head)) {
        if let Some(meant) = meant_for(head, &with_examples) {
            report_slip(report, (head, statement), meant, "has no examples");
        }
    }

    // A predicate that has a mode of its own is not what another mode was meant for.
    let is_undeclared = |known: &Predicate| in_modes(false).all(|(declared, _)| declared != *known);
    let called = in_modes(false).chain(determinations().map(|stated| (stated.called, stated.location)));
    let missing = called.filter(|&(called, _)| !task.program.can_call(called)).unique_by(|found| found.0);
    let findings = missing.map(|(called, statement)| {
        let has_mode = !is_undeclared(&called);
        let known = task.program.predicates().iter().copied().filter(|known| !has_mode || is_undeclared(known));
        (called, statement, meant_for(called, &known.collect_vec()))
    });
    for (called, statement, meant) in findings.sorted_by_key(|found| found.2.is_none()).take(MAX_FINDINGS) {
        if let Some(meant) = meant {
            report_slip(report, (called, statement), meant, "is not defined");
        } else {
            let place = report.analysis.place(mention_in(task, Name::Predicate(called), statement));
            let message = format!("the bias names `{called}`, which is not defined, so no clause will use it");
            let diagnostic = Diagnostic::new("unknown-bias-predicate", Severity::Information, place, message);
            report.add(diagnostic.with_hint("define it in the background, or remove the declaration"), || None);
        }
    }
}

/// A `type` or a `direction` for a name that is not declared, beside a declared one that lacks it.
pub(super) fn stray_tuples(report: &mut Report) {
    let (analysis, task) = (report.analysis, &*report.analysis.task);
    let Some(file) = task.notes.iter().find(|note| note.code == "partial-bias").map(|note| note.location.file) else {
        return;
    };
    for statement in answer_set::read(&task.files[file].source.text().to_string()) {
        let Form::Rule { head, .. } = &statement.form else { continue };
        let tuple =
            ["type", "direction"].into_iter().find_map(|kind| Some((kind, head.args_of(Symbol::new(kind), 2)?)));
        let Some((kind, [subject, _])) = tuple else { continue };
        let name_of = |(mode, _): (&Mode, bool)| Some(mode.predicate()?.name.name());
        let written = subject.to_term().as_atom().map(Symbol::name);
        let Some(written) = written.filter(|name| !modes(task).filter_map(name_of).contains(name)) else { continue };
        let lacks = |slot: &Slot| if kind == "type" { slot.type_name.is_none() } else { slot.role == Role::Either };
        let lacking = modes(task).filter(|(mode, _)| mode.slots.iter().any(lacks)).filter_map(name_of);
        let is_defined = task.program.predicates().iter().any(|known| known.name.name() == written);
        let Some(meant) = nearest(written, lacking.filter(|other| !is_defined && !are_siblings(written, other))) else {
            continue;
        };
        let location = Location { file, span: subject.span };
        let message = format!("this `{kind}` is for `{written}`, which the bias does not declare");
        let diagnostic =
            Diagnostic::new("unknown-bias-predicate", Severity::Warning, analysis.place(location), message);
        report.add(diagnostic.with_hint(format!("did you mean `{meant}`?")), || {
            [Fix::replacing(format!("Change `{written}` to `{meant}`"), analysis, [location], meant)]
        });
    }
}

fn meant_for(written: Predicate, known: &[Predicate]) -> Option<Predicate> {
    closest_predicate(written, known, |other| !are_siblings(written.name.name(), other))
}

fn report_slip(report: &mut Report, (written, statement): (Predicate, Location), meant: Predicate, lack: &str) {
    let analysis = report.analysis;
    let place = analysis.place(mention_in(&analysis.task, Name::Predicate(written), statement));
    let code = if written.name == meant.name { "wrong-bias-arity" } else { "unknown-bias-predicate" };
    let message = format!("the bias names `{written}`, which {lack}");
    let diagnostic =
        Diagnostic::new(code, Severity::Warning, place, message).with_hint(format!("did you mean `{meant}`?"));
    report.add(diagnostic, || {
        let (title, found) = (
            format!("Change `{written}` to `{meant}` in the bias"),
            mentions(&analysis.task, Name::Predicate(written)),
        );
        if written.name == meant.name {
            [Fix::new(title, change_arity(analysis, &found, written, meant))]
        } else {
            [Fix::replacing(title, analysis, found, &quote_atom(meant.name))]
        }
    });
}

/// Changes the number in each indicator, and gives each mode as many slots.
fn change_arity(analysis: &Analysis, found: &[Location], written: Predicate, meant: Predicate) -> Edit {
    let (task, mut edit) = (&*analysis.task, Edit::default());
    for number in found.iter().filter_map(|&name| number_after(task, name, &['/', ','])) {
        edit.replace(analysis.place(number), &meant.arity().to_string());
    }
    let flat =
        modes(task).filter(|(mode, _)| mode.goal == written.most_general_goal() && task.layout != Layout::Coursework);
    for (mode, is_head) in flat.unique_by(|(mode, _)| mode.location) {
        let Some(statement) = mode.location else { continue };
        let resized = resized(task, mode, meant, is_head);
        if task.files[statement.file].role == FileRole::AnswerSet {
            declare::restate_tuples(&mut edit, task, written, &resized);
        } else if let Some(sentence) = analysis.sentence(statement)
            && let Some(literal) = sentence.root.descendants().find(|node| node.to_term().predicate() == Some(written))
        {
            edit.replace(analysis.place(Location { span: literal.span, ..statement }), &resized.declaration());
        }
    }
    edit
}

fn resized(task: &Task, mode: &Mode, meant: Predicate, is_head: bool) -> Mode {
    let added =
        |position| Slot::new(if is_head { Role::Input } else { Role::Output }, argument_type(task, meant, position));
    let slot = |position: usize| mode.slots.get(position).copied().unwrap_or_else(|| added(position));
    Mode::flat(meant.name, (0..meant.arity()).map(slot).collect())
}

/// The type that the facts give an argument, by the name that the bias has for it if it has one.
pub(super) fn argument_type(task: &Task, predicate: Predicate, position: usize) -> Option<Symbol> {
    let target = task.target(predicate).or(task.targets.first())?;
    let inferred = task.types(target).signature(predicate)?[position];
    let mut columns = columns(task).into_iter();
    Some(
        columns
            .find(|column| column.inferred_type(task, target) == Some(inferred))
            .map_or(inferred, |column| column.type_name),
    )
}
