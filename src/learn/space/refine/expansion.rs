//! Expands one node into its children. A method that takes a pattern returns whether the patterns that bind more
//! of its slots are still worth trying.

use smallvec::{SmallVec, smallvec};

use super::properties::Lookahead;
use super::tally::{self, Extent, Tally, tally};
use super::{Child, Family, Node, Pattern, Refiner, Wanted};
use crate::engine::{Bindings, Probe, VarSet};
use crate::learn::objective::score;
use crate::learn::space::language::{State, Variable};
use crate::logic::{Predicate, Term, Var, sym};
use crate::task::Role;

pub struct Expansion<'a> {
    pub refiner: &'a Refiner<'a>,
    pub node: &'a Node,
    pub bound: VarSet,
    pub wanted: Wanted<'a>,
    pub work: u64,
    /// In bits: what each positive binding gains from a literal that rejects every negative one.
    greatest_gain: f64,
    stage: usize,
    children: Vec<Child>,
}

impl<'a> Expansion<'a> {
    /// `stages` are positions among the refiner's sources.
    pub(super) fn run(
        refiner: &'a Refiner,
        node: &'a Node,
        wanted: Wanted<'a>,
        stages: impl Iterator<Item = usize>,
    ) -> Family {
        let (bound, greatest_gain) = (node.draft.bound(), -score::precision(node.bindings()).log2());
        let mut expansion =
            Self { refiner, node, bound, wanted, work: 0, greatest_gain, stage: 0, children: Vec::new() };
        for stage in stages.take_while(|_| !refiner.engine.cancel().is_cancelled()) {
            expansion.stage = stage;
            refiner.sources[stage].offer(&mut expansion);
        }
        Family { children: expansion.children, work: expansion.work }
    }

    pub(super) fn literal(&mut self, pattern: &Pattern) -> bool {
        let Self { refiner, node, .. } = *self;
        let literal = &pattern.literal;
        if node.draft.clause.body.contains(literal) || *literal == node.draft.clause.head {
            return false;
        }
        let probe = Probe::new(refiner.engine, literal, &self.bound);
        let may_negate = self.may_negate(pattern);
        let has_room = self.wanted.lookahead && node.draft.clause.body.len() + 1 < refiner.language.bounds.max_body;
        let may_test = pattern.new_variables.iter().all(|&new| refiner.language.allows_test(Role::Input, new));
        let mut ahead = Lookahead::new(&refiner.properties, pattern, &probe, has_room && may_test);

        let positive = self.count(&node.positive, &probe, self.positive_extent(pattern, may_negate), &mut ahead);
        let negated = positive.negated(&node.positive);
        let is_wanted = self.is_promising(&positive);
        let is_negation_wanted = may_negate && !positive.is_given_up && self.is_promising(&negated);
        if positive.is_unsure || !(is_wanted || is_negation_wanted) {
            return positive.is_unsure;
        }
        let mut ahead_negative = ahead.for_negatives(|tally| self.is_promising(tally));
        let extent =
            self.negative_extent(pattern, is_wanted.then_some(&positive), is_negation_wanted.then_some(&negated));
        let negative = self.count(&node.negative, &probe, extent, &mut ahead_negative);
        if negative.is_unsure || negative.is_given_up {
            return is_wanted;
        }
        if is_negation_wanted {
            self.offer_negation(pattern, literal.clone(), negated, negative.negated(&node.negative));
        }
        if is_wanted && !self.repeats_a_function(pattern, [&positive, &negative]) {
            self.offer(smallvec![literal.clone()], &pattern.new_variables, positive, negative);
            for (test, positive, negative) in ahead.tests(&ahead_negative, &negative) {
                self.offer(smallvec![literal.clone(), test], &pattern.new_variables, positive, negative);
            }
        }
        is_wanted
    }

    fn positive_extent(&self, pattern: &Pattern, may_negate: bool) -> Extent {
        let table = &self.node.positive;
        let may_lose = table.example_count().saturating_sub(self.wanted.least_positives);
        match self.wanted.least_gain {
            Some(gain) => {
                let too_many = (table.rows() as u64).saturating_sub(self.least_extended(gain)) + 1;
                Extent::Rows { hits: if may_negate { too_many } else { 0 }, misses: too_many }
            }
            None if may_negate => Extent::FULL,
            None if pattern.new_variables.is_empty() => Extent::Examples(may_lose),
            None => Extent::Full(may_lose),
        }
    }

    /// The tallies are those of the literal and of its negation, where they are wanted.
    fn negative_extent(&self, pattern: &Pattern, positive: Option<&Tally>, negated: Option<&Tally>) -> Extent {
        let Some(gain) = self.wanted.least_gain else {
            return if negated.is_none() && pattern.new_variables.is_empty() { Extent::EXAMPLES } else { Extent::FULL };
        };
        // Foil_Gain, solved for the negative bindings.
        let too_many = |kept: &Tally| {
            let precision = (gain / f64::from(kept.extended)).exp2() * score::precision(self.node.bindings());
            (kept.bindings as f64 * (1.0 / precision - 1.0) + 1.000_001) as u64
        };
        let could_be_determinate = |kept: &Tally| {
            kept.extended as usize == self.node.positive.rows() && kept.bindings == u64::from(kept.extended)
        };
        if gain < 0.0
            || (!pattern.new_variables.is_empty()
                && positive.is_some_and(|kept| gain == 0.0 || could_be_determinate(kept)))
        {
            return Extent::FULL;
        }
        Extent::Rows { hits: positive.map_or(0, too_many), misses: negated.map_or(0, too_many) }
    }

