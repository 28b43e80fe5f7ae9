//! Runs a changed theory, so that a fix can say what it does before it is applied.

use std::time::Duration;

use crate::engine::{Engine, Outcome, coverage};
use crate::ide::{Analysis, ByClass, Example, wording};
use crate::logic::Clause;
use crate::task::Target;

/// For all the trials of one list of actions. A fix whose effect is not counted by then is not offered.
const TIME_LIMIT: Duration = Duration::from_secs(2);

pub struct Trials<'a> {
    pub analysis: &'a Analysis,
    pub target: &'a Target,
    pub engine: Engine,
}

/// How the examples fare under a changed theory.
pub struct Trial {
    /// How many are proved that were not.
    pub gained: ByClass<usize>,
    pub lost: ByClass<usize>,
    outcomes: ByClass<Vec<Outcome>>,
    is_sampled: bool,
}

impl<'a> Trials<'a> {
    pub fn new(analysis: &'a Analysis, target: &'a Target) -> Self {
        Self { analysis, target, engine: analysis.task.engine(&analysis.engine().cancel().with_time_limit(TIME_LIMIT)) }
    }

    /// Whether no example is undecided, so that a trial is cheap enough to run on every edit.
    pub fn are_quick(&self) -> bool {
        let ByClass { positives, negatives } = self.analysis.outcomes(self.target);
        !positives.iter().chain(negatives).any(|outcome| matches!(outcome, Outcome::Undecided(_)))
    }

    /// Whether this one change leaves every example as it is. A logically redundant goal may still matter to Prolog.
    pub fn changes_nothing(&self, index: usize, clause: Option<Clause>) -> bool {
        let is_same = |trial: Trial| trial.gained == ByClass::default() && trial.lost == ByClass::default();
        self.are_quick() && self.run(&[(index, clause)]).is_some_and(is_same)
    }

    /// Replaces or, given `None`, removes the clauses at these positions.
    /// `None` if that makes an example raise an error or become undecided.
    pub fn run(&self, changes: &[(usize, Option<Clause>)]) -> Option<Trial> {
        let mut theory: Vec<Option<Clause>> = self.analysis.task.theory(self.target).into_iter().map(Some).collect();
        changes.iter().for_each(|(index, clause)| theory[*index] = clause.clone());
        let theory: Vec<Clause> = theory.into_iter().flatten().collect();
        if theory.is_empty() || self.engine.cancel().is_cancelled() {
            return None;
        }
        let (engine, examples) = (self.engine.with_theory(&theory), &self.target.examples);
        let [positives, negatives] = [&examples.positives, &examples.negatives]
            .map(|atoms| coverage::outcomes(&engine, self.target.predicate, atoms));
        let (before, outcomes) = (self.analysis.outcomes(self.target), ByClass { positives, negatives });
        let count = |has_changed: fn(&Outcome, &Outcome) -> bool| {
            let [positives, negatives] = [true, false].map(|class| {
                before.of(class).iter().zip(outcomes.of(class)).filter(|(old, new)| has_changed(old, new)).count()
            });
            ByClass { positives, negatives }
        };
        let broken = count(|old, new| is_settled(old) && !is_settled(new));
        let gained = count(|old, new| !old.is_proved() && new.is_proved());
        let lost = count(|old, new| old.is_proved() && !new.is_proved());
        let is_sampled = examples.closed_world.is_some_and(|world| world.is_sampled);
        (broken == ByClass::default() && !self.engine.cancel().is_cancelled()).then_some(Trial {
            gained,
            lost,
            outcomes,
            is_sampled,
        })
    }
}

impl Trial {
    pub fn proves(&self, example: Example) -> bool {
        self.outcomes.of(example.is_positive)[example.index].is_proved()
    }

    /// Such as `rejects 3 negatives, loses no positive`. `None` unless the theory has only become more specific.
    pub fn as_specialisation(&self) -> Option<String> {
        (self.gained == ByClass::default() && self.lost.negatives > 0)
            .then(|| format!("rejects {}, loses {}", self.negatives(self.lost), some(self.lost.positives, "positive")))
    }

    /// Such as `gains 2 positives and no negative`. `None` unless the theory has only become more general.
    pub fn as_generalisation(&self) -> Option<String> {
        (self.lost == ByClass::default() && self.gained.positives > 0)
            .then(|| format!("gains {} and {}", some(self.gained.positives, "positive"), self.negatives(self.gained)))
    }

    fn negatives(&self, counts: ByClass<usize>) -> String {
        some(counts.negatives, if self.is_sampled { "sampled negative" } else { "negative" })
    }
}

fn is_settled(outcome: &Outcome) -> bool {
    matches!(outcome, Outcome::Proved | Outcome::Failed)
}

fn some(amount: usize, noun: &str) -> String {
    if amount == 0 { format!("no {noun}") } else { wording::count(amount, noun) }
}
