//! The search viewer: one search, recorded step by step, as a page that needs nothing else.

mod bindings;
mod data;
mod grid;
mod page;
mod replay;
mod result;
mod steps;
mod text;
mod tree;

#[cfg(test)]
mod tests;

pub use data::Report;
pub use page::Nonce;

use self::replay::Replay;
use crate::engine::Cancel;
use crate::learn::search::trace::Trace;
use crate::learn::{self, Goal, Learned, Problem, Progress, Request, Unfit};
use crate::logic::Clause;
use crate::syntax::{Source, Span};
use crate::task::{Algorithm, Location, Target, Task, to_clause};

/// A search to run and record.
pub struct Recording<'a> {
    pub task: &'a Task,
    pub target: &'a Target,
    pub algorithm: Algorithm,
    /// Clauses to continue from. The last is grown further, and any before it are kept as they are.
    pub start: Option<&'a str>,
    pub cancel: &'a Cancel,
    pub progress: &'a (dyn Fn(Progress) + Sync),
    /// What the page hands to the editor when the thing at a location is clicked.
    pub link: &'a (dyn Fn(Location) -> Option<serde_json::Value> + Sync),
}

impl Recording<'_> {
    /// Written clauses that cover every positive leave no search to show, so they are set aside.
    pub fn run(&self) -> Result<Report, Unfit> {
        let mut problem = Problem::new(self.task, self.target, self.cancel);
        if !problem.theory.is_empty() && problem.uncovered().is_clear() {
            let task = &self.task.without_theory(problem.target);
            if let Some(target) = task.target(problem.target) {
                return Recording { task, target, ..*self }.run();
            }
        }
        let mut kept = self.start.map(|text| self.read_start(text)).transpose()?.unwrap_or_default();
        let start = kept.pop();
        problem = problem.with_theory([problem.theory.clone(), kept].concat());

        let mut replay = Replay::new(self, &problem);
        if start.is_some() {
            let first = self.record(&problem, Goal::Clause { seed: None, start }, &mut replay)?;
            if first.clauses.is_empty() {
                return Ok(result::report(replay, &problem, first));
            }
            problem = problem.with_theory([problem.theory.clone(), first.clauses].concat());
            if problem.uncovered().is_clear() {
                return Ok(result::report(replay, &problem, Learned::default()));
            }
        }
        let learned = self.record(&problem, Goal::Definition, &mut replay)?;
        Ok(result::report(replay, &problem, learned))
    }

    fn record(&self, problem: &Problem, goal: Goal, replay: &mut Replay) -> Result<Learned, Unfit> {
        // Only a learner that adds one literal at a time can finish a clause.
        let algorithm = if matches!(goal, Goal::Definition) { self.algorithm } else { Algorithm::Foil };
        let trace = Trace::recording();
        let learned = learn::learn(problem, algorithm, &Request { goal, trace: &trace, progress: self.progress })?;
        replay.play(problem, &learned, &trace.into_steps());
        Ok(learned)
    }

    fn read_start(&self, text: &str) -> Result<Vec<Clause>, Unfit> {
        let source = Source::new(text);
        let read = |span| {
            let sentence = crate::syntax::read_term(&source.slice(span));
            let sentence = sentence.map_err(|error| Unfit(format!("`start` is not a clause: {}", error.message)))?;
            to_clause(&sentence.root.to_term()).ok_or_else(|| Unfit("`start` is not a clause".into()))
        };
        let clauses: Vec<Clause> =
            source.clause_spans(Span::new(0, text.len())).into_iter().map(read).collect::<Result<_, _>>()?;
        match clauses.last().and_then(Clause::predicate) == Some(self.target.predicate) {
            true => Ok(clauses),
            false => Err(Unfit(format!("`start` must end with a clause for `{}`", self.target.predicate))),
        }
    }
}
