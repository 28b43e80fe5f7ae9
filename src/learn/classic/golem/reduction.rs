//! Negative-based reduction: keep only the literals that it takes to rule out the negatives.

use std::cmp::Reverse;

use itertools::Itertools;

use super::propagation::Propagation;
use super::rlgg::Rlgg;
use crate::learn::classic::bottom_up::Judge;
use crate::learn::space::language::Language;
use crate::logic::{Clause, Term, Var};

/// A clause that needs more literals than this describes its examples rather than their concept.
const MAX_NEEDED: usize = 24;

/// Cuts the body at the literal that rules out the last negative, moves that literal to the front, and
/// repeats until the front is all that is left. `None` if the negatives cannot be ruled out.
pub fn reduce(judge: &Judge, rlgg: &Rlgg, language: &Language) -> Option<Clause> {
    let Clause { head, body } = &rlgg.clause;
    let clause_of =
        |positions: &[usize]| Clause::new(head.clone(), positions.iter().map(|&at| body[at].clone()).collect());
    let mut needed = Vec::new();
    head.vars().into_iter().for_each(|output| add_source(rlgg, output, body.len(), &mut needed));
    let (mut others, mut negatives) = ((0..body.len()).collect_vec(), judge.negatives().to_vec());
    loop {
        needed.sort_unstable();
        others.retain(|position| !needed.contains(position));
        let clause = clause_of(&[&needed[..], &others].concat());
        let test = Propagation::new(judge, &clause);
        let blocked = negatives.iter().map(|&negative| (test.blocked_at(negative).unwrap_or(usize::MAX), negative));
        let unsettled = blocked
            .filter(|&(length, _)| length > needed.len())
            .sorted_by_key(|&(length, _)| Reverse(length))
            .collect_vec();
        let Some(&(length, _)) = unsettled.get(judge.noise()) else { break };
        if length == usize::MAX || needed.len() > MAX_NEEDED {
            return None;
        }
        others.truncate(length - needed.len());
        add_literal(rlgg, others.pop()?, &mut needed);
        negatives = unsettled.into_iter().map(|(_, negative)| negative).collect();
    }
    judge.shortened(&clause_of(&needed), language)
}

/// With the literals that bind its variables.
fn add_literal(rlgg: &Rlgg, position: usize, needed: &mut Vec<usize>) {
    if !needed.contains(&position) {
        needed.push(position);
        rlgg.clause.body[position].vars().into_iter().for_each(|var| add_source(rlgg, var, position, needed));
    }
}

fn add_source(rlgg: &Rlgg, var: Var, before: usize, needed: &mut Vec<usize>) {
    let binds = |literal: &Term| !rlgg.given.contains(var) && literal.vars().contains(&var);
    if let Some(source) = rlgg.clause.body[..before].iter().position(binds) {
        add_literal(rlgg, source, needed);
    }
}
