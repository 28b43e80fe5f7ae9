//! Recursive programs from sparse examples. A base clause may cover no example, so whole programs are
//! searched, and really run: first bare clauses that can compute the positives, then tests in any of them
//! that reject the negatives.

mod literals;
mod producers;
mod run;
mod search;

use itertools::Itertools;

use self::producers::Producers;
use self::run::Flow;
use self::search::{Plan, Search};
use super::cost::Cost;
use super::language_for;
use crate::engine::Limits;
use crate::learn::Problem;
use crate::learn::evaluate::Confusion;
use crate::learn::search::window;
use crate::logic::{Clause, Term, Value, Var};
use crate::task::{Mode, Role};

/// A search that must fit every example starts from this many of each class, and adds counterexamples.
const FIRST_EXAMPLES: usize = 5;
const MAX_RETRIES: usize = 8;
/// A search that may miss some needs more to tell programs apart.
const TOLERANT_EXAMPLES: usize = 20;
const UNLABELLED_EXAMPLES: usize = 100;
/// What a literal costs, in errors.
const PER_LITERAL: f64 = 0.2;

/// Ever more thorough, each with its share of the budget. Programs that must cover every positive are
/// much quicker to rule out.
const PLANS: [(Plan, f64); 7] = [
    (Plan { width: 4, largest_start: 8, keeps: 1.0 }, 0.01),
    (Plan { width: 12, largest_start: 10, keeps: 1.0 }, 0.03),
    (Plan { width: 2, largest_start: 7, keeps: 0.3 }, 0.02),
    (Plan { width: 8, largest_start: 8, keeps: 0.3 }, 0.1),
    (Plan { width: 40, largest_start: 11, keeps: 1.0 }, 0.2),
    (Plan { width: 30, largest_start: 9, keeps: 0.2 }, 0.3),
    (Plan { width: 200, largest_start: 12, keeps: 1.0 }, 0.4),
];

#[derive(Clone, Copy)]
pub enum Stage {
    Quick,
    Thorough,
}

/// Offers programs to `judge`, which says whether one is good enough to stop at. Only programs with
/// fewer than `size_limit` literals are looked for.
pub fn search(
    problem: &Problem,
    stage: Stage,
    size_limit: usize,
    budget: u64,
    judge: &mut dyn FnMut(Vec<Clause>) -> bool,
) {
    let is_flat = |head: &&Mode| {
        head.goal == problem.target.most_general_goal() && head.slots.iter().all(|slot| slot.role != Role::Constant)
    };
    let Some(head) = problem.bias.heads.iter().find(is_flat) else { return };
    let mut flows = flows(head, &problem.positives);
    flows.retain(|flow| flow.inputs.len().max(flow.outputs.len()) <= Flow::MAX_ARGUMENTS);
    let mut strict = Samples::new(problem, FIRST_EXAMPLES);
    let probes = [&strict.positives[..], &strict.negatives[..2.min(strict.negatives.len())]].concat();
    let largest_step = match stage {
        Stage::Quick if problem.is_positive_only => 4,
        Stage::Quick => 5,
        Stage::Thorough => 6,
    };
    let new_producers = |flow| {
        Producers::new(&problem.engine, language_for(problem), head, problem.target, flow, &probes, largest_step)
    };
    let mut all_producers: Vec<Producers> = flows.iter().map(new_producers).collect();
    // Nothing can refute a program without negatives, so a longer search only finds odder ones.
    let plans = match (stage, problem.is_positive_only) {
        (Stage::Quick, _) => &PLANS[..1],
        (Stage::Thorough, false) => &PLANS[1..],
        (Stage::Thorough, true) => &[],
    };
    let mut plans = plans.to_vec();
    // Among many examples, a wrong label is the likelier reason why the quick search failed.
    if plans.len() > 1 && problem.positives.len() >= 2 * TOLERANT_EXAMPLES {
        plans.swap(0, 1);
    }
    for (plan, share) in plans {
        for (flow, producers) in flows.iter().zip(&mut all_producers) {
            let mut tolerant = Samples::new(problem, TOLERANT_EXAMPLES);
            let samples = if plan.keeps == 1.0 { &mut strict } else { &mut tolerant };
            let mut left = (budget as f64 * share) as u64;
            for _ in 0..MAX_RETRIES {
                let mut outcome = samples.search(problem, flow, plan, size_limit, left).run(producers);
                left = left.saturating_sub(outcome.work);
                let is_refuted = outcome.is_exact && samples.add_counterexamples(problem, &outcome.programs[0]);
                if outcome.is_exact && !is_refuted {
                    let search = samples.search(problem, flow, plan, size_limit, left);
                    let function = as_a_function(search, producers, &outcome.programs[0]);
                    outcome.programs = function.map_or(outcome.programs, |program| vec![program]);
                }
                let is_dismissed = is_refuted && plan.keeps == 1.0 && left > 0;
                if problem.is_cancelled() || (!is_dismissed && outcome.programs.into_iter().any(&mut *judge)) {
                    return;
                }
                if left == 0 || !is_refuted {
                    break;
                }
            }
        }
    }
}

