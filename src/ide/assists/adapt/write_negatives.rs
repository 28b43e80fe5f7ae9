//! The closed world's negatives, to be written out as examples.

use rustc_hash::FxHashSet;

use crate::logic::Value;
use crate::task::{self, Target, Task};

pub fn unwritten(task: &Task, target: &Target) -> Result<Vec<Value>, String> {
    let written: FxHashSet<Value> = target.examples.written_negatives().iter().copied().collect();
    let mut atoms = task::closed_world_of(task, target).negatives;
    atoms.retain(|atom| !written.contains(atom));
    if atoms.is_empty() { Err("every atom over the arguments' types is labelled already".into()) } else { Ok(atoms) }
}
