//! The hint on a covered negative: the literal that would reject it.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::ide::explain::specialisation::{Specialisation, specialisations};
use crate::ide::{Analysis, TheoryClause, wording};
use crate::logic::Value;
use crate::task::Location;

/// How many of a task's clauses get a search.
const MAX_CLAUSES: usize = 20;

/// Searches once for each clause.
pub struct Hints<'a> {
    analysis: &'a Analysis,
    known: RefCell<FxHashMap<Location, Vec<Specialisation>>>,
}

impl<'a> Hints<'a> {
    pub fn new(analysis: &'a Analysis) -> Self {
        Self { analysis, known: RefCell::default() }
    }

    /// None for a recursive clause, whose longer form would no longer call the same definition.
    pub fn against(&self, clause: TheoryClause, negative: Value) -> Option<String> {
        let index = self
            .analysis
            .cover(clause)
            .negatives
            .ones()
            .find(|&index| clause.target.examples.negatives[index] == negative)?;
        let mut known = self.known.borrow_mut();
        if clause.clause().is_recursive()
            || (known.len() >= MAX_CLAUSES && !known.contains_key(&clause.written.location))
        {
            return None;
        }
        let found = known.entry(clause.written.location).or_insert_with(|| specialisations(self.analysis, clause));
        let best = found.iter().find(|found| !found.cover.negatives.contains(index))?;
        let (kept, all) = (best.cover.positives.count_ones(..), self.analysis.cover(clause).positives.count_ones(..));
        let keeps = match all {
            1 => "its one positive".into(),
            _ if kept == all => format!("all {}", wording::count(all, "positive")),
            _ => format!("{} of its {}", wording::number(kept as u64), wording::count(all, "positive")),
        };
        let mut others = self.analysis.theory(clause.target).filter(|other| other.index != clause.index);
        let rival = others.find(|&other| self.analysis.cover(other).negatives.contains(index));
        let caveat = rival.map(|other| format!(", though clause {} proves it too", other.number())).unwrap_or_default();
        let rejected = self.analysis.cover(clause).negatives.difference_count(&best.cover.negatives);
        let doubt = if all - kept >= rejected { "; that is no better, so check this label" } else { "" };
        Some(format!("adding `{}` rejects it and keeps {keeps}{caveat}{doubt}", best.text))
    }
}
