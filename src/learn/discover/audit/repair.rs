//! Says which facts are to blame for the violations.
//!
//! A derived atom that is no fact may be missing, or one of its premises may be wrong. Each such repair is weighed
//! by the violations that it ends and starts under all the patterns. The best is supposed made, and so on: one
//! wrong fact then accounts for all that would follow from it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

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

/// The repairs that the violations suggest, each with those violations.
#[derive(Default)]
struct Proposals<'v> {
    repairs: Vec<Repair>,
    causes: Vec<Vec<&'v Violation>>,
    positions: FxHashMap<Repair, usize>,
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

impl<'v> Proposals<'v> {
    fn add(&mut self, repair: Repair, causes: impl IntoIterator<Item = &'v Violation>) {
        let position = *self.positions.entry(repair).or_insert_with_key(|repair| {
            self.repairs.push(repair.clone());
            self.causes.push(Vec::new());
            self.repairs.len() - 1
        });
        self.causes[position].extend(causes);
    }
}

impl<'a, 'f> Repairer<'a, 'f> {
    pub fn new(checks: &'a Checks<'f>) -> Self {
        Self { checks, edits: Edits::default(), named: FxHashSet::default(), blames: Vec::new() }
    }

    pub fn run(&mut self, mut open: Vec<Violation>, cancel: &Cancel) {
        for _ in 0..ROUNDS {
            let blamed = self.blames.len();
            let started = self.round(&open, cancel);
            if self.blames.len() == blamed {
                break;
            }
            open.extend(started);
            open = open.into_par_iter().filter(|violation| self.checks.stands(self.view(), violation)).collect();
        }
    }

    /// Weighs a repair only once its promise leads the queue, by when most have lost their violations to a better
    /// one. Returns the violations that the repairs start.
    fn round(&mut self, open: &[Violation], cancel: &Cancel) -> Vec<Violation> {
        let Proposals { repairs, causes, positions } = self.proposals(open);
        let promises = repairs.iter().zip(&causes).map(|(repair, causes)| self.promise(repair, causes)).collect_vec();
        let mut queue: BinaryHeap<_> = promises.iter().copied().zip((0..).map(Reverse)).collect();
        let mut started = Vec::new();
        while let Some((_, Reverse(number))) = queue.pop().filter(|_| !cancel.is_cancelled()) {
            let is_needed = causes[number].iter().any(|violation| self.checks.stands(self.view(), violation));
            let Some(outcome) = is_needed.then(|| self.outcome(&repairs[number])).flatten() else { continue };
            let gain = priority(outcome.gain);
            if queue.peek().is_some_and(|&(next, _)| next > gain) {
                queue.push((gain, Reverse(number)));
            } else {
                // Not every violation of a repair is known beforehand, so the promise is given some slack.
                let may_rival = |other: &Repair| positions.get(other).is_none_or(|&at| 2 * promises[at] >= gain);
                started.extend(self.make(&repairs[number], outcome, may_rival));
            }
        }
        started
    }

    fn proposals<'v>(&self, open: &'v [Violation]) -> Proposals<'v> {
        let mut all = Proposals::default();
        let repairs: Vec<Vec<Repair>> = open.par_iter().map(|violation| self.repairs_for(violation)).collect();
        for (violation, repairs) in open.iter().zip(repairs) {
            repairs.into_iter().for_each(|repair| all.add(repair, [violation]));
        }
        let (doubted, wanted) =
            (all.repairs.iter().filter_map(Repair::removed), all.repairs.iter().filter_map(Repair::added));
        for (old, new) in spelling::corrections(self.checks.facts, doubted, wanted) {
            let halves = [Repair::Remove(old.clone()), Repair::Add(new.clone())];
            let causes = halves.iter().filter_map(|half| all.positions.get(half)).flat_map(|&at| &all.causes[at]);
            let causes = causes.copied().collect_vec();
            all.add(Repair::Replace(old, new), causes);
        }
        all
    }

    /// An optimistic guess at the gain. An addition also gains by the true facts that it explains.
    fn promise(&self, repair: &Repair, causes: &[&Violation]) -> i64 {
        let weight: f64 = causes.iter().map(|violation| self.checks.weight(violation.pattern)).sum();
        priority(match repair {
            Repair::Remove(_) => weight,
            Repair::Add(_) => 2.0 * weight,
            Repair::Replace(..) => 3.0 * weight + EVIDENCE_OF_SPELLING,
        })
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
    fn make(&mut self, repair: &Repair, mut outcome: Outcome, may_rival: impl Fn(&Repair) -> bool) -> Vec<Violation> {
        let started = std::mem::take(&mut outcome.started);
        // Where nothing tells two suspects apart, both are named, though only one is supposed gone.
        let mut equals = Vec::new();
        if repair.removed().is_some() {
            let others = outcome.ended.iter().take(2).flat_map(|violation| self.repairs_for(violation));
            let others = others.filter(|other| other.removed().is_some() && other.removed() != repair.removed());
            equals.extend(others.filter(may_rival).unique().filter_map(|other| {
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
        let patterns = outcome.ended.iter().map(|violation| violation.pattern).sorted().dedup().collect();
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
