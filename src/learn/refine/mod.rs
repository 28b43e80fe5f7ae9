//! The refinement operator: every literal that may be added to a clause, counted in one pass each over
//! the clause's binding tables.

mod constants;
mod patterns;
mod properties;
mod tally;
#[cfg(test)]
mod tests;

use std::cell::Cell;

use smallvec::{SmallVec, smallvec};

pub use patterns::{Pattern, for_each_pattern};
pub use tally::{Extent, Tally, tally};

use self::constants::Comparison;
use self::properties::{Lookahead, Properties};
use super::language::{Draft, Language, State, Variable};
use super::score;
use crate::engine::gain::{Counts, Gain};
use crate::engine::{Bindings, Engine, Probe, VarSet};
use crate::logic::{Predicate, Term, Value, Var, sym};
use crate::task::{Mode, Role};

/// An unfinished clause with its bindings.
#[derive(Clone)]
pub struct Node {
    pub draft: Draft,
    pub positive: Bindings,
    pub negative: Bindings,
}

/// One way to refine a node, and what the result would cover.
#[derive(Clone, Debug)]
pub struct Child {
    /// One literal or, with lookahead, a literal and a test on one of its new variables.
    pub literals: SmallVec<[Term; 2]>,
    pub new_variables: SmallVec<[Variable; 2]>,
    pub positive: Tally,
    pub negative: Tally,
}

/// Which children are wanted, and what is counted for them.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    /// With this, bindings are counted, and a literal is given up as soon as its Foil_Gain must be less.
    /// Determinate literals are kept all the same.
    pub least_gain: Option<&'a Cell<f64>>,
    pub lookahead: bool,
    pub recursion: bool,
    /// Also literals in which a new variable occurs twice.
    pub repeated_variables: bool,
    /// The fewest positives that a child must keep.
    pub least_positives: usize,
}

impl Wanted<'_> {
    /// Every single literal that is not recursive, with counts of examples.
    pub const ALL: Self =
        Self { least_gain: None, lookahead: false, recursion: false, repeated_variables: false, least_positives: 1 };
}

pub struct Refiner<'a> {
    pub engine: &'a Engine,
    pub language: Language<'a>,
    target: Predicate,
    /// The modes that `properties` does not answer for.
    modes: Vec<(&'a Mode, Option<Comparison>)>,
    properties: Vec<Properties>,
}

impl Node {
    /// `None` if a table would have more than `max_rows`.
    pub fn new(
        engine: &Engine,
        draft: Draft,
        positives: &[Value],
        negatives: &[Value],
        max_rows: usize,
    ) -> Option<Self> {
        let [mut positive, mut negative] = [positives, negatives]
            .map(|examples| Bindings::of_head(&draft.clause.head, examples.iter().copied().enumerate()));
        let mut bound: VarSet = draft.clause.head.vars().into_iter().collect();
        for literal in &draft.clause.body {
            let probe = Probe::new(engine, literal, &bound);
            (positive, negative) = (positive.extended(&probe, max_rows)?, negative.extended(&probe, max_rows)?);
            bound.bind(literal);
        }
        Some(Self { draft, positive, negative })
    }

    pub fn with(
        &self,
        engine: &Engine,
        literals: &[Term],
        new_variables: &[Variable],
        max_rows: usize,
    ) -> Option<Self> {
        let mut bound = self.draft.bound();
        let mut tables: Option<(Bindings, Bindings)> = None;
        for literal in literals {
            let probe = Probe::new(engine, literal, &bound);
            let (positive, negative) =
                tables.as_ref().map_or((&self.positive, &self.negative), |(positive, negative)| (positive, negative));
            tables = Some((positive.extended(&probe, max_rows)?, negative.extended(&probe, max_rows)?));
            bound.bind(literal);
        }
        tables.map(|(positive, negative)| Self { draft: self.draft.with(literals, new_variables), positive, negative })
    }

    pub fn examples(&self) -> Counts {
        Counts { positive: self.positive.example_count() as u64, negative: self.negative.example_count() as u64 }
    }

    pub fn bindings(&self) -> Counts {
        Counts { positive: self.positive.rows() as u64, negative: self.negative.rows() as u64 }
    }

    pub fn rows(&self) -> usize {
        self.positive.rows() + self.negative.rows()
    }
}

impl Child {
    pub fn examples(&self) -> Counts {
        Counts { positive: self.positive.examples.into(), negative: self.negative.examples.into() }
    }

    /// Needs [`Wanted::least_gain`].
    pub fn gain(&self, parent: &Node) -> Gain {
        Gain {
            bindings_before: parent.bindings(),
            bindings_after: Counts { positive: self.positive.bindings, negative: self.negative.bindings },
            extended: self.positive.extended.into(),
            examples_before: parent.examples(),
            examples_after: self.examples(),
            is_cut_short: false,
        }
    }

    /// Whether the child brings in a variable that later literals can use.
    pub fn binds_variables(&self) -> bool {
        self.new_variables.iter().any(|variable| variable.state == State::Bound)
    }

    /// Exactly one extension for each positive binding, and at most one for each negative.
    pub fn is_determinate(&self, parent: &Node) -> bool {
        let is_functional = |tally: &Tally| tally.bindings == u64::from(tally.extended);
        self.binds_variables()
            && self.positive.extended as usize == parent.positive.rows()
            && is_functional(&self.positive)
            && is_functional(&self.negative)
    }
}

