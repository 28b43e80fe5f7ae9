//! FOIL (Quinlan 1990): grow each clause by the literal with the highest Foil_Gain.

use std::cell::Cell;

use itertools::Itertools;

use super::covering::{self, Attempt};
use super::language::{Bounds, Draft, Language, State};
use super::refine::{Child, Node, Refiner, Wanted};
use super::trace::{Candidate, Reason, Step};
use super::window::{self, Window};
use super::{Learned, Problem, Request, score, simplify, termination};
use crate::engine::gain::{Counts, Gain, foil_gain};
use crate::engine::{Engine, coverage};
use crate::logic::{Clause, Term, Value};
use crate::task::Algorithm;

const BOUNDS: Bounds = Bounds { max_body: 16, max_vars: 16, max_depth: 5 };
/// Determinate literals may pass the bounds for a while, since most of them are pruned again.
const MAX_GROWING_VARIABLES: usize = 48;
/// A literal with this share of the greatest possible gain is taken before any determinate one.
const STRONG_GAIN: f64 = 0.8;
/// How many literals in a row may reject no negative.
const MAX_WEAK_LITERALS: usize = 3;
/// A literal with this share of the best one's gain is worth coming back to.
const CHECKPOINT_GAIN: f64 = 0.8;
const MAX_BACKUPS: usize = 4;
const RETRIES: usize = 4;
/// What a clause that the description length cut short must reach, unless the user says otherwise.
const MIN_PRECISION: f64 = 0.8;
/// With fewer positives, no clause is short enough to pay for itself, so length is no guide.
const MIN_POSITIVES_FOR_NOISE: usize = 30;
const WINDOW: usize = 600;
/// A literal may not leave more bindings than this for each example.
const ROWS_PER_EXAMPLE: usize = 24;
const CANDIDATES_TRACED: usize = 12;

pub(super) fn learn(problem: &Problem, request: &Request) -> Learned {
    let language = Language { negation: problem.settings.negation.unwrap_or(true), ..Language::new(problem, BOUNDS) };
    learn_within(problem, request, language, u64::MAX)
}

/// Gives up on the remaining positives once `budget` rows have been visited.
pub(super) fn learn_within(problem: &Problem, request: &Request, language: Language, budget: u64) -> Learned {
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
        theory: Vec::new(),
        nearest_miss: None,
    };

    let mut learned = covering::cover(problem, request, &engine, |positives, clauses| {
        foil.theory = [&problem.theory, clauses].concat();
        // After a dead end on all the positives, parts of them may still lead somewhere.
        let parts = positives
            .chunks(positives.len().div_ceil(RETRIES))
            .filter(|_| positives.len() >= 2 * RETRIES && request.seed().is_none());
        let mut attempts = [positives].into_iter().chain(parts).map(|positives| foil.learn_clause(positives));
        Attempt::Found(attempts.find(|found| !found.is_empty()).unwrap_or_default())
    });
    learned.clauses = simplify::drop_clauses(problem, &engine, learned.clauses);
    learned.nearest_miss = foil.nearest_miss.map(|(_, clause)| clause);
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
    theory: Vec<Clause>,
    nearest_miss: Option<(f64, Clause)>,
}

