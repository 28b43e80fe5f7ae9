//! θ-subsumption: the generality order on clauses.

use super::{Clause, Substitution, Term};

/// The test is NP-complete; past this many matches it answers "not shown".
const MAX_MATCHES: u32 = 100_000;

/// A substitution θ that maps the head of `general` to that of `specific`, and each of its body
/// literals to one of `specific`'s.
pub fn subsumes(general: &Clause, specific: &Clause) -> Option<Substitution> {
    let mut theta = Substitution::default();
    let mut matches_left = MAX_MATCHES;
    (theta.match_onto(&general.head, &specific.head)
        && map_literals(&general.body, &specific.body, &mut theta, &mut matches_left))
    .then_some(theta)
}

fn map_literals(literals: &[Term], images: &[Term], theta: &mut Substitution, matches_left: &mut u32) -> bool {
    let Some((literal, rest)) = literals.split_first() else { return true };
    let mark = theta.mark();
    for image in images {
        if *matches_left == 0 {
            break;
        }
        *matches_left -= 1;
        if theta.match_onto(literal, image) && map_literals(rest, images, theta, matches_left) {
            return true;
        }
        theta.undo_to(mark);
    }
    false
}
