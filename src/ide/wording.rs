//! Terms and numbers as messages show them.

use itertools::Itertools;

use crate::logic::{Term, Value};
use crate::syntax::{write_clause, write_term};
use crate::task::{ClosedWorld, WrittenClause};

const MAX_TERM_CHARACTERS: usize = 160;
const MAX_CLAUSE_CHARACTERS: usize = 2000;

/// Such as `1 positive` and `12,000 positives`.
pub fn count(amount: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(amount as u64), if amount == 1 { "" } else { "s" })
}

pub fn number(amount: u64) -> String {
    indicatif::HumanCount(amount).to_string()
}

/// A Foil_Gain, to three decimals.
pub fn gain(value: f64) -> String {
    format!("{:.3}", if value.abs() < 0.0005 { 0.0 } else { value })
}

/// Shortened if it is long, as are [`term`] and [`clause`].
pub fn atom(value: Value) -> String {
    term(&value.into(), &[])
}

pub fn term(term: &Term, names: &[String]) -> String {
    shortened(write_term(term, names), MAX_TERM_CHARACTERS)
}

pub fn clause(written: &WrittenClause) -> String {
    shortened(write_clause(&written.clause, &written.variables), MAX_CLAUSE_CHARACTERS)
}

/// A clause that the writer gave a line for each literal, as it stands in a title.
pub fn on_one_line(clause: &str) -> String {
    clause.replace("\n    ", " ")
}

/// Every line as a Prolog comment.
pub fn commented(text: &str) -> String {
    text.lines().map(|line| format!("% {line}").trim_end().to_owned()).join("\n")
}

/// Where the negatives come from when none are given.
pub fn closed_world(world: ClosedWorld, negatives: usize) -> String {
    let all = if world.size < 1e15 {
        count(world.size as usize, "other atom")
    } else {
        format!("{:.1e} other atoms", world.size)
    };
    let taken = match world.is_sampled {
        true => format!("a sample of {} from the {all}", number(negatives as u64)),
        false => format!("the {all}"),
    };
    format!("no negatives are given, so the closed world supplies them: {taken} over the arguments' types")
}

fn shortened(mut text: String, characters: usize) -> String {
    if let Some((end, _)) = text.char_indices().nth(characters) {
        text.replace_range(end.., "…");
    }
    text
}