/// A clause being grown.
#[derive(Clone)]
struct Growth {
    node: Node,
    /// The bits that its literals take to write. Determinate ones are free until they are used.
    bits: f64,
    weak_literals: usize,
    /// How many of its literals and variables came in as determinate.
    determinate: (usize, usize),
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

impl Foil<'_> {
    /// Acceptable clauses for some of `positives`, best first.
    fn learn_clause(&mut self, positives: &[Value]) -> Vec<Clause> {
        let sample = window::sample(positives, WINDOW);
        for root in self.request.roots(&self.language, &sample) {
            let found = loop {
                let found = self.search(root.clone(), &sample);
                if !found.first().is_some_and(|best| self.window.add_counterexamples(self.engine, best)) {
                    break found;
                }
            };
            let is_tolerated =
                |clause: &Clause| self.problem.tolerates(self.covers(clause, positives, &self.problem.negatives));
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
        let mut growth = Growth { node, bits: 0.0, weak_literals: 0, determinate: (0, 0), may_take_determinate: true };
        let mut found = Vec::new();
        // A beam of width k follows the k most promising choices even when the first works.
        let beam = self.problem.settings.beam.unwrap_or(1);
        for attempt in 1..=MAX_BACKUPS.max(beam) {
            self.grow(growth, positives, &mut findings);
            found.extend(self.finish(&mut findings, positives));
            let next = findings.checkpoints.iter().position_max_by(|a, b| a.merit.total_cmp(&b.merit));
            let Some(next) = next.filter(|_| found.is_empty() || attempt < beam) else { break };
            let Checkpoint { from, child, bits, .. } = findings.checkpoints.swap_remove(next);
            self.request.trace.record(|| Step::Rewrite {
                from: Vec::new(),
                to: vec![from.node.draft.clause.clone()],
                operation: "back up",
            });
            self.trace(&from.node, std::slice::from_ref(&child), &[&child], Reason::HighestGain);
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

    fn next_step(&mut self, growth: &Growth, positives: &[Value], findings: &mut Findings) -> Option<Growth> {
        let node = &growth.node;
        if self.budget == 0 || self.problem.is_cancelled() {
            return None;
        }
        let children = self.candidates(node, positives);
        let gain = |child: &Child| child.gain(node).value();
        let bits = 1.0 + self.choices(&node.draft).log2()
            - ((node.draft.clause.body.len() - growth.determinate.0 + 1) as f64).log2();
        let affordable: Vec<&Child> = children.iter().filter(|child| self.may_add(growth, child, bits)).collect();
        let finishing = affordable
            .iter()
            .take(1)
            .chain(
                affordable.iter().skip(1).take(2).filter(|child| gain(child) >= CHECKPOINT_GAIN * gain(affordable[0])),
            )
            .filter(|child| child.negative.examples == 0)
            .map(|child| (child, node.draft.with(&child.literals, &child.new_variables)));
        let finished = finishing
            .filter(|(_, draft)| self.can_end(draft))
            .k_largest_by_key(2, |(child, _)| child.positive.examples);
        findings.complete.extend(finished.map(|(child, draft)| (child.examples().positive, draft.clause)));

        let gainful: Vec<&Child> = affordable.iter().copied().take_while(|child| gain(child) > 1e-9).take(3).collect();
        let best_gain = gainful.first().map_or(0.0, |child| gain(child));
        let mut keep = |child: &Child, from: Growth| {
            findings.checkpoints.push(Checkpoint { from, child: child.clone(), bits, merit: gain(child) / best_gain })
        };
        if growth.may_take_determinate
            && best_gain <= STRONG_GAIN * best_possible_gain(node, node.positive.rows() as u64)
            && let Some(longer) =
                [false, true].into_iter().find_map(|may_build| self.add_determinate(growth, &children, may_build))
        {
            gainful.first().inspect(|child| keep(child, Growth { may_take_determinate: false, ..growth.clone() }));
            return Some(longer);
        }
        if let Some((best, others)) = gainful.split_first() {
            others
                .iter()
                .filter(|child| gain(child) >= CHECKPOINT_GAIN * best_gain)
                .for_each(|child| keep(child, growth.clone()));
            self.trace(node, &children, &[best], Reason::HighestGain);
            return self.add(growth, best, bits);
        }
        let link = self.best_link(growth, &affordable)?;
        self.trace(node, &children, &[link], Reason::Linking);
        self.add(growth, link, bits)
    }

    /// The literals worth adding, by gain.
    fn candidates(&mut self, node: &Node, positives: &[Value]) -> Vec<Child> {
        // A literal far behind the best so far is not counted to the end. The viewer shows those that come close.
        let (least_gain, share) =
            (Cell::new(0.0), if self.request.trace.is_recording() { 0.0 } else { CHECKPOINT_GAIN });
        let wanted = Wanted { least_gain: Some(&least_gain), recursion: true, ..Wanted::ALL };
        let mut children = Vec::new();
        let work = self.refiner.children(node, wanted, &mut |child| {
            let rows = (child.positive.bindings + child.negative.bindings) as usize;
            let is_useful = || child.gain(node).value() > 0.0 || child.binds_variables() || !node.draft.is_complete();
            if rows <= self.max_rows().max(node.rows())
                && is_useful()
                && self.keeps_seed_and_terminates(node, &child, positives)
            {
                if !is_weak(node, &child) && !child.binds_variables() {
                    least_gain.set((share * child.gain(node).value()).max(least_gain.get()));
                }
                children.push(child);
            }
        });
        self.budget = self.budget.saturating_sub(work);
        // Of two equal gains, the literal with fewer new variables is the plainer one.
        let rank = |child: &Child| {
            (
                std::cmp::Reverse((child.gain(node).value() * 1e6) as i64),
                child.literals[0].as_negation().is_some(),
                child.new_variables.len(),
            )
        };
        children.sort_by_cached_key(rank);
        children
    }

    fn keeps_seed_and_terminates(&self, node: &Node, child: &Child, positives: &[Value]) -> bool {
        let clause = || node.draft.clause.with_literal(child.literals[0].clone());
        let is_recursive = child.literals[0].predicate() == Some(self.problem.target);
        self.request.seed().is_none_or(|seed| !simplify::covers_at_most(self.engine, &clause(), &[seed], 0))
            && (!is_recursive
                || (self.terminates(&clause(), &positives[..positives.len().min(8)])
                    && self.terminates(&clause(), &self.recursion_sample())))
    }

    fn max_rows(&self) -> usize {
        ROWS_PER_EXAMPLE * (self.problem.positives.len().min(WINDOW) + self.window.negatives.len()).max(200)
    }

    fn recursion_sample(&self) -> Vec<Value> {
        [window::sample(&self.problem.positives, 500), window::sample(&self.window.negatives, 100)].concat()
    }

    fn terminates(&self, clause: &Clause, examples: &[Value]) -> bool {
        termination::is_well_founded(self.engine, [clause].into_iter().chain(&self.theory), examples)
    }

    /// Roughly how many literals a reader would have to tell the next one from.
    fn choices(&self, draft: &Draft) -> f64 {
        (self.problem.bias.body.len() * draft.variables.len().clamp(1, 4)) as f64
    }

    /// The bounds, and the description-length stop: a clause may not take more bits than listing its positives.
    fn may_add(&self, growth: &Growth, child: &Child, bits: f64) -> bool {
        let (draft, bounds) = (&growth.node.draft, self.language.bounds);
        let examples = (self.problem.positives.len() + self.problem.negatives.len()) as u64;
        let listing = || (examples as f64).log2() + score::subset_bits(examples, child.examples().positive.min(64));
        draft.clause.body.len() - growth.determinate.0 < bounds.max_body
            && (child.new_variables.is_empty()
                || draft.variables.len() - growth.determinate.1 + child.new_variables.len() <= bounds.max_vars)
            && (growth.weak_literals < MAX_WEAK_LITERALS || !is_weak(&growth.node, child))
            && (self.problem.positives.len() < MIN_POSITIVES_FOR_NOISE || growth.bits + bits <= listing())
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

    /// Adds all the determinate literals that bind something new. Those that build larger terms are so many
    /// that they wait until nothing is left to take apart.
    fn add_determinate(&self, growth: &Growth, children: &[Child], may_build: bool) -> Option<Growth> {
        let first_new = growth.node.draft.variables.len() as u32;
        let (mut node, mut added) = (growth.node.clone(), Vec::new());
        for child in children.iter().filter(|child| child.is_determinate(&growth.node)) {
            let known = node.draft.variables.len();
            let room = if self.problem.may_recurse() { MAX_GROWING_VARIABLES } else { MAX_GROWING_VARIABLES / 3 };
            if known + child.new_variables.len() > room {
                break;
            }
            let literal = child.literals[0]
                .map_vars(&mut |var| Term::Var(if var < first_new { var } else { var - first_new + known as u32 }));
            let longer = node.with(self.engine, &[literal], &child.new_variables, self.max_rows())?;
            let copies = |new: usize, old: usize| {
                longer.draft.variables[old].state == State::Bound
                    && longer.positive.all_rows().all(|row| row[new] == row[old])
            };
            let largest = |row: &[Value], is_new: bool| {
                longer
                    .draft
                    .clause
                    .body
                    .iter()
                    .last()
                    .into_iter()
                    .flat_map(Term::vars)
                    .filter(|&var| (var as usize >= known) == is_new)
                    .map(|var| row[var as usize].size())
                    .max()
            };
            let builds = || longer.positive.all_rows().any(|row| largest(row, true) > largest(row, false));
            if (may_build || !builds())
                && (known..longer.draft.variables.len()).any(|new| !(0..known).any(|old| copies(new, old)))
            {
                node = longer;
                added.push(child);
            }
        }
        if added.is_empty() {
            return None;
        }
        let literals = || node.draft.clause.body[growth.node.draft.clause.body.len()..].to_vec();
        self.request.trace.record(|| self.choice(&growth.node, children, literals(), Reason::Determinate));
        let determinate = (
            growth.determinate.0 + added.len(),
            growth.determinate.1 + node.draft.variables.len() - first_new as usize,
        );
        Some(Growth { node, determinate, ..*growth })
    }

    /// With no gain to be had now: the literal whose new variables allow the most gain next.
    fn best_link<'c>(&mut self, growth: &Growth, children: &[&'c Child]) -> Option<&'c Child> {
        let links = children.iter().filter(|child| child.binds_variables() || !self.can_end(&growth.node.draft));
        let links: Vec<&Child> = links
            .copied()
            .k_smallest_by_key(8, |child| (std::cmp::Reverse(child.positive.examples), child.negative.bindings))
            .collect();
        let mut prospect = |link: &Child| {
            let Some(node) = growth.node.with(self.engine, &link.literals, &link.new_variables, self.max_rows() / 2)
            else {
                return 0.0;
            };
            let mut best: f64 = 0.0;
            let wanted = Wanted { lookahead: true, ..Wanted::ALL };
            let work = self.refiner.children(&node, wanted, &mut |next| {
                best = best.max(foil_gain(growth.node.examples(), next.examples(), next.examples().positive))
            });
            self.budget = self.budget.saturating_sub(work);
            best
        };
        links
            .into_iter()
            .map(|link| (prospect(link), link))
            .collect_vec()
            .into_iter()
            .rev()
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, link)| link)
    }

    /// Prunes the best of the clauses found, and returns the acceptable ones with their scores.
    fn finish(&mut self, findings: &mut Findings, positives: &[Value]) -> Vec<(f64, Clause)> {
        let complete = findings
            .complete
            .drain(..)
            .rev()
            .sorted_by_key(|(covered, _)| std::cmp::Reverse(*covered))
            .map(|(_, clause)| clause);
        let wanted = if matches!(self.request.goal, super::Goal::Definition) { 2 } else { 6 };
        let grown: Vec<Clause> = complete.unique().take(wanted).chain(findings.stuck.drain(..)).collect();
        let mut acceptable = Vec::new();
        for clause in grown {
            let pruned = self.prune(&clause);
            let mut covers = self.covers(&pruned, positives, &self.window.negatives);
            covers.negative = (covers.negative as f64 * self.window.weight()) as u64;
            let is_precise = if self.has_stated_tolerance() { self.problem.tolerates(covers) } else { true };
            let is_precise =
                is_precise && score::precision(covers) >= self.problem.settings.min_accuracy.unwrap_or(MIN_PRECISION);
            let is_admitted = self.request.start().is_some() || self.language.admits(&pruned);
            if is_precise && is_admitted && (!pruned.is_recursive() || self.can_end(&self.language.read(&pruned).0)) {
                acceptable.push((covers.positive as f64 - 4.0 * covers.negative as f64, pruned));
            } else if covers.positive > 0
                && self.nearest_miss.as_ref().is_none_or(|(best, _)| score::m_estimate(covers, 0.0, 2.0) > *best)
            {
                self.nearest_miss = Some((score::m_estimate(covers, 0.0, 2.0), pruned));
            }
        }
        acceptable
    }

    /// Drops the literals without which no more negatives are covered.
    fn prune(&self, clause: &Clause) -> Clause {
        let negatives = &self.window.negatives;
        let errors = coverage::of_clause(self.engine, clause, negatives).count_ones(..);
        let kept = self.request.start().map_or(0, |start| start.body.len());
        let pruned = simplify::drop_literals(clause, &self.language, kept, |shorter| {
            simplify::covers_at_most(self.engine, shorter, negatives, errors)
                && (!shorter.is_recursive() || self.terminates(shorter, &self.recursion_sample()))
        });
        if pruned != *clause {
            self.request.trace.record(|| Step::Rewrite {
                from: vec![clause.clone()],
                to: vec![pruned.clone()],
                operation: "drop needless literals",
            });
        }
        if self.request.start().is_some() { pruned } else { simplify::tidy(&pruned) }
    }

    fn covers(&self, clause: &Clause, positives: &[Value], negatives: &[Value]) -> Counts {
        let count = |examples| coverage::of_clause(self.engine, clause, examples).count_ones(..) as u64;
        Counts { positive: count(positives), negative: count(negatives) }
    }

    fn has_stated_tolerance(&self) -> bool {
        let settings = &self.problem.settings;
        settings.noise.is_some() || settings.min_accuracy.is_some() || settings.min_positives.is_some()
    }

    fn trace(&self, node: &Node, children: &[Child], chosen: &[&Child], reason: Reason) {
        self.request.trace.record(|| {
            self.choice(node, children, chosen.iter().map(|child| child.literals[0].clone()).collect(), reason)
        });
    }

    fn choice(&self, node: &Node, children: &[Child], chosen: Vec<Term>, reason: Reason) -> Step {
        let shown = children
            .iter()
            .enumerate()
            .filter(|(rank, child)| *rank < CANDIDATES_TRACED || chosen.contains(&child.literals[0]));
        let candidate = |(_, child): (usize, &Child)| Candidate {
            literal: child.literals[0].clone(),
            gain: Gain { is_cut_short: self.window.is_sample(), ..child.gain(node) },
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
