//! The best clause that a search had to turn down.

use crate::engine::gain::Counts;
use crate::learn::objective::score;
use crate::logic::Clause;

#[derive(Default)]
pub struct NearestMiss(Option<(f64, Clause)>);

impl NearestMiss {
    /// The more precise clause wins, and of two equally precise ones the more general.
    pub fn offer(&mut self, covers: Counts, clause: impl FnOnce() -> Clause) {
        let merit = score::m_estimate(covers, 0.0, 2.0);
        if covers.positive > 0 && self.0.as_ref().is_none_or(|(known, _)| merit > *known) {
            self.0 = Some((merit, clause()));
        }
    }

    pub fn into_clause(self) -> Option<Clause> {
        self.0.map(|(_, clause)| clause)
    }
}
