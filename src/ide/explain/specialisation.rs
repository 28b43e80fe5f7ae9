//! The literal that would keep a clause from proving a negative.

use fixedbitset::FixedBitSet;

use super::gain;
use crate::engine::coverage;
use crate::ide::{Analysis, ByClass, TheoryClause};
use crate::logic::{Term, Value};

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
