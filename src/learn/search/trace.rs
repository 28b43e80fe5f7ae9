//! What a learner did, step by step, for the viewer to draw.
//!
//! Steps hold clauses rather than their covers or bindings, which the engine can work out again.

use parking_lot::Mutex;

use crate::engine::gain::{Counts, Gain};
use crate::logic::{Clause, Term, Value};
use crate::task::Algorithm;

#[derive(Clone, Debug)]
pub enum Step {
    /// A learner starts from the written theory. `auto` makes several such passes.
    Start(Algorithm),
    /// The outer loop starts a clause.
    NewClause { uncovered: usize },
    /// The inner loop weighs literals for `clause`, and adds those in `chosen`.
    Choice { clause: Clause, candidates: Vec<Candidate>, chosen: Vec<Term>, reason: Reason },
    /// A search starts from this example and the most specific clause for it.
    Bottom { seed: Value, clause: Clause },
    /// One clause in a search tree. Nodes are numbered from 0 after each `NewClause` or `Bottom`.
    Node(Node),
    /// Clauses change other than by gaining a literal: they are pruned, generalised or backed out of.
    Rewrite { from: Vec<Clause>, to: Vec<Clause>, operation: Operation },
    /// A whole decision tree, parents before their children. The root is first.
    Tree(Vec<TreeNode>),
    /// The clause joins the theory.
    Accept(Clause),
    /// Of the theories that its passes found, the learner settles on this one.
    Verdict(Vec<Clause>),
    /// A sentence about anything else.
    Remark(String),
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub literal: Term,
    /// `is_cut_short` if it was counted on a sample of the examples.
    pub gain: Gain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    HighestGain,
    /// It gives each binding just one extension, so it costs nothing to have.
    Determinate,
    /// It gains nothing itself, but brings in a variable that a later literal needs.
    Linking,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    BackUp,
    DropLiterals,
    PessimisticPruning,
    LeastGeneralGeneralisation,
    NegativeReduction,
    Absorption,
    Identification,
    IntraConstruction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cutoff {
    Consistent,
    TooLong,
    CannotImprove,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub parent: Option<usize>,
    pub clause: Clause,
    /// For Progol, the positions in the bottom clause's body of the clause's literals.
    pub from_bottom: Vec<usize>,
    pub covers: Counts,
    pub score: f64,
    /// Why the node was not refined, if it was cut off.
    pub pruned: Option<Cutoff>,
}

/// One node of a decision tree, in words.
#[derive(Clone, Debug)]
pub struct TreeNode {
    pub parent: Option<usize>,
    /// The test on the way here from the parent, such as `outlook = sunny`. Empty at the root.
    pub test: String,
    /// The examples that reach the node, by class.
    pub counts: Vec<(String, usize)>,
    /// The commonest class, which a leaf predicts.
    pub class: String,
    /// The attributes weighed here, with their information gain: the chosen one first. Empty at a leaf.
    pub gains: Vec<(String, f64)>,
}

/// Records nothing, at no cost, unless made with [`Trace::recording`].
#[derive(Default)]
pub struct Trace(Option<Mutex<Vec<Step>>>);

impl Trace {
    pub const OFF: Self = Self(None);

    pub fn recording() -> Self {
        Self(Some(Mutex::default()))
    }

    #[inline]
    pub fn record(&self, step: impl FnOnce() -> Step) {
        if let Some(steps) = &self.0 {
            let step = step();
            steps.lock().push(step);
        }
    }

    pub fn into_steps(self) -> Vec<Step> {
        self.0.map(Mutex::into_inner).unwrap_or_default()
    }
}