/// If the positives give each input one output and `program` gives several, a slightly longer program that
/// gives one. Few negatives seldom show that a base case is too loose.
fn as_a_function<'e, 'p: 'e>(
    search: Search<'e>,
    producers: &mut Producers<'p>,
    program: &[Clause],
) -> Option<Vec<Clause>> {
    const SLACK: usize = 2;
    let Search { problem, flow, positives, .. } = search;
    let inputs = |example: &Value| flow.inputs.iter().map(|&position| example.args()[position]).collect::<Vec<_>>();
    if flow.outputs.is_empty() || !problem.positives.iter().map(inputs).all_unique() {
        return None;
    }
    let engine = problem.engine.with_theory(program);
    let mut negatives = search.negatives.to_vec();
    for &example in positives {
        let arg = |(position, &value): (usize, &Value)| {
            flow.outputs
                .iter()
                .position(|&output| output == position)
                .map_or(Term::Ground(value), |var| Term::Var(var as Var))
        };
        let goal = Term::compound(problem.target.name, example.args().iter().enumerate().map(arg));
        engine.solver(Limits { steps: 20_000 }).solve(&goal, &[], |outputs| {
            let other =
                goal.map_vars(&mut |var| outputs[var as usize].clone()).as_value().filter(|&answer| answer != example);
            negatives.extend(other);
            other.is_none()
        });
    }
    if negatives.len() == search.negatives.len() {
        return None;
    }
    let size_limit = program.iter().map(Clause::size).sum::<usize>() + SLACK + 1;
    let outcome = Search { negatives: &negatives, size_limit, ..search }.run(producers);
    let fits =
        |tighter: &Vec<Clause>| Confusion::of(problem, tighter, &problem.positives, &problem.negatives).errors() == 0;
    outcome.programs.into_iter().next().filter(|tighter| outcome.is_exact && fits(tighter))
}

/// Smallest first, since those are quickest to run.
struct Samples {
    positives: Vec<Value>,
    negatives: Vec<Value>,
}

impl Samples {
    fn new(problem: &Problem, size: usize) -> Self {
        let small =
            |examples: &[Value]| smallest_first(window::sample(examples, 3 * size)).into_iter().take(size).collect();
        let negatives = if problem.is_positive_only {
            window::sample(&problem.negatives, UNLABELLED_EXAMPLES)
        } else {
            small(&problem.negatives)
        };
        Self { positives: small(&problem.positives), negatives }
    }

    fn search<'a>(
        &'a self,
        problem: &'a Problem,
        flow: &'a Flow,
        plan: Plan,
        size_limit: usize,
        budget: u64,
    ) -> Search<'a> {
        let Self { positives, negatives } = self;
        Search { problem, flow, positives, negatives, plan, cost: self.cost(problem), size_limit, budget }
    }

    fn cost(&self, problem: &Problem) -> Cost {
        if !problem.is_positive_only {
            return Cost::Noisy { per_negative: 1.0, per_literal: PER_LITERAL };
        }
        let each = |all: &[Value], sample: &[Value]| all.len().max(1) as f64 / sample.len().max(1) as f64;
        Cost::tolerant(problem, PER_LITERAL)
            .on_samples(each(&problem.positives, &self.positives), each(&problem.negatives, &self.negatives))
    }

    /// Takes in the smallest examples that `program` gets wrong, and tells whether there were any.
    fn add_counterexamples(&mut self, problem: &Problem, program: &[Clause]) -> bool {
        let before = self.positives.len() + self.negatives.len();
        for (sample, all, is_positive) in
            [(&mut self.positives, &problem.positives, true), (&mut self.negatives, &problem.negatives, false)]
        {
            let proved = problem.proved_with(program, all);
            let wrong = all
                .iter()
                .enumerate()
                .filter(|&(position, example)| proved[position] != is_positive && !sample.contains(example));
            let wrong = smallest_first(wrong.map(|(_, &example)| example).collect());
            *sample = smallest_first([sample, &wrong[..wrong.len().min(3)]].concat());
        }
        self.positives.len() + self.negatives.len() > before
    }
}

fn smallest_first(mut examples: Vec<Value>) -> Vec<Value> {
    examples.sort_by_key(|example| example.size());
    examples
}

/// The declared directions. Without any: all arguments given and, if the others determine it, the last one found.
fn flows(head: &Mode, positives: &[Value]) -> Vec<Flow> {
    let arity = head.slots.len();
    let with_outputs = |is_output: &dyn Fn(usize) -> bool| {
        let (outputs, inputs) = (0..arity).partition(|&position| is_output(position));
        Flow { inputs, outputs }
    };
    if head.slots.iter().all(|slot| slot.role != Role::Either) {
        return vec![with_outputs(&|position| head.slots[position].role == Role::Output)];
    }
    let is_function = arity > 1 && positives.iter().map(|example| &example.args()[..arity - 1]).all_unique();
    is_function
        .then(|| with_outputs(&|position| position == arity - 1))
        .into_iter()
        .chain([with_outputs(&|_| false)])
        .collect()
}
