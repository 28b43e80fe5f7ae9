//! Work that takes a search or a pass over all the facts, and ends in an edit.

mod alternatives;
mod bottom_clause;
mod generate_bias;
mod list_derived;
#[cfg(test)]
mod tests;
mod write_negatives;

use std::path::PathBuf;

use super::complete_clause::HalfWritten;
use super::induce;
use crate::engine::Cancel;
use crate::ide::edit::{Placer, labels, placement};
use crate::ide::{Action, ActionKind, Analysis, Command, Edit, Effect, Place, wording};
use crate::learn::{Problem, Progress};
use crate::logic::{Predicate, Value};
use crate::syntax::Span;
use crate::task::{BiasSyntax, Code, FileId, Task};

#[derive(Clone, Debug)]
pub struct Job {
    pub target: Predicate,
    pub work: Work,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Work {
    /// Finishes the clause at this offset of a file.
    Complete(PathBuf, usize),
    /// Finds several good clauses, all covering the example if one is given.
    Alternatives(Option<Value>),
    BottomClause(Value),
    GenerateBias,
    WriteNegatives,
    ListDerived,
}

/// One result of a job. It is placed apart from the search, since the text may change meanwhile.
pub struct Proposal {
    pub title: String,
    pub place: Placer,
}

impl Job {
    pub fn title(&self) -> String {
        let target = self.target;
        match &self.work {
            Work::Complete(..) => "Complete this clause".into(),
            Work::Alternatives(_) => format!("Choose among the best clauses for {target}"),
            Work::BottomClause(atom) => format!("Show the bottom clause of `{}`", wording::atom(*atom)),
            Work::GenerateBias => format!("Generate a bias for {target} from the facts"),
            Work::WriteNegatives => format!("Write out closed-world negatives for {target}"),
            Work::ListDerived => format!("List unlabelled atoms that {target} derives"),
        }
    }

    /// Gives at least one proposal, or else the reason as a sentence for the user.
    pub fn run(
        &self,
        task: &Task,
        cancel: &Cancel,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<Vec<Proposal>, String> {
        let predicate = self.target;
        let target = task.target(predicate).ok_or_else(|| format!("`{predicate}` is not a target here"))?;
        let place: Placer = match &self.work {
            &Work::Alternatives(seed) => {
                return alternatives::proposals(&Problem::new(task, target, cancel), seed, progress);
            }
            Work::Complete(path, offset) => {
                let clause = task.file_id(path).and_then(|file| HalfWritten::around(task, file, *offset));
                let clause = clause.ok_or("the clause is no longer there")?;
                let rest = clause.search(task, cancel, progress)?;
                Box::new(move |task, _| clause.finished_with(task, &rest))
            }
            &Work::BottomClause(atom) => {
                let comment = bottom_clause::comment(&Problem::new(task, target, cancel), atom)?;
                Box::new(move |task, _| below_positive(task, predicate, Some(atom), &comment))
            }
            Work::GenerateBias => {
                let generated = generate_bias::Generated::of(task, target)
                    .ok_or("no fact or rule is about the examples' arguments")?;
                Box::new(move |task, _| Some(generated.place(task)))
            }
            Work::WriteNegatives => {
                let atoms = write_negatives::unwritten(task, target)?;
                Box::new(move |task, _| {
                    let mut edit = Edit::default();
                    labels::add(&mut edit, task, task.target(predicate)?, &atoms, false).map(|()| edit)
                })
            }
            Work::ListDerived => {
                let comment = list_derived::listing(task, target, cancel)
                    .ok_or("no unlabelled atom was found that the theory proves")?;
                Box::new(move |task, _| below_positive(task, predicate, None, &comment))
            }
        };
        Ok(vec![Proposal { title: self.title(), place }])
    }
}

/// Labels a listed atom, or completes a clause.
pub fn for_line(analysis: &Analysis, file: FileId, selection: Span) -> Vec<Action> {
    let (task, offset) = (&analysis.task, selection.start);
    let mut actions = list_derived::actions(analysis, file, offset).unwrap_or_default();
    if let Some(clause) = HalfWritten::around(task, file, offset).filter(|clause| clause.needs_more(analysis)) {
        actions.push(action(clause.target, Work::Complete(task.files[file].path.clone(), offset)));
    }
    actions
}

pub fn for_targets(analysis: &Analysis, file: FileId, selection: Span) -> Vec<Action> {
    let (task, offset, mut actions) = (&analysis.task, selection.start, Vec::new());
    let positive = analysis.example_at(file, offset).filter(|example| example.is_positive);
    for target in induce::targets_at(analysis, file, offset).into_iter().filter_map(|predicate| task.target(predicate))
    {
        let seed = positive.filter(|&example| analysis.is_misclassified(example)).map(|example| example.atom());
        let offers = [
            (analysis.outcomes(target).positives.iter().any(|outcome| !outcome.is_proved()))
                .then_some(Work::Alternatives(seed)),
            positive.map(|example| Work::BottomClause(example.atom())),
            (task.declarations.modes.is_empty() && task.layout.bias_syntax() != BiasSyntax::PredicateList)
                .then_some(Work::GenerateBias),
            target.examples.closed_world.map(|_| Work::WriteNegatives),
            (!target.theory.is_empty()).then_some(Work::ListDerived),
        ];
        let has_examples = !target.examples.positives.is_empty();
        actions
            .extend(offers.into_iter().flatten().filter(|_| has_examples).map(|work| action(target.predicate, work)));
    }
    actions
}

fn action(target: Predicate, work: Work) -> Action {
    let fixes: &[Code] = match work {
        Work::Complete(..) => &[Code::CoveredNegative, Code::SyntaxError],
        Work::WriteNegatives => &[Code::ClosedWorld],
        _ => &[],
    };
    let (job, kind) = (Job { target, work }, if fixes.is_empty() { ActionKind::Rewrite } else { ActionKind::QuickFix });
    Action { title: job.title(), kind, fixes, effect: Effect::Command(Command::Adapt(job)) }
}

/// Below the given positive, or else the last.
fn below_positive(task: &Task, target: Predicate, atom: Option<Value>, comment: &str) -> Option<Edit> {
    let (examples, mut edit) = (&task.target(target)?.examples, Edit::default());
    let index = examples.positives.iter().rposition(|&known| atom.is_none_or(|atom| atom == known))?;
    placement::insert_after(&mut edit, Place::in_task(task, examples.positive_locations[index]), comment);
    Some(edit)
}
