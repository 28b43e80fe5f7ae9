//! C4.5's pruning of one written clause.

use itertools::Itertools;

use super::{Operation, Rewrite, Rewritten, find, in_words};
use crate::ide::edit::clause_text::ClauseText;
use crate::ide::{Place, TheoryClause};
use crate::learn::Problem;
use crate::learn::classic::attribute::prune;
use crate::logic::Clause;
use crate::task::{Files, Task};

pub fn offer(at: TheoryClause) -> Option<Rewrite> {
    (at.clause().body.len() > 1).then(|| Rewrite {
        target: at.target.predicate,
        operation: Operation::Prune,
        clauses: vec![at.clause().clone()],
    })
}

pub fn run(problem: &Problem, clause: &Clause) -> Result<Rewritten, String> {
    let [before, after] = prune::clause(problem, clause);
    let mut kept = after.clause.body.iter().peekable();
    let dropped = clause.body.iter().positions(|literal| kept.next_if_eq(&literal).is_none()).collect_vec();
    if dropped.is_empty() {
        return Err(format!(
            "dropping any literal would lower the clause's estimated accuracy of {:.3}",
            before.estimate
        ));
    }
    let message = format!(
        "The estimated accuracy goes from {:.3} to {:.3}. The clause covered {}, and now covers {}.",
        before.estimate,
        after.estimate,
        in_words(before.covers),
        in_words(after.covers)
    );
    let place = move |task: &Task, _: &Files| {
        ClauseText::at(Place::in_task(task, find(task, &before.clause)?.location))?.without(&dropped)
    };
    Ok(Rewritten { place: Box::new(place), message, invented: None })
}
