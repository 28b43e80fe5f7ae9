//! Unary facts as bit masks, so that one look-up answers up to 64 tests.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::tally::Observer;
use super::{Pattern, Tally};
use crate::engine::{Answers, Bindings, Engine, Probe};
use crate::logic::{Symbol, Term, Value, Var};
use crate::task::{Mode, Role, Slot};

/// Looking ahead through more answers than this costs more than taking the two steps.
const MAX_LOOKAHEAD: u32 = 256;

/// Up to 64 unary predicates that take the same slot.
pub(super) struct Properties {
    pub slot: Slot,
    names: Vec<Symbol>,
    masks: Masks,
}

enum Masks {
    /// By id, less the lowest.
    Dense(u32, Vec<u64>),
    Sparse(FxHashMap<Value, u64>),
}

impl Properties {
    pub fn answers_for(engine: &Engine, mode: &Mode) -> bool {
        let has_facts = |called| engine.program().relation(called).is_some() && mode.goal == called.most_general_goal();
        matches!(mode.slots[..], [slot] if slot.role != Role::Constant) && mode.goal.predicate().is_some_and(has_facts)
    }

    pub fn of(engine: &Engine, modes: &[&Mode]) -> Vec<Self> {
        let mut all = Vec::new();
        for slot in modes.iter().map(|mode| mode.slots[0]).unique() {
            let predicates: Vec<_> = modes
                .iter()
                .filter(|mode| mode.slots[0] == slot)
                .filter_map(|mode| mode.predicate())
                .unique()
                .collect();
            for chunk in predicates.chunks(64) {
                let columns: Vec<&[Value]> = chunk
                    .iter()
                    .filter_map(|&called| Some(&engine.program().relation(called)?.columns()[0][..]))
                    .collect();
                all.push(Self {
                    slot,
                    names: chunk.iter().map(|called| called.name).collect(),
                    masks: Masks::new(&columns),
                });
            }
        }
        all
    }

    pub fn test(&self, bit: usize, var: Var) -> Term {
        Term::compound(self.names[bit], [Term::Var(var)])
    }

    /// One tally for each property, of `var` in `table`.
    pub fn tally(&self, table: &Bindings, var: Var, counts_rows: bool) -> Vec<Tally> {
        let mut tallies =
            vec![Tally { examples_with_a_miss: table.example_count() as u32, ..Tally::default() }; self.names.len()];
        for (_, rows) in table.groups() {
            let (mut some, mut all) = (0, u64::MAX);
            for row in rows {
                let mask = self.masks.get(row[var as usize]);
                (some, all) = (some | mask, all & mask);
                if counts_rows {
                    bits(mask).for_each(|bit| tallies[bit].extended += 1);
                }
            }
            bits(some).for_each(|bit| tallies[bit].examples += 1);
            bits(all).for_each(|bit| tallies[bit].examples_with_a_miss -= 1);
        }
        for tally in &mut tallies {
            tally.extended = tally.extended.max(tally.examples);
            tally.bindings = tally.extended.into();
        }
        tallies
    }
}

impl Masks {
    fn new(columns: &[&[Value]]) -> Self {
        let facts = || {
            columns.iter().enumerate().flat_map(|(bit, column)| column.iter().map(move |&value| (value, 1u64 << bit)))
        };
        let (lowest, highest) = facts().map(|(value, _)| value.id()).minmax().into_option().unwrap_or_default();
        if (highest - lowest) as usize <= 8 * facts().count() + 1024 {
            let mut masks = vec![0; (highest - lowest) as usize + 1];
            facts().for_each(|(value, bit)| masks[(value.id() - lowest) as usize] |= bit);
            return Self::Dense(lowest, masks);
        }
        let mut masks = FxHashMap::default();
        facts().for_each(|(value, bit)| *masks.entry(value).or_default() |= bit);
        Self::Sparse(masks)
    }

    #[inline]
    fn get(&self, value: Value) -> u64 {
        match self {
            Self::Dense(lowest, masks) => masks.get(value.id().wrapping_sub(*lowest) as usize),
            Self::Sparse(masks) => masks.get(&value),
        }
        .map_or(0, |mask| *mask)
    }
}

