//! FOIL (Quinlan 1990): grow each clause by the literal with the highest Foil_Gain.

mod acceptance;
mod candidates;
mod gainless;

use itertools::Itertools;

use crate::engine::gain::{Counts, Gain, foil_gain};
use crate::engine::{Engine, coverage};
use crate::learn::search::nearest_miss::NearestMiss;
use crate::learn::search::pruning;
use crate::learn::search::sequential_covering::{self, Attempt};
use crate::learn::search::trace::Operation;
use crate::learn::search::trace::{Candidate, Reason, Step};
use crate::learn::search::window::{self, Window, Windowed};
use crate::learn::space::language::{Bounds, Draft, Language};
use crate::learn::space::refine::{Child, Node, Refiner};
use crate::learn::{Learned, Problem, Request};
use crate::logic::{Clause, Term, Value};
use crate::task::Algorithm;

const BOUNDS: Bounds = Bounds { max_body: 16, max_vars: 16, max_depth: 5 };
/// Determinate literals may pass the bounds for a while, since most of them are pruned again.
const MAX_GROWING_VARIABLES: usize = 48;
/// A literal with this share of the greatest possible gain is taken before any determinate one.
const STRONG_GAIN: f64 = 0.8;
/// A literal with this share of the best one's gain is worth coming back to.
const CHECKPOINT_GAIN: f64 = 0.8;
/// How many of the best literals may finish a clause or become checkpoints.
const LEADERS: usize = 3;
const MAX_BACKUPS: usize = 4;
/// How many parts the positives are cut into after a dead end, and twice that if many are left.
const PARTS: usize = 4;
const WINDOW: usize = 600;
/// A literal may not leave more bindings than this for each example.
const ROWS_PER_EXAMPLE: usize = 12;
const CANDIDATES_TRACED: usize = 12;

pub(in crate::learn) fn learn(problem: &Problem, request: &Request) -> Learned {
    let language = Language { negation: problem.settings.negation.unwrap_or(true), ..Language::new(problem, BOUNDS) };
    learn_within(problem, request, language, u64::MAX)
}

/// Gives up on the remaining positives once `budget` rows have been visited.
pub(in crate::learn) fn learn_within(problem: &Problem, request: &Request, language: Language, budget: u64) -> Learned {
    request.trace.record(|| Step::Start(Algorithm::Foil));
    let engine = problem.with_positives_as_facts();
    let growing = Bounds {
        max_body: usize::MAX,
        max_vars: MAX_GROWING_VARIABLES.max(language.bounds.max_vars),
        ..language.bounds
    };
    let refiner = Refiner::new(&engine, Language { bounds: growing, ..language }, problem.target);
    let window = Window::new(&problem.negatives, WINDOW);
    let mut foil = Foil {
        problem,
        request,
        engine: &engine,
        language,
        refiner,
        window,
        budget,
        has_part_of_positives: false,
        has_met_dead_end: false,
        theory: Vec::new(),
        nearest_miss: NearestMiss::default(),
    };

    let mut learned = sequential_covering::cover(problem, request, &engine, |positives, clauses| {
        foil.theory = [&problem.theory, clauses].concat();
        let found = foil.learn_clause(positives, positives.len());
        Attempt::Found(if found.is_empty() && request.seed().is_none() {
            foil.learn_from_parts(positives)
        } else {
            found
        })
    });
    learned.clauses = pruning::drop_clauses(problem, &engine, learned.clauses);
    learned.nearest_miss = foil.nearest_miss.into_clause();
    learned
}

struct Foil<'a> {
    problem: &'a Problem,
    request: &'a Request<'a>,
    engine: &'a Engine,
    language: Language<'a>,
    refiner: Refiner<'a>,
    window: Window<'a>,
    budget: u64,
    /// Whether the clause is being grown on only some of the uncovered positives.
    has_part_of_positives: bool,
    /// Once backing up has failed, it seldom helps again.
    has_met_dead_end: bool,
    theory: Vec<Clause>,
    nearest_miss: NearestMiss,
}

/// A clause being grown.
#[derive(Clone)]
struct Growth {
    node: Node,
    /// The bits that its literals take to write. Determinate ones are free until they are used.
    bits: f64,
    weak_literals: usize,
    /// How many of its literals, and of its variables, came in as determinate.
    determinate_literals: usize,
    determinate_variables: usize,
    may_take_determinate: bool,
}

/// A literal not taken, to come back to from a dead end.
struct Checkpoint {
    from: Growth,
    child: Child,
    bits: f64,
    /// Its gain as a share of the gain of the literal that was taken.
    merit: f64,
}

