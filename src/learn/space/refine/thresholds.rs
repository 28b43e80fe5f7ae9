//! Comparisons with a constant: prefix sums count every threshold at once.

use smallvec::SmallVec;

use super::{Expansion, Pattern, Tally};
use crate::engine::gain::{Counts, foil_gain};
use crate::engine::{Bindings, Engine, Probe, VarSet};
use crate::learn::objective::score;
use crate::logic::{Term, Value, sym};
use crate::task::{Mode, Role, magnitude};

/// A literal such as `X >= #` or `gteq(+X, #)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Comparison {
    /// 1 if large values pass, −1 if small ones do.
    sign: f64,
    is_strict: bool,
}

impl Comparison {
    /// Tells a comparison by how it behaves, so that the user's own count too.
    pub fn of(engine: &Engine, mode: &Mode) -> Option<Self> {
        let is_rule = mode.predicate().is_some_and(|called| engine.program().relation(called).is_none());
        let input = match mode.slots.iter().map(|slot| slot.role).collect::<Vec<_>>()[..] {
            [Role::Input, Role::Constant] if is_rule => 0,
            [Role::Constant, Role::Input] if is_rule => 1,
            _ => return None,
        };
        let probe = Probe::new(engine, &mode.goal, &VarSet::from_iter([0, 1]));
        let kinds: [fn(i64) -> Value; 2] = [Value::int, |number| Value::float(number as f64)];
        kinds.into_iter().find_map(|number| {
            let passes = |value| {
                probe.answers(&if input == 0 { [number(value), number(12)] } else { [number(12), number(value)] }).count
                    > 0
            };
            let sign = match [1, 11, 13, 97].map(passes) {
                [false, false, true, true] => 1.0,
                [true, true, false, false] => -1.0,
                _ => return None,
            };
            Some(Self { sign, is_strict: !passes(12) })
        })
    }
}

impl Expansion<'_> {
    /// Offers the threshold that gains most, the one that is most precise, and the one that keeps every positive.
    pub(super) fn thresholds(&mut self, pattern: &Pattern, comparison: Comparison) -> bool {
        let node = self.node;
        let Some(var) = pattern.literal.vars().into_iter().find(|&var| var < pattern.first_new) else { return false };
        // The standard order would put a mark for a missing date among the dates.
        let is_arithmetic = !pattern.literal.is_ordering() || pattern.literal.is_comparison();
        let level = |row: &[Value]| {
            Some(
                magnitude(row[var as usize]).filter(|_| !is_arithmetic || row[var as usize].as_number().is_some())?
                    * comparison.sign,
            )
        };
        let has_gaps = node.positive.all_rows().chain(node.negative.all_rows()).any(|row| level(row).is_none());
        if has_gaps && (!is_arithmetic || node.draft.clause.body.len() + 2 > self.refiner.language.bounds.max_body) {
            return false;
        }
        let source = if comparison.is_strict { &node.negative } else { &node.positive };
        let mut cuts: Vec<(f64, Value)> =
            source.all_rows().filter_map(|row| Some((level(row)?, row[var as usize]))).collect();
        cuts.sort_by(|a, b| a.0.total_cmp(&b.0));
        cuts.dedup_by(|a, b| a.0 == b.0);
        let passed = |row: &[Value]| {
            level(row).map_or(0, |level| {
                cuts.partition_point(|cut| cut.0 < level || (cut.0 == level && !comparison.is_strict))
            })
        };
        let [positives, negatives] = [&node.positive, &node.negative].map(|table| sweep(table, cuts.len(), passed));
        self.work += 8 * node.rows() as u64;

        let covers =
            |cut: usize| Counts { positive: positives[cut].examples.into(), negative: negatives[cut].examples.into() };
        let mut useful = (0..cuts.len()).filter(|&cut| {
            self.is_promising(&positives[cut]) && (negatives[cut].extended as usize) < node.negative.rows()
        });
        let best = |score: &dyn Fn(Counts) -> f64| {
            useful.clone().rev().max_by(|&a, &b| score(covers(a)).total_cmp(&score(covers(b))))
        };
        let gain = |covers: Counts| foil_gain(node.examples(), covers, covers.positive);
        let precision = |covers| score::m_estimate(covers, score::precision(node.examples()), 8.0);
        let mut chosen: SmallVec<[usize; 3]> = best(&gain).into_iter().chain(best(&precision)).collect();
        chosen.extend(useful.rfind(|&cut| covers(cut).positive == node.examples().positive));
        chosen.sort_unstable();
        chosen.dedup();
        for cut in chosen {
            let literal =
                pattern.literal.map_vars(&mut |other| if other == var { Term::Var(var) } else { cuts[cut].1.into() });
            let guard = has_gaps.then(|| Term::compound(sym::NUMBER, [Term::Var(var)]));
            self.offer(guard.into_iter().chain([literal]).collect(), &[], positives[cut], negatives[cut]);
        }
        false
    }
}

/// Each cut's tally, given how many of the cuts a row passes.
fn sweep(table: &Bindings, cuts: usize, passed: impl Fn(&[Value]) -> usize) -> Vec<Tally> {
    let mut tallies = vec![Tally::default(); cuts + 1];
    for (_, rows) in table.groups() {
        let mut most = 0;
        for row in rows {
            let count = passed(row);
            tallies[count].extended += 1;
            most = most.max(count);
        }
        tallies[most].examples += 1;
    }
    for cut in (1..=cuts).rev() {
        tallies[cut].bindings = tallies[cut].extended.into();
        tallies[cut - 1].extended += tallies[cut].extended;
        tallies[cut - 1].examples += tallies[cut].examples;
    }
    tallies.split_off(1)
}
