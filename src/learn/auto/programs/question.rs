//! One reading of a target: as a function with a given output, or as a test.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::engine::{Limits, Outcome};
use crate::learn::Problem;
use crate::learn::space::function;
use crate::learn::space::language::{Bounds, Language};
use crate::logic::{Clause, Predicate, Term, Value};
use crate::task;

#[derive(Clone)]
pub struct Question<'p> {
    pub problem: &'p Problem,
    pub target: Predicate,
    /// `None` for a test.
    pub output: Option<usize>,
    /// Smallest first.
    pub positives: Vec<Value>,
    /// Only those that the user gave, smallest first.
    pub negatives: Vec<Value>,
    /// Clauses that run before the learned ones.
    pub written: Vec<Clause>,
}

/// An example on which a theory goes wrong.
pub struct Miss {
    pub example: Value,
    /// Whether the theory just fails on a positive, which more clauses could mend.
    pub is_failure: bool,
}

impl<'p> Question<'p> {
    /// The target as a test.
    pub fn new(problem: &'p Problem) -> Self {
        let by_size = |examples: &[Value]| examples.iter().copied().unique().sorted_by_key(|it| it.size()).collect();
        let negatives = if problem.closed_world.is_some() { Vec::new() } else { by_size(&problem.negatives) };
        let (target, positives, written) = (problem.target, by_size(&problem.positives), problem.theory.clone());
        Self { problem, target, output: None, positives, negatives, written }
    }

    /// The readings that the examples allow: as a function with the likeliest output, and as a test.
    pub fn likely_readings(&self) -> Vec<Self> {
        let output = function::likeliest_output(&self.problem.bias.heads, &self.positives);
        let as_function = output.map(|output| Self { output: Some(output), ..self.clone() });
        as_function
            .into_iter()
            .chain((!self.negatives.is_empty()).then(|| Self { output: None, ..self.clone() }))
            .collect()
    }

    /// As a function whose output is not its last argument, unless a mode says which it is.
    pub fn other_readings(&self) -> Vec<Self> {
        let is_open = function::declared_output(&self.problem.bias.heads).is_none();
        let outputs = (0..self.target.arity() - 1)
            .rev()
            .filter(|&output| is_open && function::is_function(&[output], &self.positives));
        outputs.map(|output| Self { output: Some(output), ..self.clone() }).collect()
    }

    /// Whether the output seems to hold what the inputs do not, as the list does in `member(b, [a, b, c])`.
    pub fn has_arbitrary_outputs(&self) -> bool {
        let Some(output) = self.output else { return false };
        let is_arbitrary = |example: &&Value| {
            let (inputs, output) = (self.inputs(**example), example.args()[output]);
            let given: FxHashSet<Value> = inputs.iter().flat_map(|&input| leaves(input)).collect();
            let is_from_constants = output.is_compound() && inputs.iter().all(|input| !input.is_compound());
            leaves(output).any(|leaf| !given.contains(&leaf) && (is_from_constants || leaf.as_atom().is_some()))
        };
        2 * self.positives.iter().filter(is_arbitrary).count() > self.positives.len()
    }

    pub fn inputs(&self, example: Value) -> Vec<Value> {
        task::inputs(self.output.as_slice(), example)
    }

    /// The smallest example that goes wrong when `clauses` follow the written ones and the engine runs them.
    pub fn first_miss(&self, clauses: &[Clause]) -> Option<Miss> {
        let engine = self.problem.engine.with_theory(&[&self.written, clauses].concat());
        let mut solver = engine.solver(Limits::DEFAULT);
        for &example in &self.positives {
            let arg = |(at, &arg): (usize, &Value)| if Some(at) == self.output { Term::Var(0) } else { arg.into() };
            let goal = Term::compound(self.target.name, example.args().iter().enumerate().map(arg));
            let mut answer = None;
            let outcome = solver.solve(&goal, &[], |outputs| {
                answer = outputs.first().and_then(Term::as_value);
                false
            });
            if !outcome.is_proved() || answer != self.output.map(|at| example.args()[at]) {
                return Some(Miss { example, is_failure: outcome == Outcome::Failed });
            }
        }
        let is_wrong = |example: &&Value| solver.prove(&(**example).into()) != Outcome::Failed;
        self.negatives.iter().find(is_wrong).map(|&example| Miss { example, is_failure: false })
    }

    /// Leaves out the target's clauses whose work the written ones do.
    pub fn without_written_cases(&self, mut clauses: Vec<Clause>) -> Vec<Clause> {
        for at in (0..clauses.len()).rev().filter(|_| !self.written.is_empty()) {
            let fewer = [&clauses[..at], &clauses[at + 1..]].concat();
            if clauses[at].predicate() == Some(self.target) && self.first_miss(&fewer).is_none() {
                clauses = fewer;
            }
        }
        clauses
    }

    /// Whether the user's bias and settings let `clauses` be the result.
    pub fn allows(&self, clauses: &[Clause]) -> bool {
        let settings = &self.problem.settings;
        let is_allowed = |clause: &Clause| {
            (!self.problem.bias.is_declared || Language::new(self.problem, Bounds::NONE).admits(clause))
                && settings.max_body.is_none_or(|most| clause.body.len() <= most)
                && settings.max_vars.is_none_or(|most| clause.var_count() as usize <= most)
                && (settings.recursion != Some(false) || !clause.is_recursive())
                && (settings.invention != Some(false) || clause.predicate() == Some(self.target))
                && (settings.negation != Some(false) || clause.body.iter().all(|goal| goal.as_negation().is_none()))
        };
        self.problem.has_room_for(clauses.iter()) && clauses.iter().all(is_allowed)
    }
}

/// The constants in a term, other than `[]`.
fn leaves(value: Value) -> impl Iterator<Item = Value> {
    let mut pending = vec![value];
    let parts = std::iter::from_fn(move || pending.pop().inspect(|part| pending.extend(part.args())));
    parts.filter(|&part| !part.is_compound() && part != Value::NIL)
}
