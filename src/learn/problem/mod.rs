//! What a learner is given: a target's data, the settings, an engine and a deadline. It never changes.

mod data;
mod deadline;

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use fixedbitset::FixedBitSet;
use itertools::Itertools;

pub use self::data::Data;
pub use self::deadline::{Deadline, StopReason};
use super::objective::assessment::Assessment;
use super::objective::score;
use crate::engine::gain::Counts;
use crate::engine::solver::has_cut;
use crate::engine::{Cancel, Engine, Outcome, Part, Relation, coverage};
use crate::logic::{Clause, Value};
use crate::task::{Mode, Settings, Target, Task};

pub struct Problem {
    data: Data,
    pub settings: Settings,
    pub deadline: Deadline,
    /// Runs the data's program, until the deadline.
    pub engine: Engine,
    /// Kept, because a written clause that loops makes it slow to work out.
    uncovered: OnceLock<FixedBitSet>,
}

impl Deref for Problem {
    type Target = Data;

    fn deref(&self) -> &Data {
        &self.data
    }
}

impl Problem {
    /// The time limit starts now.
    pub fn new(task: &Task, target: &Target, cancel: &Cancel) -> Self {
        Self::of(Data::of(task, target), task.settings.clone(), Deadline::new(cancel, &task.settings))
    }

    pub fn of(data: Data, settings: Settings, deadline: Deadline) -> Self {
        let engine = Engine::new(data.program.clone(), deadline.for_search.clone());
        Self { data, settings, deadline, engine, uncovered: OnceLock::new() }
    }

    /// Another problem, as part of the same search.
    pub fn with(&self, data: Data, settings: Settings) -> Self {
        let engine = self.engine.with_program(data.program.clone());
        Self { data, settings, deadline: self.deadline.clone(), engine, uncovered: OnceLock::new() }
    }

    pub fn with_data(&self, data: Data) -> Self {
        self.with(data, self.settings.clone())
    }

    pub fn with_examples(&self, positives: Vec<Value>, negatives: Vec<Value>) -> Self {
        self.with_data(Data { positives, negatives, ..self.data.clone() })
    }

    pub fn with_theory(&self, theory: Vec<Clause>) -> Self {
        self.with_data(Data { theory, ..self.data.clone() })
    }

    pub fn with_settings(&self, settings: Settings) -> Self {
        self.with(self.data.clone(), settings)
    }

    /// The same problem, with `definition` in the background, and a mode for calling it.
    pub fn with_background(&self, definition: &[Clause], mode: Option<Mode>) -> Self {
        let mut data = Data { program: self.engine.with_theory(definition).program().clone(), ..self.data.clone() };
        data.bias.body.splice(..0, mode.filter(|mode| !self.bias.body.contains(mode)));
        self.with_data(data)
    }

    /// The same problem, with the time limit starting now.
    pub fn restarted(&self) -> Self {
        Self::of(self.data.clone(), self.settings.clone(), Deadline::new(&self.deadline.for_counting, &self.settings))
    }

    pub fn is_cancelled(&self) -> bool {
        self.deadline.for_search.is_cancelled()
    }

    /// Whether the caller no longer wants any result, not even the best so far.
    pub fn is_abandoned(&self) -> bool {
        self.deadline.for_counting.is_cancelled()
    }

    pub fn may_invent(&self) -> bool {
        self.settings.invention.unwrap_or(!self.bias.is_declared)
    }

    /// The user has allowed for noise in many examples.
    pub fn expects_noise(&self) -> bool {
        let Settings { noise, min_accuracy, .. } = self.settings;
        !self.is_handful() && noise.is_some_and(|noise| noise > 0) && min_accuracy.is_some_and(|least| least < 1.0)
    }

    /// How many clauses may follow the written ones.
    pub fn room(&self) -> usize {
        self.settings.max_clauses.map_or(usize::MAX, |limit| limit.saturating_sub(self.theory.len()))
    }

    /// Whether `clauses` may follow the written ones. A recursive theory may have a tighter bound than [`Self::room`].
    pub fn has_room_for<'a>(&'a self, clauses: impl Iterator<Item = &'a Clause> + Clone) -> bool {
        let theory = self.theory.iter().chain(clauses);
        self.settings.clause_limit(theory.clone()).is_none_or(|limit| theory.count() <= limit)
    }

    /// The positives that a new clause could cover. The written theory fails on them, and does not cut off, loop or
    /// throw before a later clause has its turn.
    pub fn uncovered(&self) -> FixedBitSet {
        self.uncovered.get_or_init(|| self.open_to_a_new_clause()).clone()
    }

    fn open_to_a_new_clause(&self) -> FixedBitSet {
        let mut open = FixedBitSet::with_capacity(self.positives.len());
        if self.theory.is_empty() {
            open.insert_range(..);
            return open;
        }
        let outcomes = coverage::outcomes(&self.engine_with(&[]), self.target, &self.positives);
        open.extend(outcomes.iter().positions(|outcome| *outcome == Outcome::Failed));
        if self.theory.iter().flat_map(|clause| &clause.body).any(has_cut) {
            open.intersect_with(&self.proved_with(&[Clause::fact(self.target.most_general_goal())], &self.positives));
        }
        open
    }

    /// The positives that the written theory followed by `clauses` does not prove.
    pub fn missed_with(&self, clauses: &[Clause]) -> FixedBitSet {
        let mut missed = self.proved_with(clauses, &self.positives);
        missed.toggle_range(..);
        missed
    }

    /// Those of `examples` that the written theory followed by `clauses` proves, when it really runs.
    /// The time limit does not apply, because the best theory so far has to be counted too.
    pub fn proved_with(&self, clauses: &[Clause], examples: &[Value]) -> FixedBitSet {
        let engine = Engine::new(self.engine.program().clone(), self.deadline.for_counting.clone());
        coverage::of_theory(&engine, &[&self.theory, clauses].concat(), self.target, examples)
    }

    /// An engine that runs the written theory followed by `clauses`, with no time limit.
    pub fn engine_with(&self, clauses: &[Clause]) -> Engine {
        let mut program = (**self.engine.program()).clone();
        program.define(self.target, Vec::new());
        Engine::new(Arc::new(program), self.deadline.for_counting.clone())
            .with_theory(&[&self.theory, clauses].concat())
    }

    /// The figures of the written theory followed by `clauses`.
    pub fn assess(&self, clauses: &[Clause]) -> Assessment {
        self.labelling().assess(&self.engine_with(clauses))
    }

    /// An engine in which the target is the table of its positives: how FOIL and Progol judge a
    /// recursive literal before the theory is whole.
    pub fn with_positives_as_facts(&self) -> Engine {
        let mut program = (**self.engine.program()).clone();
        if self.may_recurse() {
            program.define(
                self.target,
                vec![Part::Facts(Arc::new(Relation::of_facts(self.target.arity(), &self.positives)))],
            );
        }
        self.engine.with_program(Arc::new(program))
    }

    /// Whether a clause that covers these examples is within the bounds that the user stated.
    pub fn tolerates(&self, covers: Counts) -> bool {
        let Settings { noise, min_accuracy, min_positives, .. } = self.settings;
        covers.positive >= min_positives.unwrap_or(1).max(1) as u64
            && noise.is_none_or(|noise| covers.negative <= noise as u64)
            && min_accuracy.is_none_or(|least| score::precision(covers) >= least - 1e-9)
    }
}
