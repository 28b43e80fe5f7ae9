//! The best test on each of a table's columns, for telling one set of rows from another.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use smallvec::smallvec;

use super::{Attribute, Table, Test};
use crate::engine::gain::Counts;
use crate::learn::objective::theory_bits::TEST_BITS;
use crate::task::magnitude;

pub struct Scored {
    pub score: f64,
    pub test: Test,
    pub covers: Counts,
    pub bits: f64,
}

/// How many rows of each side have one code.
type Bar = (u32, [u32; 2]);

impl Table {
    /// For each column, the test with the highest `score` of what it covers and its bits, if that is above `floor`.
    /// Each is passed to `offer`, which returns the floor for the rest.
    pub fn scan(
        &self,
        sides: [&FixedBitSet; 2],
        score: impl Fn(Counts, f64) -> f64,
        mut floor: f64,
        mut offer: impl FnMut(Scored) -> f64,
    ) -> u64 {
        let totals = sides.map(|side| side.count_ones(..));
        for (position, flag) in self.flags.iter().enumerate() {
            let positive = flag.rows.intersection_count(sides[0]) as u64;
            if positive > 0 && score(Counts { positive, negative: 0 }, flag.bits) > floor {
                let covers = Counts { positive, negative: flag.rows.intersection_count(sides[1]) as u64 };
                let own = score(covers, flag.bits);
                if own > floor && covers.negative < totals[1] as u64 {
                    floor = offer(Scored { score: own, test: Test::Flag(position), covers, bits: flag.bits });
                }
            }
        }
        let mut work = self.flags.len() * (4 + self.rows / 128);
        let testable = self
            .attributes
            .iter()
            .enumerate()
            .filter(|(_, attribute)| attribute.is_testable && attribute.column.values.len() > 1);
        let (mut rows, mut histogram) = (None, Histogram::default());
        for (position, attribute) in testable {
            if score(Counts { positive: totals[0] as u64, negative: 0 }, attribute.bits + TEST_BITS) <= floor {
                continue;
            }
            let rows = rows.get_or_insert_with(|| sides.map(|side| side.ones().map(|row| row as u32).collect_vec()));
            let bars = histogram.count(attribute, rows);
            work += 20 + (totals[0] + totals[1]) / 2 + bars.len();
            let best = match attribute.kind.is_ordered() {
                true => best_threshold(position, attribute, bars, &score, floor),
                false => self.best_set(position, bars, &score, floor),
            };
            if let Some(best) = best.filter(|best| best.covers.negative < totals[1] as u64) {
                floor = offer(best);
            }
        }
        work as u64
    }

    /// The values are tried singly, and in order of their share of positives, which passes through the best set.
    fn best_set(
        &self,
        position: usize,
        bars: &mut [Bar],
        score: impl Fn(Counts, f64) -> f64,
        mut floor: f64,
    ) -> Option<Scored> {
        let attribute = &self.attributes[position];
        let (per_value, all) = ((attribute.column.values.len() as f64).log2(), total(bars));
        let mut best = None;
        let mut consider = |covers: Counts, bits: f64, test: &dyn Fn() -> Test| {
            let own = if covers.positive > 0 { score(covers, attribute.bits + bits) } else { floor };
            if own > floor {
                (floor, best) = (own, Some(Scored { score: own, test: test(), covers, bits: attribute.bits + bits }));
            }
        };
        for bar in &*bars {
            consider(total(&[*bar]), per_value, &|| Test::In(position, smallvec![bar.0]));
        }
        for &(code, [p, n]) in bars.iter().filter(|_| self.may_negate) {
            let covers = Counts { positive: all.positive - u64::from(p), negative: all.negative - u64::from(n) };
            consider(covers, TEST_BITS + per_value, &|| Test::NotIn(position, smallvec![code]));
        }
        bars.sort_by(|(_, [a, b]), (_, [c, d])| {
            (u64::from(*c) * u64::from(a + b)).cmp(&(u64::from(*a) * u64::from(c + d)))
        });
        let (codes, mut covers) =
            (|bars: &[Bar]| bars.iter().map(|bar| bar.0).collect(), total(&bars[..bars.len().min(1)]));
        for size in 2..bars.len() {
            covers = covers + total(&bars[size - 1..size]);
            let (inside, outside) = bars.split_at(size);
            if self.may_negate && outside.len() + 1 < inside.len() {
                consider(covers, TEST_BITS + 2.0 + outside.len() as f64 * per_value, &|| {
                    Test::NotIn(position, codes(outside))
                });
            } else {
                consider(covers, TEST_BITS + size as f64 * per_value, &|| Test::In(position, codes(inside)));
            }
        }
        best
    }
}

