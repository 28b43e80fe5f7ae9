//! The file's own predicates, as functions and tests that the engine answers.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Sort, Store, Val};
use crate::engine::{Engine, Limits, Outcome, Solver};
use crate::logic::{Predicate, Term, Value, Var};

const MAX_INPUTS: usize = 3;
const STEPS_PER_CALL: u64 = 2000;
/// How many calls of a rule show which sorts it takes.
const TRIALS_PER_SORTS: usize = 24;
/// What one call of the engine counts for, and one that reaches its limit.
const CALL_WORK: u64 = 60;
const RUNAWAY_WORK: u64 = 4 * STEPS_PER_CALL;

/// One way to call a predicate.
pub struct Usage {
    pub predicate: Predicate,
    pub output: Option<usize>,
    /// The sorts that each input may have.
    pub inputs: Vec<Vec<Sort>>,
    pub result: Sort,
}

type Question = (Predicate, Option<usize>, SmallVec<[Val; MAX_INPUTS]>);

pub struct Background<'e> {
    solver: Solver<'e>,
    answers: FxHashMap<Question, Option<Val>>,
}

impl<'e> Background<'e> {
    pub fn new(engine: &'e Engine) -> Self {
        Self { solver: engine.solver(Limits { steps: STEPS_PER_CALL }), answers: FxHashMap::default() }
    }

    /// A test's truth, or a function's only answer. `None` after an error, a runaway or a second answer. With two
    /// inputs fewer than the arity, `output` is one of the last two arguments, and the other is left open.
    pub fn call(
        &mut self,
        store: &mut Store,
        (predicate, output): (Predicate, Option<usize>),
        inputs: &[Val],
        work: &mut u64,
    ) -> Option<Val> {
        *work += 1;
        *self.answers.entry((predicate, output, inputs.into())).or_insert_with(|| {
            let mut args = (0..inputs.len() as Var).map(Term::Var).collect_vec();
            if let Some(position) = output {
                args.extend((inputs.len() + 1 < predicate.arity()).then(|| Term::Var(inputs.len() as Var + 1)));
                args.insert(position, Term::Var(inputs.len() as Var));
            }
            let values = inputs.iter().map(|&input| store.export(input)).collect_vec();
            let mut first: Option<Term> = None;
            let outcome = self.solver.solve(&Term::compound(predicate.name, args), &values, |answer| {
                answer.first().is_some_and(|answer| first.get_or_insert_with(|| answer.clone()) == answer)
            });
            *work += if matches!(outcome, Outcome::Undecided(_)) { RUNAWAY_WORK } else { CALL_WORK };
            match (outcome, output) {
                (Outcome::Proved, None) => Some(Val::TRUE),
                (Outcome::Failed, None) => Some(Val::FALSE),
                (Outcome::Failed, Some(_)) => Some(store.import(first?.as_value()?)),
                _ => None,
            }
        })
    }

    /// The ways in which `predicate` gives a result. A rule is tried on `samples`, and facts on their own rows.
    pub fn usages(
        &mut self,
        store: &mut Store,
        predicate: Predicate,
        rows: &[Vec<Value>],
        samples: &[Vec<Val>],
        work: &mut u64,
    ) -> Vec<Usage> {
        let arity = predicate.arity();
        let is_invertible = arity == 2 && !rows.is_empty();
        let mut ways = vec![(None, arity)];
        ways.extend((arity > 1).then(|| (Some(arity - 1), arity - 1)));
        ways.extend(is_invertible.then_some((Some(0), 1)));
        if arity > 2 && rows.is_empty() {
            ways.extend([1, 2].map(|from_end| (Some(arity - from_end), arity - 2)));
        }
        let mut usages = Vec::new();
        for (output, count) in ways.into_iter().filter(|(_, count)| (1..=MAX_INPUTS).contains(count)) {
            let trials = if rows.is_empty() { random_inputs(samples, count) } else { inputs_of(store, rows, output) };
            let mut usage = Usage { predicate, output, inputs: vec![Vec::new(); count], result: Sort::Truth };
            for inputs in trials {
                let result = self.call(store, (predicate, output), &inputs, work);
                let Some(result) = result.filter(|&result| result != Val::FALSE) else { continue };
                usage.result = store.sort(result);
                usage.inputs.iter_mut().zip(inputs).for_each(|(sorts, input)| sorts.push(store.sort(input)));
            }
            if !usage.inputs[0].is_empty() {
                usages.push(usage);
            }
        }
        usages
    }
}

fn inputs_of(store: &mut Store, rows: &[Vec<Value>], output: Option<usize>) -> Vec<Vec<Val>> {
    let mut inputs = |row: &Vec<Value>| {
        row.iter().enumerate().filter(|(at, _)| Some(*at) != output).map(|(_, &value)| store.import(value)).collect()
    };
    rows.iter().map(&mut inputs).collect()
}

/// `samples` holds values of each sort.
fn random_inputs(samples: &[Vec<Val>], count: usize) -> Vec<Vec<Val>> {
    let mut random = fastrand::Rng::with_seed(0);
    let sorts = std::iter::repeat_n(samples.iter().filter(|values| !values.is_empty()), count);
    let trials = sorts.multi_cartesian_product().flat_map(|sorts| std::iter::repeat_n(sorts, TRIALS_PER_SORTS));
    trials
        .map(|sorts| sorts.iter().map(|values| values[random.u32(..values.len() as u32) as usize]).collect())
        .collect()
}
