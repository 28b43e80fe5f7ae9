//! Literals with constants: a histogram counts every value at once.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::tally::{self, Observer};
use super::{Expansion, Extent, Pattern, Tally};
use crate::engine::{Answers, Probe};
use crate::logic::{Term, Value, Var, sym};

impl Expansion<'_> {
    pub(super) fn constants(&mut self, pattern: &Pattern) -> bool {
        let Self { refiner, node, .. } = *self;
        let declared_negation = pattern.literal.as_negation();
        let goal = declared_negation.as_ref().unwrap_or(&pattern.literal);
        let probe = Probe::new(refiner.engine, goal, &self.bound);
        let first_constant = pattern.first_new + pattern.new_variables.len() as Var;
        let places = (first_constant..)
            .take(pattern.constants)
            .filter_map(|var| probe.outputs.iter().position(|&output| output == var));
        let mut histogram = Histogram { places: places.collect(), width: probe.outputs.len(), ..Histogram::default() };

        let whole = tally::observed(&node.positive, &probe, Extent::FULL, &mut histogram, &mut self.work);
        let may_negate = declared_negation.is_some() || self.may_negate(pattern);
        if whole.is_unsure || !(may_negate || self.is_promising(&whole)) {
            return whole.is_unsure;
        }
        histogram.start_negatives(may_negate);
        if tally::observed(&node.negative, &probe, Extent::FULL, &mut histogram, &mut self.work).is_unsure {
            return true;
        }
        histogram.bars.retain(|bar| !bar.constants.iter().any(|&value| value.has_frozen_variable()));
        for Bar { constants, tallies: [positive, negative], .. } in histogram.bars {
            let literal = || {
                goal.map_vars(&mut |var| {
                    var.checked_sub(first_constant).map_or(Term::Var(var), |place| constants[place as usize].into())
                })
            };
            if declared_negation.is_none()
                && self.is_promising(&positive)
                && !self.repeats_a_function_with(pattern, &literal(), [&positive, &negative])
            {
                self.offer(smallvec![literal()], &pattern.new_variables, positive, negative);
            }
            // A histogram cannot tell which examples have a row that misses, unless each has just one row.
            if may_negate
                && negative.extended > 0
                && (node.positive.is_flat() && node.negative.is_flat() || declared_negation.is_some())
            {
                let negated = Probe::new(refiner.engine, &literal().negated(), &self.bound);
                let [positive, negative] =
                    [(positive, &node.positive), (negative, &node.negative)].map(|(kept, table)| {
                        match table.is_flat() {
                            true => Tally { examples_with_a_miss: table.rows() as u32 - kept.examples, ..kept }
                                .negated(table),
                            false => tally::tally(table, &negated, Extent::FULL, &mut self.work),
                        }
                    });
                if self.is_promising(&positive) {
                    self.offer_negation(pattern, literal(), positive, negative);
                }
            }
        }
        self.is_promising(&whole)
    }

    fn repeats_a_function_with(&self, pattern: &Pattern, literal: &Term, tallies: [&Tally; 2]) -> bool {
        let filled = Pattern { literal: literal.clone(), new_variables: pattern.new_variables.clone(), ..*pattern };
        self.node.draft.clause.body.contains(literal) || self.repeats_a_function(&filled, tallies)
    }
}

#[derive(Default)]
struct Histogram<'e> {
    /// Where the constants are in an answer.
    places: SmallVec<[usize; 2]>,
    width: usize,
    position_of: FxHashMap<u64, u32>,
    /// In order of first appearance.
    bars: Vec<Bar>,
    /// 0 while counting positives, 1 for negatives.
    class: usize,
    is_closed: bool,
    /// The answers of the last rows, with how many rows in a row had them.
    waiting: Option<(Answers<'e>, u32)>,
    batch: u32,
    example: u32,
}

struct Bar {
    constants: SmallVec<[Value; 2]>,
    tallies: [Tally; 2],
    last_batch: u32,
    last_example: u32,
}

impl Histogram<'_> {
    /// A constant that no positive has is of use only under a negation.
    fn start_negatives(&mut self, takes_new_constants: bool) {
        (self.class, self.is_closed) = (1, !takes_new_constants);
    }

    fn count_waiting(&mut self) {
        let Some((answers, rows)) = self.waiting.take() else { return };
        self.batch += 1;
        for answer in answers.iter(self.width) {
            let constants = || self.places.iter().map(|&place| answer[place]);
            let key = match self.places.len() {
                ..=2 => constants().fold(0, |key, constant| key << 32 | u64::from(constant.id())),
                _ => Value::compound(sym::COMMA, &constants().collect::<Vec<_>>()).id().into(),
            };
            let position = match self.position_of.get(&key) {
                Some(&position) => position as usize,
                None if self.is_closed => continue,
                None => {
                    self.position_of.insert(key, self.bars.len() as u32);
                    self.bars.push(Bar {
                        constants: constants().collect(),
                        tallies: Default::default(),
                        last_batch: 0,
                        last_example: u32::MAX,
                    });
                    self.bars.len() - 1
                }
            };
            let bar = &mut self.bars[position];
            let tally = &mut bar.tallies[self.class];
            tally.bindings += u64::from(rows);
            tally.extended += rows * u32::from(std::mem::replace(&mut bar.last_batch, self.batch) != self.batch);
            tally.examples += u32::from(std::mem::replace(&mut bar.last_example, self.example) != self.example);
        }
    }
}

impl<'e> Observer<'e> for Histogram<'e> {
    #[inline]
    fn row(&mut self, answers: Answers<'e>) -> u32 {
        match &mut self.waiting {
            _ if answers.count == 0 => 0,
            Some((waiting, rows)) if std::ptr::eq(waiting.cells, answers.cells) => {
                *rows += 1;
                0
            }
            _ => {
                self.count_waiting();
                self.waiting = Some((answers, 1));
                8 * answers.count
            }
        }
    }

    fn end_example(&mut self) {
        self.count_waiting();
        self.example += 1;
    }
}