/// A threshold can only be best just past a value that a positive has, with a negative next.
fn best_threshold(
    position: usize,
    attribute: &Attribute,
    bars: &[Bar],
    score: impl Fn(Counts, f64) -> f64,
    mut floor: f64,
) -> Option<Scored> {
    let bits = attribute.bits + TEST_BITS + (attribute.column.values.len() as f64).log2();
    let (all, mut below, mut best) = (total(bars), Counts::default(), None);
    for &[(low, [p, n]), (high, [next_p, next_n])] in bars.array_windows() {
        below = below + Counts { positive: p.into(), negative: n.into() };
        let above = Counts { positive: all.positive - below.positive, negative: all.negative - below.negative };
        for (is_edge, covers, is_above) in [(p > 0 && next_n > 0, below, false), (n > 0 && next_p > 0, above, true)] {
            let own = if is_edge { score(covers, bits) } else { floor };
            if own > floor {
                (floor, best) = (own, Some((covers, is_above, low, high)));
            }
        }
    }
    let (covers, is_above, low, high) = best?;
    // Rows outside the two sides may have values in the gap. The cut goes where its middle is.
    let values = &attribute.column.values[low as usize..=high as usize];
    let middle = magnitude(values[0])?.midpoint(magnitude(values[values.len() - 1])?);
    let code = low + values[1..values.len() - 1].partition_point(|&value| magnitude(value) < Some(middle)) as u32;
    Some(Scored {
        score: floor,
        test: if is_above { Test::Above(position, code) } else { Test::AtMost(position, code) },
        covers,
        bits,
    })
}

fn total(bars: &[Bar]) -> Counts {
    bars.iter().fold(Counts::default(), |sum, &(_, [p, n])| sum + Counts { positive: p.into(), negative: n.into() })
}

/// Its counters are all zero between uses.
#[derive(Default)]
struct Histogram {
    counters: Vec<[u32; 2]>,
    used: Vec<u64>,
    bars: Vec<Bar>,
}

impl Histogram {
    /// The codes that occur among `rows`, ascending, without that of a missing value.
    fn count(&mut self, attribute: &Attribute, rows: &[Vec<u32>; 2]) -> &mut [Bar] {
        let (codes, missing) = (&attribute.column.codes, attribute.column.missing() as usize);
        self.counters.resize(self.counters.len().max(missing + 1), [0; 2]);
        self.bars.clear();
        if missing <= rows[0].len() + rows[1].len() {
            for (side, rows) in rows.iter().enumerate() {
                rows.iter().for_each(|&row| self.counters[codes[row as usize] as usize][side] += 1);
            }
            let counted = (0..).zip(&mut self.counters[..missing]).map(|(code, counts)| (code, std::mem::take(counts)));
            self.bars.extend(counted.filter(|&(_, counts)| counts != [0, 0]));
        } else {
            // Few of many codes occur, so a bit for each says which counters to read.
            self.used.clear();
            self.used.resize(missing / 64 + 1, 0);
            for (side, rows) in rows.iter().enumerate() {
                for code in rows.iter().map(|&row| codes[row as usize] as usize) {
                    self.counters[code][side] += 1;
                    self.used[code / 64] |= 1 << (code % 64);
                }
            }
            self.used[missing / 64] &= !(1 << (missing % 64));
            for (word, mut bits) in self.used.iter().copied().enumerate() {
                while bits != 0 {
                    let code = 64 * word + bits.trailing_zeros() as usize;
                    self.bars.push((code as u32, std::mem::take(&mut self.counters[code])));
                    bits &= bits - 1;
                }
            }
        }
        self.counters[missing] = [0; 2];
        &mut self.bars
    }
}
