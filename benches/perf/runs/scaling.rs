//! What ten times the facts, or ten times the examples, costs in time and memory.

use super::{Bench, Scratch};
use crate::generate::{Kind, Layout, Options};
use crate::{Result, table};

pub fn run(bench: &Bench) {
    bench.attempt("scaling/facts", |name| compare(bench, name, |scale| (scale * bench.facts, 2000)));
    // More examples need a larger world to be drawn from, so both tasks have the larger one.
    bench.attempt("scaling/examples", |name| compare(bench, name, |scale| (2 * bench.facts, scale * bench.facts / 10)));
    bench.attempt("scaling/both", |name| {
        compare(bench, name, |scale| (scale * bench.facts / 5, scale * bench.facts / 10))
    });
}

/// `size` gives the facts and the examples at a scale of 1 or 10.
fn compare(bench: &Bench, name: &str, size: impl Fn(usize) -> (usize, usize)) -> Result<()> {
    let task = |(facts, examples)| {
        let options = Options { examples: Some(examples), layout: Layout::Popper, ..Options::default() };
        Scratch::new(Kind::Kinship, facts, &options)
    };
    let tasks = [task(size(1))?, task(size(10))?];
    for job in ["eval", "learn"] {
        bench.attempt(&format!("{name}/{job}"), |name| {
            let measure = |size: &str, task: &Scratch| {
                let mut command = bench.on_task(job, &task.files.task);
                if job == "eval" {
                    command.arg("--theory").arg(&task.files.theory);
                }
                bench.measure(&command).inspect(|finished| {
                    table::time(&format!("{name}/{size}"), finished.seconds, &task.summary);
                    table::memory(&format!("{name}/{size}/peak"), finished.megabytes, "");
                })
            };
            let (small, large) = (measure("1x", &tasks[0])?, measure("10x", &tasks[1])?);
            table::ratio(&format!("{name}/time-growth"), large.seconds / small.seconds, "target at most 12");
            table::ratio(&format!("{name}/memory-growth"), large.megabytes / small.megabytes, "target at most 12");
            Ok(())
        });
    }
    Ok(())
}
