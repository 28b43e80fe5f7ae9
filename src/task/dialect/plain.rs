//! What every layout shares: `pos/1` and `neg/1`, and facts of a target.

use super::{Reading, example_clauses};
use crate::logic::{Clause, Predicate, Symbol, sym};
use crate::syntax::FactRun;
use crate::task::definitions::{Content, Definitions, Piece, names_in};
use crate::task::{Code, FileId, Labelled};

const LABELS: [Predicate; 2] = [Predicate::new(sym::POS, 1), Predicate::new(sym::NEG, 1)];

/// `pos(3)` belongs to an ordinary program; `pos(p(3))` is an example.
pub(in crate::task) fn is_labelled(run: &FactRun) -> bool {
    LABELS.contains(&run.predicate) && run.columns[0].iter().any(|atom| atom.predicate().is_some_and(can_be_target))
}

/// The predicates that rules and facts with variables label, as `pos(p(X)) :- q(X)` does.
/// A program whose other rules call `pos` or `neg` means something else by them.
pub(in crate::task) fn labelled_by_clauses<'a>(clauses: impl Iterator<Item = &'a Clause>) -> Vec<Predicate> {
    let (labels, others): (Vec<&Clause>, Vec<&Clause>) =
        clauses.partition(|clause| clause.predicate().is_some_and(|head| LABELS.contains(&head)));
    let labelled = labels.iter().filter_map(|clause| clause.head.args()[0].predicate());
    let mut targets: Vec<Predicate> = labelled.filter(|&predicate| can_be_target(predicate)).collect();
    let mut called: Vec<Symbol> = Vec::new();
    if !targets.is_empty() {
        others.iter().flat_map(|clause| &clause.body).for_each(|goal| names_in(goal, &mut called));
    }
    if LABELS.iter().any(|label| called.contains(&label.name)) {
        targets.clear();
    }
    targets
}

fn can_be_target(predicate: Predicate) -> bool {
    predicate.arity() > 0 && predicate.name != sym::CONS
}

pub(super) fn has_labels(definitions: &Definitions) -> bool {
    let clauses = definitions.pieces.values().flatten().filter_map(Piece::as_clause).map(|written| &written.clause);
    label_pieces(definitions).any(|piece| matches!(piece.content, Content::Facts { run, .. } if is_labelled(run)))
        || !labelled_by_clauses(clauses).is_empty()
}

fn label_pieces<'a>(definitions: &'a Definitions) -> impl Iterator<Item = &'a Piece<'a>> {
    LABELS.iter().filter_map(|label| definitions.pieces.get(label)).flatten()
}

/// Takes what stands in files and sections of examples, and `pos/1` and `neg/1` in the files that `have_labels`.
pub(super) fn read(definitions: &mut Definitions, reading: &mut Reading, have_labels: impl Fn(FileId) -> bool) {
    let is_example = |piece: &Piece| have_labels(piece.location().file);
    let is_rule = |piece: &Piece| piece.as_clause().is_some_and(|written| !written.clause.body.is_empty());
    let has_rules = label_pieces(definitions).any(|piece| is_rule(piece) && is_example(piece));
    let engine = has_rules.then(|| example_clauses::engine(definitions));
    let sections = [std::mem::take(&mut definitions.positives), std::mem::take(&mut definitions.negatives)];
    for (label, in_section) in LABELS.into_iter().zip(sections) {
        let wrapped = definitions.take_if(label, is_example);
        let mut examples = Vec::with_capacity(in_section.iter().chain(&wrapped).map(Piece::fact_count).sum());
        for (pieces, unwrap) in [(in_section, false), (wrapped, true)] {
            for piece in pieces {
                piece.add_examples(&mut examples, unwrap);
                let Some(written) = piece.as_clause() else { continue };
                let Clause { head, body } = &written.clause;
                if body.is_empty() {
                    let atom = if unwrap { &head.args()[0] } else { head };
                    examples.extend(example_clauses::of_atom(atom, &written.variables, written.location, reading));
                } else if let Some(engine) = engine.as_ref().filter(|_| unwrap) {
                    examples.extend(example_clauses::of_rule(written, engine, reading));
                } else {
                    let message = "this rule is left out: only facts are examples here";
                    reading.warn(written.location, Code::InvalidExample, message);
                }
            }
        }
        add_targets(&examples, reading);
        let known = if label.name == sym::POS { &mut reading.positives } else { &mut reading.negatives };
        examples.splice(..0, known.drain(..));
        *known = examples;
    }
}

fn add_targets(examples: &[Labelled], reading: &mut Reading) {
    // Examples of one predicate tend to stand together.
    let mut last = None;
    for example in examples {
        match example.atom.predicate() {
            found if found == last && found.is_some() => {}
            Some(predicate) if example.atom.is_compound() => {
                last = Some(predicate);
                reading.add_target(predicate, Some(example.location));
            }
            _ => reading.warn_of_non_atom(example.location),
        }
    }
}

/// Where no `pos/1` labels a target, its ground facts in these `files` are its positives, and prove nothing.
pub(super) fn take_facts_as_positives(
    definitions: &mut Definitions,
    reading: &mut Reading,
    files: impl Fn(FileId) -> bool,
) {
    for &(target, _) in &reading.targets {
        if reading.positives.iter().all(|example| example.atom.predicate() != Some(target)) {
            let is_example = |piece: &Piece| matches!(piece.content, Content::Facts { file, .. } if files(file));
            for piece in definitions.take_if(target, is_example) {
                piece.add_examples(&mut reading.positives, false);
            }
        }
    }
}
