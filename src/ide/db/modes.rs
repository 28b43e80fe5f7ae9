//! The modes that a task declares.

use crate::task::{Mode, Task};

/// The head modes, and then the body modes, each with whether it is a head's.
pub fn modes(task: &Task) -> impl Iterator<Item = (&Mode, bool)> {
    let heads = task.targets.iter().flat_map(|target| &target.declared.heads);
    heads.map(|mode| (mode, true)).chain(task.declarations.modes.iter().map(|mode| (mode, false)))
}

pub fn declared_modes(task: &Task) -> impl Iterator<Item = &Mode> {
    modes(task).map(|(mode, _)| mode)
}
