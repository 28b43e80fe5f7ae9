//! What the better rules of one head derive of its sample, and what a later rule adds to that.
//!
//! A rule is *sure* if it nearly always holds. The sure ones come first.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

use crate::learn::discover::constraints::converse;
use crate::learn::discover::facts::{Table, predicate_of};
use crate::learn::discover::join::{Join, View, binding_for};
use crate::learn::discover::pattern::premises;
use crate::learn::discover::{Counts, Fact, Facts, NEARLY_ALWAYS};
use crate::logic::{Clause, Predicate};

pub(super) struct Covered<'f> {
    facts: &'f Facts,
    /// By the listed rules that are not recursive.
    by_definitions: FixedBitSet,
    /// By the listed rules that are recursive or have one literal.
    by_recursion: FixedBitSet,
    /// By all the listed rules.
    by_any: FixedBitSet,
    /// By the sure rules, listed or not.
    by_sure: FixedBitSet,
    /// Sure rules that together come as near as they can to defining the head.
    pub definitions: Vec<Clause>,
    defined: FixedBitSet,
    /// The predicates in the bodies so far.
    premises: FxHashSet<Predicate>,
}

pub(super) struct Novelty {
    /// Whether it is worth listing, as far as its facts show.
    pub is_new: bool,
    /// Whether it derives facts that no earlier sure rule does.
    pub derives_more: bool,
}

impl<'f> Covered<'f> {
    pub fn new(facts: &'f Facts, sample: usize) -> Self {
        let [by_definitions, by_recursion, by_any, by_sure, defined] = [sample; 5].map(FixedBitSet::with_capacity);
        Self {
            facts,
            by_definitions,
            by_recursion,
            by_any,
            by_sure,
            definitions: Vec::new(),
            defined,
            premises: FxHashSet::default(),
        }
    }

    /// Whether the rule plainly has nothing to add. This looks only at the facts that are not yet derived, which
    /// soon are few.
    pub fn dismisses(&self, rule: &Clause, counts: Counts, sample: &[Fact]) -> bool {
        let Some(head) = self.facts.table_of(&rule.head) else { return false };
        let derives_beyond = |covered: &FixedBitSet, needed: usize| {
            covered.count_zeroes(..) >= needed && {
                let (join, mut binding) = (Join::of_body(self.facts, rule), binding_for(rule));
                let is_derived =
                    |&at: &usize| sample[at].bind(&rule.head, &mut binding) && join.any(View::default(), &mut binding);
                covered.zeroes().filter(is_derived).take(needed).count() == needed
            }
        };
        let has_new_premise = || premises(rule).any(|literal| !self.premises.contains(&predicate_of(literal)));
        let half = (counts.support * sample.len()).div_ceil(2 * head.rows());
        let may_serve_audit = || has_new_premise() || derives_beyond(&self.by_sure, sample.len().div_ceil(100));
        self.rivals(rule, counts).is_some_and(|rivals| !derives_beyond(rivals, half))
            && !(counts.holds_nearly_always() && may_serve_audit())
    }

    /// `cover` is the sampled facts that the rule derives.
    pub fn add(&mut self, rule: &Clause, counts: Counts, cover: &FixedBitSet) -> Novelty {
        let (is_sure, is_recursive) = (counts.holds_nearly_always(), rule.is_recursive());
        let adds_a_hundredth = |covered: &FixedBitSet| 100 * cover.difference_count(covered) >= cover.len();
        let is_new = self.rivals(rule, counts).is_none_or(|it| 2 * cover.difference_count(it) >= cover.count_ones(..));
        self.premises.extend(premises(rule).map(predicate_of));
        let novelty = Novelty { is_new, derives_more: adds_a_hundredth(&self.by_sure) };
        let is_equivalence = self.facts.table_of(&rule.head).is_some_and(|head| is_equivalence(rule, counts, head));
        let extends_definition = adds_a_hundredth(&self.defined)
            && (self.defined.count_ones(..) as f64) < converse::COMPLETE * cover.len() as f64
            && self.may_define(rule);
        let sets = [
            (&mut self.by_any, is_new && !(is_equivalence && is_recursive)),
            (&mut self.by_definitions, is_new && !is_equivalence && !is_recursive),
            (&mut self.by_recursion, is_new && !is_equivalence && (is_recursive || rule.body.len() == 1)),
            (&mut self.by_sure, is_sure && !is_equivalence),
        ];
        sets.into_iter().filter(|(_, belongs)| *belongs).for_each(|(set, _)| set.union_with(cover));
        if is_sure && !is_equivalence && extends_definition {
            self.defined.union_with(cover);
            self.definitions.push(rule.clone());
        }
        novelty
    }

    /// What must not already hold most of the rule's facts. A sure rule of one literal is worth reading whatever
    /// else holds, and a definition says something else than a recursive rule does.
    fn rivals(&self, rule: &Clause, counts: Counts) -> Option<&FixedBitSet> {
        match (counts.holds_nearly_always(), rule.is_recursive()) {
            (true, _) if rule.body.len() == 1 => None,
            (true, true) => Some(&self.by_recursion),
            (true, false) => Some(&self.by_definitions),
            (false, _) => Some(&self.by_any),
        }
    }

    /// Not with a constant in the head, nor if written rules may prove a premise that is no fact.
    fn may_define(&self, rule: &Clause) -> bool {
        rule.head.vars().len() == rule.head.args().len()
            && premises(rule).all(|literal| self.facts.table_of(literal).is_some_and(|table| !table.has_rules))
    }
}

/// Whether the rule only restates its head, as symmetry or an inverse does. That says nothing of why a fact holds.
fn is_equivalence(rule: &Clause, counts: Counts, head: &Table) -> bool {
    matches!(&rule.body[..], [only] if only.args().len() == head.arity())
        && counts.holds_nearly_always()
        && (rule.is_recursive() || counts.support as f64 >= NEARLY_ALWAYS * head.rows() as f64)
}
