//! Gives each strategy a first turn, and further turns to the one that is likeliest to save bits for its work.

use super::store::Store;
use super::tuning::{WIDENING, WORK_PER_BIT};
use crate::learn::{Progress, Request, StopReason};

pub trait Strategy {
    /// Searches further than in its last turn, and adds what it finds to the store.
    fn turn(&mut self, store: &mut Store, budget: u64) -> Turn;
}

pub struct Turn {
    pub work: u64,
    /// About what the next turn would take. `None` if there is nothing more to try.
    pub next_work: Option<u64>,
}

impl Turn {
    pub const NOTHING: Self = Self { work: 0, next_work: None };

    /// The next turn, if there `is_more` to see, has a wider beam.
    pub fn widening(work: u64, is_more: bool) -> Self {
        Self { work, next_work: is_more.then_some(work * WIDENING as u64) }
    }
}

#[derive(Clone, Copy)]
struct Record {
    next_work: Option<u64>,
    saved_lately: f64,
    idle_turns: i32,
}

pub fn run(store: &mut Store, strategies: &mut [Box<dyn Strategy + '_>], budget: u64, request: &Request) -> StopReason {
    let mut records = vec![Record { next_work: Some(0), saved_lately: 0.0, idle_turns: 0 }; strategies.len()];
    let mut left = budget;
    while let Some(next) = most_promising(store, &records)
        && !store.problem.is_cancelled()
    {
        if records[next].next_work > Some(left) {
            records[next].next_work = None;
            if records.iter().all(|record| record.next_work.is_none()) {
                return StopReason::OutOfWork;
            }
            continue;
        }
        let before = store.least_cost();
        (request.progress)(Progress {
            fraction: 1.0 - left as f64 / budget as f64,
            message: format!("{before:.0} bits so far"),
        });
        let Turn { work, next_work } = strategies[next].turn(store, left / 2);
        let saved = before - store.least_cost();
        let idle_turns = if saved > 1.0 || work == 0 { 0 } else { records[next].idle_turns + 1 };
        records[next] = Record { next_work: next_work.map(|work| work.max(1)), saved_lately: saved, idle_turns };
        left = left.saturating_sub(work);
    }
    StopReason::Finished
}

fn most_promising(store: &Store, records: &[Record]) -> Option<usize> {
    if let Some(untried) = records.iter().position(|record| record.next_work == Some(0)) {
        return Some(untried);
    }
    let at_stake = store.bits_at_stake();
    let promise = |record: &Record| {
        let hope = at_stake * 0.5f64.powi(record.idle_turns) + record.saved_lately.min(at_stake);
        Some(hope * WORK_PER_BIT / record.next_work? as f64).filter(|&promise| promise >= 1.0)
    };
    let promises = records.iter().enumerate().rev().filter_map(|(position, record)| Some((promise(record)?, position)));
    promises.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, position)| position)
}
