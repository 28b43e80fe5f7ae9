//! Flags that relate two columns, such as `Delivered > Promised`.

use std::cmp::Ordering;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::{Attribute, Builder, rows_where};
use crate::learn::objective::score;
use crate::logic::{FxIndexSet, Symbol, Term, Value, sym};
use crate::task::{TypeKind, magnitude};

/// Pairs of columns are judged on so many rows.
const SAMPLE: usize = 256;
/// Among more pairs than this, only those are kept that say more than either column does alone.
const FEW_PAIRS: usize = 64;

/// Only so many of the shortest aggregates are compared with each other.
const PAIRED_AGGREGATES: usize = 16;

impl Builder<'_> {
    pub(super) fn add_comparisons(&mut self) {
        let attributes = &self.table.attributes;
        let aggregates = attributes.iter().filter(|attribute| attribute.is_aggregate).map(|attribute| attribute.bits);
        let dearest = aggregates.k_smallest_by(PAIRED_AGGREGATES, f64::total_cmp).next_back().unwrap_or(0.0);
        let are_comparable = |a: &Attribute, b: &Attribute| {
            let are_alike = a.type_name == b.type_name || (a.kind.is_ordered() && !a.is_aggregate && !b.is_aggregate);
            a.kind == b.kind && are_alike && (!a.is_aggregate || !b.is_aggregate || a.bits.max(b.bits) <= dearest)
        };
        let mut pairs = (0..attributes.len())
            .array_combinations()
            .filter(|&[a, b]| are_comparable(&attributes[a], &attributes[b]))
            .collect_vec();
        if pairs.is_empty() || self.refiner.language.bias.is_declared {
            return;
        }
        let mut names = FxIndexSet::default();
        let sizes = attributes.iter().map(|attribute| sizes(attribute, &mut names)).collect_vec();
        if pairs.len() > FEW_PAIRS {
            let sample = (0..self.table.rows).step_by(self.table.rows.div_ceil(SAMPLE)).collect_vec();
            let classes = sample.iter().map(|&row| self.examples.classes[row]).collect_vec();
            let cells = sizes.iter().map(|sizes| sample.iter().map(|&row| sizes[row]).collect_vec()).collect_vec();
            let alone = cells.iter().map(|cells| best_split(cells, &classes)).collect_vec();
            let excess = |[a, b]: [usize; 2]| {
                information(cells[a].iter().zip(&cells[b]).map(|(a, b)| order(*a, *b)), &classes)
                    - alone[a].max(alone[b])
            };
            self.table.work += (pairs.len() * (sample.len() + 20)) as u64;
            let ranked = pairs.into_iter().map(|pair| (excess(pair), pair)).filter(|&(excess, _)| excess > 0.0);
            pairs = ranked.sorted_by(|a, b| b.0.total_cmp(&a.0)).take(FEW_PAIRS).map(|(_, pair)| pair).collect();
        }
        for [a, b] in pairs {
            let codes = sizes[a].iter().zip(&sizes[b]).map(|(a, b)| order(*a, *b)).collect_vec();
            self.table.work += codes.len() as u64;
            let (left, right) = (&self.table.attributes[a], &self.table.attributes[b]);
            let goals = left.goals.iter().chain(&right.goals).unique().cloned().collect_vec();
            let sides = [Term::Var(left.var), Term::Var(right.var)];
            let both = rows_where(&codes, |code| code != MISSING);
            let tests: Vec<(Symbol, FixedBitSet)> = operators(left.kind)
                .iter()
                .map(|&(name, passes)| (name, rows_where(&codes, |code| passes >> code & 1 == 1)))
                .collect();
            for (name, rows) in tests
                .into_iter()
                .filter(|(name, rows)| *rows != both && (self.table.may_negate || *name != sym::NOT_UNIFY))
                .collect_vec()
            {
                self.add_flag([&goals[..], &[Term::compound(name, sides.clone())]].concat(), rows);
            }
        }
    }
}

const MISSING: u32 = 3;

/// 0, 1 or 2 for less, equal and greater.
fn order(left: f64, right: f64) -> u32 {
    left.partial_cmp(&right).map_or(MISSING, |order| (order as i32 - Ordering::Less as i32) as u32)
}

/// Each operator, with a bit for each [`order`] that passes it.
fn operators(kind: TypeKind) -> &'static [(Symbol, u32)] {
    match kind {
        TypeKind::Quantity => &[
            (sym::GREATER, 4),
            (sym::LESS, 1),
            (sym::AT_LEAST, 6),
            (sym::AT_MOST, 3),
            (sym::EQUAL, 2),
            (sym::UNEQUAL, 5),
        ],
        TypeKind::Date => {
            &[(sym::AFTER, 4), (sym::BEFORE, 1), (sym::NOT_BEFORE, 6), (sym::NOT_AFTER, 3), (sym::UNIFY, 2)]
        }
        _ => &[(sym::UNIFY, 2), (sym::NOT_UNIFY, 5)],
    }
}

/// Each row's value as a number, or NaN. Names are only told equal or not, so their places in `names` serve.
fn sizes(attribute: &Attribute, names: &mut FxIndexSet<Value>) -> Vec<f64> {
    let size = |&value| match attribute.kind.is_ordered() {
        true => magnitude(value).unwrap_or(f64::NAN),
        false => names.insert_full(value).0 as f64,
    };
    let by_code = attribute.column.values.iter().map(size).chain([f64::NAN]).collect_vec();
    attribute.column.codes.iter().map(|&code| by_code[code as usize]).collect()
}

/// The bits that the best of the splits of rows by their order saves on their classes.
fn information(orders: impl Iterator<Item = u32>, classes: &[u32]) -> f64 {
    let (mut counts, class_count) = ([[0.0; COUNTED_CLASSES]; 4], COUNTED_CLASSES as u32);
    orders.zip(classes).for_each(|(order, class)| counts[order as usize][(class % class_count) as usize] += 1.0);
    let all = std::array::from_fn(|class| counts.iter().map(|side| side[class]).sum());
    counts[..3].iter().map(|side| split_information(side, &all)).fold(0.0, f64::max)
}

/// Classes past this many share a counter.
const COUNTED_CLASSES: usize = 8;

/// The same for the best threshold on one column.
fn best_split(cells: &[f64], classes: &[u32]) -> f64 {
    let (mut below, mut all, mut best) = ([0.0; COUNTED_CLASSES], [0.0; COUNTED_CLASSES], 0.0);
    classes.iter().for_each(|&class| all[class as usize % COUNTED_CLASSES] += 1.0);
    let sorted = cells.iter().zip(classes).sorted_by(|a, b| a.0.total_cmp(b.0)).collect_vec();
    for equals in sorted.chunk_by(|a, b| a.0 == b.0) {
        equals.iter().for_each(|&(_, &class)| below[class as usize % COUNTED_CLASSES] += 1.0);
        best = split_information(&below, &all).max(best);
    }
    best
}

fn split_information(side: &[f64; COUNTED_CLASSES], all: &[f64; COUNTED_CLASSES]) -> f64 {
    let bits = |counts: &[f64; COUNTED_CLASSES]| counts.iter().sum::<f64>() * score::entropy(counts);
    bits(all) - bits(side) - bits(&std::array::from_fn(|class| all[class] - side[class]))
}
