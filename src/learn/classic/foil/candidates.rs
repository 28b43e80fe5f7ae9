//! Which literals FOIL may add to a clause.

use super::{CHECKPOINT_GAIN, Foil, Growth, is_weak};
use crate::learn::objective::score;
use crate::learn::search::{pruning, termination, window};
use crate::learn::space::language::Draft;
use crate::learn::space::refine::{Child, Family, Node, Wanted};
use crate::logic::{Clause, Value};

/// How many literals in a row may reject no negative.
const MAX_WEAK_LITERALS: usize = 3;
/// With fewer positives, no clause is short enough to pay for itself, so length is no guide.
const MIN_POSITIVES_FOR_NOISE: usize = 30;

impl Foil<'_> {
    /// The literals worth adding, by gain. One far behind the best so far is not counted to the end.
    pub(super) fn candidates(&mut self, node: &Node, positives: &[Value]) -> Vec<Child> {
        let Family { children, work } = self.ranked(node, positives, CHECKPOINT_GAIN);
        self.budget = self.budget.saturating_sub(work);
        children
    }

    /// The literals that gain at least `share` of the best one's gain, and some that gain less.
    pub(super) fn ranked(&self, node: &Node, positives: &[Value], share: f64) -> Family {
        let judge = |child: &Child| {
            let (rows, gain) = ((child.positive.bindings + child.negative.bindings) as usize, child.gain(node).value());
            let is_useful = gain > 0.0 || child.binds_variables() || !node.draft.is_complete();
            let sets_the_bar = !is_weak(node, child) && !child.binds_variables();
            (is_useful
                && rows <= self.max_rows().max(node.rows())
                && self.keeps_seed_and_terminates(node, child, positives))
            .then_some(if sets_the_bar { share * gain } else { 0.0 })
        };
        let wanted = Wanted { least_gain: Some(0.0), judge: &judge, recursion: true, ..Wanted::ALL };
        let Family { mut children, work } = self.refiner.children(node, wanted);
        // Of two equal gains, the literal with fewer new variables is the plainer one.
        let rank = |child: &Child| {
            (
                std::cmp::Reverse((child.gain(node).value() * 1e6) as i64),
                child.literals[0].as_negation().is_some(),
                child.new_variables.len(),
            )
        };
        children.sort_by_cached_key(rank);
        Family { children, work }
    }

    pub(super) fn keeps_seed_and_terminates(&self, node: &Node, child: &Child, positives: &[Value]) -> bool {
        let clause = || node.draft.with(&child.literals, &child.new_variables).clause;
        let is_recursive = child.literals[0].predicate() == Some(self.problem.target);
        self.request.seed().is_none_or(|seed| !pruning::covers_at_most(self.engine, &clause(), &[seed], 0))
            && (!is_recursive
                || (self.terminates(&clause(), &positives[..positives.len().min(8)])
                    && self.terminates(&clause(), &self.recursion_sample())))
    }

    pub(super) fn terminates(&self, clause: &Clause, examples: &[Value]) -> bool {
        termination::is_well_founded(self.engine, [clause].into_iter().chain(&self.theory), examples)
    }

    pub(super) fn recursion_sample(&self) -> Vec<Value> {
        [window::sample(&self.problem.positives, 500), window::sample(&self.window.negatives, 100)].concat()
    }

    /// Roughly how many literals a reader would have to tell the next one from.
    pub(super) fn choices(&self, draft: &Draft) -> f64 {
        (self.problem.bias.body.len() * draft.variables.len().clamp(1, 4)) as f64
    }

    /// The bounds, and the description-length stop: a clause may not take more bits than listing its positives.
    pub(super) fn may_add(&self, growth: &Growth, child: &Child, bits: f64) -> bool {
        let (draft, bounds) = (&growth.node.draft, self.language.bounds);
        let examples = (self.problem.positives.len() + self.problem.negatives.len()) as u64;
        let listing = || (examples as f64).log2() + score::subset_bits(examples, child.examples().positive.min(64));
        draft.clause.body.len() - growth.determinate_literals < bounds.max_body
            && (child.new_variables.is_empty()
                || draft.variables.len() - growth.determinate_variables + child.new_variables.len() <= bounds.max_vars)
            && (growth.weak_literals < MAX_WEAK_LITERALS || !is_weak(&growth.node, child))
            && (self.problem.positives.len() < MIN_POSITIVES_FOR_NOISE || growth.bits + bits <= listing())
    }
}
