//! Small seeded tasks for the property tests.

use std::fmt::Write;
use std::sync::Arc;

use super::Problem;
use crate::engine::Cancel;
use crate::syntax::Source;
use crate::task::{Files, Options, load, normalise};

/// Random facts and labels over a few constants, after `preamble`.
pub fn problem(seed: u64, preamble: &str) -> Problem {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut text = format!("{preamble}\n");
    for a in 0..6 {
        for name in ["p", "q"].into_iter().filter(|_| random.bool()).collect::<Vec<_>>() {
            writeln!(text, "{name}(c{a}).").unwrap();
        }
        writeln!(text, "size(c{a}, {}). colour(c{a}, k{}).", random.u32(..5), random.u32(..3)).unwrap();
        for b in 0..6 {
            for name in ["r", "s"] {
                if random.u32(..4) == 0 {
                    writeln!(text, "{name}(c{a}, c{b}).").unwrap();
                }
            }
            if (a, b) == (0, 1) || random.u32(..5) == 0 {
                let label = if (a, b) == (0, 1) || random.u32(..3) == 0 { "pos" } else { "neg" };
                writeln!(text, "{label}(t(c{a}, c{b})).").unwrap();
            }
        }
    }
    let path = normalise("random/task.pl".as_ref());
    let mut files = Files::default();
    files.set_buffer(path.clone(), Arc::new(Source::new(&text)));
    let task = load(&files, &path, &Options::default()).unwrap();
    Problem::new(&task, &task.targets[0], &Cancel::default())
}
