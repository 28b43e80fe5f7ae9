//! Learners for attribute data: rows with an id, a class and a value for each attribute.

pub(super) mod aq;
pub(super) mod c45;
pub(super) mod cn2;
mod column;
mod condition;
pub(super) mod id3;
mod labels;
pub mod prune;
mod rules;
mod table;
pub mod version_space;
mod write;

pub use labels::{id_position, id_position_in};

use self::table::Table;
use super::trace::Step;
use super::{Learned, Problem, Request, Unfit};
use crate::task::Algorithm;

type Learner = fn(&Table, &Request) -> Learned;

pub(super) fn learn(
    problem: &Problem,
    algorithm: Algorithm,
    request: &Request,
    learner: Learner,
) -> Result<Learned, Unfit> {
    let run = |table: Table| {
        request.trace.record(|| Step::Start(algorithm));
        let mut learned = if problem.is_cancelled() { Learned::default() } else { learner(&table, request) };
        learned.stopped_early = problem.is_cancelled();
        if !learned.stopped_early {
            explain(&table, &mut learned);
        }
        learned
    };
    Table::new(problem, request.start()).map(run).map_err(|cause| unfit(&format!("`{}`", algorithm.name()), &cause))
}

fn unfit(who: &str, cause: &str) -> Unfit {
    Unfit(format!("{who} needs attribute data, but {cause}; `auto`, `foil`, `progol` and `golem` learn relations"))
}

fn explain(table: &Table, learned: &mut Learned) {
    let problem = table.problem;
    let adds_nothing = || problem.proved_with(&learned.clauses, &problem.positives).is_disjoint(&problem.uncovered());
    let remark = if table.unproved.is_clear() {
        Some("the written clauses already cover every positive")
    } else if learned.clauses.is_empty() {
        Some("no rule over the attributes tells the remaining positives from the negatives well enough")
    } else if !problem.theory.is_empty() && adds_nothing() {
        *learned = Learned::default();
        Some("a cut in the written clauses keeps any later clause from running; remove them to learn anew")
    } else {
        None
    };
    learned.remarks.extend(remark.map(String::from));
    if !table.left_out.is_empty() {
        let names: Vec<String> = table.left_out.iter().take(5).map(|predicate| format!("`{predicate}`")).collect();
        let more = if table.left_out.len() > names.len() { " and more" } else { "" };
        learned.remarks.push(format!("not attributes, so left out: {}{more}; `auto` can use them", names.join(", ")));
    }
}
