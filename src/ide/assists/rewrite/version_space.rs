//! The version space, as a comment below the examples.

use itertools::Itertools;

use super::{Operation, Rewrite, Rewritten};
use crate::ide::edit::placement;
use crate::ide::{Edit, Place, wording};
use crate::learn::Problem;
use crate::learn::classic::attribute::version_space::{self, VersionSpace};
use crate::learn::classic::attribute::{self};
use crate::learn::space::naming;
use crate::logic::{Clause, Predicate};
use crate::task::{Files, Task};

/// How many positives are looked at to tell whether the target gives rows their labels.
const GLANCE: usize = 500;
/// Of the general boundary.
const SHOWN: usize = 20;

pub fn offer(task: &Task, predicate: Predicate) -> Option<Rewrite> {
    let target = task.target(predicate)?;
    let positives = &target.examples.positives;
    let has_one_type = || task.types(target).signature(predicate).is_some_and(|types| types.iter().all_equal());
    attribute::id_position_in(&positives[..positives.len().min(GLANCE)], has_one_type)?;
    Some(Rewrite { target: predicate, operation: Operation::VersionSpace, clauses: Vec::new() })
}

pub fn run(problem: &Problem) -> Result<Rewritten, String> {
    let spaces = version_space::of(problem).map_err(|unfit| unfit.0)?;
    let text = spaces.iter().map(|space| in_words(problem, space)).join("\n\n");
    let (comment, target) = (wording::commented(&text), problem.target);
    let place = move |task: &Task, _: &Files| {
        let (examples, mut edit) = (&task.target(target)?.examples, Edit::default());
        let last = examples.positive_locations.iter().chain(&examples.negative_locations).max()?;
        placement::insert_after(&mut edit, Place::in_task(task, *last), &comment);
        Some(edit)
    };
    Ok(Rewritten { place: Box::new(place), message: String::new(), invented: None })
}

fn in_words(problem: &Problem, space: &VersionSpace) -> String {
    let indented =
        |clause: &Clause| naming::write(clause, &problem.bias).lines().map(|line| format!("  {line}")).join("\n");
    let (head, specific) = (wording::term(&space.specific.head, &["_".into()]), indented(&space.specific));
    if let Some(collapse) = &space.collapse {
        let (positives, negative) = (
            collapse.positives.iter().map(|&atom| wording::atom(atom)).join(" and "),
            wording::atom(collapse.negative),
        );
        return format!(
            "The version space of {head} is empty.\nEvery conjunction that covers {positives} covers the negative {negative} too.\nMost specific for the positives (Find-S):\n{specific}"
        );
    }
    let (general, hidden) =
        (space.general.iter().take(SHOWN).map(indented).join("\n"), space.general.len().saturating_sub(SHOWN));
    let rest = match (space.is_cut_short, hidden) {
        (false, 0) => String::new(),
        (false, _) => format!("\n  and {hidden} more"),
        (true, _) => "\n  and more than can be listed".into(),
    };
    format!(
        "The version space of {head} lies between these.\nMost specific (Find-S):\n{specific}\nMost general:\n{general}{rest}"
    )
}
