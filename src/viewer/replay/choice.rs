//! One turn of the inner loop: the literals that were weighed, and what each would have done.

use itertools::Itertools;

use super::Replay;
use crate::learn::search::trace::{self, Reason, Step};
use crate::learn::space::naming;
use crate::logic::{Clause, Term};
use crate::viewer::bindings::Sample;
use crate::viewer::data::{Candidate, Choice};
use crate::viewer::text;

const MAX_CANDIDATES: usize = 16;

pub struct Turn<'a> {
    pub clause: &'a Clause,
    pub candidates: &'a [trace::Candidate],
    pub chosen: &'a [Term],
    pub reason: Reason,
}

/// `later` are the steps after this one.
pub fn view(replay: &Replay, turn: &Turn, later: &[Step]) -> Choice {
    let Turn { clause, chosen, .. } = *turn;
    let (engine, grid, bias) = (&replay.engine, &replay.grid, &replay.bias);
    let after = extended(clause, chosen);
    let final_names = naming::all_variable_names(&fully_grown(after.clone(), later), bias);
    let names = &final_names[..clause.var_count() as usize];

    // The sample has both examples that the chosen literals keep and examples that they reject.
    let (cover, kept) = (grid.covered_by(engine, clause), grid.covered_by(engine, &after));
    let (survivors, rejected): (Vec<_>, Vec<_>) = replay.open_cells(&cover).partition(|&cell| kept.contains(cell));
    let mixed = [true, false].into_iter().flat_map(|is_positive| {
        let class = |cells: &[usize]| {
            cells.iter().map(|&cell| grid.cells[cell]).filter(|cell| cell.is_positive == is_positive).collect_vec()
        };
        class(&survivors).into_iter().interleave(class(&rejected))
    });
    let sample = Sample::new(engine, clause, &mixed.collect_vec(), chosen.first());

    let candidate = |candidate: &trace::Candidate| {
        let longer = clause.with_literal(candidate.literal.clone());
        // Literals that are added together number their new variables one after another.
        let shape = longer.renumbered();
        let taken = chosen.iter().find(|&literal| clause.with_literal(literal.clone()).renumbered() == shape);
        let (literal, names) = match taken {
            Some(literal) => (literal, final_names.clone()),
            None => (&candidate.literal, text::names_after(names, &longer, bias)),
        };
        let (new_variables, extensions) = sample.extend(literal, &names);
        Candidate {
            literal: text::literal(literal, &names),
            is_chosen: taken.is_some(),
            value: candidate.gain.value(),
            gain: candidate.gain,
            cover: grid.encode(&grid.covered_by(engine, &longer)),
            new_variables,
            extensions,
        }
    };
    Choice {
        clause: text::clause(clause, names),
        cover: grid.encode(&cover),
        reason: match turn.reason {
            Reason::HighestGain => "gain",
            Reason::Determinate => "determinate",
            Reason::Linking => "linking",
        },
        added: chosen.iter().map(|literal| text::literal(literal, &final_names)).collect(),
        candidates: turn.candidates.iter().take(MAX_CANDIDATES).map(candidate).collect(),
        bindings: sample.table(names),
    }
}

fn extended(clause: &Clause, literals: &[Term]) -> Clause {
    Clause::new(clause.head.clone(), [&clause.body[..], literals].concat())
}

/// The clause once the choices that follow have added to it. Naming its variables keeps `Car` from turning
/// into `Car1` halfway.
fn fully_grown(mut grown: Clause, later: &[Step]) -> Clause {
    for step in later {
        match step {
            Step::Choice { clause, chosen, .. } if *clause == grown => grown = extended(clause, chosen),
            _ => break,
        }
    }
    grown
}
