//! Negatives for a target that was given none.

use std::sync::Arc;

use itertools::Itertools;

use super::types::distinct;
use super::{ClosedWorld, Examples, Layout, Target, Task};
use crate::engine::Complement;
use crate::engine::first_answers::with_output;
use crate::logic::{Term, Value};

/// A larger closed world is sampled.
const MAX_NEGATIVES: usize = 20_000;
const MAX_UNLABELLED: usize = 1000;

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

/// The target's positives, with every other atom over its arguments' types as a negative. For a function, those
/// are only the other outputs for the positives' inputs.
pub fn closed_world_of(task: &Task, target: &Target) -> Examples {
    if let Some(output) = task.output(target) {
        return with_other_outputs(&target.examples, output);
    }
    let complement = complement_of(task, target);
    let (size, wanted) = (complement.size(), MAX_NEGATIVES.max(target.examples.positives.len()));
    let is_sampled = size > wanted as f64;
    let negatives = if is_sampled { complement.sample(wanted) } else { complement.atoms() };
    Examples { negatives, closed_world: Some(ClosedWorld { size, is_sampled }), ..Examples::clone(&target.examples) }
}

fn with_other_outputs(examples: &Examples, output: usize) -> Examples {
    let outputs = distinct(examples.positives.iter().map(|example| &example.args()[output]));
    let (rows, others) = (examples.positives.len(), outputs.len() - 1);
    let size = rows as f64 * others as f64;
    let other = |(row, which): (usize, usize)| {
        let example = examples.positives[row];
        let given = if outputs[which] == example.args()[output] { outputs[others] } else { outputs[which] };
        with_output(example, output, given.into()).as_value()
    };
    let (mut random, is_sampled) = (fastrand::Rng::with_seed(0), size > MAX_NEGATIVES as f64);
    let pairs = match is_sampled {
        true => (0..MAX_NEGATIVES)
            .map(|_| (random.u32(..rows as u32) as usize, random.u32(..others as u32) as usize))
            .unique()
            .collect_vec(),
        false => (0..rows).cartesian_product(0..others).collect_vec(),
    };
    Examples {
        negatives: pairs.into_iter().filter_map(other).collect(),
        closed_world: Some(ClosedWorld { size, is_sampled }),
        ..examples.clone()
    }
}

/// Some of the atoms over the arguments' types that have no label, and how many there are.
#[derive(Clone, Debug, Default)]
pub struct Unlabelled {
    pub atoms: Vec<Value>,
    pub size: f64,
}

impl Task {
    /// None if the closed world has made negatives of them, or if the examples hold terms, which have no domain.
    pub fn unlabelled(&self, target: &Target) -> Unlabelled {
        let examples = &target.examples;
        if (examples.closed_world.is_some() && self.output(target).is_none())
            || examples.positives.is_empty()
            || examples.positives.iter().any(|example| example.depth() > 1)
        {
            return Unlabelled::default();
        }
        let others = Complement::new(
            target.predicate,
            argument_domains(self, target),
            &[&examples.positives[..], &examples.negatives].concat(),
        );
        let size = others.size();
        Unlabelled {
            atoms: if size > MAX_UNLABELLED as f64 { others.sample(MAX_UNLABELLED) } else { others.atoms() },
            size,
        }
    }

    /// The whole closed world, if the target's negatives are only a sample of it.
    pub fn complement(&self, target: &Target) -> Option<Complement> {
        target
            .examples
            .closed_world
            .filter(|world| world.is_sampled && self.output(target).is_none())
            .map(|_| complement_of(self, target))
    }

    /// Whether the target's negatives are only unlabelled atoms. Popper's and Aleph's users who give no negatives
    /// do not mean that everything else is false.
    pub fn is_positive_only(&self, target: &Target) -> bool {
        let is_implied = target.examples.closed_world.is_some()
            && matches!(self.layout, Layout::Popper | Layout::Aleph | Layout::AlephPack);
        self.settings.positive_only.unwrap_or(is_implied)
    }
}

fn complement_of(task: &Task, target: &Target) -> Complement {
    Complement::new(target.predicate, argument_domains(task, target), &target.examples.positives)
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
