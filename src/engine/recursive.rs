//! Runs a recursive program as a memoised function from a call's inputs to all of its outputs.
//!
//! A search tries thousands of programs that share their clauses. Here a clause is compiled once, to probes, and a
//! program that loops is seen to at its first repeated call, not at a step limit.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::{Engine, Probe, VarSet};
use crate::logic::{Clause, Term, Value, Var};

/// A chain of calls may be this much longer than the example is large.
const SPARE_DEPTH: usize = 400;
const MAX_OUTPUTS: usize = 128;
const MAX_STEPS_PER_EXAMPLE: u64 = 30_000;

const MAX_ROWS: usize = 300;

type Tuple = [Value; Flow::MAX_ARGUMENTS];
pub type Row = SmallVec<[Value; 12]>;

/// Which of the target's arguments a call is given, and which it finds.
#[derive(Clone, PartialEq)]
pub struct Flow {
    pub inputs: Vec<usize>,
    pub outputs: Vec<usize>,
}

impl Flow {
    /// The most inputs, and the most outputs.
    pub const MAX_ARGUMENTS: usize = 4;
}

/// A clause whose head's arguments are the variables 0, 1, …, compiled for a [`Flow`].
pub struct Compiled<'e> {
    variables: usize,
    is_recursive: bool,
    steps: Vec<Step<'e>>,
}

enum Step<'e> {
    Literal(Probe<'e>),
    /// Each output is a variable, and whether it is already bound.
    Call {
        inputs: SmallVec<[Var; 4]>,
        outputs: SmallVec<[(Var, bool); 2]>,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Covered,
    NotCovered,
    /// The program has too many answers to list. More tests in its clauses may cure that.
    Overflow,
    /// It loops or raises an error.
    Broken,
}

impl<'e> Compiled<'e> {
    pub fn new(engine: &'e Engine, clause: &Clause, flow: &Flow) -> Self {
        let mut bound: VarSet = flow.inputs.iter().map(|&position| position as Var).collect();
        let mut compile = |literal: &Term| {
            let step = if literal.predicate() == clause.predicate() {
                let var = |position: usize| literal.args()[position].as_var().unwrap_or(0);
                let outputs = flow.outputs.iter().map(|&position| (var(position), bound.contains(var(position))));
                Step::Call {
                    inputs: flow.inputs.iter().map(|&position| var(position)).collect(),
                    outputs: outputs.collect(),
                }
            } else {
                Step::Literal(Probe::new(engine, literal, &bound))
            };
            bound.bind(literal);
            step
        };
        Self {
            steps: in_running_order(clause, flow).body.iter().map(&mut compile).collect(),
            is_recursive: clause.is_recursive(),
            variables: clause.var_count() as usize,
        }
    }
}

/// Moves each literal that needs nothing from a recursive call in front of it, where it can stop the call.
pub fn in_running_order(clause: &Clause, flow: &Flow) -> Clause {
    let mut bound: VarSet = flow.inputs.iter().map(|&position| position as Var).collect();
    let (mut early, mut late, mut late_vars) = (Vec::new(), Vec::new(), VarSet::default());
    for literal in &clause.body {
        let vars = literal.vars();
        if literal.predicate() == clause.predicate() || vars.iter().any(|&var| late_vars.contains(var)) {
            late_vars.extend(vars.into_iter().filter(|&var| !bound.contains(var)));
            late.push(literal.clone());
        } else {
            bound.bind(literal);
            early.push(literal.clone());
        }
    }
    early.append(&mut late);
    Clause::new(clause.head.clone(), early)
}

/// Remembers each call's outputs while one program runs.
pub struct Runner<'a> {
    flow: &'a Flow,
    /// `None` while the call is running.
    calls: FxHashMap<Tuple, Option<Range<usize>>>,
    outputs: Vec<Tuple>,
    /// How often a clause without a recursive call has succeeded: a measure of how loose the base cases are.
    pub base_answers: u64,
    /// While this has an entry for each clause, it collects the bindings with which the clause succeeds.
    rows: Vec<Vec<Row>>,
    /// Whether any recursive call was reached.
    pub has_recursed: bool,
    pub work: u64,
    step_limit: u64,
}

type Stop<T> = Result<T, Verdict>;

impl<'a> Runner<'a> {
    pub fn new(flow: &'a Flow) -> Self {
        Self {
            flow,
            calls: FxHashMap::default(),
            outputs: Vec::new(),
            base_answers: 0,
            rows: Vec::new(),
            has_recursed: false,
            work: 0,
            step_limit: 0,
        }
    }

    /// Call this before running another program.
    pub fn forget(&mut self) {
        self.calls.clear();
        self.outputs.clear();
        self.base_answers = 0;
        self.work += 20;
    }

