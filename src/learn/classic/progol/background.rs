//! What answers a recursive literal while the theory is unfinished.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use crate::engine::gain::Counts;
use crate::engine::{Engine, Part, Rule, coverage};
use crate::learn::Problem;
use crate::logic::{Clause, Value};

/// The positives and, where the modes ask for recursion, the base cases so far. As in Progol, an example then
/// need not be given for each recursive call.
pub(super) struct Background<'a> {
    problem: &'a Problem,
    pub with_positives: Engine,
}

impl<'a> Background<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self { problem, with_positives: problem.with_positives_as_facts() }
    }

    pub fn uses_base_cases(&self) -> bool {
        self.problem.bias.is_declared && self.problem.may_recurse()
    }

    /// The engine for the clause that follows `learned`. `None` if the positives are all that there is.
    pub fn after(&self, learned: &[Clause]) -> Option<Engine> {
        let (target, engine) = (self.problem.target, &self.with_positives);
        let theory = self.problem.theory.iter().chain(learned);
        let base_cases = theory.filter(|clause| self.uses_base_cases() && !clause.is_recursive());
        let rules: Vec<Part> = base_cases.map(|clause| Part::Rule(Rule { clause: clause.clone(), id: None })).collect();
        let positives = engine.program().definition(target).filter(|_| !rules.is_empty())?.parts();
        let mut program = (**engine.program()).clone();
        program.define(target, [positives, &rules].concat());
        Some(Engine::new(Arc::new(program), engine.cancel().clone()))
    }

    /// Those of `examples` that `clause` covers after `learned`, in one step or by calling itself.
    pub fn covers(&self, learned: &[Clause], clause: &Clause, examples: &[Value]) -> FixedBitSet {
        let Some(engine) = self.after(learned) else {
            return coverage::of_clause(&self.with_positives, clause, examples);
        };
        let theory = [learned, std::slice::from_ref(clause)].concat();
        &coverage::of_clause(&engine, clause, examples) | &self.problem.proved_with(&theory, examples)
    }

    /// The examples that a recursive `clause` adds to those of `learned` when it really runs, which may be more
    /// negatives than one step showed.
    pub fn really_adds(&self, learned: &[Clause], clause: &Clause) -> Counts {
        let theory = [learned, std::slice::from_ref(clause)].concat();
        let added = |examples| {
            let [before, after] = [learned, &theory].map(|clauses| self.problem.proved_with(clauses, examples));
            after.difference_count(&before) as u64
        };
        Counts { positive: added(&self.problem.positives), negative: added(&self.problem.negatives) }
    }
}
