//! What each layout's files mean. A dialect takes its own clauses and directives out of the
//! definitions; what is left is background.

pub mod aleph;
pub mod answer_set;
pub(super) mod coursework;
pub(super) mod directives;
mod example_clauses;
pub(super) mod plain;
pub mod popper;
mod progol;

use super::bias::determines;
use super::definitions::Definitions;
use super::tables::{self, Schema};
use super::{
    Bias, Declarations, Determination, Entry, FileId, Labelled, Layout, Location, Mode, Note, Settings, Severity,
    TaskFile,
};
use crate::logic::{Predicate, Symbol};
use crate::task::Code;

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
    required_types: Vec<Symbol>,
}

pub(super) fn read(
    entry: &Entry,
    files: &[TaskFile],
    definitions: &mut Definitions,
    stated: &Settings,
    theory_file: Option<FileId>,
) -> Reading {
    let (targets, positives, negatives, settings, notes) = Default::default();
    let (heads, body, determinations, single_variable_types, required_types) = Default::default();
    let layout = layout_of(entry, files, definitions);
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
        required_types,
    };
    let mut comments = stated.locations.iter().filter(|(key, _)| *key == "target").map(|&(_, location)| location);
    stated.targets.iter().for_each(|&target| reading.add_target(target, comments.next()));

    if layout == Layout::Popper {
        popper::read(files, &mut reading);
    }
    if layout == Layout::BoostSrl {
        // Its modes serve heads and bodies alike, but it does not recurse unless told to.
        reading.settings.recursion = Some(false);
    }
    aleph::read(definitions, &mut reading);
    reading.read_own_forms(files, definitions);
    let has_labels = layout == Layout::Popper
        || (!matches!(layout, Layout::Aleph | Layout::BoostSrl) && plain::has_labels(definitions));
    plain::read(definitions, &mut reading, |_| has_labels);
    if matches!(layout, Layout::Plain | Layout::AlephFile | Layout::Progol | Layout::Coursework) {
        plain::take_facts_as_positives(definitions, &mut reading, |file| Some(file) != theory_file);
    }
    reading
}

fn layout_of(entry: &Entry, files: &[TaskFile], definitions: &Definitions) -> Layout {
    let has_directive = |name: &str| {
        definitions.directives.iter().any(|(goal, _)| goal.predicate().is_some_and(|called| called.name.name() == name))
    };
    match entry {
        Entry::Popper(_) => Layout::Popper,
        Entry::Aleph(_) => Layout::Aleph,
        Entry::BoostSrl(_) => Layout::BoostSrl,
        Entry::Table(_) | Entry::Tables(_) => Layout::Tables,
        Entry::File(_) if has_directive("begin_in_pos") => Layout::AlephPack,
        Entry::File(_) if definitions.pieces.keys().any(|&predicate| coursework::declares_task(predicate)) => {
            Layout::Coursework
        }
        Entry::File(_) if has_directive("modeh") && !plain::has_labels(definitions) => {
            if progol::is_its_own(files, definitions) { Layout::Progol } else { Layout::AlephFile }
        }
        Entry::File(_) => Layout::Plain,
    }
}

impl Reading {
    /// Replaces the examples with those in the files from `first_file` on, which `definitions` has just gained.
    pub fn read_held_out(&mut self, files: &[TaskFile], definitions: &mut Definitions, first_file: FileId) {
        let (is_held_out, target_count) = (|file| file >= first_file, self.targets.len());
        self.positives.retain(|example| is_held_out(example.location.file));
        self.negatives.clear();
        self.read_own_forms(files, definitions);
        let has_labels = plain::has_labels(definitions);
        plain::read(definitions, self, |file| has_labels && is_held_out(file));
        self.targets.truncate(target_count);
        plain::take_facts_as_positives(definitions, self, is_held_out);
        for &(target, _) in &self.targets {
            // Other clauses for a target would be scored as part of its theory.
            if let Some(piece) = definitions.take_if(target, |piece| is_held_out(piece.location().file)).first() {
                let message =
                    format!("a test file's clauses for `{target}` are left out, unless they are its examples");
                self.notes.push(Note::new(piece.location(), Severity::Warning, Code::InvalidExample, message));
            }
        }
    }

