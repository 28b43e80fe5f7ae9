//! Says which facts are to blame for the violations.
//!
//! A derived atom that is no fact may be missing, or one of its premises may be wrong. Each such repair is weighed
//! by the violations that it ends and starts under all the patterns. The best is supposed made, and so on: one
//! wrong fact then accounts for all that would follow from it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::checks::{Breach, Checks, Violation};
use super::spelling;
use crate::engine::Cancel;
use crate::learn::discover::Fact;
use crate::learn::discover::join::{Edits, View};

/// Facts are left out more often than they are wrong, so of two equal repairs the addition wins.
const COST_OF_REMOVAL: f64 = std::f64::consts::LN_2;
/// The log of the odds, about 20 to 1, that two nearly equal names are one.
const EVIDENCE_OF_SPELLING: f64 = 3.0;
/// A repair can make another one worthwhile, so what is left is tried again.
const ROUNDS: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Repair {
    Add(Fact),
    Remove(Fact),
    /// Adds the second fact in place of the first, which conflicts with it or misspells it.
    Replace(Fact, Fact),
}

/// A repair that was chosen, or one that is just as good.
pub(super) struct Blame {
    pub repair: Repair,
    /// The weightiest of the violations that it ends.
    pub violation: Violation,
    /// For an absent atom, the facts that derive it.
    pub premises: Vec<Fact>,
    /// The patterns of all the violations that it ends.
    pub patterns: Vec<usize>,
    /// The repairs that would do as well in its place.
    pub rivals: Vec<Repair>,
    pub gain: f64,
}

pub(super) struct Repairer<'a, 'f> {
    checks: &'a Checks<'f>,
    pub edits: Edits,
    /// The facts that have been blamed.
    pub named: FxHashSet<Fact>,
    pub blames: Vec<Blame>,
}

struct Outcome {
    gain: f64,
    ended: Vec<Violation>,
    started: Vec<Violation>,
}

impl Repair {
    pub fn removed(&self) -> Option<&Fact> {
        if let Self::Remove(fact) | Self::Replace(fact, _) = self { Some(fact) } else { None }
    }

    pub fn added(&self) -> Option<&Fact> {
        if let Self::Add(fact) | Self::Replace(_, fact) = self { Some(fact) } else { None }
    }

    pub fn facts(&self) -> impl Iterator<Item = &Fact> {
        self.removed().into_iter().chain(self.added())
    }
}

impl<'a, 'f> Repairer<'a, 'f> {
    pub fn new(checks: &'a Checks<'f>) -> Self {
        Self { checks, edits: Edits::default(), named: FxHashSet::default(), blames: Vec::new() }
    }

    pub fn run(&mut self, mut open: Vec<Violation>, cancel: &Cancel) {
        for _ in 0..ROUNDS {
            let repairs: Vec<Repair> = open.par_iter().flat_map_iter(|it| self.repairs_for(it)).collect();
            let mut repairs = repairs.into_iter().unique_with_hasher(rustc_hash::FxBuildHasher).collect_vec();
            let (doubted, wanted) =
                (repairs.iter().filter_map(Repair::removed), repairs.iter().filter_map(Repair::added));
            let corrections = spelling::corrections(self.checks.facts, doubted, wanted);
            repairs.extend(corrections.into_iter().map(|(old, new)| Repair::Replace(old, new)));
            let weigh = |(number, repair)| {
                let outcome = self.outcome(repair).filter(|_| !cancel.is_cancelled())?;
                Some((priority(outcome.gain), Reverse(number)))
            };
            let mut queue: BinaryHeap<_> = repairs.par_iter().enumerate().filter_map(weigh).collect::<Vec<_>>().into();
            let blamed = self.blames.len();
            while let Some((_, Reverse(number))) = queue.pop().filter(|_| !cancel.is_cancelled()) {
                let Some(outcome) = self.outcome(&repairs[number]) else { continue };
                if queue.peek().is_some_and(|&(next, _)| next > priority(outcome.gain)) {
                    queue.push((priority(outcome.gain), Reverse(number)));
                } else {
                    open.extend(self.make(&repairs[number], outcome));
                }
            }
            if self.blames.len() == blamed {
                break;
            }
            open = open.into_par_iter().filter(|violation| self.checks.stands(self.view(), violation)).collect();
        }
    }

