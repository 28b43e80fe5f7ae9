//! Negatives for a target that was given none.

use std::sync::Arc;

use super::types::distinct;
use super::{ClosedWorld, Examples, Layout, Target, Task};
use crate::engine::Complement;
use crate::logic::{Term, Value};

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
    let complement = complement_of(task, target);
    let (size, wanted) = (complement.size(), MAX_NEGATIVES.max(target.examples.positives.len()));
    let is_sampled = size > wanted as f64;
    let negatives = if is_sampled { complement.sample(wanted) } else { complement.atoms() };
    Examples { negatives, closed_world: Some(ClosedWorld { size, is_sampled }), ..Examples::clone(&target.examples) }
}

impl Task {
    /// The whole closed world, if the target's negatives are only a sample of it.
    pub fn complement(&self, target: &Target) -> Option<Complement> {
        target.examples.closed_world.filter(|world| world.is_sampled).map(|_| complement_of(self, target))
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
