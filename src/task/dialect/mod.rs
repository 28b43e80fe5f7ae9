//! What each layout's files mean. A dialect takes its own clauses and directives out of the
//! definitions; what is left is background.

pub mod aleph;
pub mod answer_set;
pub(super) mod coursework;
pub(super) mod directives;
pub(super) mod plain;
pub mod popper;
mod progol;

use super::definitions::Definitions;
use super::{
    Bias, Declarations, Determination, Entry, FileId, Labelled, Layout, Location, Mode, Note, Settings, Severity,
    TaskFile,
};
use crate::logic::{Predicate, Symbol};

/// The examples, bias and settings that a task's files state.
pub(super) struct Reading {
    pub layout: Layout,
    pub targets: Vec<(Predicate, Option<Location>)>,
    pub positives: Vec<Labelled>,
    pub negatives: Vec<Labelled>,
    pub settings: Settings,
    pub notes: Vec<Note>,
    heads: Vec<Mode>,
    body: Vec<Mode>,
    determinations: Vec<Determination>,
    single_variable_types: Vec<(Symbol, Location)>,
}

pub(super) fn read(
    entry: &Entry,
    files: &[TaskFile],
    definitions: &mut Definitions,
    stated: &Settings,
    theory_file: Option<FileId>,
) -> Reading {
    let (targets, positives, negatives, settings, notes) = Default::default();
    let (heads, body, determinations, single_variable_types) = Default::default();
    let layout = layout_of(entry, definitions);
    let mut reading = Reading {
        layout,
        targets,
        positives,
        negatives,
        settings,
        notes,
        heads,
        body,
        determinations,
        single_variable_types,
    };
    let mut comments = stated.locations.iter().filter(|(key, _)| *key == "target").map(|&(_, location)| location);
    stated.targets.iter().for_each(|&target| reading.add_target(target, comments.next()));

    if layout == Layout::Popper {
        popper::read(files, &mut reading);
    }
    aleph::read(definitions, &mut reading);
    match layout {
        Layout::Progol => progol::read(definitions, &mut reading),
        Layout::Coursework => coursework::read(definitions, &mut reading),
        _ => {}
    }
    plain::read(definitions, &mut reading, theory_file);

    // `#` in a mode is no mistake wherever modes are declared.
    if matches!(layout, Layout::Plain | Layout::Popper)
        && !reading.heads.iter().chain(&reading.body).any(|mode| mode.location.is_some() && layout == Layout::Plain)
    {
        reading.notes.append(&mut definitions.dialect_errors);
    }
    reading
}

fn layout_of(entry: &Entry, definitions: &Definitions) -> Layout {
    let has_directive = |name: &str| {
        definitions.directives.iter().any(|(goal, _)| goal.predicate().is_some_and(|called| called.name.name() == name))
    };
    match entry {
        Entry::Popper(_) => Layout::Popper,
        Entry::Aleph(_) => Layout::Aleph,
        Entry::File(_) if has_directive("begin_in_pos") => Layout::AlephPack,
        Entry::File(_) if definitions.order.iter().any(|&predicate| coursework::declares_task(predicate)) => {
            Layout::Coursework
        }
        Entry::File(_) if has_directive("modeh") && !plain::has_labels(definitions) => Layout::Progol,
        Entry::File(_) => Layout::Plain,
    }
}

impl Reading {
    pub fn bias_for(&self, target: Predicate, settings: &Settings) -> Bias {
        let heads: Vec<Mode> = self.heads.iter().filter(|mode| mode.predicate() == Some(target)).cloned().collect();
        let is_determined = |mode: &&Mode| {
            self.determinations.is_empty()
                || self.determinations.iter().any(|stated| stated.target == target && stated.admits(mode))
        };
        let mut body: Vec<Mode> = self.body.iter().filter(is_determined).cloned().collect();
        let is_declared = !self.body.is_empty() && self.layout != Layout::Coursework;
        match settings.recursion {
            Some(false) => body.retain(|mode| mode.predicate() != Some(target)),
            Some(true) if is_declared && body.iter().all(|mode| mode.predicate() != Some(target)) => {
                body.extend_from_slice(&heads)
            }
            _ => {}
        }
        Bias { is_declared, heads, body, single_variable_types: self.single_variable_types.clone() }
    }

    pub fn declarations(&self) -> Declarations {
        Declarations { modes: self.body.clone(), determinations: self.determinations.clone() }
    }

    /// The targets, and the predicates that the bias names.
    pub fn mentioned(&self) -> impl Iterator<Item = Predicate> {
        self.targets.iter().map(|&(target, _)| target).chain(self.body.iter().filter_map(Mode::predicate))
    }

    fn add_target(&mut self, predicate: Predicate, location: Option<Location>) {
        if self.targets.iter().all(|(known, _)| *known != predicate) {
            self.targets.push((predicate, location));
        }
    }

    fn set(&mut self, key: &str, value: &str, location: Location) {
        if let Err(message) = self.settings.set(key, value, Some(location)) {
            self.warn(location, "invalid-setting", message);
        }
    }

    fn warn(&mut self, location: Location, code: &'static str, message: impl Into<String>) {
        self.notes.push(Note::new(location, Severity::Warning, code, message));
    }
}
