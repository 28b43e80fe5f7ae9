//! Progol (Muggleton 1995): build the bottom clause of a seed example, then search the clauses that
//! subsume it, best first.

mod background;
mod lattice;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::background::Background;
use crate::engine::gain::{Counts, foil_gain};
use crate::engine::{Engine, Probe};
use crate::learn::objective::score;
use crate::learn::search::nearest_miss::NearestMiss;
use crate::learn::search::sequential_covering::{self, Attempt};
use crate::learn::search::trace::{self, Cutoff, Step};
use crate::learn::search::window::{self, Window, Windowed};
use crate::learn::search::{pruning, termination};
use crate::learn::space::bottom::{self, Bottom};
use crate::learn::space::language::{Draft, Language};
use crate::learn::space::refine::{Extent, Node, tally};
use crate::learn::{Learned, Problem, Request};
use crate::logic::{Clause, Value, Var};
use crate::task::Algorithm;
use crate::task::settings::{Score, SeedChoice};

const NODES: usize = 5000;
/// How many seeds compete for each clause, unless the first is asked for.
const SEEDS: usize = 3;
/// After this many seeds in a row that yield nothing, the rest are taken for noise.
const MAX_BARREN_SEEDS: usize = 4;
const WINDOW: usize = 1500;
const MAX_ROWS: usize = 30_000;
/// Rows visited for each node that the user allows, on average.
const WORK_PER_NODE: u64 = 10_000;
/// What a literal costs a node in the queue, as a share of the greatest possible gain.
const TOLL_PER_LITERAL: f64 = 0.04;
const ALTERNATIVES: usize = 6;

pub(in crate::learn) fn learn(problem: &Problem, request: &Request) -> Learned {
    request.trace.record(|| Step::Start(Algorithm::Progol));
    let background = Background::new(problem);
    let language = Language::new(problem, bottom::default_bounds(problem.layout));
    let mut window = Window::new(&problem.negatives, WINDOW);
    let (mut barren, mut nearest_miss, mut has_full_bottom) = (0, None, false);

    let covers = |learned: &[Clause], clause: &Clause, examples: &[Value]| background.covers(learned, clause, examples);
    let mut learned = sequential_covering::cover_by(problem, request, covers, |uncovered, clauses| {
        let (theory, with_base_cases) = ([&problem.theory, clauses].concat(), background.after(clauses));
        let engine = with_base_cases.as_ref().unwrap_or(&background.with_positives);
        let positives = window::sample(uncovered, 2 * WINDOW);
        let mut seeds = uncovered;
        loop {
            let found = window.search_and_refute(|window| {
                let lattice = Lattice {
                    problem,
                    request,
                    engine,
                    language: &language,
                    positives: &positives,
                    window,
                    theory: &theory,
                };
                let best = lattice.best_of(seeds);
                let mut found = lattice.finished(&best);
                if with_base_cases.is_some() {
                    found.retain(|clause| {
                        !clause.is_recursive() || lattice.accepts_added(background.really_adds(clauses, clause))
                    });
                }
                nearest_miss = nearest_miss.take().or(best.turned_down.into_clause());
                has_full_bottom |= best.has_full_bottom;
                barren = if found.is_empty() { barren + 1 } else { 0 };
                let refutable = found.first().filter(|_| !problem.is_positive_only);
                let counterexamples = refutable.map(|best| window.counterexamples(engine, best));
                (found, counterexamples.unwrap_or_default())
            });
            if !found.is_empty() || barren >= MAX_BARREN_SEEDS {
                return Attempt::Found(found);
            }
            // A seed that yields nothing yet may do so once there is a base case, so it is only passed over.
            if !(background.uses_base_cases() && request.seed().is_none() && seeds.len() > 1) {
                return Attempt::SkipSeed;
            }
            seeds = &seeds[1..];
        }
    });
    learned.clauses = pruning::drop_clauses(problem, &background.with_positives, learned.clauses);
    learned.nearest_miss = nearest_miss;
    if has_full_bottom {
        learned.remarks.push(format!(
            "a bottom clause was cut at its limit of {} literals or {} calls; a lower recall or depth leaves room for the rest",
            bottom::MAX_LITERALS,
            bottom::MAX_CALLS
        ));
    }
    learned
}

/// The search among the clauses that subsume a bottom clause.
struct Lattice<'a> {
    problem: &'a Problem,
    request: &'a Request<'a>,
    engine: &'a Engine,
    language: &'a Language<'a>,
    positives: &'a [Value],
    window: &'a Window<'a>,
    theory: &'a [Clause],
}

#[derive(Default)]
struct Best {
    /// Each acceptable clause that was the best when it was found, with its score.
    accepted: Vec<(f64, Clause)>,
    /// The positives that the last of them covers.
    covered: u64,
    turned_down: NearestMiss,
    has_full_bottom: bool,
}

