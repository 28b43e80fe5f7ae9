//! One target, with all that a learner needs to know about it.

use std::sync::Arc;
use std::time::Duration;

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use parking_lot::Mutex;

use super::assessment::{Assessment, Labelling};
use crate::engine::gain::Counts;
use crate::engine::solver::has_cut;
use crate::engine::{Cancel, Complement, Engine, Outcome, Part, Relation, coverage};
use crate::logic::{Clause, Predicate, Value};
use crate::task::{Bias, ClosedWorld, Layout, Mode, Settings, Target, Task};

const DEFAULT_TIMEOUT: f64 = 60.0;

pub struct Problem {
    /// Runs the background and the written theory. Its cancel flag carries the time limit.
    pub engine: Engine,
    pub target: Predicate,
    pub positives: Vec<Value>,
    pub negatives: Vec<Value>,
    pub closed_world: Option<ClosedWorld>,
    /// The whole closed world, if the negatives are only a sample of it.
    pub complement: Option<Complement>,
    is_positive_only: bool,
    pub bias: Bias,
    pub settings: Settings,
    pub layout: Layout,
    /// The target's written clauses, which are kept.
    pub theory: Vec<Clause>,
    /// With the theory that it was worked out for. A written clause that loops makes that slow.
    uncovered: Mutex<Option<(Vec<Clause>, FixedBitSet)>>,
    /// The caller's flag, which has no time limit.
    cancel: Cancel,
}

impl Problem {
    /// The time limit starts now.
    pub fn new(task: &Task, target: &Target, cancel: &Cancel) -> Self {
        Self {
            engine: task.engine(&with_timeout(cancel, &task.settings)),
            target: target.predicate,
            positives: target.examples.positives.clone(),
            negatives: target.examples.negatives.clone(),
            closed_world: target.examples.closed_world,
            complement: task.complement(target),
            is_positive_only: task.is_positive_only(target),
            bias: task.bias(target),
            settings: task.settings.clone(),
            layout: task.layout,
            theory: task.theory(target),
            uncovered: Mutex::default(),
            cancel: cancel.clone(),
        }
    }

    /// The same problem with other examples, under the same deadline.
    pub fn with_examples(&self, positives: Vec<Value>, negatives: Vec<Value>) -> Self {
        Self {
            engine: self.engine.with_program(self.engine.program().clone()),
            positives,
            negatives,
            complement: self.complement.clone(),
            bias: self.bias.clone(),
            settings: self.settings.clone(),
            theory: self.theory.clone(),
            uncovered: Mutex::default(),
            cancel: self.cancel.clone(),
            ..*self
        }
    }

    pub fn restart_time_limit(&mut self) {
        self.engine = Engine::new(self.engine.program().clone(), with_timeout(&self.cancel, &self.settings));
    }

    /// The same problem, in which clauses may also call the predicate that `definition` defines.
    pub fn with_background(&self, definition: &[Clause], mode: Mode) -> Self {
        let mut wider = self.with_examples(self.positives.clone(), self.negatives.clone());
        wider.engine = self.engine.with_theory(definition);
        wider.bias.body.insert(0, mode);
        wider
    }

    pub fn is_cancelled(&self) -> bool {
        self.engine.cancel().is_cancelled()
    }

    /// Whether the caller no longer wants any result, not even the best so far.
    pub fn is_abandoned(&self) -> bool {
        self.cancel.is_cancelled()
    }

    pub fn may_recurse(&self) -> bool {
        self.bias.body.iter().any(|mode| mode.predicate() == Some(self.target))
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

    pub fn totals(&self) -> Counts {
        Counts::of(&self.positives, &self.negatives)
    }

    /// The positives that a new clause could cover. The written theory fails on them, and does not cut off, loop or
    /// throw before a later clause has its turn.
    pub fn uncovered(&self) -> FixedBitSet {
        let known = self.uncovered.lock().clone().filter(|(theory, _)| *theory == self.theory);
        let uncovered = known.map_or_else(|| self.open_to_a_new_clause(), |(_, uncovered)| uncovered);
        *self.uncovered.lock() = Some((self.theory.clone(), uncovered.clone()));
        uncovered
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
        let engine = Engine::new(self.engine.program().clone(), self.cancel.clone());
        coverage::of_theory(&engine, &[&self.theory, clauses].concat(), self.target, examples)
    }

    /// An engine that runs the written theory followed by `clauses`, with no time limit.
    pub fn engine_with(&self, clauses: &[Clause]) -> Engine {
        let mut program = (**self.engine.program()).clone();
        program.define(self.target, Vec::new());
        Engine::new(Arc::new(program), self.cancel.clone()).with_theory(&[&self.theory, clauses].concat())
    }

    /// The figures of the written theory followed by `clauses`.
    pub fn assess(&self, clauses: &[Clause]) -> Assessment {
        let labelling = Labelling {
            target: self.target,
            positives: &self.positives,
            negatives: &self.negatives,
            complement: self.complement.as_ref(),
            is_positive_only: self.is_positive_only,
        };
        labelling.assess(&self.engine_with(clauses))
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
            && min_accuracy.is_none_or(|least| super::score::precision(covers) >= least - 1e-9)
    }

    /// Whether the negatives are only unlabelled atoms.
    pub fn is_positive_only(&self) -> bool {
        self.is_positive_only
    }
}

fn with_timeout(cancel: &Cancel, settings: &Settings) -> Cancel {
    cancel.with_time_limit(Duration::from_secs_f64(settings.timeout.unwrap_or(DEFAULT_TIMEOUT)))
}
