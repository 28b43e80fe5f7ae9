//! Applies a theory, and says which of its clauses gave each answer.

use std::sync::Arc;

use rayon::prelude::*;

use crate::engine::solver::has_cut;
use crate::engine::{Complement, Engine, Fault, Limits, Outcome, Solver, VarSet};
use crate::logic::{Clause, FxIndexSet, Predicate, Symbol, Term, Value, sym};

/// Runaways are counted in stretches of this many goals, so the result does not depend on the threads.
const STRETCH: usize = 4096;
/// The most atoms that are listed by running a theory.
const MAX_ATOMS: usize = 2_000_000;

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
        copies.push(Clause::new(none, vec![sym::FAIL.into()]));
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

    /// Of each example `target(Row, Label)`, which is proved only if the row's first answer is its label.
    pub fn outcomes(&self, examples: &[Value]) -> Vec<Outcome> {
        let rows: Vec<Value> = examples.iter().map(|example| example.args()[0]).collect();
        let outcome = |(prediction, &example): (Prediction, &Value)| match prediction {
            Ok(Some(answer)) if answer.atom.as_value() == Some(example) => Outcome::Proved,
            Ok(_) => Outcome::Failed,
            Err(fault) if fault.ball.is_some() => Outcome::Error(fault),
            Err(fault) => Outcome::Undecided(fault),
        };
        self.of_rows(&rows).into_iter().zip(examples).map(outcome).collect()
    }

    /// Each ground atom of the target that the theory proves, and why some may be missing, if so.
    ///
    /// Cuts, negations and comparisons give other answers when nothing is bound, so the atoms are proved one by
    /// one: all those over the arguments' `domains`, or if they are too many, those that a relaxed theory lists.
    pub fn derived(&self, domains: Vec<Vec<Value>>) -> (Vec<Answer>, Option<String>) {
        let mut candidates = FxIndexSet::default();
        let limits = Limits { steps: 100 * MAX_ATOMS as u64 };
        let mut is_ground = true;
        let outcome = self.solve(&mut self.engine.solver(limits), &self.target.most_general_goal(), |answer| {
            is_ground &= answer.atom.as_value().map(|atom| candidates.insert(atom)).is_some();
            is_ground && candidates.len() < MAX_ATOMS
        });
        let has_no_domain = domains.iter().any(Vec::is_empty);
        let world = Complement::new(self.target, domains, &[]);
        let over_domains = match world.size() <= MAX_ATOMS as f64 / 10.0 {
            true => Some(world.atoms()),
            false => world.candidates(&self.engine, 0.0).map(|found| found.into_iter().map(|(atom, _)| atom).collect()),
        };
        let gap = (has_no_domain || over_domains.is_none()).then(|| match (outcome.fault(), &outcome) {
            (Some(fault), _) => Some(format!("with no argument bound, {}", fault.message)),
            (_, Outcome::Failed) => {
                self.depends_on_bindings().then(|| "it cuts or negates, and there are too many atoms to try".into())
            }
            _ if is_ground => Some(format!("there are more than {MAX_ATOMS}")),
            _ => Some("an argument may have any value".into()),
        });
        candidates.extend(over_domains.into_iter().flatten());
        let atoms = Vec::from_iter(candidates);
        let predictions = self.of_examples(&atoms);
        let fault = atoms.iter().zip(&predictions).find_map(|(atom, prediction)| {
            prediction.as_ref().err().map(|fault| format!("on `{atom}`, {}", fault.message))
        });
        (predictions.into_iter().flatten().flatten().collect(), gap.flatten().or(fault))
    }

    /// Whether a clause of the target cuts, or negates a goal before all else has bound its variables.
    fn depends_on_bindings(&self) -> bool {
        let rules = self.engine.program().definition(self.target).into_iter().flat_map(|definition| definition.rules());
        rules.map(|rule| &rule.clause).any(|clause| {
            let mut bound = VarSet::default();
            clause.body.iter().any(|goal| {
                let is_test = goal.as_negation().is_some() || goal.args_of::<2>(sym::NOT_UNIFY).is_some();
                let is_early =
                    is_test && goal.vars().iter().any(|&var| !bound.contains(var) && clause.head.vars().contains(&var));
                bound.bind(goal);
                is_early || has_cut(goal)
            })
        })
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
