//! Theories without recursion: ever wider passes fill the pool, until more work is unlikely to pay.

use itertools::Itertools;

use super::cost::Cost;
use super::pass::{Passes, Plan};
use super::pool::Pool;
use super::set_cover::{self, Selection};
use super::{exact, language_for, noise};
use crate::learn::objective::score;
use crate::learn::space::refine::Refiner;
use crate::learn::{Learned, Problem, Request};
use crate::logic::Clause;

/// Budgets count rows visited, so that a slow machine gives the same theory.
#[derive(Clone, Copy)]
pub struct Effort {
    /// Up to here, the search goes on unless the theory is convincing.
    pub usual: u64,
    /// Up to here, it goes on while there is reason to hope.
    pub most: u64,
}

impl Effort {
    pub const FULL: Self = Self { usual: 2_000_000, most: 900_000_000 };
    pub const BRIEF: Self = Self { usual: 300_000, most: 3_000_000 };
    pub const GLANCE: Self = Self { usual: 0, most: 200_000 };
}

const FIRST_WIDTH: usize = 2;
const PATIENCE: usize = 2;
/// The exact search has no hope of ending for a longer theory.
const PROVABLE_LENGTH: f64 = 10.0;
const WIDENING: usize = 3;
/// A round must raise the tolerant theory's saving by this factor to count as progress.
const PROGRESS: f64 = 1.03;
/// A clause is no accident if the bits that it saves are this many times its own.
const CONVINCING: f64 = 1.5;
/// A clause for one positive only memorises it if its body is this long, and the rest of the theory covers this many.
const MEMORISING_BODY: usize = 4;
const MIN_COVERED_BY_RULE: u64 = 10;
/// A theory is patchy if doubtful clauses cover more than one positive in this many.
const PATCHY: u64 = 20;
/// A theory is nearly right with at most one error for this many positives.
const NEARLY_RIGHT: u64 = 30;
/// Roughly what a literal takes to write down.
pub const BITS_PER_LITERAL: f64 = 5.0;

pub fn learn(problem: &Problem, request: &Request, effort: Effort) -> Learned {
    let refiner = Refiner::new(&problem.engine, language_for(problem), problem.target);
    let passes = Passes::new(Pool::new(problem), &refiner, request);
    let needed = passes.pool.needed.count_ones(..) as u64;
    let mut search =
        Search { problem, passes, needed, effort, exact: Selection::default(), tolerant: Selection::default() };
    let width = search.widen();

    let (is_clean, is_nearly_right, exceptions) =
        (search.is_clean(), search.is_nearly_right(), search.without_exceptions());
    let Search { mut passes, mut exact, mut tolerant, .. } = search;
    let mut learned = Learned { nearest_miss: passes.nearest_miss.take(), ..Learned::default() };
    if let Some((rule, exception)) = exceptions.filter(|_| is_clean) {
        learned
            .remarks
            .push("a positive that needs a long clause of its own was left out: its label may be wrong".into());
        return Learned { clauses: rule.clauses(&passes.pool), nearest_miss: Some(exception), ..learned };
    }
    if is_clean {
        if exact.covers.positive == needed && exact.length <= PROVABLE_LENGTH {
            (exact, learned.is_smallest) =
                exact::shrink(&refiner, &mut passes.pool, exact, exact::Pruning::ALL, effort.usual / 8);
        }
        learned.clauses = exact.clauses(&passes.pool);
        return learned;
    }
    if !problem.is_positive_only {
        if passes.work < effort.most && needed >= noise::MIN_POSITIVES && !is_nearly_right && !problem.is_cancelled() {
            tolerant = noise::prune(&mut passes, &refiner, width, effort);
        }
        learned.remarks.push("no short theory fits every example, so some labels were taken for noise".into());
    }
    learned.clauses = tolerant.clauses(&passes.pool);
    learned
}

struct Search<'a> {
    problem: &'a Problem,
    passes: Passes<'a>,
    /// How many positives there are to cover.
    needed: u64,
    effort: Effort,
    /// The best theory that covers no negative, and the best that may.
    exact: Selection,
    tolerant: Selection,
}

