//! A clause with its binding tables, and one way to refine it.

use smallvec::SmallVec;

use super::Tally;
use crate::engine::gain::{Counts, Gain};
use crate::engine::{Bindings, Engine, Probe, VarSet};
use crate::learn::space::language::{Draft, State, Variable};
use crate::logic::{Term, Value};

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
    /// One literal, a guard and a comparison or, with lookahead, a literal and a test on one of its new variables.
    pub literals: SmallVec<[Term; 2]>,
    pub new_variables: SmallVec<[Variable; 2]>,
    pub positive: Tally,
    pub negative: Tally,
    /// Its place in the fixed order of children.
    pub(super) stage: usize,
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

    /// Needs [`super::Wanted::least_gain`].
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
