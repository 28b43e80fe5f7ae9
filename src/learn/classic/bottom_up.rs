//! What Golem and Cigol share: a budget of work, and the examples' verdict on a generalisation.

use std::cell::Cell;

use itertools::Itertools;

use crate::engine::gain::Counts;
use crate::engine::{Engine, JoinResult, Query, VarSet};
use crate::learn::search::sequential_covering::Attempt;
use crate::learn::search::window::{self, Window, Windowed};
use crate::learn::search::{pruning, termination};
use crate::learn::space::bottom::{self, Bottom};
use crate::learn::space::language::{Bounds, Language, State};
use crate::learn::{Goal, Learned, Problem, Request, StopReason};
use crate::logic::{Clause, Term, Value};

const WINDOW: usize = 200;
/// How many answers the proof of one example may try.
const LOOKUPS: i64 = 20_000;
/// After this many seeds in a row that yield nothing, the rest are taken for noise.
const MAX_BARREN_SEEDS: usize = 10;
/// How often one seed's search is repeated with further negatives.
const MAX_RETRIES: usize = 6;
const RANKED_ON: usize = 1000;

pub struct Judge<'a> {
    pub problem: &'a Problem,
    pub engine: &'a Engine,
    window: Window<'a>,
    work_left: Cell<u64>,
    barren_seeds: usize,
}

impl<'a> Windowed<'a> for Judge<'a> {
    fn window(&mut self) -> &mut Window<'a> {
        &mut self.window
    }
}

impl<'a> Judge<'a> {
    /// A unit of `budget` is about one look-up of a fact.
    pub fn new(problem: &'a Problem, engine: &'a Engine, budget: u64) -> Self {
        Self {
            problem,
            engine,
            window: Window::new(&problem.negatives, WINDOW),
            work_left: Cell::new(budget),
            barren_seeds: 0,
        }
    }

    /// A sample, with each negative that has refuted a clause.
    pub fn negatives(&self) -> &[Value] {
        &self.window.negatives
    }

    /// How many negatives a clause may cover. A generous `noise` is cut to what a clause for a tenth of the
    /// positives could afford, or the clause with no body would do.
    pub fn noise(&self) -> usize {
        let settings = &self.problem.settings;
        let odds = 1.0 / settings.min_accuracy.unwrap_or(0.5).clamp(0.5, 1.0) - 1.0;
        settings.noise.unwrap_or(0).min((odds * self.problem.positives.len() as f64 / 10.0).ceil() as usize)
    }

    /// Over flat facts, a longer recursive clause is mostly a coincidence, so the user has to ask for it.
    pub fn keeps_recursion_short(&self) -> bool {
        let has_structure = self
            .problem
            .positives
            .iter()
            .take(RANKED_ON)
            .flat_map(|example| example.args())
            .any(|arg| arg.is_compound());
        !self.problem.bias.is_declared && self.problem.settings.recursion != Some(true) && !has_structure
    }

    pub fn recurs_too_freely(&self, clause: &Clause) -> bool {
        clause.body.len() > 2 && clause.is_recursive() && self.keeps_recursion_short()
    }

    pub fn spend(&self, work: u64) {
        self.work_left.set(self.work_left.get().saturating_sub(work));
    }

    /// The example's bottom clause, with the tests that `language` allows on its deepest variables.
    pub fn saturate(&self, language: &Language, example: Value) -> Option<Bottom> {
        let deeper = Language { bounds: Bounds { max_depth: language.layers(), ..language.bounds }, ..*language };
        let bottom = bottom::saturate(self.engine, &deeper, example).next()?;
        self.spend((8 * bottom.calls + (30 + bottom.values.len() / 8) * bottom.flows.len()) as u64);
        Some(bottom)
    }

    /// Lets `finish` go up to `reserve` past the budget, so that the work that led to it is not lost.
    pub fn with_reserve<T>(&self, reserve: u64, finish: impl FnOnce() -> T) -> T {
        self.work_left.set(self.work_left.get() + reserve);
        let result = finish();
        self.spend(reserve);
        result
    }

    pub fn is_spent(&self) -> bool {
        self.work_left.get() == 0 || self.problem.is_cancelled()
    }

    /// Those of `examples` that the clause proves with modest budget.
    pub fn covered(&self, clause: &Clause, examples: &[Value]) -> Vec<Value> {
        self.searched(clause, examples)
            .filter(|&(_, search)| search == JoinResult::Found)
            .map(|(example, _)| example)
            .collect()
    }

    /// Those of `examples` that the clause is not shown to reject.
    pub fn not_rejected(&self, clause: &Clause, examples: &[Value]) -> impl Iterator<Item = Value> {
        self.searched(clause, examples)
            .filter(|&(_, search)| search != JoinResult::Exhausted)
            .map(|(example, _)| example)
    }

    /// Without each literal that the negatives do not call for. `None` if it does not reject them.
    pub fn shortened(&self, clause: &Clause, language: &Language) -> Option<Clause> {
        let rejects = |clause: &Clause| self.not_rejected(clause, self.negatives()).nth(self.noise()).is_none();
        // A chain that is read from one end goes deeper than the search did, from both.
        let stated = Language { bounds: Bounds::NONE.unless_stated(&self.problem.settings), ..*language };
        rejects(clause).then(|| {
            let shorter = pruning::tidy(&pruning::drop_literals(clause, language, 0, rejects));
            pruning::in_reading_order(&shorter, &stated, self.engine)
        })
    }

