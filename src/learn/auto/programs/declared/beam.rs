//! A beam search over whole programs, by size.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::language;
use super::refinements::{Test, Tests};
use super::score::Score;
use super::skeletons::{Runnable, Skeletons};
use crate::engine::gain::Counts;
use crate::engine::recursive::{Compiled, Flow, Runner, Verdict, in_running_order};
use crate::learn::Problem;
use crate::learn::auto::beam_diversity::varied;
use crate::learn::objective::score;
use crate::learn::search::pruning;
use crate::logic::subsumption::subsumes;
use crate::logic::{Clause, Value, Var, canonical};

/// In literals, heads included.
const LARGEST_BASE: usize = 3;
const MAX_SIZE: usize = 20;
const MAX_CLAUSES: usize = 5;
/// How many of the best programs are passed on.
const KEPT: usize = 3;
/// A program that covers none of this many of the smallest positives is dropped.
const HOPELESS_AFTER: usize = 6;

#[derive(Clone, Copy)]
pub struct Plan {
    pub width: usize,
    /// The size of the largest skeleton to start from.
    pub largest_start: usize,
    /// The share of the positives that a program must cover to be kept.
    pub keeps: f64,
    /// Its share of the budget.
    pub share: f64,
}

pub struct Search<'a> {
    pub problem: &'a Problem,
    pub flow: &'a Flow,
    pub positives: &'a [Value],
    pub negatives: &'a [Value],
    pub plan: Plan,
    pub score: Score,
    pub size_limit: usize,
    pub budget: u64,
}

pub struct Outcome {
    /// Best first.
    pub programs: Vec<Vec<Clause>>,
    /// Whether the best makes no error on the samples.
    pub is_exact: bool,
    pub work: u64,
}

type Clauses<'e> = SmallVec<[Rc<Runnable<'e>>; 3]>;

#[derive(Clone)]
struct Program<'e> {
    clauses: Clauses<'e>,
    covers: Counts,
    /// How often the base clauses succeed on the way down from the negatives.
    looseness: u64,
    /// Only this clause may be refined, if the others are already right as far as they go.
    open: Option<usize>,
}

/// The programs of one size that wait to be refined. Each kind has a beam of its own.
#[derive(Default)]
struct Level<'e> {
    skeletons: Vec<Program<'e>>,
    /// Their last literal rejected a negative, or tightened a base case.
    gaining: Vec<Program<'e>>,
    /// Their last literal brought in a variable.
    linking: Vec<Program<'e>>,
}

impl<'e> Search<'e> {
    pub fn run<'p: 'e>(&self, skeletons: &mut Skeletons<'p>) -> Outcome {
        let mut state = State {
            search: self,
            runner: Runner::new(self.flow),
            levels: Vec::new(),
            best: Vec::new(),
            seen: FxHashSet::default(),
        };
        state.levels.resize_with(MAX_SIZE + skeletons.largest + 1, Level::default);
        let work_before = skeletons.work;
        for size in 4..self.size_limit.min(MAX_SIZE) {
            if !state.could_win(size) || state.is_spent() {
                break;
            }
            if size <= self.plan.largest_start {
                state.add_skeletons(skeletons, size);
            }
            let Level { skeletons: unrefined, gaining, linking } = std::mem::take(&mut state.levels[size]);
            for (programs, width) in
                [(unrefined, 2 * self.plan.width), (gaining, self.plan.width), (linking, self.plan.width)]
            {
                let ordered = varied(
                    programs,
                    0.5,
                    |program| self.rank(program),
                    |program| (program.covers.positive, program.covers.negative, program.looseness),
                );
                let is_new = |program: &Program| {
                    state.seen.insert(program.clauses.iter().map(|clause| canonical(&clause.draft.clause)).collect())
                };
                for program in ordered.into_iter().filter(is_new).take(width).collect_vec() {
                    if state.could_win(size + 1) {
                        state.refine(&program, size, skeletons);
                    }
                }
            }
        }
        let is_exact = state.best.first().is_some_and(|(_, program)| self.errors(program.covers) == 0);
        let language = language(self.problem);
        let reduced = |clause: &Clause| {
            pruning::drop_literals(clause, &language, 0, |shorter| subsumes(clause, shorter).is_some()).renumbered()
        };
        let programs =
            state.best.iter().map(|(_, program)| self.written(program).iter().map(reduced).collect()).collect();
        Outcome { programs, is_exact, work: state.runner.work + skeletons.work - work_before }
    }