    /// The fewest positive bindings that could gain this much, by rejecting every negative.
    fn least_extended(&self, gain: f64) -> u64 {
        (gain / self.greatest_gain - 1e-6).ceil().clamp(0.0, self.node.positive.rows() as f64) as u64
    }

    fn count(&mut self, table: &Bindings, probe: &Probe, extent: Extent, ahead: &mut Lookahead) -> Tally {
        if ahead.is_idle() {
            tally(table, probe, extent, &mut self.work)
        } else {
            tally::observed(table, probe, extent, ahead, &mut self.work)
        }
    }

    /// `X = Y` and `X \= Y`. Joining two of the head's variables is allowed under any bias, because it is
    /// written in the head and needs no literal.
    pub(super) fn equalities(&mut self) {
        let Self { refiner, node, .. } = *self;
        let variables =
            || (0 as Var..).zip(&node.draft.variables).filter(|(_, variable)| variable.state != State::Local);
        for ((left, first), (right, second)) in
            variables().flat_map(|first| variables().map(move |second| (first, second)))
        {
            let is_comparable =
                first.type_name == second.type_name || first.type_name.is_none() || second.type_name.is_none();
            let is_allowed = refiner.language.negation || (first.depth, second.depth) == (0, 0);
            let bound_sides = [first, second].iter().filter(|variable| variable.state == State::Bound).count();
            if left >= right || !is_comparable || !is_allowed || bound_sides == 0 {
                continue;
            }
            let sides = [Term::Var(left), Term::Var(right)];
            let probe = Probe::new(refiner.engine, &Term::compound(sym::UNIFY, sides.clone()), &self.bound);
            let positive = tally(&node.positive, &probe, Extent::FULL, &mut self.work);
            let unequal = positive.negated(&node.positive);
            let wants_unequal = refiner.language.negation && bound_sides == 2 && self.is_promising(&unequal);
            if self.is_promising(&positive) || wants_unequal {
                let negative = tally(&node.negative, &probe, Extent::FULL, &mut self.work);
                if self.is_promising(&positive) {
                    self.offer(smallvec![Term::compound(sym::UNIFY, sides.clone())], &[], positive, negative);
                }
                if wants_unequal && negative.extended > 0 {
                    self.offer(
                        smallvec![Term::compound(sym::NOT_UNIFY, sides)],
                        &[],
                        unequal,
                        negative.negated(&node.negative),
                    );
                }
            }
        }
    }

    /// A negation needs its variables bound when the clause really runs, and may not be recursive.
    pub fn may_negate(&self, pattern: &Pattern) -> bool {
        let is_ready = |var: &Var| {
            self.node.draft.variables.get(*var as usize).is_none_or(|variable| variable.state == State::Bound)
        };
        let is_plain =
            |called: Predicate| called != self.refiner.target && !matches!(called.name, sym::NEGATION | sym::LESS);
        self.refiner.language.negation
            && pattern.literal.predicate().is_some_and(is_plain)
            && pattern.literal.vars().iter().all(is_ready)
    }

    /// A function that the body already applies to the same inputs would only give its outputs new names.
    pub fn repeats_a_function(&self, pattern: &Pattern, tallies: [&Tally; 2]) -> bool {
        let agrees = |earlier: &Term| {
            let is_same = |(new, old): (&Term, &Term)| new == old || !self.bound.contains_all_of(new);
            earlier.predicate() == pattern.literal.predicate()
                && pattern.literal.args().iter().zip(earlier.args().iter()).all(is_same)
        };
        let is_functional = tallies.iter().all(|tally| tally.bindings == u64::from(tally.extended));
        !pattern.new_variables.is_empty() && is_functional && self.node.draft.clause.body.iter().any(agrees)
    }

    pub fn is_promising(&self, positive: &Tally) -> bool {
        positive.examples as usize >= self.wanted.least_positives.max(1)
            && self.wanted.least_gain.is_none_or(|gain| u64::from(positive.extended) >= self.least_extended(gain))
    }

    pub fn offer(
        &mut self,
        literals: SmallVec<[Term; 2]>,
        new_variables: &[Variable],
        positive: Tally,
        negative: Tally,
    ) {
        let child = Child {
            literals,
            new_variables: SmallVec::from_slice(new_variables),
            positive,
            negative,
            stage: self.stage,
        };
        if let Some(rivals_need) = (self.wanted.judge)(&child) {
            self.wanted.least_gain = self.wanted.least_gain.map(|gain| gain.max(rivals_need));
            self.children.push(child);
        }
    }

    pub fn offer_negation(&mut self, pattern: &Pattern, literal: Term, positive: Tally, negative: Tally) {
        if (negative.extended as usize) < self.node.negative.rows() {
            let local: SmallVec<[Variable; 2]> =
                pattern.new_variables.iter().map(|&variable| Variable { state: State::Local, ..variable }).collect();
            self.offer(smallvec![literal.negated()], &local, positive, negative);
        }
    }
}
