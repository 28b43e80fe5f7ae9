//! Each exercise's learned theory answers unseen queries in SWI-Prolog as the right one does.

use std::process::Command;

use hornsmith::task::Algorithm::Auto;
use itertools::Itertools;

use crate::relational::Run;

/// The first answer to each query, a line each.
fn answers(program: &str, queries: &str) -> String {
    let ask = |query: &str| format!(":- Goal = {query}, (call(Goal) -> print(Goal) ; print(no)), nl.\n");
    let queries: String = queries.split('.').map(str::trim).filter(|it| !it.is_empty()).map(ask).collect();
    let file = tempfile::Builder::new().suffix(".pl").tempfile().unwrap();
    std::fs::write(&file, format!(":- style_check(-discontiguous).\n{program}\n{queries}")).unwrap();
    let output = Command::new("swipl").args(["-q", "-g", "halt"]).arg(file.path()).output().expect("swipl on PATH");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{program}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs swipl"]
fn each_exercise_is_solved() {
    let sections = include_str!("exercises.txt").split("\n%! ").skip(1).map(|it| it.split_once('\n').unwrap());
    let exercises = sections.tuples().collect_vec();
    assert_eq!(exercises.len(), 30);
    for ((name, task), (_, answer), (_, unseen)) in exercises {
        let theory = Run::new(task, Auto).theory();
        let [found, right] = [&theory, answer].map(|clauses| answers(&format!("{task}\n{clauses}"), unseen));
        assert!(right.lines().any(|line| line != "no"), "{name}");
        assert_eq!(found, right, "{name}:\n{theory}");
    }
}
