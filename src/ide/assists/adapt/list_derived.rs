//! The atoms that the theory proves and that nobody has labelled.
//!
//! They are listed as comments among the examples, where an action labels each.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::engine::{Cancel, Limits, coverage};
use crate::ide::edit::labels;
use crate::ide::{Action, Analysis, Edit, wording};
use crate::logic::{Term, Value, order};
use crate::syntax::lines::{lines_of, rest_of_line};
use crate::syntax::{Span, read_term, write_term};
use crate::task::{self, FileId, Location, Target, Task};

const MARK: &str = "% derived: ";
const LISTED: usize = 50;
/// How many answers of the theory are looked at.
const MAX_ANSWERS: usize = 200_000;

/// The comment lines, or `None` if there is no such atom.
pub(super) fn listing(task: &Task, target: &Target, cancel: &Cancel) -> Option<String> {
    let (engine, examples, predicate) = (task.engine(cancel), &target.examples, target.predicate);
    let labelled: FxHashSet<Value> = examples.positives.iter().chain(examples.written_negatives()).copied().collect();
    // A clause that needs its arguments bound gives no answers of its own, but can be asked about the closed world.
    let (mut candidates, mut answers) = (task::closed_world_of(task, target).negatives, 0);
    engine.solver(Limits::DEFAULT).solve(&predicate.most_general_goal(), &[], |answer| {
        candidates.extend(Term::compound(predicate.name, answer.iter().cloned()).as_value());
        answers += 1;
        answers < MAX_ANSWERS
    });
    let candidates = candidates.into_iter().filter(|atom| !labelled.contains(atom)).unique().collect_vec();
    let outcomes = coverage::outcomes(&engine, predicate, &candidates);
    let proved = candidates.into_iter().zip(outcomes).filter(|(_, outcome)| outcome.is_proved()).map(|(atom, _)| atom);
    let proved = proved.sorted_by(|&a, &b| order::compare(a, b)).collect_vec();
    let rest = (proved.len() > LISTED)
        .then(|| format!("% … and at least {} more", wording::number((proved.len() - LISTED) as u64)));
    let lines = proved.iter().take(LISTED).map(|&atom| format!("{MARK}{}", write_term(&atom.into(), &[])));
    (!proved.is_empty()).then(|| lines.chain(rest).join("\n"))
}

/// Turns the comment on the cursor's line into an example.
pub(super) fn actions(analysis: &Analysis, file: FileId, offset: usize) -> Option<Vec<Action>> {
    let (task, source) = (&analysis.task, analysis.source(file));
    let line = lines_of(source, Span::empty(offset));
    let atom = read_term(source.slice(line).trim_start().strip_prefix(MARK)?).ok()?.root.to_term().as_value()?;
    let target = task.target(atom.predicate()?)?;
    let whole_line = Span::new(line.start, line.end + rest_of_line(source, line.end).len());
    let label = |(is_positive, class): (bool, &str)| {
        let mut edit = Edit::replacing(analysis.place(Location { file, span: whole_line }), "");
        labels::add(&mut edit, task, target, &[atom], is_positive)?;
        Some(Action::quick_fix(format!("Label `{}` as {class}", wording::atom(atom)), &[], edit))
    };
    Some([(true, "positive"), (false, "negative")].into_iter().filter_map(label).collect())
}