    pub fn view(&self) -> View<'_> {
        View::after(&self.edits)
    }

    fn repairs_for(&self, violation: &Violation) -> Vec<Repair> {
        match &violation.breach {
            Breach::Absent(atom) => {
                let premises = self.checks.premises(self.view(), violation.pattern, atom);
                let replacement =
                    self.checks.conflicts_of(self.view(), atom).into_iter().find_map(|it| match it.breach {
                        Breach::Conflict(new, old) => Some(Repair::Replace(old, new)),
                        _ => None,
                    });
                let removals = premises.into_iter().map(Repair::Remove);
                [Repair::Add(atom.clone())].into_iter().chain(replacement).chain(removals).collect()
            }
            Breach::Underived(fact) => vec![Repair::Remove(fact.clone())],
            Breach::Conflict(one, other) => vec![Repair::Remove(one.clone()), Repair::Remove(other.clone())],
        }
    }

    /// `None` unless the repair does more good than harm.
    fn outcome(&self, repair: &Repair) -> Option<Outcome> {
        if repair.facts().any(|fact| self.named.contains(fact)) {
            return None;
        }
        let hidden: smallvec::SmallVec<[&Fact; 2]> = repair.facts().collect();
        let view = self.view().hiding(&hidden);
        let mut outcome = Outcome { gain: 0.0, ended: Vec::new(), started: Vec::new() };
        if let Some(fact) = repair.removed() {
            let effect = self.checks.effect(view, fact);
            outcome = Outcome { gain: -effect.evidence - COST_OF_REMOVAL, ended: effect.with, started: effect.without };
        }
        if let Some(fact) = repair.added() {
            let effect = self.checks.effect(view, fact);
            outcome.gain += effect.evidence + repair.removed().map_or(0.0, |old| self.odds_of_slip(old, fact));
            outcome.ended.splice(..0, effect.without);
            outcome.started.extend(effect.with);
        }
        (outcome.gain > 0.0 && !outcome.ended.is_empty()).then_some(outcome)
    }

    /// A name that is nearly another, and rarer, is unlikely to be so by chance.
    fn odds_of_slip(&self, old: &Fact, new: &Fact) -> f64 {
        if spelling::is_misspelling(self.checks.facts, old, new) { EVIDENCE_OF_SPELLING } else { 0.0 }
    }

    /// Returns the violations that it starts.
    fn make(&mut self, repair: &Repair, mut outcome: Outcome) -> Vec<Violation> {
        let started = std::mem::take(&mut outcome.started);
        // Where nothing tells two suspects apart, both are named, though only one is supposed gone.
        let mut equals = Vec::new();
        if repair.removed().is_some() {
            let others = outcome.ended.iter().take(2).flat_map(|violation| self.repairs_for(violation));
            let others = others.filter(|other| other.removed().is_some() && other.removed() != repair.removed());
            equals.extend(others.unique().filter_map(|other| {
                let equal = self.outcome(&other).filter(|it| priority(it.gain) == priority(outcome.gain))?;
                Some((other, equal))
            }));
        }
        equals.insert(0, (repair.clone(), outcome));
        let all = equals.iter().map(|(repair, _)| repair.clone()).collect_vec();
        for (own, outcome) in equals {
            let rivals = all.iter().filter(|&other| *other != own).cloned().collect();
            let blame = self.blame(own, outcome, rivals);
            self.blames.extend(blame);
        }
        self.named.extend(all.iter().flat_map(Repair::facts).cloned());
        repair.removed().into_iter().for_each(|fact| self.edits.remove(fact));
        repair.added().into_iter().for_each(|fact| self.edits.add(fact));
        started
    }

    fn blame(&self, repair: Repair, outcome: Outcome, rivals: Vec<Repair>) -> Option<Blame> {
        let patterns = outcome.ended.iter().map(|violation| violation.pattern).unique().collect();
        let merit = |violation: &Violation| {
            let derives_it = matches!(&violation.breach, Breach::Absent(atom) if Some(atom) == repair.added());
            let is_conflict = matches!(violation.breach, Breach::Conflict(..));
            (derives_it, is_conflict, self.checks.patterns[violation.pattern].is_listed, Reverse(violation.pattern))
        };
        let violation = outcome.ended.into_iter().max_by_key(merit)?;
        let premises = match &violation.breach {
            Breach::Absent(atom) => self.checks.premises(self.view(), violation.pattern, atom),
            _ => Vec::new(),
        };
        Some(Blame { repair, violation, premises, patterns, rivals, gain: outcome.gain })
    }
}

/// Rounded, so that gains which differ only by the order of a sum are equal.
fn priority(gain: f64) -> i64 {
    (gain * 1e6).round() as i64
}