/// A clause that subsumes the bottom clause, waiting to be refined.
struct Open {
    parent: Option<Rc<Node>>,
    draft: Draft,
    /// The bottom clause's variable that each of the clause's stands for. Split variables share one.
    images: SmallVec<[Var; 8]>,
    from_bottom: SmallVec<[usize; 6]>,
    covers: Counts,
    number: usize,
}

/// The open clauses, by priority. Of equals, a new one comes first, and then the oldest.
#[derive(Default)]
struct Agenda {
    open: Vec<Option<Open>>,
    queue: BinaryHeap<(i64, bool, Reverse<usize>)>,
    traced: usize,
}

impl Agenda {
    fn pop(&mut self) -> Option<Open> {
        let (.., Reverse(position)) = self.queue.pop()?;
        self.open[position].take()
    }
}

impl Lattice<'_> {
    /// Searches the bottom clauses of a few of `seeds`.
    fn best_of(&self, seeds: &[Value]) -> Best {
        let tries_one = self.request.seed().is_some() || self.problem.settings.seed_example == Some(SeedChoice::First);
        let mut best = Best::default();
        for seed in window::sample(seeds, if tries_one { 1 } else { SEEDS }) {
            // Another seed is unlikely to beat a clause that covers half of what is left.
            if 2 * best.covered > self.positives.len() as u64 {
                break;
            }
            for bottom in bottom::saturate(self.engine, self.language, seed) {
                self.request.trace.record(|| Step::Bottom { seed, clause: bottom.draft.clause.clone() });
                best.has_full_bottom |= bottom.is_full();
                self.run(&bottom, &mut best);
            }
        }
        best
    }

    /// The best few clauses, pruned, that end when they run.
    fn finished(&self, best: &Best) -> Vec<Clause> {
        let pruned = best.accepted.iter().rev().take(ALTERNATIVES).map(|(_, clause)| self.pruned(clause));
        pruned.filter(|clause| termination::really_ends(self.problem, self.theory, clause)).unique().collect()
    }

    fn accepts_added(&self, added: Counts) -> bool {
        added.negative == 0 || self.is_acceptable(added)
    }

    /// The A*-like search: refine the most promising open clause, until none is left or a limit is reached.
    fn run(&self, bottom: &Bottom, best: &mut Best) {
        let node_limit = self.problem.settings.nodes.unwrap_or(NODES);
        let (mut agenda, mut work) = (Agenda::default(), 0);
        let mut scored: FxHashMap<Clause, Counts> = FxHashMap::default();
        for root in self.roots(bottom) {
            self.consider(root, None, true, &mut agenda, best);
        }
        while let Some(next) = agenda.pop() {
            let is_spent = scored.len() >= node_limit
                || agenda.open.len() > 20 * node_limit
                || work > WORK_PER_NODE * node_limit as u64;
            if is_spent || self.problem.is_cancelled() {
                break;
            }
            let Some(node) = self.can_improve(&next, best).then(|| self.bindings(&next)).flatten().map(Rc::new) else {
                continue;
            };
            // A table stays for as long as its children wait, so the budget also bounds memory.
            work += (node.rows() * node.draft.variables.len()) as u64;
            let children = self.refinements(bottom, &next);
            work += (20 * bottom.flows.len() + 150 * children.len()) as u64;
            for mut child in children {
                let known = scored.get(&child.draft.clause).copied();
                let Some(covers) = known.or_else(|| self.count(&node, &child.draft, best, &mut work)) else { continue };
                scored.insert(child.draft.clause.clone(), covers);
                (child.covers, child.parent) = (covers, Some(node.clone()));
                self.consider(child, Some(next.number), known.is_none(), &mut agenda, best);
            }
        }
    }

    /// Scores a clause, and leaves it open unless it is cut off. It `is_new` unless another path has led to it.
    fn consider(&self, mut clause: Open, parent: Option<usize>, is_new: bool, agenda: &mut Agenda, best: &mut Best) {
        let cutoff = self.judge(&clause, best);
        if is_new || cutoff.is_none() {
            clause.number = agenda.traced;
            agenda.traced += 1;
            self.request.trace.record(|| self.traced(&clause, parent, cutoff));
        }
        if cutoff.is_none() {
            agenda.queue.push((self.priority(&clause), is_new, Reverse(agenda.open.len())));
            agenda.open.push(Some(clause));
        }
    }

    fn bindings(&self, open: &Open) -> Option<Node> {
        let Some(parent) = &open.parent else {
            return Node::new(self.engine, open.draft.clone(), self.positives, &self.window.negatives, MAX_ROWS);
        };
        let (body, variables) = (&open.draft.clause.body, &open.draft.variables);
        parent.with(self.engine, &body[body.len() - 1..], &variables[parent.draft.variables.len()..], MAX_ROWS)
    }

    /// The examples that `draft`, a child of `parent`, covers. `None` if it cannot be used.
    fn count(&self, parent: &Node, draft: &Draft, best: &Best, work: &mut u64) -> Option<Counts> {
        let literal = draft.clause.body.last()?;
        if literal.predicate() == Some(self.problem.target) && !self.terminates(&draft.clause) {
            return None;
        }
        let probe = Probe::new(self.engine, literal, &parent.draft.bound());
        let mut covered = |table| {
            let tally = tally(table, &probe, Extent::EXAMPLES, work);
            (!tally.is_unsure).then_some(u64::from(tally.examples))
        };
        let positive = covered(&parent.positive)?;
        // The negatives cannot save a clause with too few positives.
        if !self.beats(Counts { positive, negative: 0 }, draft.clause.size(), best) {
            return Some(Counts { positive, ..parent.examples() });
        }
        Some(Counts { positive, negative: covered(&parent.negative)? })
    }

    /// Notes the clause if it is the best so far, and says why it need not be refined, if so.
    fn judge(&self, open: &Open, best: &mut Best) -> Option<Cutoff> {
        let (clause, covers) = (&open.draft.clause, open.covers);
        let is_whole = open.draft.is_complete() || !clause.is_recursive();
        if is_whole && self.is_acceptable(self.in_full(covers)) && self.beats(covers, clause.size(), best) {
            best.accepted.push((self.score(covers, clause.size()), clause.clone()));
            best.covered = covers.positive;
        } else if !clause.body.is_empty() {
            best.turned_down.offer(covers, || clause.clone());
        }
        if covers.negative == 0 && is_whole {
            Some(Cutoff::Consistent)
        } else if clause.body.len() >= self.language.bounds.max_body {
            Some(Cutoff::TooLong)
        } else {
            (!self.can_improve(open, best)).then_some(Cutoff::CannotImprove)
        }
    }

    /// The A* bound: at best, one more literal rejects every negative and keeps every positive.
    fn can_improve(&self, open: &Open, best: &Best) -> bool {
        self.beats(Counts { negative: 0, ..open.covers }, open.draft.clause.size() + 1, best)
    }

    fn beats(&self, covers: Counts, size: usize, best: &Best) -> bool {
        let is_enough = covers.positive >= self.problem.settings.min_positives.unwrap_or(1).max(1) as u64;
        is_enough && best.accepted.last().is_none_or(|(known, _)| self.score(covers, size) > *known)
    }

    /// Like Aleph and Progol, tolerates no negative unless the user allows noise.
    fn is_acceptable(&self, covers: Counts) -> bool {
        let settings = &self.problem.settings;
        let allows_noise = settings.noise.is_some() || settings.min_accuracy.is_some();
        self.problem.is_positive_only || (self.problem.tolerates(covers) && (covers.negative == 0 || allows_noise))
    }

    /// Of two clauses with one score, the shorter and then the more general wins.
    fn score(&self, covers: Counts, size: usize) -> f64 {
        let totals = Counts::of(self.positives, &self.problem.negatives);
        let covers = self.in_full(covers);
        let value = match self.problem.is_positive_only {
            true => score::positive_only(covers, size, totals),
            false => score::value(self.problem.settings.score.unwrap_or(Score::Compression), covers, size, totals),
        };
        value + 1e-9 * covers.positive as f64 - 1e-12 * size as f64
    }

    /// Refines first what has gained most over the bare head, less a toll on length; then what has fewest variables.
    fn priority(&self, open: &Open) -> i64 {
        let totals = Counts::of(self.positives, &self.window.negatives);
        let gain = foil_gain(totals, open.covers, open.covers.positive);
        let toll = TOLL_PER_LITERAL
            * foil_gain(totals, Counts { positive: 1, negative: 0 }, totals.positive)
            * open.draft.clause.body.len() as f64;
        ((gain - toll) * 1e6) as i64 - open.draft.variables.len() as i64
    }

    fn in_full(&self, covers: Counts) -> Counts {
        Counts { negative: (covers.negative as f64 * self.window.weight()) as u64, ..covers }
    }

    fn terminates(&self, clause: &Clause) -> bool {
        termination::is_well_founded(
            self.engine,
            [clause].into_iter().chain(self.theory),
            &window::sample(&self.problem.positives, 300),
        )
    }

    fn pruned(&self, clause: &Clause) -> Clause {
        let terminates = |shorter: &Clause| self.terminates(shorter);
        pruning::tidy(&pruning::prune(self.engine, clause, self.language, 0, &self.window.negatives, terminates))
    }

    fn traced(&self, open: &Open, parent: Option<usize>, pruned: Option<Cutoff>) -> Step {
        let (clause, covers) = (open.draft.clause.clone(), open.covers);
        Step::Node(trace::Node {
            parent,
            score: self.score(covers, clause.size()),
            clause,
            from_bottom: open.from_bottom.to_vec(),
            covers,
            pruned,
        })
    }
}
