//! The children that add a unary test, or its negation, on one of a clause's variables.

use smallvec::smallvec;

use super::Expansion;
use crate::learn::space::language::State;
use crate::logic::Var;
use crate::task::{Role, Slot};

impl Expansion<'_> {
    pub(super) fn property_tests(&mut self) {
        let Self { refiner, node, .. } = *self;
        for (var, variable) in (0 as Var..).zip(&node.draft.variables) {
            let is_ready = |slot: Slot| {
                (variable.state == State::Bound || (variable.state == State::Awaited && slot.role == Role::Output))
                    && refiner.language.allows_test(slot.role, *variable)
            };
            let may_negate = refiner.language.negation && variable.state == State::Bound;
            for properties in refiner
                .properties
                .iter()
                .filter(|properties| properties.slot.accepts(variable.type_name) && is_ready(properties.slot))
            {
                let count = |table| properties.tally(table, var, self.wanted.least_gain.is_some() || may_negate);
                let positives = count(&node.positive);
                self.work += 2 * node.positive.rows() as u64;
                if !may_negate && !positives.iter().any(|positive| self.is_promising(positive)) {
                    continue;
                }
                let negatives = count(&node.negative);
                self.work += 2 * node.negative.rows() as u64;
                for (bit, (positive, negative)) in positives.into_iter().zip(negatives).enumerate() {
                    if self.is_promising(&positive) && !node.draft.clause.body.contains(&properties.test(bit, var)) {
                        self.offer(smallvec![properties.test(bit, var)], &[], positive, negative);
                    }
                    let negated = positive.negated(&node.positive);
                    if may_negate && negative.extended > 0 && self.is_promising(&negated) {
                        self.offer(
                            smallvec![properties.test(bit, var).negated()],
                            &[],
                            negated,
                            negative.negated(&node.negative),
                        );
                    }
                }
            }
        }
    }
}