    /// Makes the tables' column of labels a target, whose rows are its examples.
    pub fn read_labels(&mut self, schema: &Schema, stated_at: Option<Location>) {
        let Some(label) = schema.label else { return };
        let origin = &schema.tables[label.table].origin;
        self.targets.retain(|&(target, _)| target != label.predicate);
        self.targets
            .insert(0, (label.predicate, stated_at.or(Some(Location { file: origin.file, span: origin.header }))));
        self.positives.append(&mut tables::examples(schema, label));
        if self.heads.iter().all(|mode| mode.predicate() != Some(label.predicate)) {
            self.heads.push(tables::head_mode(schema, label));
        }
    }

    /// Whether Aleph's and Progol's syntax is no mistake, as wherever modes are declared.
    pub fn allows_dialect_syntax(&self) -> bool {
        match self.layout {
            Layout::Popper | Layout::Tables => false,
            Layout::Plain => self.heads.iter().chain(&self.body).any(|mode| mode.location.is_some()),
            _ => true,
        }
    }

    pub fn bias_for(&self, target: Predicate, settings: &Settings) -> Bias {
        let heads: Vec<Mode> = self.heads.iter().filter(|mode| mode.predicate() == Some(target)).cloned().collect();
        let is_determined = |mode: &&Mode| determines(&self.determinations, target, mode, self.layout);
        let mut body: Vec<Mode> = self.body.iter().filter(is_determined).cloned().collect();
        let is_declared = !self.body.is_empty() && self.layout != Layout::Coursework;
        match settings.recursion {
            Some(false) => body.retain(|mode| mode.predicate() != Some(target)),
            Some(true) if is_declared && body.iter().all(|mode| mode.predicate() != Some(target)) => {
                body.extend_from_slice(&heads)
            }
            _ => {}
        }
        Bias {
            kinds: Vec::new(),
            allows_aggregates: false,
            is_declared,
            heads,
            body,
            single_variable_types: self.single_variable_types.clone(),
            required_types: self.required_types.clone(),
            // Only `set(i, N)` states a depth here.
            depth_counts_layers: self.settings.max_depth.is_some(),
        }
    }

    pub fn declarations(&self) -> Declarations {
        Declarations { modes: self.body.clone(), determinations: self.determinations.clone() }
    }

    /// The targets, and the predicates that the bias names.
    pub fn mentioned(&self) -> impl Iterator<Item = Predicate> {
        self.targets.iter().map(|&(target, _)| target).chain(self.body.iter().filter_map(Mode::predicate))
    }

    /// The forms of example that only one layout has.
    fn read_own_forms(&mut self, files: &[TaskFile], definitions: &mut Definitions) {
        match self.layout {
            Layout::AlephFile | Layout::Progol => progol::read(files, definitions, self),
            Layout::Coursework => coursework::read(definitions, self),
            _ => {}
        }
    }

    fn add_target(&mut self, predicate: Predicate, location: Option<Location>) {
        if self.targets.iter().all(|(known, _)| *known != predicate) {
            self.targets.push((predicate, location));
        }
    }

    fn set(&mut self, key: &str, value: &str, location: Location) {
        if let Err(error) = self.settings.set(key, value, Some(location)) {
            self.notes.push(Note::invalid_setting(location, error));
        }
    }

    fn warn_of_non_atom(&mut self, location: Location) {
        self.warn(location, Code::InvalidExample, "an example must be an atom with arguments, such as `p(a)`");
    }

    fn warn(&mut self, location: Location, code: Code, message: impl Into<String>) {
        self.notes.push(Note::new(location, Severity::Warning, code, message));
    }
}
