//! The fix for an Aleph task that has modes but no determination.

use itertools::Itertools;

use super::findings::Fix;
use crate::ide::Edit;
use crate::ide::edit::declare;
use crate::task::{Mode, Task};

pub fn fix(task: &Task) -> Fix {
    let called = task.declarations.modes.iter().filter_map(Mode::predicate).unique().collect_vec();
    let pairs = task.targets.iter().map(|target| target.predicate).cartesian_product(called).collect_vec();
    let mut edit = Edit::default();
    declare::add_determinations(&mut edit, task, &pairs);
    Fix::new("Add a determination for each `modeb`".into(), edit)
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::*;

    #[test]
    fn every_mode_gets_a_determination() {
        let none = aleph(MODES.split(":- det").next().unwrap(), "").at("t.b", "modeb");
        assert!(none.after("Add a determination for each").text_of("t.b").starts_with(MODES));
    }
}
