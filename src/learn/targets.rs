//! Learning several targets of one task, each of which may call those learned before it.

use itertools::Itertools;

use super::{Learned, Problem, Request, Unfit, learn};
use crate::engine::Cancel;
use crate::task::{Target, Task};

/// In the order of `targets`. Those with the shortest theories of their own are learned first, since a longer one
/// is likelier to be built from a shorter than the reverse.
pub fn learn_each(
    task: &Task,
    targets: &[&Target],
    cancel: &Cancel,
    request: &Request,
) -> Result<Vec<(Problem, Learned)>, Unfit> {
    let solve = |problem: Problem| learn(&problem, task.settings.learner(), request).map(|learned| (problem, learned));
    let mut results: Vec<_> = targets.iter().map(|target| solve(Problem::new(task, target, cancel))).try_collect()?;
    let difficulty = |(_, learned): &(Problem, Learned)| {
        (learned.assessment.confusion.errors() > 0, learned.clauses.iter().map(|clause| clause.size()).sum::<usize>())
    };
    let order = (0..results.len()).sorted_by_key(|&position| difficulty(&results[position])).collect_vec();
    for (place, &position) in order.iter().enumerate().skip(1) {
        let mut wider = results[position].0.restarted();
        for (earlier, learned) in order[..place].iter().map(|&earlier| &results[earlier]) {
            let is_callable = !wider.bias.is_declared && !earlier.program.depends_on(earlier.target, wider.target);
            let definition = [&earlier.theory[..], &learned.clauses].concat();
            if !definition.is_empty() {
                wider = wider.with_background(&definition, earlier.bias.heads.first().filter(|_| is_callable).cloned());
            }
        }
        if !wider.bias.is_declared || wider.may_invent() {
            results[position] = solve(wider)?;
        }
    }
    Ok(results)
}
