//! Aleph's modes, determinations and settings, which any layout may use.

use super::Reading;
use crate::logic::{Predicate, Term, sym};
use crate::task::aliases::{self, EXAMPLE_FILES};
use crate::task::definitions::Definitions;
use crate::task::settings::{self, Score};
use crate::task::{Code, Determination, Layout, Location, Mode, Note, Role, Severity};

/// Aleph's other settings, so that a misspelt one can be told from one that we do not honour.
const OTHER_SETTINGS: &str = "abduce best cache_clauselength caching check_good check_redundant check_useless classes \
    clauselength_distribution clauses condition confidence construct_bottom dependent depth explore good goodfile \
    gsamplesize interactive language lazy_negs lazy_on_contradiction lazy_on_cost lookahead m max_abducibles \
    max_features minposfrac mingain minscore moves newvars nreduce_bottom openlist optimise_clauses permute_bottom \
    portray_examples portray_hypothesis portray_literals portray_search print prior proof_strategy prooftime prune_defs prune_tree \
    recordfile record refine refineop resample rls_type rulefile samplesize scs_percentile scs_prob scs_sample scs_type search \
    searchstrat searchtime skolemvars splitvars stage store_bottom subsample subsamplesize temperature test_neg test_pos \
    threads train_neg train_pos tree_type tries typeoverlap uniform_sample updateback verbose verbosity version walk";

/// The settings that Progol has and Aleph lacks.
pub(super) const PROGOL_SETTINGS: [&str; 10] =
    ["c", "h", "r", "inflate", "posonly", "cover", "memoing", "reductive", "searching", "splitting"];

/// The predicates through which a user steers Aleph's or Progol's search.
pub const HOOKS: [(&str, usize); 6] =
    [("prune", 1), ("prune", 2), ("aleph_false", 0), ("refine", 2), ("cost", 3), ("false", 0)];

/// From the arguments of a `modeh`, `modeb` or `mode`.
pub fn mode(recall: &Term, literal: &Term, location: Location) -> Option<Mode> {
    let recall = recall.as_value().and_then(|recall| usize::try_from(recall.as_int()?).ok());
    Mode::from_declaration(literal, recall, location)
}

pub(super) fn is_setting(name: &str) -> bool {
    aliases::ALEPH.iter().any(|alias| alias.name == name) || OTHER_SETTINGS.split(' ').any(|other| other == name)
}

pub(super) fn read(definitions: &mut Definitions, reading: &mut Reading) {
    let mut has_modes = false;
    definitions.take_directives(|name, args, location| {
        let ("modeh" | "modeb" | "mode", [recall, declared]) = (name, args) else { return false };
        has_modes = true;
        let mut mode = mode(recall, declared, location);
        for slot in mode.iter_mut().flat_map(|mode| &mut mode.slots).filter(|_| reading.layout.calls_types()) {
            slot.type_name.take_if(|name| name.name() == "any");
        }
        match mode {
            Some(mode) if name == "modeh" => reading.heads.push(mode),
            Some(mode) if name == "modeb" => reading.body.push(mode),
            Some(mode) => {
                reading.heads.push(mode.clone());
                reading.body.push(mode);
            }
            None => {
                reading.warn(location, Code::InvalidBias, "a mode needs a literal, such as `parent(+person, -person)`")
            }
        }
        if let Some(target) = declared.predicate().filter(|_| name == "modeh") {
            reading.add_target(target, Some(location));
        }
        true
    });
    if !has_modes && !matches!(reading.layout, Layout::Aleph | Layout::AlephPack) {
        return;
    }
    definitions.take_directives(|name, args, location| {
        match (name, args) {
            ("determination", [target, called]) => {
                match Predicate::from_indicator(target).zip(Predicate::from_indicator(called)) {
                    Some((target, called)) => reading.determinations.push(Determination { target, called, location }),
                    None => reading.warn(
                        location,
                        Code::InvalidBias,
                        "write a determination as `determination(target/N, predicate/M)`",
                    ),
                }
            }
            ("set" | "aleph_set", [name, value]) => set(name, value, location, reading),
            ("set", [name]) if name.to_string() == "posonly" => reading.set("positive-only", "on", location),
            _ => return false,
        }
        true
    });
    // `minacc` only ever tightens `noise`, which Aleph takes for 0.
    if reading.layout != Layout::Progol && reading.settings.min_accuracy.is_some() {
        reading.settings.noise.get_or_insert(0);
    }
    note_determinations(reading);
    for (name, arity) in HOOKS {
        let hook = Predicate::named(name, arity);
        let pieces = if name.ends_with("false") {
            definitions.take(hook)
        } else {
            definitions.pieces.get(&hook).cloned().unwrap_or_default()
        };
        if let Some(piece) = pieces.first().filter(|_| reading.body.iter().all(|mode| mode.predicate() != Some(hook))) {
            reading.notes.push(Note::not_honoured(piece.location(), format!("the search does not call `{hook}`")));
        }
    }
}

