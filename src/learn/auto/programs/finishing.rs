//! Finishes a half-written clause as the learned program has it.

use crate::logic::{Clause, Substitution, Term};

/// `start` followed by the literals that it lacks, if it begins as one of `program`'s clauses does.
pub fn finished(start: &Clause, program: &[Clause]) -> Option<Clause> {
    program.iter().find_map(|clause| {
        let mut theta = Substitution::default();
        theta.match_onto(&clause.head, &start.head).then_some(())?;
        let mut missing = clause.body.clone();
        for written in &start.body {
            let at = missing.iter().position(|literal| {
                let mark = theta.mark();
                let is_match = theta.match_onto(literal, written);
                if !is_match {
                    theta.undo_to(mark);
                }
                is_match
            });
            missing.remove(at?);
        }
        let unmatched = missing.iter().flat_map(Term::vars).collect::<Vec<_>>();
        let mut next = start.var_count();
        for var in unmatched {
            if theta.get(var).is_none() {
                theta.bind(var, Term::Var(next));
                next += 1;
            }
        }
        let added = missing.iter().map(|literal| theta.apply(literal));
        (!missing.is_empty())
            .then(|| Clause::new(start.head.clone(), start.body.iter().cloned().chain(added).collect()))
    })
}
