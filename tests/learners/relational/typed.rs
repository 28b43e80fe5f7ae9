//! Small tasks with no bias, as a student or an analyst would type them. Each file in `typed/` has a task, a right
//! answer, and another world to test in. The worlds are generated, and SWI-Prolog labelled them by the answer.

use hornsmith::engine::{Cancel, Limits};
use hornsmith::logic::{Clause, Term};
use hornsmith::syntax::read_term;
use hornsmith::task::Algorithm::Auto;
use itertools::Itertools;

use super::{Run, task};

/// The share of `examples` that `clauses` get right among `facts`. `gives/3` asks for a first answer.
fn accuracy(clauses: &[Clause], facts: &str, examples: &str) -> f64 {
    let engine = task(facts).engine(&Cancel::default()).with_theory(clauses);
    let is_right = |text: &&str| {
        let example = read_term(text).unwrap().root.to_term();
        let (args, mut first) = (example.args(), None);
        engine.solver(Limits::DEFAULT).solve(&args[0], &[], |values| first.replace(values.first().cloned()).is_some());
        match example.predicate().unwrap().name.name() {
            "gives" => first.flatten().as_ref() == Some::<&Term>(&args[2]),
            label => first.is_some() == (label == "pos"),
        }
    };
    let all = examples.split_terminator('.').map(str::trim).filter(|text| !text.is_empty()).collect_vec();
    all.iter().copied().filter(is_right).count() as f64 / all.len() as f64
}

fn check(kind: &str, least_right: usize) {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/learners/relational/typed");
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).sorted();
    let (mut right, mut wrong) = (0, Vec::new());
    for path in paths.filter(|path| path.file_name().unwrap().to_string_lossy().starts_with(kind)) {
        let text = std::fs::read_to_string(&path).unwrap();
        let [written, _, facts, examples] =
            text.split("%! ").skip(1).map(|part| part.split_once('\n').unwrap().1).collect_array().unwrap();
        let run = Run::new(written, Auto);
        match accuracy(&[&run.problem.theory[..], &run.learned.clauses].concat(), facts, examples) {
            0.95.. => right += 1,
            share => wrong.push(format!("{}: {share:.2}\n{}", path.display(), run.theory())),
        }
    }
    assert!(right >= least_right, "{}", wrong.join("\n"));
}

#[test]
fn relations() {
    check("relations", 7);
}

#[test]
fn labels() {
    // The rows of `labels-fruit` fit another rule just as well.
    check("labels", 7);
}

#[test]
fn exceptions() {
    // The four positives of `except-eldest` fit a shorter accident.
    check("except", 5);
}

#[test]
fn counts() {
    check("count", 5);
}

#[test]
fn inventions_and_written_clauses() {
    check("invent", 2);
    check("written", 2);
}
