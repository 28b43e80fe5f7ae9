//! Applies a theory, and says which of its clauses gave each answer.

use std::sync::Arc;

use rayon::prelude::*;

use crate::engine::{Engine, Fault, Limits, Outcome, Solver};
use crate::logic::{Clause, Predicate, Symbol, Term, Value};

/// Runaways are counted in stretches of this many goals, so the result does not depend on the threads.
const STRETCH: usize = 4096;

/// Runs a copy of the target's clauses, each of which also gives its own position.
pub struct Predictor {
    engine: Engine,
    target: Predicate,
    numbered: Symbol,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// The goal as it was proved. It may keep variables.
    pub atom: Term,
    /// The position of the clause among the target's.
    pub clause: usize,
}

/// A goal's first answer, if it has one. The error is a proof that is undecided or raised one.
pub type Prediction = Result<Option<Answer>, Arc<Fault>>;

impl Predictor {
    /// For the engine's own definition of `target`.
    pub fn new(engine: &Engine, target: Predicate) -> Self {
        let numbered = Symbol::new("$numbered");
        let rules = engine.program().definition(target).into_iter().flat_map(|definition| definition.rules());
        let copy = |(position, Clause { head, body }): (i64, &Clause)| {
            let args = head.args().iter().cloned().chain([Value::int(position).into()]).collect::<Vec<_>>();
            Clause::new(Term::compound(numbered, args), body.clone())
        };
        let mut copies: Vec<Clause> = (0..).zip(rules.map(|rule| &rule.clause)).map(copy).collect();
        // With no clause at all, a call would be an error.
        let none = Predicate::new(numbered, target.arity() + 1).most_general_goal();
        copies.push(Clause::new(none, vec![crate::logic::sym::FAIL.into()]));
        Self { engine: engine.with_theory(&copies), target, numbered }
    }

    /// Of each example, which may hold frozen variables.
    pub fn of_examples(&self, examples: &[Value]) -> Vec<Prediction> {
        self.first_answers(examples, Term::thawed)
    }

    /// Of `target(Row, Label)` for each row, with the label unbound.
    pub fn of_rows(&self, rows: &[Value]) -> Vec<Prediction> {
        self.first_answers(rows, |row| Term::compound(self.target.name, [row.into(), Term::Var(0)]))
    }

    /// Gives `wants_more` each answer to `goal`. The outcome is as in [`Solver::solve`].
    pub fn answers(&self, goal: &Term, limits: Limits, wants_more: impl FnMut(Answer) -> bool) -> Outcome {
        self.solve(&mut self.engine.solver(limits), goal, wants_more)
    }

    fn first_answers(&self, values: &[Value], goal: impl Fn(Value) -> Term + Sync) -> Vec<Prediction> {
        let predict_stretch = |values: &[Value]| {
            let (mut solver, mut runaways) = (self.engine.solver(Limits::DEFAULT), 0);
            let predict = |&value: &Value| {
                let mut first = None;
                solver.limits = Limits::DEFAULT.after_runaways(runaways);
                let outcome = self.solve(&mut solver, &goal(value), |answer| first.replace(answer).is_some());
                runaways += usize::from(matches!(outcome, Outcome::Undecided(_)));
                outcome.fault().cloned().map_or(Ok(first), Err)
            };
            values.iter().map(predict).collect::<Vec<_>>()
        };
        values.par_chunks(STRETCH).flat_map_iter(predict_stretch).collect()
    }

    fn solve(&self, solver: &mut Solver, goal: &Term, mut wants_more: impl FnMut(Answer) -> bool) -> Outcome {
        let number = goal.var_count();
        let call = Term::compound(self.numbered, goal.args().iter().cloned().chain([Term::Var(number)]));
        solver.solve(&call, &[], |values| {
            let clause = values[number as usize].as_value().and_then(Value::as_int).unwrap_or_default() as usize;
            wants_more(Answer { atom: goal.map_vars(&mut |var| values[var as usize].clone()), clause })
        })
    }
}

impl Answer {
    /// The last argument, if it is ground.
    pub fn label(&self) -> Option<Value> {
        self.atom.args().last()?.as_value()
    }
}