/// Counts, while a literal is tallied, the examples that would pass each test on its new variables.
pub(super) struct Lookahead<'a> {
    watches: Vec<Watch<'a>>,
    /// Identifies the answers last seen in this example.
    last: *const Value,
    width: usize,
    is_abandoned: bool,
}

struct Watch<'a> {
    properties: &'a Properties,
    var: Var,
    /// The variable's place in an answer.
    place: usize,
    wanted: u64,
    seen: u64,
    examples: Vec<u32>,
}

impl<'a> Lookahead<'a> {
    pub fn new(all: &'a [Properties], pattern: &Pattern, probe: &Probe, is_wanted: bool) -> Self {
        let mut watches = Vec::new();
        for (place, &var) in probe.outputs.iter().enumerate().filter(|_| is_wanted) {
            let type_name = pattern.new_variables[(var - pattern.first_new) as usize].type_name;
            let watch = |properties: &'a Properties| Watch {
                properties,
                var,
                place,
                wanted: u64::MAX,
                seen: 0,
                examples: vec![0; properties.names.len()],
            };
            watches.extend(all.iter().filter(|properties| properties.slot.accepts(type_name)).map(watch));
        }
        Self { watches, last: std::ptr::null(), width: probe.outputs.len(), is_abandoned: false }
    }

    pub fn is_idle(&self) -> bool {
        self.is_abandoned || self.watches.iter().all(|watch| watch.wanted == 0)
    }

    /// Counts again, for just the tests that did well on the positives.
    pub fn for_negatives(&self, is_promising: impl Fn(&Tally) -> bool) -> Self {
        let again = |watch: &Watch<'a>| {
            let promising = watch.examples.iter().positions(|&count| is_promising(&of_examples(count)));
            Watch {
                wanted: promising.fold(0, |mask, bit| mask | 1 << bit),
                seen: 0,
                examples: vec![0; watch.examples.len()],
                ..*watch
            }
        };
        Self { watches: self.watches.iter().map(again).collect(), ..*self }
    }

    /// Each test that rejects more negatives than the literal alone, with its tallies.
    pub fn tests(&self, negatives: &Self, alone: &Tally) -> Vec<(Term, Tally, Tally)> {
        let mut tests = Vec::new();
        for (positive, negative) in self.watches.iter().zip(&negatives.watches).filter(|_| !negatives.is_abandoned) {
            for bit in bits(negative.wanted).filter(|&bit| negative.examples[bit] < alone.examples) {
                tests.push((
                    positive.properties.test(bit, positive.var),
                    of_examples(positive.examples[bit]),
                    of_examples(negative.examples[bit]),
                ));
            }
        }
        tests
    }
}

impl Observer<'_> for Lookahead<'_> {
    #[inline]
    fn row(&mut self, answers: Answers) -> u32 {
        // Rows of one example often have the very same answers.
        if answers.count == 0 || std::mem::replace(&mut self.last, answers.cells.as_ptr()) == answers.cells.as_ptr() {
            return 0;
        }
        self.is_abandoned |= answers.count > MAX_LOOKAHEAD;
        let mut work = 0;
        for watch in self.watches.iter_mut().filter(|watch| watch.wanted != 0 && !self.is_abandoned) {
            let mut place = watch.place;
            while let Some(&value) = answers.cells.get(place) {
                watch.seen |= watch.properties.masks.get(value);
                place += self.width;
            }
            work += 2 * answers.count;
        }
        work
    }

    #[inline]
    fn end_example(&mut self) {
        if std::mem::take(&mut self.last).is_null() {
            return;
        }
        for watch in &mut self.watches {
            bits(std::mem::take(&mut watch.seen) & watch.wanted).for_each(|bit| watch.examples[bit] += 1);
        }
    }
}

fn of_examples(examples: u32) -> Tally {
    Tally { examples, extended: examples, bindings: examples.into(), ..Tally::default() }
}

#[inline]
fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}
