//! The turns of the strategy for programs, which `programs` carries out.

use itertools::Itertools;

use super::programs::{self, BUDGET};
use super::scheduler::{Strategy, Turn};
use super::store::Store;
use super::tuning::LONG_SHOT;
use crate::learn::Request;
use crate::learn::search::trace::Step;

pub struct Synthesis<'a> {
    pub request: &'a Request<'a>,
}

impl Strategy for Synthesis<'_> {
    fn turn(&mut self, store: &mut Store, _: u64) -> Turn {
        let (problem, leader) = (store.problem, store.leader());
        let is_expected = programs::applies(problem);
        // No recursive theory is as short as one clause of three literals.
        let is_unbeatable = store.is_exact()
            && (leader.is_recursive() || leader.clauses.iter().map(|clause| clause.size()).sum::<usize>() <= 4);
        let is_worth_a_look = problem.may_recurse()
            && problem.output.is_none()
            && store.is_relational != Some(false)
            && !store.is_settled();
        if is_unbeatable
            || !(is_expected || is_worth_a_look)
            || (is_expected && !problem.bias.is_declared && store.is_settled() && leader.clauses.len() <= 3)
        {
            return Turn::NOTHING;
        }
        let share = match (
            is_expected,
            store.is_exact() || (!problem.bias.is_declared && !leader.clauses.is_empty() && !problem.is_handful()),
        ) {
            (true, false) => 1,
            (true, true) => LONG_SHOT / 8,
            (false, _) => LONG_SHOT,
        };
        let found = programs::learn(problem, BUDGET / share);
        store.advice = found.advice.filter(|_| is_expected);
        for (rank, program) in found.candidates.into_iter().enumerate() {
            if rank == 0 {
                let outputs = program.outputs.iter().map(|position| position + 1).join(" and ");
                let reading = if outputs.is_empty() {
                    "a test".into()
                } else {
                    format!("a function with argument {outputs} as output")
                };
                self.request.trace.record(|| {
                    Step::Remark(format!("Read as {reading}, auto {} ({:.0} bits).", program.derivation, program.bits))
                });
            }
            if is_expected && !problem.bias.is_declared {
                store.offer_program(program);
            } else if let Some(candidate) = store.offer(program.clauses) {
                candidate.is_program = true;
            }
        }
        Turn::NOTHING
    }
}
