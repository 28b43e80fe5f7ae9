//! Coverage through a background of list rules and arithmetic, against `swipl -O`.

use serde_json::Value;

use super::{Bench, Scratch};
use crate::generate::{Kind, Layout, Options};
use crate::{Result, swipl, table};

const THEORIES: [(&str, &str); 3] = [
    ("sorting", "lucky(T) :- numbers(T, L), ordered(L, S), first(S, N), prime(N).\n"),
    ("reversing", "lucky(T) :- numbers(T, L), reversed(L, R), reversed(R, S), first(S, N), even(N).\n"),
    ("arithmetic", "lucky(T) :- numbers(T, L), total(L, N), collatz_steps(N, Steps), prime(Steps).\n"),
];

pub fn run(bench: &Bench) {
    for (name, theory) in THEORIES {
        bench.attempt(&format!("rules/{name}"), |name| compare(bench, name, theory));
    }
}

fn compare(bench: &Bench, name: &str, theory: &str) -> Result<()> {
    let options = Options { examples: Some((bench.facts / 25).max(40)), layout: Layout::Popper, ..Options::default() };
    let scratch = Scratch::new(Kind::Lists, 0, &options)?;
    let files = &scratch.files;
    let eval = |theory: &str| {
        std::fs::write(&files.theory, theory)?;
        bench.measure(bench.on_task("eval --format json", &files.task).arg("--theory").arg(&files.theory))
    };
    let (loading, ours) = (eval("lucky(T) :- numbers(T, _).\n")?, eval(theory)?);
    let counts: Value = serde_json::from_str(&ours.output)?;
    let proving = ours.seconds - loading.seconds;
    table::time(&format!("{name}/whole"), ours.seconds, &scratch.summary);
    table::time(&format!("{name}/proofs"), proving, "less a run with a trivial theory");
    table::memory(&format!("{name}/peak"), ours.megabytes, "");

    let loaded = [&files.prolog[..], std::slice::from_ref(&files.theory)].concat();
    for (peer, flags, target) in [("swipl", &[][..], ""), ("swipl-O", &["-O"], "target 2")] {
        let theirs = bench.measure(&swipl::command(flags, &loaded))?;
        let seconds = swipl::agreed_seconds(&theirs.output, &counts)?;
        table::ratio(&format!("{name}/whole/vs-{peer}"), theirs.seconds / ours.seconds, "");
        if proving > 0.0 {
            table::ratio(&format!("{name}/proofs/vs-{peer}"), seconds / proving, target);
        }
        table::memory(&format!("{name}/{peer}/peak"), theirs.megabytes, "");
    }
    Ok(())
}
