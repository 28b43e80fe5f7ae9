//! Progol's single file: facts of a `modeh` predicate are positive, and `:- atom.` is negative.

use itertools::Itertools;

use super::{Reading, aleph, example_clauses};
use crate::task::aliases;
use crate::task::definitions::Definitions;
use crate::task::{Location, TaskFile};

const SHARED_SETTINGS: [&str; 5] = ["i", "nodes", "noise", "condition", "verbose"];

/// Whether a file in this layout was written for Progol, and not for Aleph.
pub(super) fn is_its_own(files: &[TaskFile], definitions: &Definitions) -> bool {
    let names = definitions.directives.iter().filter_map(|(goal, _)| aliases::setting_name(goal)).collect_vec();
    let is_alephs = |name: &&str| aleph::is_setting(name) && !SHARED_SETTINGS.contains(name);
    let ends_as_in_progol = |&(_, location): &(_, Location)| text_of(files, location).ends_with('?');
    !names.iter().any(is_alephs)
        && (names.iter().any(|name| aleph::PROGOL_SETTINGS.contains(name))
            || definitions.directives.iter().any(ends_as_in_progol))
}

pub(super) fn read(files: &[TaskFile], definitions: &mut Definitions, reading: &mut Reading) {
    // `:- p(a), p(b)` denies only that both hold.
    let goal_counts = definitions.directives.iter().counts_by(|&(_, location)| location);
    definitions.directives.retain(|&(ref goal, location)| {
        let is_target = reading.targets.iter().any(|&(target, _)| goal.predicate() == Some(target));
        let is_negative = is_target && goal_counts[&location] == 1 && !is_query(&text_of(files, location));
        if is_negative {
            let sentence = goal.as_value().is_none().then(|| files[location.file].source.sentence(location.span));
            let names = sentence.flatten().map(|sentence| sentence.variables).unwrap_or_default();
            let negative = example_clauses::of_atom(goal, &names, location, reading);
            reading.negatives.extend(negative);
        }
        !is_negative
    });
}

fn is_query(directive: &str) -> bool {
    directive.starts_with("?-") || directive.ends_with('?')
}

fn text_of(files: &[TaskFile], location: Location) -> std::borrow::Cow<'_, str> {
    files[location.file].source.slice(location.span)
}
