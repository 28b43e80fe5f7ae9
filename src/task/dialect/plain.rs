//! What every layout shares: `pos/1` and `neg/1`, and facts of a target.

use crate::task::definitions::{Content, Definitions, Piece};

use super::Reading;
use crate::engine::{Cancel, Limits, Outcome, Program, Rule, Solver};
use crate::logic::{Predicate, Symbol, Value, sym};
use crate::syntax::FactRun;
use crate::task::{FileId, Labelled, Layout};

const LABELS: [Symbol; 2] = [sym::POS, sym::NEG];

/// `pos(3)` belongs to an ordinary program; `pos(p(3))` is an example.
pub(in crate::task) fn is_labelled(run: &FactRun) -> bool {
    run.predicate.arity() == 1
        && LABELS.contains(&run.predicate.name)
        && run.columns[0].iter().any(|&atom| is_example(atom))
}

fn is_example(atom: Value) -> bool {
    atom.as_compound().is_some_and(|(name, _)| name != sym::CONS)
}

pub(super) fn has_labels(definitions: &Definitions) -> bool {
    let pieces = LABELS.iter().filter_map(|&label| definitions.pieces.get(&Predicate::new(label, 1))).flatten();
    pieces.into_iter().any(|piece| matches!(piece.content, Content::Facts { run, .. } if is_labelled(run)))
}

pub(super) fn read(definitions: &mut Definitions, reading: &mut Reading, theory_file: Option<FileId>) {
    let is_labelling = reading.layout == Layout::Popper || (reading.layout != Layout::Aleph && has_labels(definitions));
    for (label, in_section) in
        LABELS.into_iter().zip([std::mem::take(&mut definitions.positives), std::mem::take(&mut definitions.negatives)])
    {
        let wrapped = if is_labelling { definitions.take(Predicate::new(label, 1)) } else { Vec::new() };
        let mut examples = Vec::with_capacity(in_section.iter().chain(&wrapped).map(Piece::fact_count).sum());
        for (pieces, unwrap) in [(in_section, false), (wrapped, true)] {
            for piece in pieces {
                piece.add_examples(&mut examples, unwrap);
                read_example_rule(&piece, unwrap, definitions, &mut examples, reading);
            }
        }
        // Examples of one predicate tend to stand together.
        let mut last = None;
        for example in &examples {
            match example.atom.predicate() {
                found if found == last && found.is_some() => {}
                Some(predicate) if example.atom.is_compound() => {
                    last = Some(predicate);
                    reading.add_target(predicate, Some(example.location));
                }
                _ => reading.warn(
                    example.location,
                    "invalid-example",
                    "an example must be an atom with arguments, such as `p(a)`",
                ),
            }
        }
        let known = if label == sym::POS { &mut reading.positives } else { &mut reading.negatives };
        examples.splice(..0, known.drain(..));
        *known = examples;
    }
    if matches!(reading.layout, Layout::Plain | Layout::Progol | Layout::Coursework) {
        for (target, _) in reading.targets.clone() {
            take_facts_as_positives(target, definitions, reading, theory_file);
        }
    }
}

/// A rule such as `pos(p(X)) :- q(X)` stands for its answers.
fn read_example_rule(
    piece: &Piece,
    unwrap: bool,
    definitions: &Definitions,
    examples: &mut Vec<Labelled>,
    reading: &mut Reading,
) {
    let Content::Clause(written) = &piece.content else { return };
    let (clause, location) = (&written.clause, written.location);
    let mut outcome = None;
    if unwrap && !clause.body.is_empty() {
        let background = definitions.order.iter().filter_map(|predicate| definitions.pieces.get(predicate)).flatten();
        let clauses = background.flat_map(Piece::written_clauses).map(|written| written.clause).chain([clause.clone()]);
        let program = Program::default().with_rules(clauses.map(|clause| Rule { clause, id: None }));
        let goal = clause.predicate().map(Predicate::most_general_goal);
        outcome = goal.map(|goal| {
            Solver::new(&program, Limits::DEFAULT, &Cancel::default()).solve(&goal, &[], |answer| {
                answer[0].as_value().map(|atom| examples.push(Labelled { atom, location })).is_some()
            })
        });
    }
    let message = match outcome {
        Some(Outcome::Failed) => return,
        Some(Outcome::Error(fault) | Outcome::Undecided(fault)) => {
            format!("this rule did not give all its examples: {}", fault.message)
        }
        None if !clause.body.is_empty() => "this rule is left out: only facts are examples here".into(),
        _ => {
            let name = written.variables.first().map_or("", String::as_str);
            format!(
                "this example is left out, because it is not ground: `{name}` reads as a variable; write a name in lower case or in quotes"
            )
        }
    };
    reading.warn(location, "invalid-example", message);
}

/// Where no `pos/1` labels a target, its ground facts are its positives, and prove nothing.
fn take_facts_as_positives(
    target: Predicate,
    definitions: &mut Definitions,
    reading: &mut Reading,
    theory_file: Option<FileId>,
) {
    if reading.positives.iter().any(|example| example.atom.predicate() == Some(target)) {
        return;
    }
    if let Some(pieces) = definitions.pieces.get_mut(&target) {
        let is_example =
            |piece: &mut Piece| matches!(piece.content, Content::Facts { file, .. } if Some(file) != theory_file);
        pieces.extract_if(.., is_example).for_each(|piece| piece.add_examples(&mut reading.positives, false));
    }
}
