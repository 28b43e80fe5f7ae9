//! A second try for the proofs that were cut short because other examples had run away.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Engine, Fault, Limits, Outcome, Program, Solver};
use crate::logic::{Term, Value};

/// The steps that the examples of one round share evenly.
const SHARED_STEPS: u64 = 100_000_000;
/// Most loops close within a few calls, and watching for them is slow.
const LOOP_CHECK_STEPS: u64 = 20_000;

/// Sets aside the proofs that are sure to loop, and shares out steps among the rest. Those that end leave
/// more for the others in the next round.
pub(super) fn retry(engine: &Engine, examples: &[Value], outcomes: &mut [Outcome]) {
    let count = |outcomes: &[Outcome]| outcomes.iter().filter(|outcome| is_out_of_steps(outcome)).count() as u64;
    let Some(share) = SHARED_STEPS.checked_div(count(outcomes)) else { return };
    prove_again(engine, &engine.program.with_loop_check(), LOOP_CHECK_STEPS.min(share / 8), examples, outcomes);

    let mut given = 0;
    while let Some(share) = SHARED_STEPS.checked_div(count(outcomes)).map(|share| share.min(Limits::DEFAULT.steps))
        && (share >= 2 * given || (share == Limits::DEFAULT.steps && share > given))
        && share > 0
    {
        prove_again(engine, &engine.program, share, examples, outcomes);
        given = share;
    }
    if given < Limits::DEFAULT.steps {
        for outcome in outcomes.iter_mut().filter(|outcome| is_out_of_steps(outcome)) {
            let message = "the proof reached its share of the steps, since so many proofs run long".into();
            let culprit = outcome.fault().and_then(|fault| fault.culprit.clone());
            *outcome = Outcome::Undecided(Arc::new(Fault { message, ball: None, culprit }));
        }
    }
}

fn prove_again(engine: &Engine, program: &Program, steps: u64, examples: &[Value], outcomes: &mut [Outcome]) {
    let pending = outcomes.par_iter_mut().zip(examples).filter(|(outcome, _)| is_out_of_steps(outcome));
    let solver = || Solver::new(program, Limits { steps }, &engine.cancel);
    pending.for_each_init(solver, |solver, (outcome, &example)| *outcome = solver.prove(&Term::thawed(example)));
}

fn is_out_of_steps(outcome: &Outcome) -> bool {
    matches!(outcome, Outcome::Undecided(fault) if fault.message == Fault::OUT_OF_STEPS)
}
