//! Whether a target is a function: one argument is computed from the others.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::kinds::TypeKind;
use super::{Role, Target, Task};
use crate::logic::Value;

/// So many positives show whether inputs repeat.
const EXAMINED: usize = 2000;
/// Among more examples, names that seldom repeat are things and not labels.
const FEW: usize = 32;

impl Task {
    /// The argument that holds the target's label or result, which is judged by the first answer.
    pub fn output(&self, target: &Target) -> Option<usize> {
        if self.labelled_table(target.predicate).is_some() {
            return Some(1);
        }
        let (examples, arity) = (&target.examples, target.predicate.arity());
        let positives = examples.positives.iter().copied().take(EXAMINED).unique().collect_vec();
        if arity < 2 || positives.len() < 2 || positives.iter().any(|example| example.has_frozen_variable()) {
            return None;
        }
        let last_or_first = [arity - 1].into_iter().chain((arity == 2).then_some(0));
        last_or_first.into_iter().find(|&position| {
            let inputs: FxHashSet<Vec<Value>> = positives.iter().map(|&example| inputs(&[position], example)).collect();
            let only_other_outputs = || {
                examples
                    .written_negatives()
                    .iter()
                    .all(|&negative| inputs.contains(&self::inputs(&[position], negative)))
            };
            let outputs = positives.iter().map(|example| example.args()[position]).unique().collect_vec();
            let is_label =
                TypeKind::of(&outputs) != TypeKind::Term && outputs.len() > 1 && 3 * outputs.len() <= positives.len();
            // Rows with the same arguments and another label are noise, not a sign of a relation.
            let is_determined =
                inputs.len() == positives.len() || (is_label && arity > 2 && 10 * inputs.len() >= 9 * positives.len());
            is_determined
                && outputs.len() > 1
                && only_other_outputs()
                && self.could_be_output(target, position, is_label, outputs.len() < positives.len())
        })
    }

    /// With few examples, a relation between things gives each input one output by chance.
    fn could_be_output(&self, target: &Target, position: usize, is_label: bool, repeats: bool) -> bool {
        let (examples, heads) = (&target.examples, &target.declared.heads);
        let is_given_alone = examples.written_negatives().is_empty();
        if let Some(head) = heads.first() {
            let Some(slot) = head.goal.args()[position].as_var().map(|slot| head.slots[slot as usize]) else {
                return false;
            };
            let sharing = head.slots.iter().filter(|other| other.type_name == slot.type_name).count();
            return is_given_alone && matches!(slot.role, Role::Output | Role::Constant) && (sharing == 1 || is_label);
        }
        if target.declared.is_declared {
            return false;
        }
        let types = self.types(target);
        let signature = types.signature(target.predicate).unwrap_or_default();
        let is_last = position + 1 == signature.len();
        if signature.iter().any(|&name| types.kind(name) == TypeKind::Term) {
            // As in `append/3` and `length/2`, and not in `member/2`, whose list says more than its item.
            let takes_a_term = signature[..position].iter().any(|&name| types.kind(name) == TypeKind::Term);
            return is_last && is_given_alone && takes_a_term;
        }
        match types.kind(signature[position]) {
            TypeKind::Category => is_label || (is_last && is_given_alone && repeats && examples.positives.len() <= FEW),
            TypeKind::Quantity | TypeKind::Date => is_last && (is_label || is_given_alone),
            _ => is_label && is_last && signature.iter().filter(|&&name| name == signature[position]).count() == 1,
        }
    }
}

/// The example's arguments at the positions that are not `outputs`.
pub fn inputs(outputs: &[usize], example: Value) -> Vec<Value> {
    example.args().iter().enumerate().filter(|(at, _)| !outputs.contains(at)).map(|(_, &arg)| arg).collect()
}