impl Search<'_> {
    /// Returns the last width.
    fn widen(&mut self) -> usize {
        let (mut width, mut idle_rounds) = (self.problem.settings.beam.unwrap_or(FIRST_WIDTH).max(1), 0);
        let tolerant_cost = Cost::tolerant(self.problem, 1.0);
        loop {
            let (exact_before, tolerant_before, work_before) =
                (self.exact.saving(Cost::Exact), self.tolerant.saving(tolerant_cost), self.passes.work);
            let is_truncated = self.round(width);
            let has_improved = match self.is_clean() {
                true => self.exact.saving(Cost::Exact) > exact_before + 1e-9,
                false => self.tolerant.saving(tolerant_cost) > tolerant_before * PROGRESS,
            };
            idle_rounds = if has_improved { 0 } else { idle_rounds + 1 };
            let after_next_round = self.passes.work + (self.passes.work - work_before) * WIDENING as u64;
            if after_next_round > self.allowance(idle_rounds)
                || !is_truncated
                || self.problem.settings.beam.is_some()
                || self.problem.is_cancelled()
            {
                return width;
            }
            width *= WIDENING;
        }
    }

    /// Tells whether a wider beam would have seen more.
    fn round(&mut self, width: usize) -> bool {
        let budget = self.effort.most.saturating_sub(self.passes.work) / 2;
        let mut is_truncated = false;
        if !self.problem.is_positive_only && !self.expects_noise() {
            let patience = if self.may_be_noisy() { PATIENCE } else { usize::MAX };
            let kept = self.convincing().clauses(&self.passes.pool);
            self.passes.run(Plan { cost: Cost::Exact, width, budget, patience }, &kept, &[]);
            is_truncated = self.passes.is_truncated;
            self.exact = set_cover::select(&self.passes.pool, Cost::Exact);
        }
        if self.may_be_noisy() && (!self.is_perfect() || self.is_patchy()) {
            let cost = Cost::tolerant(self.problem, 1.0);
            self.passes.run(
                Plan {
                    cost: noise::search_cost(cost, if width.ilog(WIDENING).is_multiple_of(2) { 1.0 } else { 2.0 }),
                    width,
                    budget,
                    patience: usize::MAX,
                },
                &[],
                &[],
            );
            is_truncated |= self.passes.is_truncated;
        }
        self.tolerant = set_cover::select(&self.passes.pool, Cost::tolerant(self.problem, 1.0));
        if self.expects_noise() {
            self.exact = set_cover::select(&self.passes.pool, Cost::Exact);
        } else if !self.is_perfect() && self.looks_too_general() {
            // Splitting a clause that is nearly right is far easier than finding its parts from nothing.
            let (kept, crude) =
                (self.convincing().clauses(&self.passes.pool), self.tolerant.clauses(&self.passes.pool));
            self.passes.run(Plan { cost: Cost::Exact, width, budget, patience: PATIENCE }, &kept, &crude);
            self.exact = set_cover::select(&self.passes.pool, Cost::Exact);
        }
        is_truncated
    }

    /// How much work the theory so far warrants, after some rounds that did not improve it.
    fn allowance(&self, idle_rounds: usize) -> u64 {
        let Effort { usual, most } = self.effort;
        match (self.is_clean(), self.is_perfect(), idle_rounds) {
            // A theory that fits: only doubtful clauses are a reason to go on.
            (true, true, _) if self.convincing().chosen.len() == self.exact.chosen.len() => 0,
            (true, true, 0) if self.is_patchy() => most / 4,
            (true, true, 1) if self.is_patchy() => most / 50,
            (true, true, 0) => 3 * usual,
            // Clean labels, some of them still unexplained.
            (true, false, 0 | 1) => most,
            (true, false, _) => most / 4,
            // Noise, unless it is a crude theory that looks like noise.
            (false, false, 0..=2) if self.looks_too_general() => most / 3,
            (false, ..) if self.is_nearly_right() => usual,
            (false, _, 0) => most / 20,
            (false, _, 1) => 10 * usual,
            _ => usual,
        }
    }

    /// The exact clauses that say far more about the labels than they take to write, and so are no accident.
    fn convincing(&self) -> Selection {
        let pool = &self.passes.pool;
        let pays = |&(&position, unique): &(&usize, usize)| {
            let evidence = score::subset_bits((unique + self.problem.negatives.len()) as u64, unique as u64);
            evidence >= CONVINCING * BITS_PER_LITERAL * pool.entries[position].clause.size() as f64
        };
        Selection::of(
            pool,
            self.exact
                .chosen
                .iter()
                .zip(self.exact.unique_positives(pool))
                .filter(pays)
                .map(|(&position, _)| position)
                .collect(),
        )
    }

    /// The exact theory without a clause that only memorises, and that clause, if all else is convincing.
    fn without_exceptions(&self) -> Option<(Selection, Clause)> {
        let (rule, pool) = (self.convincing(), &self.passes.pool);
        let exception = self
            .exact
            .chosen
            .iter()
            .filter(|position| !rule.chosen.contains(position))
            .exactly_one()
            .ok()
            .map(|&position| &pool.entries[position])?;
        let is_memorised = exception.covers.positive == 1 && exception.clause.body.len() >= MEMORISING_BODY;
        (is_memorised && self.may_be_noisy() && rule.covers.positive >= MIN_COVERED_BY_RULE)
            .then(|| (rule, exception.clause.clone()))
    }

    /// Many positives rest on clauses that may be accidents.
    fn is_patchy(&self) -> bool {
        self.needed >= noise::MIN_POSITIVES && PATCHY * (self.needed - self.convincing().covers.positive) > self.needed
    }

    /// The tolerant theory misses under a tenth of the positives, and covers over three negatives for each that
    /// it misses. Noise would make errors of both kinds.
    fn looks_too_general(&self) -> bool {
        let missed = self.needed - self.tolerant.covers.positive;
        !self.problem.is_positive_only
            && !self.expects_noise()
            && 10 * missed < self.needed
            && 3 * missed < self.tolerant.covers.negative
    }

    fn is_nearly_right(&self) -> bool {
        NEARLY_RIGHT * (self.needed - self.tolerant.covers.positive + self.tolerant.covers.negative) <= self.needed
    }

    fn is_perfect(&self) -> bool {
        self.exact.covers.positive == self.needed
    }

    /// The user has allowed for noise in many examples, so no pass insists on exact clauses.
    fn expects_noise(&self) -> bool {
        let settings = &self.problem.settings;
        self.needed >= noise::MIN_POSITIVES
            && settings.noise.is_some_and(|noise| noise > 0)
            && settings.min_accuracy.is_some_and(|least| least < 1.0)
    }

    fn may_be_noisy(&self) -> bool {
        self.problem.is_positive_only || self.problem.settings.noise != Some(0)
    }

    fn is_clean(&self) -> bool {
        !self.may_be_noisy() || noise::is_clean(&self.passes.pool, &self.exact, &self.tolerant)
    }
}