/// What has turned up in the search for one clause.
#[derive(Default)]
struct Findings {
    checkpoints: Vec<Checkpoint>,
    /// Clauses that cover no negative in the window, with the positives that they cover.
    complete: Vec<(u64, Clause)>,
    /// Clauses that could be grown no further.
    stuck: Vec<Clause>,
}

impl<'a> Windowed<'a> for Foil<'a> {
    fn window(&mut self) -> &mut Window<'a> {
        &mut self.window
    }
}

impl Foil<'_> {
    /// After a dead end on all the uncovered positives, parts of them may still lead somewhere.
    fn learn_from_parts(&mut self, uncovered: &[Value]) -> Vec<Clause> {
        self.has_met_dead_end = true;
        let is_much = 4 * uncovered.len() > self.problem.positives.len();
        let counts =
            [PARTS].into_iter().chain(is_much.then_some(2 * PARTS)).filter(|count| uncovered.len() >= 2 * count);
        let parts = counts.flat_map(|count| uncovered.chunks(uncovered.len().div_ceil(count)));
        parts.map(|part| self.learn_clause(part, uncovered.len())).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// Acceptable clauses for some of `positives`, best first. Those are some or all of the `uncovered`.
    fn learn_clause(&mut self, positives: &[Value], uncovered: usize) -> Vec<Clause> {
        let sample = window::sample(positives, WINDOW);
        self.has_part_of_positives = sample.len() < uncovered;
        for root in self.request.roots(&self.language, &sample) {
            let found = self.search_and_refute(|foil| {
                let found = foil.search(root.clone(), &sample);
                let counterexamples = found.first().map(|best| foil.window.counterexamples(foil.engine, best));
                (found, counterexamples.unwrap_or_default())
            });
            let is_tolerated = |clause: &Clause| {
                self.problem.tolerates(coverage::counts(self.engine, clause, positives, &self.problem.negatives))
            };
            let found: Vec<Clause> =
                found.into_iter().filter(|clause| !self.has_stated_tolerance() || is_tolerated(clause)).collect();
            if !found.is_empty() {
                return found;
            }
        }
        Vec::new()
    }

    /// Grows a clause greedily, and backs up to a checkpoint while that leads to nothing acceptable.
    fn search(&mut self, root: Draft, positives: &[Value]) -> Vec<Clause> {
        let Some(node) = Node::new(self.engine, root, positives, &self.window.negatives, 20 * self.max_rows()) else {
            return Vec::new();
        };
        let mut findings = Findings::default();
        let mut growth = Growth {
            node,
            bits: 0.0,
            weak_literals: 0,
            determinate_literals: 0,
            determinate_variables: 0,
            may_take_determinate: true,
        };
        let mut found = Vec::new();
        // A beam of width k follows the k most promising choices even when the first works.
        let beam = self.problem.settings.beam.unwrap_or(1);
        for attempt in 1..=beam.max(if self.has_met_dead_end { 1 } else { MAX_BACKUPS }) {
            self.grow(growth, positives, &mut findings);
            found.extend(self.finish(&mut findings, positives));
            let next = findings.checkpoints.iter().position_max_by(|a, b| a.merit.total_cmp(&b.merit));
            let Some(next) = next.filter(|_| found.is_empty() || attempt < beam) else { break };
            let Checkpoint { from, child, bits, .. } = findings.checkpoints.swap_remove(next);
            self.request.trace.record(|| Step::Rewrite {
                from: Vec::new(),
                to: vec![from.node.draft.clause.clone()],
                operation: Operation::BackUp,
            });
            let literals = child.literals.to_vec();
            self.request
                .trace
                .record(|| self.choice(&from.node, std::slice::from_ref(&child), literals, Reason::HighestGain));
            let Some(resumed) = self.add(&from, &child, bits) else { break };
            growth = resumed;
        }
        found.sort_by(|(a, first), (b, second)| f64::total_cmp(b, a).then(first.size().cmp(&second.size())));
        found.into_iter().map(|(_, clause)| clause).unique().collect()
    }

    /// The inner loop: add literals until no negative is covered, or nothing more can be added.
    fn grow(&mut self, mut growth: Growth, positives: &[Value], findings: &mut Findings) {
        while !(growth.node.negative.rows() == 0 && self.can_end(&growth.node.draft)) {
            match self.next_step(&growth, positives, findings) {
                Some(longer) => growth = longer,
                None => return findings.stuck.push(growth.node.draft.clause),
            }
        }
        findings.complete.push((growth.node.examples().positive, growth.node.draft.clause));
    }

    /// Takes a literal that gains much, else all determinate ones, else the one that gains most, else a link.
    fn next_step(&mut self, growth: &Growth, positives: &[Value], findings: &mut Findings) -> Option<Growth> {
        if self.budget == 0 || self.problem.is_cancelled() {
            return None;
        }
        let (node, bits) = (&growth.node, self.bits_of_next_literal(growth));
        let children = self.candidates(node, positives);
        let affordable: Vec<&Child> = children.iter().filter(|child| self.may_add(growth, child, bits)).collect();

        let gain = |child: &Child| child.gain(node).value();
        let best_gain = affordable.first().map_or(0.0, |best| gain(best));
        let is_close = |child: &&Child| gain(child) >= CHECKPOINT_GAIN * best_gain;
        let leaders: Vec<&Child> = affordable.iter().copied().take(LEADERS).filter(is_close).collect();
        findings.complete.extend(self.finished_by(node, &leaders));

        let gainful = if best_gain > 1e-9 { &leaders[..] } else { &[] };
        let checkpoint =
            |child: &Child, from| Checkpoint { from, child: child.clone(), bits, merit: gain(child) / best_gain };
        let is_strong = best_gain > STRONG_GAIN * best_possible_gain(node, node.positive.rows() as u64);
        if !is_strong && let Some(longer) = self.with_determinate_literals(growth, &children) {
            let without = || Growth { may_take_determinate: false, ..growth.clone() };
            findings.checkpoints.extend(gainful.first().map(|best| checkpoint(best, without())));
            return Some(longer);
        }
        let (chosen, reason) = match gainful.split_first() {
            Some((&best, others)) => {
                findings.checkpoints.extend(others.iter().map(|other| checkpoint(other, growth.clone())));
                (best, Reason::HighestGain)
            }
            None => (self.best_link(growth, &affordable)?, Reason::Linking),
        };
        self.trace(node, positives, chosen, reason);
        self.add(growth, chosen, bits)
    }

    /// One bit to say that a literal follows and some to say which, less what the body's free order saves.
    fn bits_of_next_literal(&self, growth: &Growth) -> f64 {
        let position = growth.node.draft.clause.body.len() - growth.determinate_literals + 1;
        1.0 + self.choices(&growth.node.draft).log2() - (position as f64).log2()
    }

    /// The two most general clauses that one of `children` makes complete, with the positives that each covers.
    fn finished_by(&self, node: &Node, children: &[&Child]) -> impl Iterator<Item = (u64, Clause)> {
        let consistent = children.iter().filter(|child| child.negative.examples == 0);
        let drafts =
            consistent.map(|child| (child.examples().positive, node.draft.with(&child.literals, &child.new_variables)));
        let finished = drafts.filter(|(_, draft)| self.can_end(draft)).k_largest_by_key(2, |(covered, _)| *covered);
        finished.map(|(covered, draft)| (covered, draft.clause))
    }

    fn max_rows(&self) -> usize {
        ROWS_PER_EXAMPLE * (self.problem.positives.len().min(WINDOW) + self.window.negatives.len()).max(200)
    }

    /// A recursive clause is called with its outputs unbound, so it must produce them.
    fn can_end(&self, draft: &Draft) -> bool {
        draft.is_complete() || !self.problem.may_recurse()
    }

    fn add(&self, growth: &Growth, child: &Child, bits: f64) -> Option<Growth> {
        let node = growth.node.with(self.engine, &child.literals, &child.new_variables, self.max_rows())?;
        let weak_literals = if is_weak(&growth.node, child) { growth.weak_literals + 1 } else { 0 };
        Some(Growth { node, bits: growth.bits + bits, weak_literals, ..*growth })
    }

    /// The viewer also shows the rivals that the search gave up on, so they are counted again, just for it.
    fn trace(&self, node: &Node, positives: &[Value], chosen: &Child, reason: Reason) {
        let rivals = || self.ranked(node, positives, 0.0).children;
        self.request.trace.record(|| self.choice(node, &rivals(), chosen.literals.to_vec(), reason));
    }

    fn choice(&self, node: &Node, children: &[Child], chosen: Vec<Term>, reason: Reason) -> Step {
        let shown = children
            .iter()
            .enumerate()
            .filter(|(rank, child)| *rank < CANDIDATES_TRACED || chosen.contains(&child.literals[0]));
        let candidate = |(_, child): (usize, &Child)| Candidate {
            literal: child.literals[child.literals.len() - 1].clone(),
            gain: Gain { is_cut_short: self.window.is_sample() || self.has_part_of_positives, ..child.gain(node) },
        };
        Step::Choice { clause: node.draft.clause.clone(), candidates: shown.map(candidate).collect(), chosen, reason }
    }
}

/// The gain of a literal that keeps `extended` positive bindings and no negative one.
fn best_possible_gain(node: &Node, extended: u64) -> f64 {
    foil_gain(node.bindings(), Counts { positive: 1, negative: 0 }, extended)
}

fn is_weak(node: &Node, child: &Child) -> bool {
    child.negative.examples as usize == node.negative.example_count()
}
