//! What is known of one target.

use std::sync::Arc;

use crate::engine::gain::Counts;
use crate::engine::{Complement, Program};
use crate::learn::objective::assessment::Labelling;
use crate::learn::objective::tuning::HANDFUL;
use crate::logic::{Clause, FxIndexMap, Predicate, Term, Value};
use crate::task::{Bias, ClosedWorld, Layout, Target, Task, Unlabelled};

#[derive(Clone)]
pub struct Data {
    /// The background, with the written theory.
    pub program: Arc<Program>,
    pub target: Predicate,
    pub positives: Vec<Value>,
    pub negatives: Vec<Value>,
    pub closed_world: Option<ClosedWorld>,
    /// The whole closed world, if the negatives are only a sample of it.
    pub complement: Option<Complement>,
    /// For a function, the argument that is computed from the others.
    pub output: Option<usize>,
    /// Only with few examples and no bias, where a theory's other answers say much about it.
    pub unlabelled: Unlabelled,
    pub bias: Bias,
    pub layout: Layout,
    /// The target's written clauses, which are kept.
    pub theory: Vec<Clause>,
    /// Whether the negatives are only unlabelled atoms.
    pub is_positive_only: bool,
}

impl Data {
    pub fn of(task: &Task, target: &Target) -> Self {
        Self {
            program: task.program.clone(),
            target: target.predicate,
            positives: target.examples.positives.clone(),
            negatives: target.examples.negatives.clone(),
            closed_world: target.examples.closed_world,
            complement: task.complement(target),
            output: task.output(target),
            unlabelled: if target.examples.positives.len() as u64 <= 2 * HANDFUL && !target.declared.is_declared {
                task.unlabelled(target)
            } else {
                Unlabelled::default()
            },
            bias: task.bias(target),
            layout: task.layout,
            theory: task.theory(target),
            is_positive_only: task.is_positive_only(target),
        }
    }

    pub fn may_recurse(&self) -> bool {
        self.bias.body.iter().any(|mode| mode.predicate() == Some(self.target))
    }

    pub fn is_handful(&self) -> bool {
        self.positives.len() as u64 <= HANDFUL + HANDFUL / 2
    }

    /// For a function: the clause that gives every input the commonest output, and how many examples have that.
    pub fn commonest_answer(&self) -> Option<(Clause, usize)> {
        let (output, mut counts) = (self.output?, FxIndexMap::<Value, usize>::default());
        self.positives.iter().for_each(|example| *counts.entry(example.args()[output]).or_default() += 1);
        let (label, count) = counts.into_iter().rev().max_by_key(|&(_, count)| count)?;
        let head = self
            .target
            .most_general_goal()
            .map_vars(&mut |var| if var as usize == output { label.into() } else { Term::Var(var) });
        Some((Clause::fact(head).renumbered(), count))
    }

    pub fn totals(&self) -> Counts {
        Counts::of(&self.positives, &self.negatives)
    }

    pub fn labelling(&self) -> Labelling<'_> {
        Labelling {
            target: self.target,
            positives: &self.positives,
            negatives: &self.negatives,
            complement: self.complement.as_ref(),
            function: self
                .output
                .map(|output| (output, self.closed_world.map_or(self.negatives.len() as f64, |world| world.size))),
            is_positive_only: self.is_positive_only,
        }
    }
}
