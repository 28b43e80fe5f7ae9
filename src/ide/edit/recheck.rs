//! Whether the result of a search still holds, in a task that was edited while the search ran.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Placer;
use crate::engine::{Cancel, Part, coverage};
use crate::ide::{Edit, wording};
use crate::logic::{Predicate, Value};
use crate::syntax::Source;
use crate::task::{self, Examples, Files, LoadError, Mode, Options, Target, Task};

pub const TEXT_CHANGED: &str = "the text that it was for has changed";
const TASK_CHANGED: &str = "the task has changed since";

/// A task at one moment, with what it was loaded from.
#[derive(Clone, Copy)]
pub struct Version<'a> {
    pub task: &'a Task,
    pub files: &'a Files,
    pub options: &'a Options,
}

impl Version<'_> {
    /// The task as it would be if a comment named `target`.
    pub fn with_target(self, target: Predicate) -> Result<Task, LoadError> {
        let mut options = self.options.clone();
        options.flags.targets.push(target);
        task::load_entry(self.files, &self.task.entry, &options, Some(self.task))
    }
}

/// The edit for the task as it is `now`, of a result that was found `then`. The error is part of a sentence.
///
/// New clauses must do for the examples what they did then. Any other result needs the same program and examples.
pub fn place(place: &Placer, target: Predicate, then: Version, now: Version, cancel: &Cancel) -> Result<Edit, String> {
    if then.task.target(target).is_some() && now.task.target(target).is_none() {
        return Err(format!("`{target}` is no longer a target"));
    }
    let edit = place(now.task, now.files).ok_or(TEXT_CHANGED)?;
    if edit.files.is_empty() || have_same_meaning(then.task, now.task) {
        return Ok(edit);
    }
    let planned = place(then.task, then.files)
        .and_then(|edit| BeforeAndAfter::of(then, &edit, target))
        .filter(BeforeAndAfter::changes_theory);
    let (planned, actual) = planned.zip(BeforeAndAfter::of(now, &edit, target)).ok_or(TASK_CHANGED)?;
    if let Some(lost) =
        actual.new_calls().find(|&called| is_defined(then.task, called) && !is_defined(now.task, called))
    {
        return Err(format!("`{lost}` is no longer defined"));
    }
    compare(&planned, &actual, cancel).map(|()| edit)
}

/// A task without an edit and with it.
struct BeforeAndAfter {
    target: Predicate,
    before: Task,
    after: Task,
    examples: Arc<Examples>,
}

/// What an edit does for one example.
#[derive(Clone, Copy, PartialEq)]
enum Effect {
    Corrects,
    Breaks,
    LeavesRight,
    LeavesWrong,
}

impl BeforeAndAfter {
    fn of(Version { task, files, options }: Version, edit: &Edit, target: Predicate) -> Option<Self> {
        let mut edited = files.clone();
        edit.files.iter().for_each(|file| edited.set_buffer(file.path.clone(), Arc::new(Source::new(&file.result()))));
        let load = |files| Version { task, files, options }.with_target(target).ok();
        let (before, after) = (load(files)?, load(&edited)?);
        Some(Self { target, examples: after.target(target)?.examples.clone(), before, after })
    }

    fn changes_theory(&self) -> bool {
        let theory = |task: &Task| task.target(self.target).map(|target| task.theory(target));
        theory(&self.before) != theory(&self.after)
    }

    /// The predicates in the bodies of the clauses that the edit writes.
    fn new_calls(&self) -> impl Iterator<Item = Predicate> {
        let old: FxHashSet<_> = self.before.clauses.iter().map(|written| &written.clause).collect();
        let new = self.after.clauses.iter().map(|written| &written.clause).filter(move |clause| !old.contains(clause));
        new.flat_map(|clause| &clause.body).filter_map(|goal| goal.as_negation().as_ref().unwrap_or(goal).predicate())
    }

    fn class(&self, is_positive: bool) -> &[Value] {
        let has_negatives = self.after.target(self.target).is_some_and(|target| !self.after.is_positive_only(target));
        match is_positive {
            true => &self.examples.positives,
            false if has_negatives => &self.examples.negatives,
            false => self.examples.written_negatives(),
        }
    }

    fn effects(&self, atoms: &[Value], is_positive: bool, cancel: &Cancel) -> Vec<Effect> {
        let are_right = |task: &Task| {
            let outcomes = coverage::outcomes(&task.engine(cancel), self.target, atoms);
            outcomes.into_iter().map(|outcome| outcome.is_proved() == is_positive)
        };
        let effect = |was_and_is_right| match was_and_is_right {
            (false, true) => Effect::Corrects,
            (true, false) => Effect::Breaks,
            (true, true) => Effect::LeavesRight,
            (false, false) => Effect::LeavesWrong,
        };
        are_right(&self.before).zip(are_right(&self.after)).map(effect).collect()
    }
}

