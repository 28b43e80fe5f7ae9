//! Writes declarations in the task's own dialect.

use itertools::Itertools;

use super::placement;
use crate::ide::db::modes::declared_modes;
use crate::ide::{Edit, Place};
use crate::logic::{Predicate, Symbol};
use crate::syntax::Span;
use crate::task::bias::determines;
use crate::task::dialect::answer_set::{self, Form};
use crate::task::dialect::{aleph, popper};
use crate::task::{FileId, FileRole, Location, Mode, Role, Task};

/// Declares a mode for `target`'s clauses, with all else that the dialect needs. Returns the main statement.
pub fn add_body_mode(edit: &mut Edit, task: &Task, target: Predicate, mode: &Mode) -> String {
    if bias_file(task).is_some() {
        let slots = || task.declarations.modes.iter().flat_map(|known| &known.slots);
        let tuples = [slots().any(|slot| slot.type_name.is_some()), slots().any(|slot| slot.role != Role::Either)];
        let statements = popper::write_mode(mode, false, tuples);
        add_statements(edit, task, &statements.iter().map(|statement| format!("{statement}.")).join("\n"));
        return statements.into_iter().next().unwrap_or_default();
    }
    let (statement, stated) = (aleph::write_mode(mode, false), &task.declarations.determinations);
    add_directives(edit, task, last_mode(task), std::slice::from_ref(&statement));
    let is_determined = determines(stated, target, mode, task.layout);
    if let Some(called) = mode.predicate().filter(|_| !is_determined) {
        add_determinations(edit, task, &[(target, called)]);
    }
    statement
}

pub fn add_determinations(edit: &mut Edit, task: &Task, pairs: &[(Predicate, Predicate)]) {
    let last = task.declarations.determinations.last().map(|stated| stated.location).or_else(|| last_mode(task));
    add_directives(
        edit,
        task,
        last,
        &pairs.iter().map(|&(target, called)| aleph::write_determination(target, called)).collect_vec(),
    );
}

/// After the last statement of Popper's `bias.pl`, which is created if need be.
pub fn add_statements(edit: &mut Edit, task: &Task, text: &str) {
    let Some(file) = bias_file(task) else {
        return edit.create(task.entry.folder().join("bias.pl"), &format!("{text}\n"), &task.files[0].source);
    };
    match answer_set::read(&task.files[file].source.text().to_string()).last() {
        Some(last) => placement::insert_after(edit, Place::in_task(task, Location { file, span: last.span }), text),
        None => placement::append(edit, task, file, text),
    }
}

/// Makes Popper's `type` and `direction` of `old` say what `mode` does. Returns the statements that change.
pub fn restate_tuples(edit: &mut Edit, task: &Task, old: Predicate, mode: &Mode) -> Vec<String> {
    let Some(file) = bias_file(task) else { return Vec::new() };
    let text = task.files[file].source.text().to_string();
    let mut changed = Vec::new();
    for statement in answer_set::read(&text) {
        let Form::Rule { head, .. } = &statement.form else { continue };
        for kind in ["type", "direction"] {
            let Some([name, items]) = head.args_of(Symbol::new(kind), 2) else { continue };
            let restated = popper::write_tuple(kind, old.name, &mode.slots);
            let is_own = name.to_term().as_atom() == Some(old.name) && items.children().count().max(1) == old.arity();
            if is_own && text[head.span.range()].replace(char::is_whitespace, "") != restated {
                edit.replace(Place::in_task(task, Location { file, span: head.span }), &restated);
                changed.push(restated);
            }
        }
    }
    changed
}

fn bias_file(task: &Task) -> Option<FileId> {
    task.files.iter().position(|file| file.role == FileRole::AnswerSet)
}

fn last_mode(task: &Task) -> Option<Location> {
    declared_modes(task).filter_map(|mode| mode.location).last()
}

/// Each new directive ends as the one before it does: with `.` or, in Progol, `?`.
fn add_directives(edit: &mut Edit, task: &Task, after: Option<Location>, goals: &[String]) {
    let Some(place) = after.map(|location| Place::in_task(task, location)) else { return };
    let stop = place.source.slice(Span::new(place.span.end - 1, place.span.end)).into_owned();
    placement::insert_after(edit, place, &goals.iter().map(|goal| format!(":- {goal}{stop}")).join("\n"));
}
