//! One form for clauses that differ only in the order of literals and the names of variables.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::{Clause, Term};

/// Equal forms mean equal clauses. The converse fails only for bodies with rare symmetries.
pub fn canonical(clause: &Clause) -> Clause {
    // Colour each variable by the literals around it, then order the literals by their colours.
    let mut colours: SmallVec<[u64; 16]> = smallvec::smallvec![0; clause.var_count() as usize];
    clause.head.vars().into_iter().zip(1..).for_each(|(var, position)| colours[var as usize] = position);
    for _ in 0..3 {
        let mut next = colours.clone();
        for literal in &clause.body {
            let (hash, mut place) = (hash(literal, &colours), 0u32);
            literal.for_each_var(&mut |var| {
                place += 1;
                next[var as usize] = next[var as usize].wrapping_add(FxBuildHasher.hash_one((hash, place)));
            });
        }
        colours = next;
    }
    let mut sorted = clause.clone();
    sorted.body.sort_by_cached_key(|literal| hash(literal, &colours));
    sorted.renumbered()
}

/// Ids differ between runs, and would change which symmetric clauses meet; names do not.
fn hash(term: &Term, colours: &[u64]) -> u64 {
    match term {
        Term::Var(var) => colours[*var as usize],
        Term::Ground(value) => match value.as_atom() {
            Some(name) => FxBuildHasher.hash_one(name.name()),
            None => value.as_number().map_or(value.size().into(), |number| number.to_f64().to_bits()),
        },
        Term::Compound(name, args) => args
            .iter()
            .fold(FxBuildHasher.hash_one(name.name()), |sum, arg| FxBuildHasher.hash_one((sum, hash(arg, colours)))),
    }
}
