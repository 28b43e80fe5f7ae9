//! Negatives for a target that was given none.

use rustc_hash::FxHashSet;

use super::{ClosedWorld, Examples};
use crate::logic::{Predicate, Value};

/// A larger closed world is sampled.
const MAX_NEGATIVES: usize = 20_000;

/// Adds, as negatives, the atoms over `domains` that are not positive.
pub(super) fn close(examples: &Examples, target: Predicate, domains: &[&[Value]]) -> Examples {
    let positives: FxHashSet<Value> = examples.positives.iter().copied().collect();
    let atoms: f64 = domains.iter().map(|domain| domain.len() as f64).product();
    let size = (atoms - positives.len() as f64).max(0.0);
    let wanted = MAX_NEGATIVES.max(positives.len());
    let is_sampled = size > wanted as f64;
    let mut negatives =
        if is_sampled { sample(target, domains, &positives, wanted) } else { enumerate(target, domains) };
    negatives.retain(|atom| !positives.contains(atom));
    Examples { negatives, closed_world: Some(ClosedWorld { size, is_sampled }), ..examples.clone() }
}

fn enumerate(target: Predicate, domains: &[&[Value]]) -> Vec<Value> {
    use itertools::Itertools;
    let tuples = domains.iter().map(|domain| domain.iter().copied()).multi_cartesian_product();
    tuples.map(|args| Value::compound(target.name, &args)).collect()
}

fn sample(target: Predicate, domains: &[&[Value]], positives: &FxHashSet<Value>, wanted: usize) -> Vec<Value> {
    let mut random = fastrand::Rng::with_seed(0);
    let mut seen = FxHashSet::default();
    let draw = || {
        let args: Vec<Value> =
            domains.iter().map(|domain| domain[random.u32(..domain.len() as u32) as usize]).collect();
        Value::compound(target.name, &args)
    };
    std::iter::repeat_with(draw)
        .take(4 * wanted)
        .filter(|atom| !positives.contains(atom) && seen.insert(*atom))
        .take(wanted)
        .collect()
}
