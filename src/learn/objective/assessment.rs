//! What a theory does on all of a target's examples. Every figure that a user sees comes from here.

use std::sync::Arc;

use super::confusion::Confusion;
use crate::engine::first_answers::{self, FirstAnswer};
use crate::engine::{Complement, Engine, Fault, Outcome, coverage};
use crate::logic::{Predicate, Value};

/// A target's examples, and what its negatives stand for.
#[derive(Clone, Copy)]
pub struct Labelling<'a> {
    pub target: Predicate,
    pub positives: &'a [Value],
    pub negatives: &'a [Value],
    /// The closed world, if the negatives are only a sample of it.
    pub complement: Option<&'a Complement>,
    /// For a function: its output, and how many wrong outputs its inputs could have.
    pub function: Option<(usize, f64)>,
    /// Whether the negatives are only unlabelled atoms.
    pub is_positive_only: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Assessment {
    pub confusion: Confusion,
    pub covered_positives: Vec<Value>,
    /// The negatives or unlabelled atoms that the theory proves, in the whole of a closed world if they can be listed.
    pub covered_negatives: Vec<Value>,
    /// How many each of those stands for: 1, unless they could not be listed.
    pub weight: f64,
    /// The examples whose proofs are undecided or raise an error.
    pub unresolved: Vec<(Value, Arc<Fault>)>,
}

impl Labelling<'_> {
    /// Of the engine's own definition of the target.
    pub fn assess(&self, engine: &Engine) -> Assessment {
        if self.function.is_some() {
            return self.assess_outcomes(engine, &[], &[]);
        }
        let [positives, negatives] =
            [self.positives, self.negatives].map(|examples| coverage::outcomes(engine, self.target, examples));
        self.assess_outcomes(engine, &positives, &negatives)
    }

    /// The same, where the examples' outcomes are known.
    pub fn assess_outcomes(&self, engine: &Engine, positives: &[Outcome], negatives: &[Outcome]) -> Assessment {
        if let Some((output, negatives)) = self.function {
            return self.assess_answers(
                &first_answers::of(engine, self.target, output, self.positives),
                output,
                negatives,
            );
        }
        let Some(complement) = self.complement else { return self.tally(positives, self.negatives, negatives, None) };
        let sample = Confusion::count(&[], negatives);
        let share_proved = sample.false_positives as f64 / negatives.len().max(1) as f64;
        // The candidates hold every atom that is proved, but not every one that loops or throws.
        let is_clean = sample.undecided.total() + sample.raised.total() == 0;
        match is_clean.then(|| complement.candidates(engine, share_proved)).flatten() {
            Some(candidates) => {
                let (atoms, outcomes): (Vec<Value>, Vec<Outcome>) = candidates.into_iter().unzip();
                self.tally(positives, &atoms, &outcomes, Some((complement.size(), 1.0)))
            }
            None => {
                let weight = complement.size() / negatives.len().max(1) as f64;
                self.tally(positives, self.negatives, negatives, Some((complement.size(), weight)))
            }
        }
    }

    /// A function's example is covered if it is the first answer, and any other first answer is a covered negative.
    fn assess_answers(&self, answers: &[FirstAnswer], output: usize, negatives: f64) -> Assessment {
        let outcome = |(example, answer): (&Value, &FirstAnswer)| match answer {
            FirstAnswer::Unresolved(fault) if fault.ball.is_some() => Outcome::Error(fault.clone()),
            FirstAnswer::Unresolved(fault) => Outcome::Undecided(fault.clone()),
            _ if answer.output() == Some(example.args()[output]) => Outcome::Proved,
            _ => Outcome::Failed,
        };
        let wrong_atom = |(&example, answer): (&Value, &FirstAnswer)| {
            let given = answer.output().filter(|&given| given != example.args()[output])?;
            first_answers::with_output(example, output, given.into()).as_value()
        };
        let outcomes: Vec<Outcome> = self.positives.iter().zip(answers).map(outcome).collect();
        let wrong: Vec<Value> = self.positives.iter().zip(answers).filter_map(wrong_atom).collect();
        let labelled = Self { is_positive_only: false, ..*self };
        labelled.tally(&outcomes, &wrong, &vec![Outcome::Proved; wrong.len()], Some((negatives, 1.0)))
    }

    /// `world` has the number of all negatives, and how many of them each of `atoms` stands for.
    fn tally(
        &self,
        positives: &[Outcome],
        atoms: &[Value],
        negatives: &[Outcome],
        world: Option<(f64, f64)>,
    ) -> Assessment {
        let counted = Confusion::count(positives, negatives);
        let confusion = world.map_or(counted, |(total, weight)| counted.among_negatives(total, weight));
        let proved = |examples: &[Value], outcomes: &[Outcome]| {
            examples.iter().zip(outcomes).filter(|(_, outcome)| outcome.is_proved()).map(|(&atom, _)| atom).collect()
        };
        let all = self.positives.iter().zip(positives).chain(atoms.iter().zip(negatives));
        Assessment {
            confusion: if self.is_positive_only { confusion.with_negatives_unlabelled() } else { confusion },
            covered_positives: proved(self.positives, positives),
            covered_negatives: proved(atoms, negatives),
            weight: world.map_or(1.0, |(_, weight)| weight),
            unresolved: all.filter_map(|(&atom, outcome)| Some((atom, outcome.fault()?.clone()))).collect(),
        }
    }
}
