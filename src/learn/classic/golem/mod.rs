//! Golem (Muggleton and Feng 1990): generalise pairs of positives relative to the background, grow the
//! best generalisation by further positives, then reduce it against the negatives.

mod propagation;
mod reduction;
mod rlgg;

use itertools::Itertools;

use self::propagation::Propagation;
use self::rlgg::Rlgg;
use super::bottom_up::Judge;
use crate::learn::search::sequential_covering::{self, Attempt};
use crate::learn::search::trace::Operation;
use crate::learn::search::trace::Step;
use crate::learn::search::window;
use crate::learn::space::language::{Bounds, Language};
use crate::learn::{Goal, Learned, Problem, Request};
use crate::logic::{Clause, Value};
use crate::task::{Algorithm, Bias};

/// How many pairs start a clause, and how many positives are tried at each step of its growth.
const SAMPLE: usize = 8;
/// How many positives a generalisation is scored on.
const SCORED: usize = 100;
const MAX_DEPTH: usize = 3;
const BUDGET: u64 = 45_000_000;
/// The most examples that a user's selection is generalised from.
const MAX_SELECTED: usize = 50;

pub(in crate::learn) fn learn(problem: &Problem, request: &Request) -> Learned {
    request.trace.record(|| Step::Start(Algorithm::Golem));
    let engine = problem.with_positives_as_facts();
    let mut judge = Judge::new(problem, &engine, BUDGET);
    let mut random = fastrand::Rng::with_seed(0);
    let learned = sequential_covering::cover(problem, request, &engine, |uncovered, clauses| {
        let mut sample = uncovered.to_vec();
        random.shuffle(&mut sample[1..]);
        sample.truncate(SCORED);
        judge.attempt(uncovered, clauses, |judge| {
            let search = |language: &Language| {
                let golem = Golem { judge, request, language };
                golem.grow(&sample).into_iter().filter_map(|rlgg| golem.reduce(&rlgg)).collect()
            };
            in_widening_languages(judge, uncovered, search)
        })
    });
    judge.finish(request, learned)
}

/// The relative least general generalisation of `examples`, reduced against the negatives. `None` if
/// every clause that covers them all covers a negative too.
pub fn generalise(problem: &Problem, examples: &[Value]) -> Option<Clause> {
    let engine = problem.with_positives_as_facts();
    let (mut judge, request) = (Judge::new(problem, &engine, BUDGET), Request::new(Goal::Definition));
    let examples = window::sample(examples, MAX_SELECTED);
    let attempt = judge.attempt(&examples, &[], |judge| {
        in_widening_languages(judge, &examples, |language| {
            let golem = Golem { judge, request: &request, language };
            let mut saturations = examples.iter().map(|&example| golem.saturate(example));
            let first = saturations.next().flatten();
            let rlgg = first.and_then(|first| saturations.try_fold(first, |rlgg, next| rlgg.with(&next?, judge)));
            rlgg.and_then(|rlgg| golem.reduce(&rlgg)).into_iter().collect()
        })
    });
    if let Attempt::Found(clauses) = attempt { clauses.into_iter().next() } else { None }
}

/// A generalisation grows fast with its depth, so shallow ones are tried first, and recursion last.
fn in_widening_languages(judge: &Judge, positives: &[Value], search: impl Fn(&Language) -> Vec<Clause>) -> Vec<Clause> {
    let problem = judge.problem;
    let mut plain = problem.bias.clone();
    plain.body.retain(|mode| mode.predicate() != Some(problem.target));
    let biases: &[&Bias] = if plain == problem.bias { &[&plain] } else { &[&plain, &problem.bias] };
    let mut found = Vec::new();
    for bias in biases {
        let (language, mut most) = (Language::of(bias, &problem.settings, Bounds::NONE), 0);
        let is_shallow = bias.body.len() > plain.body.len() && judge.keeps_recursion_short();
        let deepest = if is_shallow { 1 } else { problem.settings.max_depth.unwrap_or(MAX_DEPTH) };
        for max_depth in (1..=deepest).take_while(|_| !judge.is_spent()) {
            let clauses = search(&Language { bounds: Bounds { max_depth, ..language.bounds }, ..language });
            let covered = clauses.iter().map(|clause| judge.covered(clause, positives).len()).max().unwrap_or(0);
            found.extend(clauses);
            if covered == positives.len() {
                return found;
            }
            // Depth that did not help a clause that generalises will hardly help it next time.
            if covered <= most && most > 1 {
                break;
            }
            most = most.max(covered);
        }
    }
    found
}

struct Golem<'a> {
    judge: &'a Judge<'a>,
    request: &'a Request<'a>,
    language: &'a Language<'a>,
}

impl Golem<'_> {
    /// Ever more general clauses for the first of `positives`, none of which covers a negative.
    fn grow(&self, positives: &[Value]) -> Vec<Rlgg> {
        let Some(seed) = self.saturate(positives[0]) else { return Vec::new() };
        let (mut grown, mut left) = (vec![seed], positives[1..].to_vec());
        while let Some(current) = grown.last() {
            let mut best: Option<(Rlgg, Vec<Value>)> = None;
            for &example in left.iter().take(SAMPLE).take_while(|_| !self.judge.is_spent()) {
                let Some(rlgg) = self.saturate(example).and_then(|other| current.with(&other, self.judge)) else {
                    continue;
                };
                let test = Propagation::new(self.judge, &rlgg.clause);
                if self
                    .judge
                    .negatives()
                    .iter()
                    .filter(|&&negative| test.blocked_at(negative).is_none())
                    .nth(self.judge.noise())
                    .is_some()
                {
                    continue;
                }
                let missed = left.iter().copied().filter(|&positive| test.blocked_at(positive).is_some()).collect_vec();
                if missed.len() < best.as_ref().map_or(left.len(), |(_, missed)| missed.len()) {
                    best = Some((rlgg, missed));
                }
                if best.as_ref().is_some_and(|(_, missed)| missed.is_empty()) {
                    break;
                }
            }
            let Some((rlgg, missed)) = best else { break };
            self.rewrote(&current.clause, &rlgg.clause, Operation::LeastGeneralGeneralisation);
            left = missed;
            grown.push(rlgg);
        }
        // An example's own clause is no generalisation, and serves only if there is no other.
        grown.drain(..grown.len().saturating_sub(3).max(usize::from(grown.len() > 1)));
        grown
    }

    /// All that the background says about the example, down to the variables of the greatest depth.
    fn saturate(&self, example: Value) -> Option<Rlgg> {
        Some(Rlgg::of_bottom(self.judge.saturate(self.language, example)?, self.language))
    }

    fn reduce(&self, rlgg: &Rlgg) -> Option<Clause> {
        let reduced = self.judge.with_reserve(BUDGET / 10, || reduction::reduce(self.judge, rlgg, self.language))?;
        self.rewrote(&rlgg.clause, &reduced, Operation::NegativeReduction);
        Some(reduced)
    }

    fn rewrote(&self, from: &Clause, to: &Clause, operation: Operation) {
        self.request.trace.record(|| Step::Rewrite { from: vec![from.clone()], to: vec![to.clone()], operation });
    }
}
