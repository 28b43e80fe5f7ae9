//! Counting what one literal keeps of a binding table.

use crate::engine::{Answers, Bindings, Probe, RowLoop};
use crate::logic::Value;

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
    /// The count stopped early, because the literal was of no use either way.
    pub(super) is_given_up: bool,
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
pub(super) trait Observer<'e> {
    /// Returns the work done.
    fn row(&mut self, answers: Answers<'e>) -> u32;
    fn end_example(&mut self);
}

impl Observer<'_> for () {
    fn row(&mut self, _: Answers) -> u32 {
        0
    }

    fn end_example(&mut self) {}
}

/// How much of a table is counted.
#[derive(Clone, Copy)]
pub enum Extent {
    /// Only `examples` is exact: the count stops at each example's first extension. It is given up once
    /// more than this many examples are lost.
    Examples(usize),
    /// Everything, given up likewise.
    Full(usize),
    /// Everything. It is given up once both the rows that hit and those that miss reach these numbers.
    Rows { hits: u64, misses: u64 },
}

impl Extent {
    pub const FULL: Self = Self::Full(usize::MAX);
    pub const EXAMPLES: Self = Self::Examples(usize::MAX);
}

pub fn tally(table: &Bindings, probe: &Probe, extent: Extent, work: &mut u64) -> Tally {
    observed(table, probe, extent, &mut (), work)
}

pub(super) fn observed<'e>(
    table: &Bindings,
    probe: &Probe<'e>,
    extent: Extent,
    observer: &mut impl Observer<'e>,
    work: &mut u64,
) -> Tally {
    /// What setting up a pass costs, in rows.
    const SET_UP: u64 = 60;
    let (tally, rows, observed) = probe.run(Count { table, extent, observer });
    *work += SET_UP + observed / 2 + rows * if probe.is_pure() { 1 } else { 6 };
    tally
}

struct Count<'a, O> {
    table: &'a Bindings,
    extent: Extent,
    observer: &'a mut O,
}

impl<'e, O: Observer<'e>> RowLoop<'e> for Count<'_, O> {
    /// With the rows visited, and the observer's work.
    type Output = (Tally, u64, u64);

    fn run(self, answers: impl Fn(&[Value]) -> Answers<'e>) -> Self::Output {
        let Self { table, extent, observer } = self;
        let (mut tally, mut visited, mut observed) = (Tally::default(), 0, 0);
        let (is_full, may_lose, (enough_hits, enough_misses)) = match extent {
            Extent::Examples(may_lose) => (false, may_lose, (u64::MAX, u64::MAX)),
            Extent::Full(may_lose) => (true, may_lose, (u64::MAX, u64::MAX)),
            Extent::Rows { hits, misses } => (true, usize::MAX, (hits, misses)),
        };
        let is_hopeless = |tally: &Tally, visited: u64, lost: usize| {
            let hits = u64::from(tally.extended);
            (lost > may_lose) | ((hits >= enough_hits) & (visited - hits >= enough_misses))
        };
        let given_up = Tally { is_given_up: true, ..Tally::default() };
        // The same count as below, for the common table in which an example is a row.
        if table.is_flat() {
            for row in table.all_rows() {
                let answers = answers(row);
                if !answers.is_complete {
                    return (Tally { is_unsure: true, ..tally }, visited, observed);
                }
                visited += 1;
                tally.extended += u32::from(answers.count > 0);
                tally.bindings += u64::from(answers.count);
                observed += u64::from(observer.row(answers));
                observer.end_example();
                if is_hopeless(&tally, visited, visited as usize - tally.extended as usize) {
                    return (given_up, visited, observed);
                }
            }
            let misses = visited as u32 - tally.extended;
            return (Tally { examples: tally.extended, examples_with_a_miss: misses, ..tally }, visited, observed);
        }
        let mut lost = 0;
        for (_, rows) in table.groups() {
            let (mut hits, mut seen) = (0, 0);
            for row in rows {
                let answers = answers(row);
                if !answers.is_complete {
                    return (Tally { is_unsure: true, ..tally }, visited, observed);
                }
                seen += 1;
                hits += u32::from(answers.count > 0);
                tally.bindings += u64::from(answers.count);
                observed += u64::from(observer.row(answers));
                if hits > 0 && !is_full {
                    break;
                }
            }
            observer.end_example();
            tally.extended += hits;
            tally.examples += u32::from(hits > 0);
            tally.examples_with_a_miss += u32::from(seen > hits);
            visited += u64::from(seen);
            lost += usize::from(hits == 0);
            if is_hopeless(&tally, visited, lost) {
                return (given_up, visited, observed);
            }
        }
        (tally, visited, observed)
    }
}
