//! The search for one clause: by size, keeping the most promising few of each size.
//!
//! A literal that only brings in a variable gains nothing yet, so such clauses have a lane of their own.
//! So do clauses with a negation, since some negation gains a little by chance almost anywhere.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::engine::gain::Counts;
use crate::learn::auto::beam_diversity::varied;
use crate::learn::objective::example_bits::Prices;
use crate::learn::objective::score;
use crate::learn::objective::theory_bits::Vocabulary;
use crate::learn::search::nearest_miss::NearestMiss;
use crate::learn::search::pruning;
use crate::learn::search::trace::{self, Step, Trace};
use crate::learn::space::language::{self, Draft};
use crate::learn::space::refine::{Child, Family, Node, Refiner, Wanted};
use crate::logic::{Clause, Term, Value, canonical, sym};

/// A node with more bindings than this for each example takes up more than one place in the beam.
const ROWS_PER_PLACE: usize = 12;
const MAX_ROWS: usize = 500_000;
/// Less work than this is not worth sharing among threads.
const PARALLEL_ROWS: usize = 300;

pub struct Beam<'a> {
    pub refiner: &'a Refiner<'a>,
    pub positives: &'a [Value],
    pub negatives: &'a [Value],
    pub vocabulary: &'a Vocabulary<'a>,
    pub prices: Prices,
    /// Whether a clause must bind the head's outputs.
    pub needs_outputs: bool,
    pub width: usize,
    /// An example that the clause must cover.
    pub seed: Option<Value>,
    /// The bounds that the user stated on what a clause covers.
    pub tolerates: &'a (dyn Fn(Counts) -> bool + Sync),
    pub trace: &'a Trace,
}

#[derive(Clone)]
pub struct Found {
    pub clause: Clause,
    pub covers: Counts,
    pub saving: f64,
}

#[derive(Default)]
pub struct Outcome {
    /// The best clause of each size that beat all smaller ones, and some that came close. Best first.
    pub found: Vec<Found>,
    pub nearest_miss: NearestMiss,
    pub work: u64,
    /// Whether a wider beam would have seen more.
    pub is_truncated: bool,
}

/// A child that has been counted but has no tables yet.
struct Pending {
    parent: Arc<Numbered>,
    child: Child,
    rank: f64,
}

impl Pending {
    fn has_negation(&self) -> bool {
        self.child.literals.iter().chain(&self.parent.node.draft.clause.body).any(is_negative)
    }
}

struct Numbered {
    node: Node,
    number: usize,
}

#[derive(Default)]
struct Level {
    gaining: Vec<Pending>,
    linking: Vec<Pending>,
}

impl Beam<'_> {
    pub fn search(&self, roots: Vec<Draft>, budget: u64) -> Outcome {
        let mut state = State {
            beam: self,
            outcome: Outcome::default(),
            levels: Vec::new(),
            seen: FxHashSet::default(),
            numbered: 0,
        };
        let roots = roots
            .into_iter()
            .filter_map(|root| Node::new(self.refiner.engine, root, self.positives, self.negatives, MAX_ROWS));
        let mut nodes: Vec<Arc<Numbered>> = roots.map(|node| state.number(node, None)).collect();
        nodes.iter().for_each(|root| {
            state.record(root.node.examples(), root.node.draft.clause.size(), || root.node.draft.clause.clone())
        });
        // The search ends after some sizes at which neither the best rank nor the best clause improved.
        let patience = 2 + self.width.ilog(6) as usize;
        let (mut best_so_far, mut idle_levels) = ((0.0, 0.0), 0);
        for added in 1.. {
            state.levels.resize_with(added + 2, Level::default);
            state.expand(&nodes, added);
            let level = std::mem::take(&mut state.levels[added]);
            if state.outcome.work > budget || self.refiner.engine.cancel().is_cancelled() {
                state.outcome.is_truncated = true;
                break;
            }
            let highest = level.gaining.iter().map(|pending| pending.rank).fold(0.0, f64::max);
            let standing = (highest.max(best_so_far.0), state.best_saving());
            idle_levels =
                if standing.0 > 1.02 * best_so_far.0 || standing.1 > best_so_far.1 { 0 } else { idle_levels + 1 };
            best_so_far = standing;
            if idle_levels >= patience && !state.outcome.found.is_empty() {
                state.outcome.is_truncated = true;
                break;
            }
            nodes.clear();
            for (lane, aversion) in [(level.gaining, 1.0), (level.linking, 0.5)] {
                let (negating, plain) = lane.into_iter().partition(Pending::has_negation);
                nodes.extend([plain, negating].into_iter().flat_map(|part| state.admit(part, aversion)));
            }
            if nodes.is_empty() && state.levels[added + 1].gaining.is_empty() {
                break;
            }
        }
        state.outcome.found.sort_by(|a, b| b.saving.total_cmp(&a.saving));
        state.outcome
    }

    /// The most that a clause of `size` literals could save.
    fn at_most(&self, covers: Counts, size: usize) -> f64 {
        self.prices.saving(covers, 2.0 * self.vocabulary.least_literal_bits() * (size - 1) as f64)
    }

    fn rank(&self, covers: Counts) -> f64 {
        score::information(covers, Counts::of(self.positives, self.negatives))
    }
}

