//! The FOIL files of coursework: `foil_predicates/1`, and negatives as `atom :- fail` or `not(atom)`.

use super::Reading;
use crate::logic::{Predicate, Term, sym};
use crate::task::definitions::{Definitions, Piece};
use crate::task::examples::freeze;
use crate::task::{Code, Labelled, Location, Mode, Note, Role, Slot};

pub(in crate::task) fn declares_task(predicate: Predicate) -> bool {
    predicate.arity() == 1 && predicate.name.name() == "foil_predicates"
}

pub(super) fn read(definitions: &mut Definitions, reading: &mut Reading) {
    let mut take_arguments = |name: &str| {
        let mut found = Vec::new();
        for piece in definitions.take(Predicate::named(name, 1)) {
            piece.add_examples(&mut found, true);
            if let Some(written) = piece.as_clause().filter(|written| written.clause.body.is_empty()) {
                found.push(Labelled { atom: freeze(&written.clause.head.args()[0]), location: written.location });
            }
        }
        found
    };
    let mut listed: Vec<(Predicate, Location)> = Vec::new();
    for Labelled { atom, location } in take_arguments("foil_predicates") {
        let indicators = Term::from(atom).list_items().unwrap_or_default();
        if indicators.is_empty() || indicators.iter().any(|item| Predicate::from_indicator(item).is_none()) {
            reading.warn(location, Code::InvalidBias, "`foil_predicates` takes a list such as `[path/2, link/2]`");
        }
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
    let pieces = definitions.pieces.values().flatten();
    negatives.extend(pieces.filter_map(denied));
    negatives.sort_by_key(|negative| negative.location);

    // `:- foil(p/2).` starts the original program.
    definitions.take_directives(|name, args, location| {
        let ("foil", [indicator]) = (name, args) else { return false };
        Predicate::from_indicator(indicator).map(|target| reading.add_target(target, Some(location))).is_some()
    });
    if reading.targets.is_empty() {
        let has_negatives = |predicate| negatives.iter().any(|negative| negative.atom.predicate() == Some(predicate));
        let target = listed.iter().find(|(predicate, _)| has_negatives(*predicate)).or(listed.first());
        reading.targets.extend(target.map(|&(predicate, location)| (predicate, Some(location))));
    }
    for (target, _) in &reading.targets {
        definitions.pieces.entry(*target).and_modify(|pieces| pieces.retain(|piece| denied(piece).is_none()));
    }
    match closed_world {
        // The closed world holds the written negatives too.
        Some(stated) if stated.atom == sym::TRUE.value() => {}
        Some(stated) if negatives.is_empty() => {
            let message = "no negative is written, so they come from the closed world all the same";
            reading.notes.push(Note::not_honoured(stated.location, message));
        }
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
    let written = piece.as_clause()?;
    let fails = matches!(&written.clause.body[..], [only] if matches!(only.as_atom(), Some(sym::FAIL | sym::FALSE)));
    // `p(_) :- fail` is how a predicate with no clauses is defined.
    let is_specific = written.clause.head.args().iter().any(|arg| arg.as_var().is_none());
    (fails && is_specific).then(|| Labelled { atom: freeze(&written.clause.head), location: written.location })
}
