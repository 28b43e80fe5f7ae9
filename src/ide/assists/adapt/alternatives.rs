//! Several good next clauses, for the user to choose among.

use itertools::Itertools;

use super::Proposal;
use crate::ide::edit::placement;
use crate::ide::wording;
use crate::learn::space::naming;
use crate::learn::{self, Goal, Problem, Progress, Request};
use crate::logic::{Clause, Value, canonical};
use crate::task::Algorithm;

const OFFERED: usize = 5;

/// FOIL and Progol often differ, so both are asked. Those that are right most often come first.
pub(super) fn proposals(
    problem: &Problem,
    seed: Option<Value>,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<Vec<Proposal>, String> {
    let request = Request { progress, ..Request::new(Goal::Clause { seed, start: None }) };
    let (mut found, mut remarks) = (Vec::new(), Vec::new());
    for algorithm in [Algorithm::Progol, Algorithm::Foil] {
        let learned = learn::learn(problem, algorithm, &request).map_err(|unfit| unfit.0)?;
        found.extend(learned.clauses.into_iter().chain(learned.alternatives));
        remarks.extend(learned.remarks);
    }
    let proved =
        |clauses: &[Clause]| [&problem.positives, &problem.negatives].map(|atoms| problem.proved_with(clauses, atoms));
    let before = proved(&[]);
    let counted = found.into_iter().unique_by(canonical).take(4 * OFFERED).map(|clause| {
        let after = proved(std::slice::from_ref(&clause));
        ([0, 1].map(|class| after[class].difference_count(&before[class])), clause)
    });
    let ranked = counted.filter(|([positives, _], _)| *positives > 0);
    let ranked = ranked
        .sorted_by_key(|&([positives, negatives], ref clause)| (negatives as i64 - positives as i64, clause.size()));
    let propose = |([positives, negatives], clause): ([usize; 2], Clause)| {
        let (text, target) = (naming::write(&clause, &problem.bias), problem.target);
        let figures = format!("+{}, +{}", wording::count(positives, "positive"), wording::count(negatives, "negative"));
        let title = format!("{} ({figures})", wording::on_one_line(&text));
        Proposal {
            title,
            place: Box::new(move |task, files| {
                Some(placement::add_clauses(task, files, target, &[(clause.clone(), text.clone())], None))
            }),
        }
    };
    let proposals = ranked.take(OFFERED).map(propose).collect_vec();
    if !proposals.is_empty() {
        return Ok(proposals);
    }
    Err(if remarks.is_empty() {
        "neither FOIL nor Progol found a clause that fits the examples".into()
    } else {
        remarks.iter().unique().join("; ")
    })
}
