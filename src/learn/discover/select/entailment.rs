//! Whether a rule follows from others: take its body for facts, apply them, and look for its head.

use rustc_hash::FxHashMap;

use crate::learn::discover::facts::predicate_of;
use crate::learn::discover::pattern::{inequality, is_inequality};
use crate::logic::{Clause, Predicate, Substitution, Term};

/// Past this many derived atoms the answer is "not shown".
const MAX_ATOMS: usize = 64;

#[derive(Default)]
pub(super) struct Theory {
    /// Each rule, under the predicate of each body literal, with that literal first.
    triggered_by: FxHashMap<Predicate, Vec<Clause>>,
}

impl Theory {
    pub fn add(&mut self, rule: &Clause) {
        for (position, literal) in rule.body.iter().enumerate() {
            let mut rotated = rule.clone();
            rotated.body.rotate_left(position);
            self.triggered_by.entry(predicate_of(literal)).or_default().push(rotated);
        }
    }

    pub fn entails(&self, rule: &Clause) -> bool {
        let mut atoms = rule.body.clone();
        let turned = |literal: &Term| inequality(literal.args()[1].clone(), literal.args()[0].clone());
        atoms.extend(rule.body.iter().filter(|literal| is_inequality(literal)).map(turned));
        let (mut next, mut theta) = (0, Substitution::default());
        while next < atoms.len().min(MAX_ATOMS) {
            let mut derived = Vec::new();
            for known in self.triggered_by.get(&predicate_of(&atoms[next])).into_iter().flatten() {
                if theta.match_onto(&known.body[0], &atoms[next]) {
                    derive(&known.head, &known.body[1..], &atoms[..=next], &mut theta, &mut derived);
                }
                theta.undo_to(0);
            }
            for atom in derived {
                if atom == rule.head {
                    return true;
                }
                if !atoms.contains(&atom) {
                    atoms.push(atom);
                }
            }
            next += 1;
        }
        false
    }
}

fn derive(head: &Term, literals: &[Term], atoms: &[Term], theta: &mut Substitution, derived: &mut Vec<Term>) {
    let Some((literal, rest)) = literals.split_first() else { return derived.push(theta.apply(head)) };
    let mark = theta.mark();
    for atom in atoms {
        if theta.match_onto(literal, atom) {
            derive(head, rest, atoms, theta, derived);
        }
        theta.undo_to(mark);
    }
}