    /// One turn of the covering loop. Ranks the clauses that `search` finds by compression, and searches
    /// again if a negative outside the sample refutes the best.
    pub fn attempt(
        &mut self,
        uncovered: &[Value],
        learned: &[Clause],
        search: impl Fn(&Self) -> Vec<Clause>,
    ) -> Attempt {
        let (positives, mut retries) = (window::sample(uncovered, RANKED_ON), 1..MAX_RETRIES);
        let found = self.search_and_refute(|judge| {
            let proposed = if judge.is_spent() { Vec::new() } else { search(judge) };
            // The verdict is not cut short, or the work that led to these clauses would be lost.
            let work_left = judge.work_left.replace(u64::MAX);
            let (found, counterexamples) = judge.verdict(proposed, learned, &positives);
            judge.work_left.set(work_left.saturating_sub(u64::MAX - judge.work_left.get()));
            (found, if retries.next().is_some() && !judge.is_spent() { counterexamples } else { Vec::new() })
        });
        self.barren_seeds = if found.is_empty() { self.barren_seeds + 1 } else { 0 };
        if found.is_empty() && self.barren_seeds < MAX_BARREN_SEEDS && !self.is_spent() {
            Attempt::SkipSeed
        } else {
            Attempt::Found(found)
        }
    }

    /// The acceptable clauses by compression and, if the best of all is not among them, the negatives that refute.
    fn verdict(&self, proposed: Vec<Clause>, learned: &[Clause], positives: &[Value]) -> (Vec<Clause>, Vec<Value>) {
        let (problem, language) = (self.problem, Language::new(self.problem, Bounds::NONE));
        let is_sound = |clause: &Clause| {
            let theory = problem.theory.iter().chain(learned).chain([clause]);
            language.admits(clause)
                && !self.recurs_too_freely(clause)
                && (!clause.is_recursive() || termination::is_well_founded(self.engine, theory, &problem.positives))
        };
        let counted = proposed
            .into_iter()
            .unique()
            .filter(is_sound)
            .map(|clause| (self.covered(&clause, positives).len(), clause));
        let (mut found, mut refuting, mut is_best_refuted) = (Vec::new(), Vec::new(), false);
        for (covered, clause) in counted.sorted_by_key(|(covered, clause)| clause.size() as i64 - *covered as i64) {
            let wrong = self.not_rejected(&clause, &problem.negatives).take(self.noise() + WINDOW / 4).collect_vec();
            if wrong.len() > self.noise() {
                is_best_refuted |= found.is_empty();
                refuting.extend(wrong);
            } else if problem.tolerates(Counts { positive: covered as u64, negative: wrong.len() as u64 }) {
                found.push(clause);
            }
        }
        (found, if is_best_refuted { refuting } else { Vec::new() })
    }

    /// Drops the clauses that later ones made needless.
    pub fn finish(&self, request: &Request, mut learned: Learned) -> Learned {
        learned.clauses = pruning::drop_clauses(self.problem, self.engine, learned.clauses);
        // A recursive clause was judged on the positives as facts; the theory itself may prove more.
        let wrong = |clauses: &[Clause]| self.problem.proved_with(clauses, &self.problem.negatives).count_ones(..);
        while let Some((last, earlier)) = learned.clauses.split_last()
            && last.is_recursive()
            && wrong(&learned.clauses) > wrong(earlier) + self.noise()
        {
            learned.clauses.pop();
        }
        let is_satisfied = matches!(request.goal, Goal::Clause { .. }) && !learned.clauses.is_empty();
        let is_out_of_work = self.work_left.get() == 0 && !self.problem.is_cancelled();
        if is_out_of_work && !is_satisfied && !self.problem.missed_with(&learned.clauses).is_clear() {
            let remark = "the search reached its limit of work; `auto` copes better with a large or noisy task";
            learned.remarks.push(remark.into());
            learned.stop = StopReason::OutOfWork;
        }
        learned
    }

    fn searched(&self, clause: &Clause, examples: &[Value]) -> impl Iterator<Item = (Value, JoinResult)> {
        let query = Query::new(self.engine, clause);
        self.spend(20 * clause.size() as u64);
        examples.iter().enumerate().map(move |(number, &example)| {
            if self.work_left.get() == 0 || (number % 64 == 0 && self.problem.is_cancelled()) {
                self.work_left.set(0);
                return (example, JoinResult::Unsure);
            }
            let mut budget = LOOKUPS;
            let search = query.search(example, &mut budget);
            self.spend((2 + LOOKUPS - budget) as u64);
            (example, search)
        })
    }
}

/// The head's variables that the caller binds.
pub fn inputs_of(head: &Term, language: &Language) -> VarSet {
    let (draft, _) = language.read(&Clause::fact(head.clone()));
    (0..).zip(&draft.variables).filter(|(_, variable)| variable.state == State::Bound).map(|(var, _)| var).collect()
}
