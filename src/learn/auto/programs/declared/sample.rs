//! The few examples on which programs are run during a search, which grow by counterexamples.

use itertools::Itertools;

use super::beam::{Plan, Search};
use super::score::Score;
use super::skeletons::Skeletons;
use crate::engine::Limits;
use crate::engine::recursive::Flow;
use crate::learn::Problem;
use crate::learn::evaluate::Confusion;
use crate::learn::search::window;
use crate::learn::space::function::is_function;
use crate::logic::{Clause, Term, Value, Var};

/// A search that must fit every example starts from this many of each class.
const STRICT_EXAMPLES: usize = 5;
/// A search that may miss some needs more to tell programs apart.
pub const TOLERANT_EXAMPLES: usize = 20;
const UNLABELLED_EXAMPLES: usize = 100;
const COUNTEREXAMPLES_AT_A_TIME: usize = 3;
/// How many more literals a program may have if it gives one answer instead of several.
const FOR_ONE_ANSWER: usize = 2;
const STEPS_PER_EXAMPLE: u64 = 20_000;

/// Smallest first, since those are quickest to run.
#[derive(Clone)]
pub struct Sample<'p> {
    problem: &'p Problem,
    positives: Vec<Value>,
    negatives: Vec<Value>,
    /// Whether the only negatives are a program's own wrong answers.
    is_function: bool,
}

impl<'p> Sample<'p> {
    pub fn strict(problem: &'p Problem, is_function: bool) -> Self {
        Self::new(problem, STRICT_EXAMPLES, is_function)
    }

    pub fn tolerant(problem: &'p Problem) -> Self {
        Self::new(problem, TOLERANT_EXAMPLES, false)
    }

    fn new(problem: &'p Problem, size: usize, is_function: bool) -> Self {
        let small = |examples: &[Value]| smallest_first(window::sample(examples, 3 * size)).take(size).collect();
        let negatives = match (is_function, problem.is_positive_only) {
            (true, _) => Vec::new(),
            (false, true) => window::sample(&problem.negatives, UNLABELLED_EXAMPLES),
            (false, false) => small(&problem.negatives),
        };
        Self { problem, positives: small(&problem.positives), negatives, is_function }
    }

    /// Enough examples to see whether a recursion ends.
    pub fn smallest(&self) -> Vec<Value> {
        self.positives.iter().chain(self.negatives.iter().take(2)).copied().collect()
    }

    pub fn search<'a>(&'a self, flow: &'a Flow, plan: Plan, budget: u64) -> Search<'a> {
        let Self { problem, positives, negatives, is_function } = self;
        let score = if *is_function { Score::ERRORS } else { Score::on_sample(problem, positives, negatives) };
        Search { problem, flow, positives, negatives, plan, score, size_limit: usize::MAX, budget }
    }

    /// Takes in the smallest examples that `program` gets wrong, and tells whether there were any.
    pub fn add_counterexamples(&mut self, flow: &Flow, program: &[Clause]) -> bool {
        let problem = self.problem;
        let wrong = |all: &[Value], is_positive: bool| {
            let proved = problem.proved_with(program, all);
            all.iter()
                .enumerate()
                .filter(|(at, _)| proved[*at] != is_positive)
                .map(|(_, &example)| example)
                .collect_vec()
        };
        let false_positives = match self.is_function {
            true => self.other_answers(flow, program, &window::sample(&problem.positives, UNLABELLED_EXAMPLES)),
            false => wrong(&problem.negatives, false),
        };
        let before = self.positives.len() + self.negatives.len();
        for (sample, mut wrong) in
            [(&mut self.positives, wrong(&problem.positives, true)), (&mut self.negatives, false_positives)]
        {
            wrong.retain(|example| !sample.contains(example));
            sample.extend(smallest_first(wrong).take(COUNTEREXAMPLES_AT_A_TIME));
            sample.sort_by_key(|example| example.size());
        }
        self.positives.len() + self.negatives.len() > before
    }

    /// If the positives give each input one output and `program` gives several, a slightly longer program that
    /// gives one. Few negatives seldom show that a base case is too loose.
    pub fn with_one_answer(
        &self,
        flow: &Flow,
        plan: Plan,
        budget: u64,
        skeletons: &mut Skeletons,
        program: &[Clause],
    ) -> Option<Vec<Clause>> {
        let problem = self.problem;
        if self.is_function || !is_function(&flow.outputs, &problem.positives) {
            return None;
        }
        let others = Some(self.other_answers(flow, program, &self.positives)).filter(|others| !others.is_empty())?;
        let stricter = Self { negatives: [&self.negatives[..], &others].concat(), ..self.clone() };
        let size_limit = program.iter().map(Clause::size).sum::<usize>() + FOR_ONE_ANSWER + 1;
        let outcome = Search { size_limit, ..stricter.search(flow, plan, budget) }.run(skeletons);
        let fits = |tighter: &Vec<Clause>| {
            Confusion::of(problem, tighter, &problem.positives, &problem.negatives).errors() == 0
        };
        outcome.programs.into_iter().next().filter(|tighter| outcome.is_exact && fits(tighter))
    }

    /// For each example, the first answer of `program` to its inputs that is not the example.
    fn other_answers(&self, flow: &Flow, program: &[Clause], examples: &[Value]) -> Vec<Value> {
        let engine = self.problem.engine.with_theory(program);
        let other = |&example: &Value| {
            let arg = |(at, &arg): (usize, &Value)| {
                flow.outputs.iter().position(|&output| output == at).map_or(arg.into(), |var| Term::Var(var as Var))
            };
            let goal = Term::compound(self.problem.target.name, example.args().iter().enumerate().map(arg));
            let mut other = None;
            engine.solver(Limits { steps: STEPS_PER_EXAMPLE }).solve(&goal, &[], |outputs| {
                other = goal.map_vars(&mut |var| outputs[var as usize].clone()).as_value().filter(|&it| it != example);
                other.is_none()
            });
            other
        };
        examples.iter().filter_map(other).collect()
    }
}

fn smallest_first(examples: Vec<Value>) -> impl Iterator<Item = Value> {
    examples.into_iter().sorted_by_key(|example| example.size())
}
