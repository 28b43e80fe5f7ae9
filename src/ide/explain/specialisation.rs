//! The literal that would keep a clause from proving a negative.

use std::cell::RefCell;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::gain;
use crate::engine::coverage;
use crate::ide::{Analysis, ByClass, TheoryClause, wording};
use crate::logic::{Term, Value};
use crate::task::Location;

/// How many of a task's clauses get a search.
const MAX_CLAUSES: usize = 20;

/// A clause with one more literal at its end.
pub struct Specialisation {
    pub literal: Term,
    /// In the clause's own variable names.
    pub text: String,
    /// The examples that the longer clause still proves.
    pub cover: ByClass<FixedBitSet>,
}

/// Those that reject some negative and keep some positive, best Foil_Gain first.
pub fn specialisations(analysis: &Analysis, clause: TheoryClause) -> Vec<Specialisation> {
    let (before, examples, length) = (analysis.cover(clause), &clause.target.examples, clause.clause().body.len());
    let literals = analysis.suggestions(clause, length).iter().map(|candidate| &candidate.literal);
    // A recursive literal changes what it calls, so its effect cannot be counted from this clause alone.
    let is_usable = |literal: &&Term| {
        !gain::uses_anonymous(clause, length, literal) && literal.predicate() != Some(clause.target.predicate)
    };
    let specialise = |literal: &Term| {
        let longer = clause.clause().with_literal(literal.clone());
        let still = |examples: &[Value], covered: &FixedBitSet| {
            let (indexes, atoms): (Vec<usize>, Vec<Value>) =
                covered.ones().map(|index| (index, examples[index])).unzip();
            let mut cover = FixedBitSet::with_capacity(examples.len());
            cover.extend(coverage::of_clause(analysis.engine(), &longer, &atoms).ones().map(|at| indexes[at]));
            cover
        };
        let cover = ByClass {
            positives: still(&examples.positives, &before.positives),
            negatives: still(&examples.negatives, &before.negatives),
        };
        (!cover.positives.is_clear() && cover.negatives != before.negatives).then(|| Specialisation {
            literal: literal.clone(),
            text: gain::write_suggestion(analysis, clause, length, literal),
            cover,
        })
    };
    literals.filter(is_usable).filter_map(specialise).collect()
}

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
