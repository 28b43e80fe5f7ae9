//! Looks for the shortest program that answers one question, in rounds of growing effort.

use itertools::Itertools;

use super::language::{Bits, Context, Function, Group, Op, Operator, Val};
use super::question::Question;
use super::search::{self, Bank, Found, Goal, Judge, Solver, Table};
use super::{Candidate, output};
use crate::logic::{Clause, Kind, Value};

/// How many examples the search starts from. The engine checks a program on all of them.
const FUNCTION_SAMPLE: usize = 16;
const TEST_SAMPLE: usize = 48;
/// Larger examples, and those with variables, are only checked, if there are enough others.
const MAX_EXAMPLE_SIZE: u32 = 300;
const MIN_SAMPLE: usize = 4;
/// Larger examples are only checked in any case.
pub const MAX_SYMBOLS: u32 = 2000;

/// How many bits more than a test's labels, or three quarters of a function's outputs, a program may have. Many
/// programs give the same results, so there are far fewer than `2^bits` ways to be right by accident.
const SLACK: Bits = 28;
/// A program that saves this much on the outputs is no accident.
const CONVINCING: Bits = 12;

/// What the budget is divided by in each round. A round starts afresh, so each is much larger than the last.
const ROUNDS: [u64; 3] = [80, 8, 1];

/// Gives each reading more and more work, until one has a program that more work is unlikely to better.
pub fn in_rounds(readings: &mut [Synthesis], budget: u64) {
    for (round, divisor) in ROUNDS.into_iter().enumerate() {
        let work = budget / (divisor * readings.len() as u64).max(1);
        for reading in &mut *readings {
            reading.round(work);
            if reading.is_convincing() {
                break;
            }
        }
        if round > 0 && readings.iter().any(Synthesis::is_settled) {
            break;
        }
    }
}

pub struct Synthesis<'p> {
    pub cx: Context<'p>,
    pub progress: Progress<'p>,
}

pub struct Progress<'p> {
    pub question: Question<'p>,
    /// Clauses that stand beside the result, whose names are taken.
    pub beside: Vec<Clause>,
    sample: Vec<Value>,
    /// What it takes to give the outputs, or a test's labels, without a program.
    evidence: Bits,
    /// Only shorter programs are of interest.
    pub bound: Bits,
    /// Best last.
    pub candidates: Vec<Candidate>,
    /// What the last candidate was written from.
    pub best: Option<(Function, Bits)>,
}

impl<'p> Synthesis<'p> {
    pub fn new(question: Question<'p>) -> Self {
        let sample = match question.output {
            Some(_) => sample(&question.positives, FUNCTION_SAMPLE),
            None => [&question.positives, &question.negatives].map(|class| sample(class, TEST_SAMPLE / 2)).concat(),
        };
        let engine = &question.problem.engine;
        let is_available = |primitive| output::is_available(primitive, engine.program(), question.problem.target);
        let mut cx = Context::new(engine, question.problem.target, &sample, is_available);
        let (mut evidence, mut listing) = (0, 0);
        for example in question
            .positives
            .iter()
            .take(10 * TEST_SAMPLE)
            .filter(|example| sample.contains(example) || example.size() <= MAX_EXAMPLE_SIZE)
        {
            let mut args = example.args().iter().map(|&arg| cx.store.import(arg)).collect_vec();
            listing += args.iter().map(|&arg| cx.value_bits(arg) + 1).sum::<Bits>();
            let output = question.output.map(|at| args.remove(at));
            evidence += output.map_or(1, |output| cx.output_bits(&args, output));
        }
        evidence += if question.output.is_none() { question.negatives.len() as Bits } else { 0 };
        let bound = listing.min(SLACK + if question.output.is_some() { evidence * 3 / 4 } else { evidence });
        Self {
            cx,
            progress: Progress {
                question,
                beside: Vec::new(),
                sample,
                evidence,
                bound,
                candidates: Vec::new(),
                best: None,
            },
        }
    }

    /// Searches afresh, with `work` to spend.
    fn round(&mut self, work: u64) {
        let Self { cx, progress } = self;
        let table = progress.table(cx);
        if progress.question.output.is_none() && progress.question.negatives.is_empty() {
            let found = cx.within(work, |cx| search::most_specific_test(cx, &table));
            return progress.offer_expression(cx, &table, found);
        }
        cx.within(work, |cx| {
            let admits = |operator: &Operator| operator.group != Group::Logic;
            let bank =
                cx.within(work / 3, |cx| Bank::new(cx, table.leaves(), progress.bound, Some(&table.outputs), &admits));
            let found = cx.within(work / 5, |cx| {
                let guards = search::guards(cx, &bank);
                let evidence =
                    table.inputs.iter().zip(&table.outputs).map(|(inputs, &output)| cx.output_bits(inputs, output));
                let goal = Goal { wanted: &table.outputs, evidence: &evidence.collect_vec() };
                Solver::new(cx, &bank, &guards, goal, progress.bound).solve(cx)
            });
            progress.offer_expression(cx, &table, found);
            let found = cx.within(cx.work_left() / 2, |cx| search::by_traversal(cx, &bank, &table, progress.bound));
            progress.offer_expression(cx, &table, found);
            drop(bank);
            search::recursive_functions(cx, &table, progress);
        });
    }

