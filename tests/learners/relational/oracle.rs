//! SWI-Prolog proves with a learned theory just what we report.

use std::process::Command;

use hornsmith::task::Algorithm::{Auto, Foil, Progol};

use super::{Run, worlds};

#[test]
#[ignore = "needs swipl"]
fn learned_theories_have_the_reported_coverage() {
    for seed in 0..3 {
        for text in [worlds::scenes(seed, 60, 0.1), worlds::weather(seed, 80), worlds::ancestors(seed, 10)] {
            for algorithm in [Auto, Foil, Progol] {
                let run = Run::new(&format!("% hornsmith: nodes 200\n{text}"), algorithm);
                let examples = [&run.problem.positives[..], &run.problem.negatives].concat();
                let proved = run.problem.proved_with(&run.learned.clauses, &examples);
                let ours: String = (0..examples.len()).map(|example| if proved[example] { '1' } else { '0' }).collect();
                assert!(ours.contains('1'));

                let background: Vec<&str> = text.lines().filter(|line| !line.starts_with("ancestor(")).collect();
                let checks: String =
                    examples.iter().map(|example| format!(":- ({example} -> write(1) ; write(0)).\n")).collect();
                let file = tempfile::Builder::new().suffix(".pl").tempfile().unwrap();
                std::fs::write(
                    &file,
                    format!(":- style_check(-discontiguous).\n{}\n{}{checks}", background.join("\n"), run.theory()),
                )
                .unwrap();
                let output =
                    Command::new("swipl").args(["-q", "-g", "halt"]).arg(file.path()).output().expect("swipl on PATH");
                assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{}", run.theory());
                assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), ours, "{}", run.theory());
            }
        }
    }
}