fn set(name: &Term, value: &Term, location: Location, reading: &mut Reading) {
    let (name, aliases) = (name.to_string(), reading.layout.set_directives().1);
    let known = || aliases.iter().map(|alias| alias.name).chain(OTHER_SETTINGS.split(' ')).chain(PROGOL_SETTINGS);
    match (aliases.iter().find(|alias| alias.name == name), value.to_string()) {
        (Some(alias), text) if alias.name == "evalfn" && text == "posonly" => {
            reading.set("positive-only", "on", location)
        }
        (Some(alias), text) if alias.name == "evalfn" && Score::named(&text).is_none() => {
            reading.notes.push(Note::not_honoured(location, format!("the scoring function `{text}` is not supported")));
        }
        (Some(alias), text) if reading.layout == Layout::Progol && alias.name == "noise" => {
            set_percent_noise(&text, location, reading)
        }
        (Some(alias), text) => {
            let unsigned = value.args_of(sym::PLUS).map_or(value.clone(), |[unsigned]| unsigned);
            let count =
                if unsigned.to_string() == "inf" { Some(i64::from(u32::MAX)) } else { text.parse::<i64>().ok() };
            reading.set(
                alias.key,
                &count.map_or(text, |count| count.saturating_sub(alias.offset).to_string()),
                location,
            );
        }
        (None, _) if reading.layout == Layout::Aleph && EXAMPLE_FILES.iter().any(|&(key, _)| key == name) => {}
        (None, _) if known().any(|known| known == name) => {
            reading.notes.push(Note::not_honoured(location, format!("the setting `{name}` has no effect here")));
        }
        (None, _) => reading.notes.push(Note::invalid_setting(location, settings::unknown(&name, known()))),
    }
}

fn note_determinations(reading: &mut Reading) {
    if !reading.determinations.is_empty() {
        return;
    }
    let is_aleph = matches!(reading.layout, Layout::Aleph | Layout::AlephPack);
    if let Some(location) = reading.body.first().and_then(|mode| mode.location).filter(|_| is_aleph) {
        let message = "there is no determination, so every `modeb` is used; Aleph itself would use none";
        reading.notes.push(Note::new(location, Severity::Information, Code::NoDeterminations, message));
    }
}

/// Progol's noise is a percentage of the examples that a clause covers, not a count.
fn set_percent_noise(text: &str, location: Location, reading: &mut Reading) {
    let accuracy =
        text.parse::<f64>().map_or_else(|_| text.to_owned(), |percent| ((100.0 - percent) / 100.0).to_string());
    reading.set("min-accuracy", &accuracy, location);
}

/// Such as `modeb(*, parent(+person, -person))`.
pub fn write_mode(mode: &Mode, is_head: bool) -> String {
    let has_outputs = mode.slots.iter().any(|slot| slot.role != Role::Input);
    format!(
        "{}({}, {})",
        if is_head { "modeh" } else { "modeb" },
        if has_outputs { "*" } else { "1" },
        mode.declaration()
    )
}

pub fn write_determination(target: Predicate, called: Predicate) -> String {
    format!("determination({target}, {called})")
}
