//! The FOIL files of coursework: `foil_predicates/1`, and negatives as `atom :- fail` or `not(atom)`.

use super::super::definitions::{Content, Definitions, Piece};
use super::super::{Labelled, Location, Mode, Note, Role, Slot};
use super::Reading;
use crate::logic::{Predicate, Term, sym};

pub(in crate::task) fn declares_task(predicate: Predicate) -> bool {
    predicate.arity() == 1 && predicate.name.name() == "foil_predicates"
}

pub(super) fn read(definitions: &mut Definitions, reading: &mut Reading) {
    let mut take_arguments = |name: &str| {
        let mut found = Vec::new();
        definitions.take(Predicate::named(name, 1)).iter().for_each(|piece| piece.add_examples(&mut found, true));
        found
    };
    let mut listed: Vec<(Predicate, Location)> = Vec::new();
    for Labelled { atom, location } in take_arguments("foil_predicates") {
        let indicators = Term::from(atom).list_items().unwrap_or_default();
        listed.extend(indicators.iter().filter_map(Predicate::from_indicator).map(|predicate| (predicate, location)));
    }
    for Labelled { atom, location } in take_arguments("foil_use_negations") {
        reading.set("negation", &atom.to_string(), location);
    }
    for Labelled { location, .. } in take_arguments("foil_det_lit_bound") {
        reading.notes.push(Note::not_honoured(
            location,
            "FOIL chooses its own bound on determinate literals; `max-depth` limits them",
        ));
    }
    let closed_world = take_arguments("foil_cwa").pop();
    let mut negatives = [take_arguments("not"), take_arguments("\\+")].concat();
    for predicate in &definitions.order {
        definitions
            .pieces
            .entry(*predicate)
            .or_default()
            .retain(|piece| denied(piece).map(|negative| negatives.push(negative)).is_none());
    }

    if reading.targets.is_empty() {
        let has_negatives = |predicate| negatives.iter().any(|negative| negative.atom.predicate() == Some(predicate));
        let target = listed.iter().find(|(predicate, _)| has_negatives(*predicate)).or(listed.first());
        reading.targets.extend(target.map(|&(predicate, location)| (predicate, Some(location))));
    }
    match closed_world {
        // The closed world holds the written negatives too.
        Some(stated) if stated.atom == sym::TRUE.value() => {}
        _ => reading.negatives.append(&mut negatives),
    }
    // These modes only name the predicates; types come from the facts.
    let untyped = |&(predicate, location): &(Predicate, Location)| Mode {
        location: Some(location),
        ..Mode::flat(predicate.name, vec![Slot::new(Role::Either, None); predicate.arity()])
    };
    reading.body.extend(listed.iter().map(untyped));
}

/// The atom of `atom :- fail`.
fn denied(piece: &Piece) -> Option<Labelled> {
    let Content::Clause(written) = &piece.content else { return None };
    let fails = matches!(&written.clause.body[..], [only] if matches!(only.as_atom(), Some(sym::FAIL | sym::FALSE)));
    Some(Labelled { atom: written.clause.head.as_value().filter(|_| fails)?, location: written.location })
}