impl<'a> Refiner<'a> {
    pub fn new(engine: &'a Engine, language: Language<'a>, target: Predicate) -> Self {
        let callable = language
            .bias
            .body
            .iter()
            .filter(|mode| mode.predicate().is_some_and(|called| engine.program().can_call(called)));
        let (unary, modes): (Vec<&Mode>, Vec<&Mode>) =
            callable.partition(|mode| Properties::answers_for(engine, mode) && mode.predicate() != Some(target));
        let generators = unary.iter().copied().filter(|mode| mode.slots[0].role == Role::Output);
        let modes = modes.into_iter().chain(generators).map(|mode| (mode, Comparison::of(engine, mode))).collect();
        Self { engine, language, target, modes, properties: Properties::of(engine, &unary) }
    }

    /// Whether some mode is a threshold, of which only a few are offered.
    pub fn has_thresholds(&self) -> bool {
        self.modes.iter().any(|(_, comparison)| comparison.is_some())
    }

    /// Visits the children that keep a positive, in a fixed order. Returns the work done, in rows.
    pub fn children(&self, node: &Node, wanted: Wanted, visit: &mut dyn FnMut(Child)) -> u64 {
        if node.draft.clause.body.len() >= self.language.bounds.max_body {
            return 0;
        }
        let mut pass = Pass { refiner: self, node, bound: node.draft.bound(), wanted, visit, work: 0 };
        pass.property_tests();
        for &(mode, comparison) in &self.modes {
            if self.engine.cancel().is_cancelled() {
                break;
            }
            if wanted.recursion || mode.predicate() != Some(self.target) {
                for_each_pattern(&self.language, &node.draft, mode, wanted.repeated_variables, &mut |pattern| {
                    match comparison {
                        Some(comparison) => pass.thresholds(pattern, comparison),
                        None if pattern.constants > 0 => pass.constants(pattern),
                        None => pass.literal(pattern),
                    }
                });
            }
        }
        pass.equalities();
        pass.work
    }
}

/// The making of one node's children. Methods that take a pattern tell whether binding more of its
/// slots could still be of use.
struct Pass<'a> {
    refiner: &'a Refiner<'a>,
    node: &'a Node,
    bound: VarSet,
    wanted: Wanted<'a>,
    visit: &'a mut dyn FnMut(Child),
    work: u64,
}

impl Pass<'_> {
    fn literal(&mut self, pattern: &Pattern) -> bool {
        let Self { refiner, node, .. } = *self;
        let literal = &pattern.literal;
        if node.draft.clause.body.contains(literal) || *literal == node.draft.clause.head {
            return false;
        }
        let probe = Probe::new(refiner.engine, literal, &self.bound);
        let may_negate = self.may_negate(pattern);
        let has_room = self.wanted.lookahead && node.draft.clause.body.len() + 1 < refiner.language.bounds.max_body;
        let mut ahead = Lookahead::new(&refiner.properties, pattern, &probe, has_room);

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
                let too_many = (table.rows() as u64).saturating_sub(self.least_extended(gain.get())) + 1;
                Extent::Rows { hits: if may_negate { too_many } else { 0 }, misses: too_many }
            }
            None if may_negate => Extent::FULL,
            None if pattern.new_variables.is_empty() => Extent::Examples(may_lose),
            None => Extent::Full(may_lose),
        }
    }

    /// The tallies are those of the literal and of its negation, where they are wanted.
    fn negative_extent(&self, pattern: &Pattern, positive: Option<&Tally>, negated: Option<&Tally>) -> Extent {
        let Some(gain) = self.wanted.least_gain.map(Cell::get) else {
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
        (gain / -score::precision(self.node.bindings()).log2() - 1e-6)
            .ceil()
            .clamp(0.0, self.node.positive.rows() as f64) as u64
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
    fn equalities(&mut self) {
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
    fn may_negate(&self, pattern: &Pattern) -> bool {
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
    fn repeats_a_function(&self, pattern: &Pattern, tallies: [&Tally; 2]) -> bool {
        let agrees = |earlier: &Term| {
            let is_same = |(new, old): (&Term, &Term)| new == old || !self.bound.contains_all_of(new);
            earlier.predicate() == pattern.literal.predicate()
                && pattern.literal.args().iter().zip(&earlier.args()).all(is_same)
        };
        let is_functional = tallies.iter().all(|tally| tally.bindings == u64::from(tally.extended));
        !pattern.new_variables.is_empty() && is_functional && self.node.draft.clause.body.iter().any(agrees)
    }

    fn is_promising(&self, positive: &Tally) -> bool {
        positive.examples as usize >= self.wanted.least_positives.max(1)
            && self.wanted.least_gain.is_none_or(|gain| u64::from(positive.extended) >= self.least_extended(gain.get()))
    }

    fn offer(&mut self, literals: SmallVec<[Term; 2]>, new_variables: &[Variable], positive: Tally, negative: Tally) {
        (self.visit)(Child { literals, new_variables: new_variables.into(), positive, negative });
    }

    fn offer_negation(&mut self, pattern: &Pattern, literal: Term, positive: Tally, negative: Tally) {
        if (negative.extended as usize) < self.node.negative.rows() {
            let local: SmallVec<[Variable; 2]> =
                pattern.new_variables.iter().map(|&variable| Variable { state: State::Local, ..variable }).collect();
            self.offer(smallvec![literal.negated()], &local, positive, negative);
        }
    }
}
