//! The constants of examples that no fact mentions.

use fixedbitset::FixedBitSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Mode, Role, Target, Task, UnknownConstant};
use crate::logic::Value;

impl Task {
    /// Those of the positives come first. Negatives from the closed world have none.
    pub fn unknown_constants<'a>(&self, target: &'a Target) -> &'a [UnknownConstant] {
        target.inferred.unknown_constants.get_or_init(|| find(self, target))
    }
}

fn find(task: &Task, target: &Target) -> Vec<UnknownConstant> {
    let examples = &target.examples;
    let classes = [(true, &examples.positives[..]), (false, examples.written_negatives())];
    let atoms = || classes.iter().flat_map(|(_, atoms)| *atoms);
    let mut unknown = FixedBitSet::new();
    let leaves = atoms().flat_map(|atom| atom.args()).filter(|arg| !arg.is_compound() && arg.as_small_int().is_none());
    leaves.filter(|&&leaf| leaf != Value::NIL).for_each(|leaf| unknown.grow_and_insert(leaf.id() as usize));
    clear_known(task, &mut unknown);
    if unknown.is_clear() {
        return Vec::new();
    }
    let is_unknown = |value: &Value| unknown.contains(value.id() as usize);
    let is_label = |position: usize| {
        let role = |mode: &Mode| Some(mode.slots[mode.goal.args()[position].as_var()? as usize].role);
        target.declared.heads.iter().any(|mode| role(mode) == Some(Role::Constant))
    };
    let mut found = Vec::new();
    for position in (0..target.predicate.arity()).filter(|&position| !is_label(position)) {
        let mut uses: FxHashMap<Value, usize> = FxHashMap::default();
        atoms().for_each(|atom| *uses.entry(atom.args()[position]).or_default() += 1);
        uses.retain(|&value, _| !value.has_frozen_variable());
        let is_exception = 2 * uses.keys().filter(|value| is_unknown(value)).count() <= uses.len();
        for (is_positive, atoms) in classes {
            let values = atoms.iter().map(|atom| atom.args()[position]).enumerate();
            let unknown = values.filter(|(_, value)| is_unknown(value) && (is_exception || uses[value] == 1));
            found.extend(unknown.filter_map(|(index, value)| {
                Some(UnknownConstant { name: value.as_atom()?, is_positive, index, is_exception })
            }));
        }
    }
    found.sort_by_key(|constant| (!constant.is_positive, constant.index));
    let mut seen = FxHashSet::default();
    found.retain(|constant| seen.insert(constant.name));
    found
}

/// Clears the bit of each constant that a fact holds, and stops as soon as none is left.
fn clear_known(task: &Task, unknown: &mut FixedBitSet) {
    let (mut left, mut pending) = (unknown.count_ones(..), Vec::new());
    for &cell in task.fact_columns().flatten() {
        if left == 0 {
            return;
        }
        let mut next = Some(cell);
        while let Some(value) = next {
            if value.is_compound() {
                pending.extend(value.args());
            } else if unknown.contains(value.id() as usize) {
                unknown.remove(value.id() as usize);
                left -= 1;
            }
            next = pending.pop();
        }
    }
}
