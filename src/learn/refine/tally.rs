//! Counting what one literal keeps of a binding table.

use crate::engine::{Answers, Bindings, Probe};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The examples that keep a binding.
    pub examples: u32,
    /// The rows that have an extension.
    pub extended: u32,
    /// The rows of the extended table.
    pub bindings: u64,
    /// The examples with a row that has no extension.
    pub(super) examples_with_a_miss: u32,
    /// The literal raised an error, or did not finish, on some row.
    pub is_unsure: bool,
}

impl Tally {
    /// The tally of the literal's negation. It needs a full count.
    pub(super) fn negated(&self, table: &Bindings) -> Self {
        let rows = table.rows() as u32 - self.extended;
        Self {
            examples: self.examples_with_a_miss,
            extended: rows,
            bindings: rows.into(),
            examples_with_a_miss: self.examples,
            ..*self
        }
    }
}

/// Gathers more from the same pass.
pub(super) trait Observer {
    /// Returns the work done.
    fn row(&mut self, answers: Answers) -> u32;
    fn end_example(&mut self);
}

impl Observer for () {
    fn row(&mut self, _: Answers) -> u32 {
        0
    }

    fn end_example(&mut self) {}
}

/// Unless `is_full`, stops at each example's first extension, and only `examples` is exact.
pub fn tally(table: &Bindings, probe: &Probe, is_full: bool, work: &mut u64) -> Tally {
    observed(table, probe, is_full, &mut (), work)
}

pub(super) fn observed(
    table: &Bindings,
    probe: &Probe,
    is_full: bool,
    observer: &mut impl Observer,
    work: &mut u64,
) -> Tally {
    /// What setting up a pass costs, in rows.
    const SET_UP: u64 = 30;
    let (mut tally, mut rows_seen, mut observed) = (Tally::default(), 0, 0);
    for (_, rows) in table.groups() {
        let (mut hits, mut misses) = (0, 0);
        for row in rows {
            let answers = probe.answers(row);
            if !answers.is_complete {
                tally.is_unsure = true;
                return tally;
            }
            if answers.count == 0 {
                misses += 1;
                continue;
            }
            hits += 1;
            tally.bindings += u64::from(answers.count);
            observed += u64::from(observer.row(answers));
            if !is_full {
                break;
            }
        }
        if hits > 0 {
            observer.end_example();
        }
        tally.extended += hits;
        tally.examples += u32::from(hits > 0);
        tally.examples_with_a_miss += u32::from(misses > 0);
        rows_seen += u64::from(hits + misses);
    }
    *work += SET_UP + observed / 2 + rows_seen * if probe.is_pure() { 1 } else { 4 };
    tally
}
