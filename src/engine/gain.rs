//! Foil_Gain, and the counts of variable bindings behind it.

use super::matcher::Matcher;
use super::query::{BETWEEN_CANCEL_CHECKS, compile_body};
use super::{Cancel, Engine, Probe, rationing};
use crate::logic::{Clause, Value};

/// How many look-ups are made for one clause and one class of examples.
const TOTAL_LOOKUPS: u64 = 200_000_000;
const LOOKUPS_PER_EXAMPLE: std::ops::RangeInclusive<u64> = 1000..=5_000_000;

/// What a clause, or a prefix of one, covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Counts {
    pub positive: u64,
    pub negative: u64,
}

/// What adding one literal does to the prefix before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Gain {
    /// p0 and n0.
    pub bindings_before: Counts,
    /// p1 and n1.
    pub bindings_after: Counts,
    /// t: the positive bindings of the prefix that have an extension.
    pub extended: u64,
    pub examples_before: Counts,
    pub examples_after: Counts,
    /// Some bindings were not counted: there were too many, or the literal did not finish cleanly.
    pub is_cut_short: bool,
}

impl Counts {
    /// All of these examples.
    pub fn of(positives: &[Value], negatives: &[Value]) -> Self {
        Self { positive: positives.len() as u64, negative: negatives.len() as u64 }
    }

    pub fn total(self) -> u64 {
        self.positive + self.negative
    }
}

impl std::ops::Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { positive: self.positive + other.positive, negative: self.negative + other.negative }
    }
}

impl Gain {
    pub fn value(&self) -> f64 {
        foil_gain(self.bindings_before, self.bindings_after, self.extended)
    }
}

/// t · (log2(p1 / (p1 + n1)) − log2(p0 / (p0 + n0)))
pub fn foil_gain(before: Counts, after: Counts, extended: u64) -> f64 {
    let information = |counts: Counts| (counts.positive as f64 / (counts.positive + counts.negative) as f64).log2();
    if extended == 0 { 0.0 } else { extended as f64 * (information(after) - information(before)) }
}

/// The gain of each body literal. `positives` are those that earlier clauses do not prove.
pub fn of_clause(engine: &Engine, clause: &Clause, positives: &[Value], negatives: &[Value]) -> Vec<Gain> {
    of_tallies(&tally(engine, clause, positives), &tally(engine, clause, negatives))
}

/// The same, from one clause's tallies of the two classes.
pub fn of_tallies(Tally(positive): &Tally, Tally(negative): &Tally) -> Vec<Gain> {
    let both = |depth: usize, field: fn(&Level) -> u64| Counts {
        positive: field(&positive[depth]),
        negative: field(&negative[depth]),
    };
    let gain = |depth: usize| Gain {
        bindings_before: both(depth, |level| level.bindings),
        bindings_after: both(depth + 1, |level| level.bindings),
        extended: positive[depth].extended,
        examples_before: both(depth, |level| level.examples),
        examples_after: both(depth + 1, |level| level.examples),
        is_cut_short: positive[..=depth].iter().chain(&negative[..=depth]).any(|level| level.is_cut_short),
    };
    (0..positive.len() - 1).map(gain).collect()
}

/// The bindings that each prefix of a clause has in one class of examples.
#[derive(Clone)]
pub struct Tally(Vec<Level>);

/// The counts for one prefix of the body.
#[derive(Clone, Copy, Default)]
struct Level {
    bindings: u64,
    extended: u64,
    examples: u64,
    is_cut_short: bool,
}

pub fn tally(engine: &Engine, clause: &Clause, examples: &[Value]) -> Tally {
    let probes = compile_body(clause, |literal, bound| Probe::new(engine, literal, bound));
    let empty = || vec![Level::default(); probes.len() + 1];
    let (head, start) = (Matcher::new(&clause.head), || (vec![Value::NIL; clause.var_count() as usize], empty()));
    let (least, most) = LOOKUPS_PER_EXAMPLE.into_inner();
    let share = (TOTAL_LOOKUPS / examples.len().max(1) as u64).min(most);
    let stretches = rationing::fold(examples, &engine.cancel, start, |binding, levels, example, runaways| {
        if !head.matches(example, binding) {
            return false;
        }
        let mut budget = (share / rationing::divisor(runaways)).max(least);
        levels[0].bindings += 1;
        let reached = descend(&probes, binding, levels, &mut budget, &engine.cancel);
        levels[..=reached].iter_mut().for_each(|level| level.examples += 1);
        budget == 0
    });
    let mut sums = empty();
    sums[0].is_cut_short = engine.cancel.is_cancelled();
    for levels in stretches {
        for (sum, level) in sums.iter_mut().zip(levels) {
            sum.bindings += level.bindings;
            sum.extended += level.extended;
            sum.examples += level.examples;
            sum.is_cut_short |= level.is_cut_short;
        }
    }
    Tally(sums)
}

/// Counts the extensions of one binding, and returns how many literals the longest satisfies.
fn descend(probes: &[Probe], binding: &mut [Value], levels: &mut [Level], budget: &mut u64, cancel: &Cancel) -> usize {
    let Some((probe, rest)) = probes.split_first() else { return 0 };
    if *budget == 0 {
        levels[0].is_cut_short = true;
        return 0;
    }
    *budget = budget.saturating_sub(probe.cost());
    if *budget % (BETWEEN_CANCEL_CHECKS as u64) < probe.cost() && cancel.is_cancelled() {
        *budget = 0;
    }
    let answers = probe.answers(binding);
    levels[0].is_cut_short |= !answers.is_complete;
    levels[0].extended += u64::from(answers.count > 0);
    levels[1].bindings += u64::from(answers.count);
    let mut reached = usize::from(answers.count > 0);
    if !rest.is_empty() {
        for answer in answers.iter(probe.outputs.len()) {
            probe.outputs.iter().zip(answer).for_each(|(&var, &value)| binding[var as usize] = value);
            reached = reached.max(1 + descend(rest, binding, &mut levels[1..], budget, cancel));
        }
    }
    reached
}
