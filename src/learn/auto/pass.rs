//! One pass of sequential covering with the beam search, which fills the pool as it goes.

use itertools::Itertools;

use super::beam::Beam;
use super::cost::Cost;
use super::pool::Pool;
use crate::engine::coverage;
use crate::engine::gain::Counts;
use crate::learn::search::pruning;
use crate::learn::search::sequential_covering::{self, Attempt, select};
use crate::learn::search::trace::Step;
use crate::learn::search::window::{self, Window};
use crate::learn::space::refine::Refiner;
use crate::learn::{Goal, Learned, Request};
use crate::logic::{Clause, Value};
use crate::task::Algorithm;

/// A clause that must be exact shows itself on few examples, since counterexamples are added to them.
const EXACT_SAMPLE: usize = 128;
const NOISY_SAMPLE: usize = 800;
/// How many of one search's clauses go to the pool.
const POOLED: usize = 6;
/// What a literal must save, in examples, to stay in the plainer form of a clause.
const STRICT_PRICE: f64 = 3.0;

/// What the passes over one problem share.
pub struct Passes<'a> {
    pub pool: Pool<'a>,
    pub work: u64,
    pub nearest_miss: Option<Clause>,
    /// Whether a wider beam would have seen more in the last pass.
    pub is_truncated: bool,
    refiner: &'a Refiner<'a>,
    request: &'a Request<'a>,
    exact_window: Window<'a>,
    noisy_window: Window<'a>,
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub cost: Cost,
    pub width: usize,
    pub budget: u64,
    /// The pass ends after this many clauses that cover only a sliver of the rest; later, if it is nearly done.
    pub patience: usize,
}

impl<'a> Passes<'a> {
    pub fn new(pool: Pool<'a>, refiner: &'a Refiner<'a>, request: &'a Request<'a>) -> Self {
        let [exact_window, noisy_window] =
            [EXACT_SAMPLE, NOISY_SAMPLE].map(|size| Window::new(&pool.problem.negatives, size));
        Self { pool, work: 0, nearest_miss: None, is_truncated: false, refiner, request, exact_window, noisy_window }
    }

    /// The `kept` clauses are taken first, without a search. If there are `starts`, only they are refined.
    pub fn run(&mut self, plan: Plan, kept: &[Clause], starts: &[Clause]) -> Learned {
        let (problem, request) = (self.pool.problem, self.request);
        request.trace.record(|| Step::Start(Algorithm::Auto));
        let kind = if plan.cost == Cost::Exact { "cover no negative" } else { "may cover a few negatives" };
        request
            .trace
            .record(|| Step::Remark(format!("A pass with a beam of {}, for clauses that {kind}.", plan.width)));
        let (end, mut patches) = (self.work.saturating_add(plan.budget), 0);
        self.is_truncated = false;
        sequential_covering::cover(problem, request, &problem.engine, |uncovered, so_far| {
            if let Some(clause) = kept.get(so_far.len()) {
                return Attempt::Found(vec![clause.clone()]);
            }
            let is_nearly_done = 5 * uncovered.len() <= problem.positives.len();
            if self.work >= end || patches >= plan.patience.saturating_mul(if is_nearly_done { 4 } else { 1 }) {
                self.is_truncated = true;
                return Attempt::Found(Vec::new());
            }
            let found = self.best_clauses(uncovered, starts, plan, end - self.work);
            let is_patch = |clause: &Clause| {
                12 * coverage::of_clause(&problem.engine, clause, uncovered).count_ones(..) < uncovered.len()
            };
            patches += usize::from(plan.patience < usize::MAX && found.first().is_some_and(is_patch));
            Attempt::Found(found)
        })
    }

    /// Best first. All of them are in the pool afterwards.
    fn best_clauses(&mut self, uncovered: &[Value], starts: &[Clause], plan: Plan, budget: u64) -> Vec<Clause> {
        let (problem, request, language) = (self.pool.problem, self.request, self.refiner.language);
        let is_exact = plan.cost == Cost::Exact;
        let positives = window::sample(uncovered, if is_exact { EXACT_SAMPLE } else { NOISY_SAMPLE });
        let per_positive = uncovered.len() as f64 / positives.len() as f64;
        loop {
            let window = if is_exact { &mut self.exact_window } else { &mut self.noisy_window };
            let weight = window.weight();
            let scaled = |covers: Counts| Counts {
                positive: (covers.positive as f64 * per_positive) as u64,
                negative: (covers.negative as f64 * weight) as u64,
            };
            let beam = Beam {
                refiner: self.refiner,
                positives: &positives,
                negatives: &window.negatives,
                cost: plan.cost.on_samples(per_positive, weight),
                width: plan.width,
                seed: request.seed(),
                tolerates: &|covers| problem.tolerates(scaled(covers)),
                trace: request.trace,
            };
            let roots = if starts.is_empty() {
                request.roots(&language, &positives)
            } else {
                starts.iter().map(|start| language.read(start).0).collect()
            };
            let outcome = beam.search(roots, budget);
            self.work += outcome.work;
            self.is_truncated |= outcome.is_truncated;
            self.nearest_miss =
                outcome.nearest_miss.into_clause().as_ref().map(pruning::tidy).or(self.nearest_miss.take());

            let (mut clauses, mut is_refuted) = (Vec::new(), false);
            for (rank, found) in outcome.found.into_iter().take(POOLED).enumerate() {
                // On a sample, a runner-up is seldom worth a pass over all the examples.
                if rank > 1
                    && is_exact
                    && problem.negatives.len() > 50 * EXACT_SAMPLE
                    && matches!(request.goal, Goal::Definition)
                {
                    break;
                }
                let is_as_good = |shorter: &Clause| {
                    pruning::covers_at_most(&problem.engine, shorter, &window.negatives, found.covers.negative as usize)
                };
                let clause = pruning::drop_literals(
                    &found.clause,
                    &language,
                    request.start().map_or(0, |start| start.body.len()),
                    is_as_good,
                );
                let entry = self.pool.add(if request.start().is_some() { clause } else { pruning::tidy(&clause) });
                if rank == 0 && is_exact && window.add(&select(&problem.negatives, &entry.negatives)) {
                    is_refuted = true;
                    break;
                }
                clauses.extend(
                    (entry.is_tolerated && (!is_exact || entry.covers.negative == 0)).then(|| entry.clause.clone()),
                );
            }
            if let Some(best) =
                clauses.first().filter(|_| matches!(plan.cost, Cost::Noisy { .. }) && request.start().is_none())
            {
                clauses.extend(self.pool_plainer_form(&best.clone(), &positives));
            }
            if !is_refuted {
                return clauses.into_iter().unique().collect();
            }
            request.trace.record(|| Step::NewClause { uncovered: uncovered.len() });
        }
    }

    /// Also pools the clause without the literals that reject too few negatives to be more than noise.
    fn pool_plainer_form(&mut self, clause: &Clause, positives: &[Value]) -> Option<Clause> {
        let problem = self.pool.problem;
        let cost = Cost::tolerant(problem, STRICT_PRICE).on_samples(1.0, self.noisy_window.weight());
        let saving = |clause: &Clause| {
            let covers = coverage::counts(&problem.engine, clause, positives, &self.noisy_window.negatives);
            cost.saving(covers, clause.size() as f64)
        };
        let mut best = saving(clause);
        let plainer = pruning::drop_literals(clause, &self.refiner.language, 0, |shorter| {
            let own = saving(shorter);
            best = best.max(own);
            own == best
        });
        let entry = self.pool.add(pruning::tidy(&plainer));
        entry.is_tolerated.then(|| entry.clause.clone())
    }
}
