//! One pass of sequential covering with the beam search, which fills the pool as it goes.

use itertools::Itertools;

use super::search::{Beam, Found};
use crate::engine::coverage;
use crate::engine::gain::Counts;
use crate::learn::auto::store::Store;
use crate::learn::auto::tuning::PATIENCE;
use crate::learn::objective::example_bits::Prices;
use crate::learn::objective::tuning::HANDFUL;
use crate::learn::search::pruning;
use crate::learn::search::sequential_covering::{self, Attempt, select};
use crate::learn::search::trace::Step;
use crate::learn::search::window::{self, Window, Windowed};
use crate::learn::{Goal, Learned, Problem, Request};
use crate::logic::{Clause, Value};
use crate::task::Algorithm;

/// A clause that must be exact shows itself on few examples, since counterexamples are added to them.
const EXACT_SAMPLE: usize = 128;
const NOISY_SAMPLE: usize = 800;
/// How many of one search's clauses go to the pool.
const POOLED: usize = 6;

/// What the passes of one turn share.
pub struct Passes<'a> {
    pub work: u64,
    /// Whether a wider beam would have seen more.
    pub is_truncated: bool,
    request: &'a Request<'a>,
    /// For exact clauses, and for the others.
    windows: [Window<'a>; 2],
    is_exact: bool,
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub prices: Prices,
    pub width: usize,
    pub budget: u64,
}

impl<'a> Windowed<'a> for Passes<'a> {
    fn window(&mut self) -> &mut Window<'a> {
        &mut self.windows[usize::from(!self.is_exact)]
    }
}

impl<'a> Passes<'a> {
    pub fn new(problem: &'a Problem, request: &'a Request<'a>) -> Self {
        let windows = [EXACT_SAMPLE, NOISY_SAMPLE].map(|size| Window::new(&problem.negatives, size));
        Self { work: 0, is_truncated: false, request, windows, is_exact: true }
    }

    /// The `kept` clauses are taken first, without a search. If there are `starts`, only they are refined.
    pub fn run(&mut self, store: &mut Store, plan: Plan, kept: &[Clause], starts: &[Clause]) -> Learned {
        let (problem, request) = (store.problem, self.request);
        self.is_exact = plan.prices == Prices::EXACT;
        request.trace.record(|| Step::Start(Algorithm::Auto));
        let kind = if self.is_exact { "cover no negative" } else { "may cover a few negatives" };
        request
            .trace
            .record(|| Step::Remark(format!("A pass with a beam of {}, for clauses that {kind}.", plan.width)));
        let (end, mut patches) = (self.work.saturating_add(plan.budget), 0);
        let is_patient = !self.is_exact || problem.settings.noise == Some(0);
        sequential_covering::cover(problem, request, &problem.engine, |uncovered, so_far| {
            if let Some(clause) = kept.get(so_far.len()) {
                return Attempt::Found(vec![clause.clone()]);
            }
            let is_nearly_done = uncovered.len() <= (problem.positives.len() / 5).max(HANDFUL as usize);
            if self.work >= end || (!is_patient && patches >= PATIENCE * if is_nearly_done { 4 } else { 1 }) {
                self.is_truncated = true;
                return Attempt::Found(Vec::new());
            }
            let found = self.best_clauses(store, uncovered, starts, Plan { budget: end - self.work, ..plan });
            let is_patch = |clause: &Clause| {
                let covered = coverage::of_clause(&problem.engine, clause, uncovered).count_ones(..);
                12 * covered < uncovered.len()
                    || store.pool.code.evidence(covered as u64) < store.pool.vocabulary.clause_bits(clause) / 2.0
            };
            patches += usize::from(!is_patient && found.first().is_some_and(is_patch));
            Attempt::Found(found)
        })
    }

