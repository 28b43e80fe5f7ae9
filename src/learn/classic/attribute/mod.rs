//! Learners for attribute data: rows with an id, a class and a value for each attribute.

pub(in crate::learn) mod aq;
pub(in crate::learn) mod c45;
pub(in crate::learn) mod cn2;
mod column;
mod condition;
pub(in crate::learn) mod id3;
mod labels;
pub mod prune;
mod rules;
mod table;
pub mod version_space;
mod write;

pub use labels::{id_position, id_position_in};

use self::table::Table;
use crate::learn::search::trace::Step;
use crate::learn::{Learned, Problem, Request, Unfit};
use crate::task::Algorithm;

type Learner = fn(&Table, &Request) -> Learned;

pub(in crate::learn) fn learn(
    problem: &Problem,
    algorithm: Algorithm,
    request: &Request,
    learner: Learner,
) -> Result<Learned, Unfit> {
    let run = |table: Table| {
        request.trace.record(|| Step::Start(algorithm));
        let mut learned = if problem.is_cancelled() { Learned::default() } else { learner(&table, request) };
        learned.remarks.extend(left_out(&table));
        learned
    };
    Table::new(problem, request.start()).map(run).map_err(|cause| unfit(&format!("`{}`", algorithm.name()), &cause))
}

fn unfit(who: &str, cause: &str) -> Unfit {
    Unfit(format!("{who} needs attribute data, but {cause}; `auto`, `foil`, `progol` and `golem` learn relations"))
}

fn left_out(table: &Table) -> Option<String> {
    let names: Vec<String> = table.left_out.iter().take(5).map(|predicate| format!("`{predicate}`")).collect();
    let more = if table.left_out.len() > names.len() { " and more" } else { "" };
    (!names.is_empty()).then(|| format!("not attributes, so left out: {}{more}; `auto` can use them", names.join(", ")))
}

/// With several labels, a negative says nothing that its row's positive does not.
pub(in crate::learn) fn ignores_negatives(problem: &Problem, algorithm: Algorithm) -> bool {
    is_attribute_learner(algorithm) && problem.target.arity() == 2
}

pub(in crate::learn) fn is_attribute_learner(algorithm: Algorithm) -> bool {
    matches!(algorithm, Algorithm::Cn2 | Algorithm::Aq | Algorithm::Id3 | Algorithm::C45)
}