    fn errors(&self, covers: Counts) -> u64 {
        self.positives.len() as u64 - covers.positive + covers.negative
    }

    /// Of two programs that gain alike, the one that covers more, and then the one with tighter base cases, is first.
    fn rank(&self, program: &Program) -> f64 {
        let gain = score::information(program.covers, Counts::of(self.positives, self.negatives));
        gain + 0.05 * program.covers.positive as f64 - 0.01 * (1.0 + program.looseness as f64).log2()
    }

    fn written(&self, program: &Program) -> Vec<Clause> {
        let clauses =
            program.clauses.iter().map(|clause| pruning::tidy(&in_running_order(&clause.draft.clause, self.flow)));
        clauses.sorted_by_key(Clause::is_recursive).collect()
    }
}

struct State<'s, 'e> {
    search: &'s Search<'e>,
    runner: Runner<'e>,
    levels: Vec<Level<'e>>,
    /// The cheapest few programs, with their savings.
    best: Vec<(f64, Program<'e>)>,
    seen: FxHashSet<Vec<Clause>>,
}

impl<'e> State<'_, 'e> {
    fn best_saving(&self) -> f64 {
        self.best.first().map_or(f64::NEG_INFINITY, |(saving, _)| *saving)
    }

    /// Whether a program of this size that made no error would beat the best.
    fn could_win(&self, size: usize) -> bool {
        let flawless = Counts { positive: self.search.positives.len() as u64, negative: 0 };
        size < self.search.size_limit && self.search.score.saving(flawless, size as f64) > self.best_saving() + 1e-9
    }

    fn is_spent(&self) -> bool {
        self.runner.work > self.search.budget || self.search.problem.is_cancelled()
    }

    fn max_clauses(&self) -> usize {
        self.search.problem.settings.program_limit().unwrap_or(MAX_CLAUSES)
    }

    /// A base and a step; or, with a small base, also a step that only skips.
    fn add_skeletons<'p: 'e>(&mut self, skeletons: &mut Skeletons<'p>, size: usize) {
        const SKIP: usize = 3;
        for base_size in 1..=LARGEST_BASE.min(size - SKIP) {
            for has_skip in [false, true] {
                let step_size = (size - base_size).saturating_sub(if has_skip { SKIP } else { 0 });
                let has_room = self.max_clauses() >= 2 + usize::from(has_skip);
                if !(SKIP..=skeletons.largest).contains(&step_size)
                    || !has_room
                    || (has_skip && base_size + step_size > 7)
                    || (!has_skip && size + 2 > self.search.plan.largest_start.max(9))
                {
                    continue;
                }
                skeletons.reach(step_size);
                let skips: Vec<Option<&Rc<Runnable>>> =
                    if has_skip { skeletons.steps[SKIP].iter().map(Some).collect() } else { vec![None] };
                for (step, base, skip) in
                    itertools::iproduct!(&skeletons.steps[step_size], &skeletons.bases[base_size], skips)
                {
                    if self.is_spent() {
                        return;
                    }
                    if skip.is_none_or(|skip| !Rc::ptr_eq(skip, step)) {
                        let program = self.measure(
                            [Some(base), skip, Some(step)].into_iter().flatten().cloned().collect(),
                            None,
                            size,
                            0,
                        );
                        self.levels[size].skeletons.extend(program);
                    }
                }
            }
        }
    }

    fn refine<'p: 'e>(&mut self, program: &Program<'e>, size: usize, skeletons: &Skeletons<'p>) {
        if program.covers.negative == 0 {
            return self.add_clause(program, size, skeletons);
        }
        let Search { problem, positives, negatives, .. } = *self.search;
        let tests = Tests { engine: &problem.engine, language: language(problem), modes: &skeletons.modes };
        let rows = self.runner.rows_of(
            &program.clauses.iter().map(|clause| &clause.code).collect_vec(),
            negatives.iter().interleave(positives),
        );
        for (position, rows) in
            rows.into_iter().enumerate().filter(|(position, _)| program.open.is_none_or(|open| open == *position))
        {
            let draft = &program.clauses[position].draft;
            for test in tests.for_rows(draft, &rows, 0, &mut self.runner.work) {
                let Some(refined) = self.try_clause(program, position, &test, size + 1) else { continue };
                // A test on what a link brings in, at once: the link alone gains nothing.
                if !test.rows.is_empty() && self.could_win(size + 2) {
                    for further in
                        tests.for_rows(&test.draft, &test.rows, draft.variables.len() as Var, &mut self.runner.work)
                    {
                        self.try_clause(&refined, position, &further, size + 2);
                    }
                }
            }
        }
    }

