//! One more clause, which may have to cover a seed or to finish what the user began.

use itertools::Itertools;

use super::beam::{Passes, Plan};
use super::programs;
use super::store::Store;
use super::tuning::{CLAUSE_WIDTH, MAX_WORK, SEARCH_WEIGHT, WEIGHT};
use crate::learn::classic::foil;
use crate::learn::objective::example_bits::Prices;
use crate::learn::{Learned, Request};

const ALTERNATIVES: usize = 6;

pub fn learn(store: &mut Store, request: &Request) -> Learned {
    let problem = store.problem;
    if let Some(start) = request.start().filter(|_| programs::applies(problem))
        && let Some(clause) = programs::finish(problem, start, programs::BUDGET / 4)
    {
        return Learned { is_program: true, output: problem.output, ..Learned::of(vec![clause]) };
    }
    let (width, budget) = (problem.settings.beam.unwrap_or(CLAUSE_WIDTH), MAX_WORK / 10);
    let tolerant = store.pool.code.prices(None, WEIGHT).on_samples(1.0, 1.5);
    let (mut passes, mut found) = (Passes::new(problem, request), Vec::new());
    let mut keep = |store: &mut Store, learned: Learned| {
        let cost = store.offer(learned.clauses.clone()).map(|candidate| candidate.cost(SEARCH_WEIGHT));
        found.extend(cost.filter(|_| !learned.clauses.is_empty()).map(|cost| (cost, learned)));
        !found.is_empty()
    };
    for prices in [Prices::EXACT, tolerant].into_iter().skip(usize::from(problem.is_positive_only)) {
        let learned = passes.run(store, Plan { prices, width, budget }, &[], &[]);
        if keep(store, learned) && (store.is_exact() || problem.is_handful()) {
            break;
        }
    }
    // Only FOIL grows a single recursive clause.
    if !store.is_exact() && problem.may_recurse() {
        let learned = foil::learn_within(problem, request, store.refiner.language, budget / 3);
        keep(store, learned);
    }
    let mut best = found.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, learned)| learned).unwrap_or_default();
    // Every clause in the pool was found for this request, by one pass or another.
    let others = store
        .pool
        .entries
        .values()
        .filter(|entry| entry.is_tolerated && !best.clauses.is_empty() && !best.clauses.contains(&entry.clause));
    let ranked =
        others.sorted_by(|a, b| tolerant.saving(b.covers, b.bits).total_cmp(&tolerant.saving(a.covers, a.bits)));
    best.alternatives = best
        .alternatives
        .iter()
        .chain(ranked.map(|entry| &entry.clause))
        .unique()
        .take(ALTERNATIVES)
        .cloned()
        .collect();
    Learned { nearest_miss: store.nearest_miss.take(), output: problem.output, ..best }
}
