//! Negatives for a target that was given none.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::types::distinct;
use super::{ClosedWorld, Examples, Target, Task};
use crate::logic::{Predicate, Term, Value};

/// A larger closed world is sampled.
const MAX_NEGATIVES: usize = 20_000;

/// Gives a target without negatives those of the closed world.
pub(super) fn apply(task: &Task, target: &mut Target) {
    if !target.examples.negatives.is_empty() || target.examples.positives.is_empty() {
        return;
    }
    let closed = target.inferred.closed_world.get_or_init(|| Arc::new(closed_world_of(task, target)));
    target.examples = Arc::new(Examples {
        positive_locations: target.examples.positive_locations.clone(),
        ..Examples::clone(closed)
    });
}

/// The target's positives, with every other atom over its arguments' types as a negative.
pub fn closed_world_of(task: &Task, target: &Target) -> Examples {
    let domains = argument_domains(task, target);
    close(&target.examples, target.predicate, &domains.iter().map(Vec::as_slice).collect_vec())
}

/// The values of each argument's type: its declared type if it has one, else the inferred one.
fn argument_domains(task: &Task, target: &Target) -> Vec<Vec<Value>> {
    let types = task.types(target);
    let declared = |position: usize| {
        let head = target.declared.heads.first()?;
        let type_name = head.slots[head.goal.args()[position].as_var()? as usize].type_name?;
        let mut values: Vec<Value> = target.examples.positives.iter().map(|example| example.args()[position]).collect();
        for mode in &target.declared.body {
            let Some(relation) = mode.goal.predicate().and_then(|predicate| task.program.relation(predicate)) else {
                continue;
            };
            let has_type =
                |arg: &Term| arg.as_var().is_some_and(|slot| mode.slots[slot as usize].type_name == Some(type_name));
            mode.goal
                .args()
                .iter()
                .zip(relation.columns())
                .filter(|(arg, _)| has_type(arg))
                .for_each(|(_, column)| values.extend(column));
        }
        Some(distinct(&values))
    };
    let signature = types.signature(target.predicate).unwrap_or_default();
    signature
        .iter()
        .enumerate()
        .map(|(position, &name)| declared(position).unwrap_or_else(|| types.domain(name).to_vec()))
        .collect()
}

/// Adds, as negatives, the atoms over `domains` that are not positive.
fn close(examples: &Examples, target: Predicate, domains: &[&[Value]]) -> Examples {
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
