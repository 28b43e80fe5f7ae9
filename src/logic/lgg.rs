//! Plotkin's least general generalisation: the most specific clause that θ-subsumes two others.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::subsumption::subsumes;
use super::{Clause, Term, Var};

/// Gives each pair of differing terms one variable, wherever the pair occurs.
#[derive(Clone, Default)]
pub struct Generaliser {
    variables: FxHashMap<(Term, Term), Var>,
}

impl Generaliser {
    /// The variables of `left` and `right` belong to different clauses, whatever their numbers.
    pub fn terms(&mut self, left: &Term, right: &Term) -> Term {
        match left.predicate() {
            _ if left == right && left.as_value().is_some() => left.clone(),
            Some(functor) if right.predicate() == Some(functor) => {
                Term::compound(functor.name, left.args().iter().zip(right.args().iter()).map(|(a, b)| self.terms(a, b)))
            }
            _ => {
                let next = self.variables.len() as Var;
                Term::Var(*self.variables.entry((left.clone(), right.clone())).or_insert(next))
            }
        }
    }

    /// The variable that stands for this pair, if one does yet.
    pub fn variable(&self, left: &Term, right: &Term) -> Option<Var> {
        self.variables.get(&(left.clone(), right.clone())).copied()
    }

    pub fn var_count(&self) -> u32 {
        self.variables.len() as u32
    }
}

/// Whether two literals have the same predicate and sign.
fn are_compatible(left: &Term, right: &Term) -> bool {
    match (left.as_negation(), right.as_negation()) {
        (Some(left), Some(right)) => are_compatible(&left, &right),
        _ => left.predicate().is_some() && left.predicate() == right.predicate(),
    }
}

/// Has a literal for each compatible pair, so it is seldom [`reduced`]. `None` if the heads are not compatible.
pub fn of_clauses(left: &Clause, right: &Clause) -> Option<Clause> {
    are_compatible(&left.head, &right.head).then(|| {
        let mut generaliser = Generaliser::default();
        let head = generaliser.terms(&left.head, &right.head);
        let pairs = left.body.iter().cartesian_product(&right.body).filter(|(a, b)| are_compatible(a, b));
        Clause::new(head, pairs.map(|(a, b)| generaliser.terms(a, b)).unique().collect())
    })
}

/// An equivalent clause without the literals that the others imply.
pub fn reduced(clause: &Clause) -> Clause {
    let mut clause = clause.clone();
    for position in (0..clause.body.len()).rev() {
        let shorter = clause.without_literal(position);
        if subsumes(&clause, &shorter).is_some() {
            clause = shorter;
        }
    }
    clause.renumbered()
}
