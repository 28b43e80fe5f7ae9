//! The classic learners' operators as actions: pruning, generalisation, inverse resolution, and the
//! version space.

mod generalise;
mod inverse;
mod prune;
#[cfg(test)]
mod tests;
mod version_space;

use super::induce;
use crate::engine::Cancel;
use crate::engine::gain::Counts;
use crate::ide::edit::Placer;
use crate::ide::edit::placement::find;
use crate::ide::{Action, ActionKind, Analysis, Command, Effect, wording};
use crate::learn::Problem;
use crate::logic::{Clause, Predicate, Symbol};
use crate::syntax::Span;
use crate::task::{FileId, Task};

/// It names its clauses by what they say, so it still finds them after the text has moved.
#[derive(Clone, Debug)]
pub struct Rewrite {
    pub target: Predicate,
    pub operation: Operation,
    /// An example is a clause with no body.
    pub clauses: Vec<Clause>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Operation {
    Prune,
    GeneraliseExamples,
    GeneraliseClauses,
    Invent,
    VersionSpace,
}

pub struct Rewritten {
    pub place: Placer,
    /// What the edit does, for the user. Empty if the edit says it all.
    pub message: String,
    /// The name that the user will want to change.
    pub invented: Option<Symbol>,
}

impl Rewrite {
    pub fn title(&self) -> String {
        match self.operation {
            Operation::Prune => "Prune this clause (C4.5)".into(),
            Operation::GeneraliseExamples => "Generalise the selected examples (Golem)".into(),
            Operation::GeneraliseClauses => "Generalise the selected clauses (least general generalisation)".into(),
            Operation::Invent => "Invent a predicate for what differs between the clauses (Cigol)".into(),
            Operation::VersionSpace => format!("Show the version space of {}", self.target),
        }
    }

    /// The error is the reason for changing nothing, as part of a sentence.
    pub fn run(&self, task: &Task, cancel: &Cancel) -> Result<Rewritten, String> {
        let target = task.target(self.target).ok_or_else(|| format!("`{}` is not a target here", self.target))?;
        let problem = Problem::new(task, target, cancel);
        let rewritten = match (self.operation, &self.clauses[..]) {
            (Operation::Prune, [clause]) => prune::run(&problem, clause),
            (Operation::GeneraliseExamples, examples @ [_, ..]) => generalise::examples(&problem, examples),
            (Operation::GeneraliseClauses, clauses @ [_, _, ..]) => generalise::clauses(&problem, clauses),
            (Operation::Invent, [first, second]) => inverse::invent(&problem, first, second),
            (Operation::VersionSpace, _) => version_space::run(&problem),
            _ => Err("it was given the wrong number of clauses".into()),
        };
        if problem.is_cancelled() {
            Err("the time limit was reached, which the `timeout` setting raises".into())
        } else {
            rewritten
        }
    }

    fn into_action(self) -> Action {
        action(self.title(), Effect::Command(Command::Rewrite(self)))
    }
}

pub fn actions(analysis: &Analysis, file: FileId, selection: Span) -> Vec<Action> {
    let targets = induce::targets_at(analysis, file, selection.start);
    let rewrites = generalise::offers(analysis, file, selection)
        .into_iter()
        .chain(analysis.clause_at(file, selection.start).and_then(prune::offer))
        .chain(targets.iter().filter_map(|&target| version_space::offer(&analysis.task, target)));
    rewrites.map(Rewrite::into_action).chain(inverse::actions(analysis, file, selection.start, &targets)).collect()
}

fn action(title: String, effect: Effect) -> Action {
    Action { title, kind: ActionKind::Rewrite, fixes: &[], effect }
}

fn in_words(covers: Counts) -> String {
    let count = |amount: u64, noun| wording::count(amount as usize, noun);
    format!("{} and {}", count(covers.positive, "positive"), count(covers.negative, "negative"))
}