fn compare(planned: &BeforeAndAfter, actual: &BeforeAndAfter, cancel: &Cancel) -> Result<(), String> {
    let mut corrects_any = false;
    for (is_positive, class) in [(true, "positive"), (false, "negative")] {
        let atoms = actual.class(is_positive);
        // A closed world may be a sample, so an atom is one of its negatives by not being a positive.
        let is_closed = !is_positive && planned.examples.closed_world.is_some();
        let listed: FxHashSet<Value> = planned.class(is_positive || is_closed).iter().copied().collect();
        let effects = [planned, actual].map(|versions| versions.effects(atoms, is_positive, cancel));
        for (&atom, &then, &now) in itertools::izip!(atoms, &effects[0], &effects[1]) {
            let then = (listed.contains(&atom) != is_closed).then_some(then);
            let is_worse = match now {
                Effect::Breaks => then != Some(Effect::Breaks),
                Effect::LeavesWrong => then == Some(Effect::Corrects),
                Effect::Corrects | Effect::LeavesRight => false,
            };
            if is_worse {
                return Err(format!(
                    "{TASK_CHANGED}, and the {class} `{}` would be misclassified",
                    wording::atom(atom)
                ));
            }
            corrects_any |= now == Effect::Corrects;
        }
    }
    let was_to_correct =
        |is_positive| planned.effects(planned.class(is_positive), is_positive, cancel).contains(&Effect::Corrects);
    if !corrects_any && [true, false].into_iter().any(was_to_correct) {
        return Err(format!("{TASK_CHANGED}, and no example would gain by it"));
    }
    Ok(())
}

fn is_defined(task: &Task, predicate: Predicate) -> bool {
    task.program.definition(predicate).is_some()
}

/// Whether the clauses, examples and modes are the same, wherever they stand in the text.
fn have_same_meaning(one: &Task, other: &Task) -> bool {
    let is_same_part = |parts: (&Part, &Part)| match parts {
        (Part::Facts(a), Part::Facts(b)) => Arc::ptr_eq(a, b) || a.columns() == b.columns(),
        (Part::Rule(a), Part::Rule(b)) => a.clause == b.clause,
        _ => false,
    };
    let is_same_definition = |&predicate: &Predicate| {
        let [a, b] = [one, other].map(|task| task.program.definition(predicate).map_or(&[][..], |found| found.parts()));
        a.len() == b.len() && a.iter().zip(b).all(is_same_part)
    };
    let is_same_target = |(a, b): (&Target, &Target)| {
        let modes = |target: &Target| {
            let declared = target.declared.heads.iter().chain(&target.declared.body);
            declared.map(Mode::declaration).collect_vec()
        };
        (a.predicate, &a.examples.positives, &a.examples.negatives, modes(a))
            == (b.predicate, &b.examples.positives, &b.examples.negatives, modes(b))
    };
    one.program.predicates().iter().chain(other.program.predicates()).all(is_same_definition)
        && one.targets.len() == other.targets.len()
        && one.targets.iter().zip(&other.targets).all(is_same_target)
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use super::*;
    use crate::ide::assists::adapt::{Job, Work};
    use crate::ide::fixture::Fixture;

    const TASK: &str = "p(a). p(b). q(c).\npos(t(a)). pos(t(b)). neg(t(c)).\n";

    /// What becomes of the job's result, if `old` is replaced by `new` while it runs.
    fn outcome(work: Work, text: &str, old: &str, new: &str) -> String {
        let (then, now) = (Fixture::new(text), Fixture::new(&text.replace(old, new)));
        let (target, options, cancel) = (Predicate::named("t", 1), Options::default(), Cancel::default());
        let proposals = Job { target, work }.run(&then.analysis.task, &cancel, &|_| {}).unwrap();
        let [then, now] =
            [&then, &now].map(|at| Version { task: &at.analysis.task, files: &at.files, options: &options });
        place(&proposals[0].place, target, then, now, &cancel).err().unwrap_or("placed".into())
    }

    #[test]
    fn a_clause_is_placed_only_while_it_does_what_it_was_found_for() {
        let edits = [
            ("q(c).", "q(c). % a comment"),
            ("q(c).", "q(c). q(d). pos(t(e)). neg(t(d))."),
            ("p(", "renamed("),
            ("t(", "renamed("),
            ("p(b).", ""),
            ("q(c).", "p(c)."),
            ("q(c).", "q(c). p(d). neg(t(d))."),
            ("q(c).", "q(c). t(X) :- \\+ q(X)."),
            ("pos(t(a)). pos(t(b)).", "pos(t(x))."),
        ];
        let outcomes = edits.map(|(old, new)| outcome(Work::Alternatives(None), TASK, old, new));
        assert_snapshot!(outcomes.join("\n"), @r"
        placed
        placed
        `p/1` is no longer defined
        `t/1` is no longer a target
        the task has changed since, and the positive `t(b)` would be misclassified
        the task has changed since, and the negative `t(c)` would be misclassified
        the task has changed since, and the negative `t(d)` would be misclassified
        the task has changed since, and no example would gain by it
        the task has changed since, and no example would gain by it
        ");
    }

    #[test]
    fn any_other_result_needs_the_same_program_and_examples() {
        let text = "p(a). p(b). p(c).\npos(t(a)).\n";
        for work in [Work::WriteNegatives, Work::GenerateBias] {
            assert_eq!(outcome(work.clone(), text, "p(a).", "% a comment\np(a)."), "placed");
            assert_eq!(outcome(work, text, "pos(t(a)).", "pos(t(a)). pos(t(b))."), TASK_CHANGED);
        }
    }
}