    /// Best first. All of them are in the pool afterwards.
    fn best_clauses(&mut self, store: &mut Store, uncovered: &[Value], starts: &[Clause], plan: Plan) -> Vec<Clause> {
        let (problem, request, language) = (store.problem, self.request, store.refiner.language);
        let positives = window::sample(uncovered, if self.is_exact { EXACT_SAMPLE } else { NOISY_SAMPLE });
        let per_positive = uncovered.len() as f64 / positives.len() as f64;
        let mut roots = starts.iter().map(|start| language.read(start).0).collect_vec();
        if roots.is_empty() {
            roots = request.roots(&language, &positives);
        }
        self.search_and_refute(|passes| {
            let window = &passes.windows[usize::from(!passes.is_exact)];
            let scaled = |covers: Counts| Counts {
                positive: (covers.positive as f64 * per_positive) as u64,
                negative: (covers.negative as f64 * window.weight()) as u64,
            };
            let beam = Beam {
                refiner: store.refiner,
                vocabulary: &store.pool.vocabulary,
                positives: &positives,
                negatives: &window.negatives,
                prices: plan.prices.on_samples(per_positive, window.weight()),
                width: plan.width,
                seed: request.seed(),
                needs_outputs: problem.output.is_some(),
                tolerates: &|covers| problem.tolerates(scaled(covers)),
                trace: request.trace,
            };
            let outcome = beam.search(roots.clone(), plan.budget);
            passes.work += outcome.work;
            passes.is_truncated |= outcome.is_truncated;
            store.nearest_miss =
                outcome.nearest_miss.into_clause().as_ref().map(pruning::tidy).or(store.nearest_miss.take());
            let (clauses, counterexamples) = passes.pool(store, outcome.found, &positives, plan.prices);
            if !counterexamples.is_empty() {
                request.trace.record(|| Step::NewClause { uncovered: uncovered.len() });
            }
            (clauses, counterexamples)
        })
    }

    /// Prunes and pools what a search found. Gives the acceptable clauses, or the negatives that refute the best.
    fn pool(
        &self,
        store: &mut Store,
        found: Vec<Found>,
        positives: &[Value],
        prices: Prices,
    ) -> (Vec<Clause>, Vec<Value>) {
        let (problem, language, start) = (store.problem, store.refiner.language, self.request.start());
        let window = &self.windows[usize::from(!self.is_exact)];
        // On a sample, a runner-up is seldom worth a pass over all the examples.
        let is_costly = self.is_exact
            && problem.negatives.len() > 50 * EXACT_SAMPLE
            && matches!(self.request.goal, Goal::Definition);
        let mut clauses = Vec::new();
        for (rank, Found { clause, .. }) in found.into_iter().take(if is_costly { 2 } else { POOLED }).enumerate() {
            let pruned = pruning::prune(
                &problem.engine,
                &clause,
                &language,
                start.map_or(0, |start| start.body.len()),
                &window.negatives,
                |_| true,
            );
            let entry = store.pool.add(if start.is_some() { pruned } else { pruning::tidy(&pruned) });
            if rank == 0 && self.is_exact && entry.covers.negative > 0 {
                return (Vec::new(), select(&problem.negatives, &entry.negatives));
            }
            clauses.extend((entry.is_tolerated && (!self.is_exact || entry.is_exact())).then(|| entry.clause.clone()));
        }
        if let Some(best) = clauses.first().filter(|_| !self.is_exact && start.is_none()) {
            // At the full price of its literals, the clause may be better off without some.
            let prices = Prices { theory: 1.0, ..prices.on_samples(1.0, window.weight()) };
            let saving = |clause: &Clause| {
                prices.saving(
                    coverage::counts(&problem.engine, clause, positives, &window.negatives),
                    store.pool.vocabulary.clause_bits(clause),
                )
            };
            let mut most = saving(best);
            let plainer = pruning::drop_literals(best, &language, 0, |shorter| {
                let own = saving(shorter);
                most = most.max(own);
                own == most
            });
            let entry = store.pool.add(pruning::tidy(&plainer));
            clauses.extend(entry.is_tolerated.then(|| entry.clause.clone()));
        }
        (clauses.into_iter().unique().collect(), Vec::new())
    }
}
