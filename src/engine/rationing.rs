//! Works through examples on all cores, with less budget for each once several have run away.
//!
//! The result is that of taking the examples one by one, in order, however many threads there are.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::Cancel;
use crate::logic::Value;

/// After this many runaways, the budget is divided by this much. A loop then costs a moment, and not a
/// moment per example.
const TIERS: [(usize, u64); 4] = [(0, 1), (4, 20), (32, 200), (232, 1000)];
pub(super) const MAX_CHUNK: usize = 1024;
/// Other threads help only with work that has already taken this long.
const ALONE: Duration = Duration::from_micros(150);

/// What the budget is divided by after so many runaways.
pub(super) fn divisor(runaways: usize) -> u64 {
    TIERS.iter().rfind(|(start, _)| *start <= runaways).map_or(1, |(_, divisor)| *divisor)
}

/// What one worker made of some consecutive examples.
struct Stretch<T> {
    result: T,
    length: usize,
    runaways: usize,
}

/// Folds consecutive stretches of `examples`, and gives their results in order. `add` gets the number of
/// earlier runaways to ration by, and says whether its example ran away. A cancel leaves out the last examples.
pub(super) fn fold<S, T: Send>(
    examples: &[Value],
    cancel: &Cancel,
    start: impl Fn() -> (S, T) + Sync,
    add: impl Fn(&mut S, &mut T, Value, usize) -> bool + Sync,
) -> Vec<T> {
    let started = Instant::now();

    let (mut results, mut rest, mut runaways) = (Vec::new(), examples, 0);
    while !rest.is_empty() && !cancel.is_cancelled() {
        let (tier, next_tier) = (runaways, TIERS.iter().map(|(start, _)| *start).find(|&start| start > runaways));
        let allowed = next_tier.map_or(usize::MAX, |start| start - tier);
        let work = |chunk: &[Value]| {
            let ((mut scratch, mut result), mut length, mut runaways) = (start(), 0, 0);
            for &example in chunk {
                length += 1;
                if add(&mut scratch, &mut result, example, tier) {
                    runaways += 1;
                    if runaways == allowed || cancel.is_cancelled() {
                        break;
                    }
                }
            }
            Stretch { result, length, runaways }
        };
        let size = (examples.len() / 8).clamp(64, MAX_CHUNK).min(rest.len());
        let stretches = match size < rest.len() && started.elapsed() > ALONE {
            true => share(rest.chunks(size), allowed, cancel, work),
            false => vec![work(&rest[..size])],
        };
        for (number, stretch) in stretches.into_iter().enumerate() {
            // This one crossed into the next tier without knowing it, so it is done again.
            if number > 0 && next_tier.is_some_and(|start| runaways + stretch.runaways >= start) {
                break;
            }
            results.push(stretch.result);
            (rest, runaways) = (&rest[stretch.length..], runaways + stretch.runaways);
            if stretch.length < size || Some(runaways) == next_tier {
                break;
            }
        }
    }
    results
}

/// Hands out chunks in order until `allowed` examples have run away.
fn share<'a, T: Send>(
    chunks: impl Iterator<Item = &'a [Value]> + Send,
    allowed: usize,
    cancel: &Cancel,
    work: impl Fn(&[Value]) -> Stretch<T> + Sync,
) -> Vec<Stretch<T>> {
    let runaways = AtomicUsize::new(0);
    let wanted = chunks.take_while(|_| runaways.load(Ordering::Relaxed) < allowed && !cancel.is_cancelled());
    let run = |(number, chunk)| {
        let stretch = work(chunk);
        runaways.fetch_add(stretch.runaways, Ordering::Relaxed);
        (number, stretch)
    };
    let mut numbered: Vec<(usize, Stretch<T>)> = wanted.enumerate().par_bridge().map(run).collect();
    numbered.sort_unstable_by_key(|(number, _)| *number);
    numbered.into_iter().map(|(_, stretch)| stretch).collect()
}