    /// A program that is right as far as it goes gets another skeleton clause, to be refined in its turn.
    fn add_clause<'p: 'e>(&mut self, program: &Program<'e>, size: usize, skeletons: &Skeletons<'p>) {
        if program.clauses.len() >= self.max_clauses() {
            return;
        }
        for clause in skeletons.bases.iter().take(LARGEST_BASE + 1).chain(skeletons.steps.iter().take(5)).flatten() {
            let size = size + clause.draft.clause.size();
            let clauses = program.clauses.iter().chain([clause]).cloned().collect();
            let larger = self.measure(clauses, Some(program.clauses.len()), size, program.covers.positive + 1);
            self.levels[size].skeletons.extend(larger);
        }
    }

    fn try_clause(&mut self, parent: &Program<'e>, position: usize, test: &Test, size: usize) -> Option<Program<'e>> {
        if self.is_spent() {
            return None;
        }
        let mut clauses = parent.clauses.clone();
        clauses[position] = Rc::new(Runnable::new(&self.search.problem.engine, test.draft.clone(), self.search.flow));
        self.runner.work += 300;
        let program =
            if test.keeps_all { Program { clauses, ..*parent } } else { self.measure(clauses, parent.open, size, 0)? };
        if program.covers.negative < parent.covers.negative || program.looseness < parent.looseness {
            self.levels[size].gaining.push(program.clone());
        }
        if !test.rows.is_empty() {
            self.levels[size].linking.push(program.clone());
        }
        Some(program)
    }

    /// Runs the program on the samples. `None` as soon as it is broken, or misses too many positives.
    fn measure(
        &mut self,
        clauses: Clauses<'e>,
        open: Option<usize>,
        size: usize,
        at_least: u64,
    ) -> Option<Program<'e>> {
        let Search { positives, negatives, plan, score, .. } = *self.search;
        let at_least = at_least.max((plan.keeps * positives.len() as f64).ceil() as u64);
        let could_win =
            |&positive: &u64| score.saving(Counts { positive, negative: 0 }, size as f64) >= self.best_saving();
        let mut misses_left =
            positives.len() as u64 - (at_least..=positives.len() as u64).find(could_win).filter(|_| size < MAX_SIZE)?;
        let program: SmallVec<[&Compiled; 4]> = clauses.iter().map(|clause| &clause.code).collect();
        let (mut covers, mut is_sure) = (Counts::default(), true);
        let mut is_covered = |runner: &mut Runner, example| {
            let verdict = Some(runner.verdict(&program, example)).filter(|&verdict| verdict != Verdict::Broken)?;
            is_sure &= verdict != Verdict::Overflow;
            Some(verdict != Verdict::NotCovered)
        };
        self.runner.forget();
        for (tried, &example) in positives.iter().enumerate() {
            if is_covered(&mut self.runner, example)? {
                covers.positive += 1;
            } else {
                misses_left = misses_left.checked_sub(1).filter(|_| covers.positive > 0 || tried < HOPELESS_AFTER)?;
            }
        }
        self.runner.forget();
        for &example in negatives {
            covers.negative += u64::from(is_covered(&mut self.runner, example)?);
        }
        drop(program);
        let program = Program { clauses, covers, looseness: self.runner.base_answers, open };
        let is_among_best = |saving: f64| self.best.get(KEPT - 1).is_none_or(|(worst, _)| saving > *worst);
        if is_sure && is_among_best(score.saving(covers, size as f64)) {
            self.best.push((score.saving(covers, score.length(&self.search.written(&program))), program.clone()));
            self.best.sort_by(|a, b| b.0.total_cmp(&a.0));
            self.best.truncate(KEPT);
        }
        Some(program)
    }
}