    /// What the best program saves on spelling out the outputs.
    pub fn saving(&self) -> Option<f64> {
        self.progress.candidates.last().map(|best| f64::from(self.progress.evidence) - best.bits)
    }

    /// Whether the best program is so short, or saves so much, that a longer search would hardly find a better one.
    fn is_settled(&self) -> bool {
        self.progress.candidates.last().is_some_and(|best| best.bits <= f64::from(SLACK + self.progress.evidence / 4))
    }

    pub fn is_convincing(&self) -> bool {
        self.saving().is_some_and(|saving| saving >= f64::from(CONVINCING))
    }
}

impl Progress<'_> {
    pub fn table(&self, cx: &mut Context) -> Table {
        let question = &self.question;
        let rows = self.sample.iter().sorted_by_key(|example| example.size()).map(|&example| {
            let inputs = question.inputs(example).into_iter().map(|input| cx.store.import(input)).collect_vec();
            let label = || Val::truth(question.positives.contains(&example));
            (inputs, question.output.map_or_else(label, |output| cx.store.import(example.args()[output])))
        });
        let (inputs, outputs) = rows.unzip();
        Table { inputs, outputs }
    }

    fn offer_expression(&mut self, cx: &mut Context, table: &Table, found: Option<Found>) {
        let Some(found) = found else { return };
        let function = Function::of(table.width(), self.question.output.is_none(), found.expr.clone());
        self.accept(cx, function, found.bits, found.method);
    }

    pub fn clauses(&self, cx: &mut Context, function: &Function) -> Vec<Clause> {
        /// What writing and running a program counts for.
        const CHECK_WORK: u64 = 20_000;
        cx.work += CHECK_WORK;
        let question = &self.question;
        let program = question.problem.engine.program();
        output::clauses(&cx.store, program, &self.beside, (question.target, question.output), function)
    }

    /// Keeps the function if its clauses are right on every example when the engine runs them.
    fn accept(&mut self, cx: &mut Context, function: Function, bits: Bits, method: &str) {
        let (whole, question) = (self.clauses(cx, &function), &self.question);
        if let Some(miss) = question.first_miss(&whole) {
            let is_row = question.output.is_none() || question.positives.contains(&miss.example);
            if is_row && !self.sample.contains(&miss.example) && self.sample.len() < search::MAX_ROWS {
                self.sample.push(miss.example);
            }
            return;
        }
        let size = |clauses: &[Clause]| clauses.iter().map(Clause::size).sum::<usize>() as f64;
        let clauses = question.without_written_cases(whole.clone());
        if !question.allows(&clauses) {
            return;
        }
        self.candidates.push(Candidate {
            bits: f64::from(bits) * size(&clauses) / size(&whole),
            clauses,
            outputs: question.output.into_iter().collect(),
            notes: Vec::new(),
            derivation: format!("found a program by {method}"),
        });
        (self.bound, self.best) = (bits, Some((function, bits)));
    }
}

impl Judge for Progress<'_> {
    fn bound(&self) -> Bits {
        self.bound
    }

    fn admits(&self, _: &Operator) -> bool {
        true
    }

    /// What the written clauses give. Where they fail, a learned clause may yet succeed.
    fn output(&mut self, cx: &mut Context, inputs: &[Val]) -> Option<Val> {
        self.question.written.first()?;
        cx.apply(&Op::Call(self.question.target, self.question.output), inputs).filter(|&output| output != Val::FALSE)
    }

    fn offer(&mut self, cx: &mut Context, function: Function, bits: Bits) {
        self.accept(cx, function, bits, "taking the inputs apart and filling in each case");
    }
}

/// The smallest half, which are the quickest to run, and an even spread of the others.
fn sample(examples: &[Value], size: usize) -> Vec<Value> {
    let is_handy = |example: &Value| {
        example.size() <= MAX_EXAMPLE_SIZE
            && !example.has_frozen_variable()
            && example.args().iter().all(|arg| !matches!(arg.kind(), Kind::Big(_)))
    };
    let handy = examples.iter().copied().filter(is_handy).collect_vec();
    if handy.len() < MIN_SAMPLE.min(examples.len().div_ceil(3)) {
        return examples.iter().copied().take(MIN_SAMPLE).filter(|example| example.size() <= MAX_SYMBOLS).collect();
    }
    let (small, others) = handy.split_at(handy.len().min(size / 2));
    small.iter().chain(others.iter().step_by(others.len().div_ceil(size / 2).max(1))).copied().collect()
}