    pub fn verdict(&mut self, program: &[&Compiled], example: Value) -> Verdict {
        let args = example.args();
        let [inputs, expected] = [&self.flow.inputs, &self.flow.outputs]
            .map(|positions| pack(positions.iter().map(|&position| args[position])));
        self.step_limit = self.work + MAX_STEPS_PER_EXAMPLE;
        match self.call(program, inputs, SPARE_DEPTH + example.size().min(4000) as usize) {
            Ok(found) if self.outputs[found.clone()].contains(&expected) => Verdict::Covered,
            Ok(_) => Verdict::NotCovered,
            Err(verdict) => {
                self.calls.retain(|_, outputs| outputs.is_some());
                verdict
            }
        }
    }

    /// For each clause, bindings with which it succeeds on the way down from `examples`.
    pub fn rows_of<'v>(&mut self, program: &[&Compiled], examples: impl Iterator<Item = &'v Value>) -> Vec<Vec<Row>> {
        self.forget();
        self.rows = vec![Vec::new(); program.len()];
        for &example in examples {
            self.verdict(program, example);
        }
        std::mem::take(&mut self.rows)
    }

    fn call(&mut self, program: &[&Compiled], inputs: Tuple, depth_left: usize) -> Stop<Range<usize>> {
        self.work += 4;
        if let Some(known) = self.calls.get(&inputs) {
            return known.clone().ok_or(Verdict::Broken);
        }
        let depth_left = depth_left.checked_sub(1).ok_or(Verdict::Broken)?;
        self.calls.insert(inputs, None);
        let mut call = Call { program, clause: 0, found: SmallVec::new(), size: size_of(inputs), depth_left };
        for (position, clause) in program.iter().enumerate() {
            let mut binding: Row = smallvec![Value::NIL; clause.variables];
            self.flow.inputs.iter().zip(&inputs).for_each(|(&position, &value)| binding[position] = value);
            call.clause = position;
            self.solve(&mut call, &clause.steps, &mut binding)?;
        }
        let range = self.outputs.len()..self.outputs.len() + call.found.len();
        self.outputs.extend(call.found);
        self.calls.insert(inputs, Some(range.clone()));
        Ok(range)
    }

    fn solve(&mut self, call: &mut Call, steps: &[Step], binding: &mut [Value]) -> Stop<()> {
        self.work += 5;
        if self.work > self.step_limit || call.found.len() > MAX_OUTPUTS {
            return Err(Verdict::Overflow);
        }
        match steps.split_first() {
            None => {
                self.base_answers += u64::from(!call.program[call.clause].is_recursive);
                if let Some(rows) = self.rows.get_mut(call.clause).filter(|rows| rows.len() < MAX_ROWS) {
                    rows.push(Row::from_slice(binding));
                }
                let output = pack(self.flow.outputs.iter().map(|&position| binding[position]));
                if !call.found.contains(&output) {
                    call.found.push(output);
                }
            }
            Some((Step::Literal(probe), rest)) => {
                let answers =
                    Some(probe.answers(binding)).filter(|answers| answers.is_complete).ok_or(Verdict::Broken)?;
                for answer in answers.iter(probe.outputs.len()) {
                    probe.outputs.iter().zip(answer).for_each(|(&var, &value)| binding[var as usize] = value);
                    self.solve(call, rest, binding)?;
                }
            }
            Some((Step::Call { inputs, outputs }, rest)) => {
                self.has_recursed = true;
                let inputs = pack(inputs.iter().map(|&var| binding[var as usize]));
                // Terms that grow from call to call would only stop at the depth limit.
                if size_of(inputs) > call.size {
                    return Err(Verdict::Broken);
                }
                for position in self.call(call.program, inputs, call.depth_left)? {
                    let values = || outputs.iter().zip(self.outputs[position]);
                    if values().all(|(&(var, is_bound), value)| !is_bound || binding[var as usize] == value) {
                        values().for_each(|(&(var, _), value)| binding[var as usize] = value);
                        self.solve(call, rest, binding)?;
                    }
                }
            }
        }
        Ok(())
    }
}

/// A call that is running.
struct Call<'a, 'e> {
    program: &'a [&'a Compiled<'e>],
    /// The position of the clause being tried.
    clause: usize,
    found: SmallVec<[Tuple; 2]>,
    /// Of the inputs.
    size: u64,
    depth_left: usize,
}

fn size_of(tuple: Tuple) -> u64 {
    tuple.iter().map(|value| u64::from(value.size())).sum()
}

#[inline]
fn pack(values: impl Iterator<Item = Value>) -> Tuple {
    let mut tuple = [Value::NIL; Flow::MAX_ARGUMENTS];
    tuple.iter_mut().zip(values).for_each(|(place, value)| *place = value);
    tuple
}