struct State<'a> {
    beam: &'a Beam<'a>,
    outcome: Outcome,
    /// By the number of literals added to the root.
    levels: Vec<Level>,
    seen: FxHashSet<Clause>,
    numbered: usize,
}

impl State<'_> {
    const KEPT_PER_SIZE: usize = 2;

    fn best_saving(&self) -> f64 {
        self.outcome.found.iter().map(|found| found.saving).fold(0.0, f64::max)
    }

    fn expand(&mut self, nodes: &[Arc<Numbered>], added: usize) {
        let (beam, best) = (self.beam, self.best_saving());
        let children_of = |parent: &Arc<Numbered>| {
            let size = parent.node.draft.clause.size() + 1;
            let could_win = |&kept: &usize| beam.at_most(Counts { positive: kept as u64, negative: 0 }, size) >= best;
            let least_positives = (1..=parent.node.positive.example_count()).find(could_win).unwrap_or(usize::MAX / 2);
            let wanted = Wanted { lookahead: true, least_positives, ..Wanted::ALL };
            let Family { children, work } = beam.refiner.children(&parent.node, wanted);
            (work + 10 * children.len() as u64, children)
        };
        let is_large =
            nodes.len() > 1 && nodes.iter().map(|parent| parent.node.rows() + 50).sum::<usize>() > PARALLEL_ROWS;
        let families: Vec<_> = if is_large {
            nodes.par_iter().map(children_of).collect()
        } else {
            nodes.iter().map(children_of).collect()
        };
        for (parent, (work, children)) in nodes.iter().zip(families) {
            self.outcome.work += work;
            let before = parent.node.examples();
            for child in children {
                let covers = child.examples();
                let is_gaining = covers.negative < before.negative;
                if is_gaining || !parent.node.draft.is_complete() {
                    let size = parent.node.draft.clause.size() + child.literals.len();
                    self.record(covers, size, || parent.node.draft.with(&child.literals, &child.new_variables).clause);
                }
                if covers.negative == 0 {
                    continue;
                }
                let (own, inherited) =
                    (beam.rank(covers), beam.rank(before) * covers.positive as f64 / before.positive as f64);
                let level = &mut self.levels[added - 1 + child.literals.len()];
                if child.literals.len() == 1 && (child.binds_variables() || !is_gaining) {
                    let growth = (child.positive.bindings + child.negative.bindings) as f64
                        / (covers.positive + covers.negative) as f64;
                    let rank = own.max(inherited) + 1e-3 * covers.positive as f64 - 1e-6 * growth;
                    level.linking.push(Pending { parent: parent.clone(), child: child.clone(), rank });
                }
                if is_gaining {
                    level.gaining.push(Pending { parent: parent.clone(), child, rank: own });
                }
            }
        }
    }

    /// Notes a clause if it is among the best of its size and no smaller one is better.
    fn record(&mut self, covers: Counts, size: usize, clause: impl FnOnce() -> Clause) {
        let (beam, found) = (self.beam, &mut self.outcome.found);
        let at_most = beam.at_most(covers, size);
        if at_most <= 0.0 || !(beam.tolerates)(covers) {
            if found.is_empty() && size > 1 {
                self.outcome.nearest_miss.offer(covers, clause);
            }
            return;
        }
        let rivals =
            |saving: f64| found.iter().filter(|other| other.clause.size() <= size && other.saving >= saving).count();
        if rivals(at_most) >= Self::KEPT_PER_SIZE {
            return;
        }
        let clause = clause();
        let saving = beam.prices.saving(covers, beam.vocabulary.clause_bits(&clause));
        let is_repeat = || {
            found.iter().any(|other| {
                other.covers == covers && other.saving >= saving && canonical(&other.clause) == canonical(&clause)
            })
        };
        let keeps_seed =
            || beam.seed.is_none_or(|seed| !pruning::covers_at_most(beam.refiner.engine, &clause, &[seed], 0));
        let gives_outputs = || !beam.needs_outputs || beam.refiner.language.read(&clause).0.is_complete();
        if saving > 0.0 && rivals(saving) < Self::KEPT_PER_SIZE && !is_repeat() && keeps_seed() && gives_outputs() {
            found.push(Found { clause, covers, saving });
            let same_size = || found.iter().enumerate().filter(|(_, other)| other.clause.size() == size);
            if let Some((worst, _)) = same_size()
                .min_by(|a, b| a.1.saving.total_cmp(&b.1.saving))
                .filter(|_| same_size().count() > Self::KEPT_PER_SIZE)
            {
                found.remove(worst);
            }
        }
    }

    /// Builds the tables of as many of one lane's clauses as the beam has room for.
    fn admit(&mut self, mut lane: Vec<Pending>, aversion: f64) -> Vec<Arc<Numbered>> {
        let (beam, best) = (self.beam, self.best_saving());
        lane.retain(|Pending { parent, child, .. }| {
            let size = parent.node.draft.clause.size() + child.literals.len();
            size <= beam.refiner.language.bounds.max_body
                && beam.at_most(Counts { negative: 0, ..child.examples() }, size + 1) > best
        });
        let rows_per_place = ROWS_PER_PLACE * (beam.positives.len() + beam.negatives.len()).max(100);
        let (mut room, mut admitted) = (beam.width, Vec::new());
        for Pending { parent, child, .. } in varied(
            lane,
            aversion,
            |pending| pending.rank,
            |pending| (pending.child.positive.examples, pending.child.negative.examples),
        ) {
            let max_rows = (room * rows_per_place).min(MAX_ROWS);
            if (child.positive.bindings + child.negative.bindings) as usize > max_rows {
                self.outcome.is_truncated = true;
                if room == 0 {
                    break;
                }
                continue;
            }
            if !self.seen.insert(canonical(&parent.node.draft.with(&child.literals, &child.new_variables).clause)) {
                continue;
            }
            let Some(node) = parent.node.with(beam.refiner.engine, &child.literals, &child.new_variables, max_rows)
            else {
                continue;
            };
            self.outcome.work += 2 * (parent.node.rows() + node.rows()) as u64 + 200;
            let is_implied = !child.binds_variables()
                && node.negative.rows() == parent.node.negative.rows()
                && node.draft.variables == parent.node.draft.variables;
            if !is_implied
                && !only_renames(&node, parent.node.draft.variables.len())
                && (beam.seed.is_none() || node.positive.examples().next() == Some(0))
            {
                room = room.saturating_sub(node.rows().div_ceil(rows_per_place));
                admitted.push(self.number(node, Some(parent.number)));
            }
        }
        admitted
    }

    fn number(&mut self, node: Node, parent: Option<usize>) -> Arc<Numbered> {
        let covers = node.examples();
        let traced = || trace::Node {
            parent,
            clause: node.draft.clause.clone(),
            from_bottom: Vec::new(),
            covers,
            score: self.beam.rank(covers),
            pruned: None,
        };
        self.beam.trace.record(|| Step::Node(traced()));
        self.numbered += 1;
        Arc::new(Numbered { node, number: self.numbered - 1 })
    }
}

/// Whether each of the last literal's new variables always equals an older one, as after a step there and back.
fn only_renames(node: &Node, first_new: usize) -> bool {
    let rows = || node.positive.all_rows().chain(node.negative.all_rows());
    let is_bound = |var: &usize| node.draft.variables[*var].state == language::State::Bound;
    let is_copy = |new: usize| {
        is_bound(&new) && (0..first_new).filter(is_bound).any(|old| rows().all(|row| row[new] == row[old]))
    };
    first_new < node.draft.variables.len() && (first_new..node.draft.variables.len()).all(is_copy)
}

fn is_negative(literal: &Term) -> bool {
    literal.predicate().is_some_and(|called| matches!(called.name, sym::NEGATION | sym::NOT_UNIFY))
}
