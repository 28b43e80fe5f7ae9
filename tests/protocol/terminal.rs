//! `check` and `explain`, which print what the server shows.

use std::process::Command;

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::samples::{EXAMPLES, FACTS, GRANDDAUGHTER, RIGHT, TOO_GENERAL, family};

/// The exit status and the standard output, in a folder that holds `files`.
fn run(files: &[(&str, &str)], arguments: &[&str]) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_hornsmith"));
    let output = command.args(arguments).current_dir(folder.path()).env("NO_COLOR", "1").output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn check_prints_in_the_manner_of_rustc() {
    let (status, printed) =
        run(&[("bk.pl", FACTS), ("exs.pl", EXAMPLES), ("hypothesis.pl", TOO_GENERAL)], &["check", "bk.pl"]);
    assert_eq!(status, 0);
    assert_snapshot!(printed, @r"
    warning[covered-negative]: `daughter(tom, ann)` is marked negative, but clause 1 proves it
     --> exs.pl:3:1
      |
    3 | neg(daughter(tom, ann)).
      | ^^^^^^^^^^^^^^^^^^^^^^^^
      |
     ::: hypothesis.pl:1:1
      |
    1 | daughter(X, Y) :- parent(Y, X).
      | ------------------------------- clause 1
      |
      = because parent(ann, tom)
      = hint: adding `female(X)` rejects it and keeps all 2 positives
    ");
}

#[test]
fn check_takes_every_task_in_a_folder() {
    let (one, two) = (family(TOO_GENERAL), family(&format!("{RIGHT}oops(")));
    let (status, printed) = run(&[("one.pl", &one), ("two.pl", &two)], &["check", ".", "--format", "json"]);
    let found: Vec<Value> = serde_json::from_str(&printed).unwrap();
    let brief: Value =
        found.iter().map(|one| json!([one["file"], one["line"], one["severity"], one["code"]])).collect();
    assert_eq!(
        (status, brief),
        (1, json!([["one.pl", 5, "warning", "covered-negative"], ["two.pl", 8, "error", "syntax-error"]]))
    );
    assert_eq!(run(&[], &["check", "missing.pl"]).0, 2);
    assert_eq!(
        run(&[("a.pl", "#!/usr/bin/perl\nprint 1;\n")], &["check", "a.pl", "--format", "json"]),
        (0, "[]\n".into())
    );
}

#[test]
fn explain_prints_the_table_or_one_example() {
    let (status, printed) = run(&[("g.pl", GRANDDAUGHTER)], &["explain", "g.pl"]);
    let rows: Vec<_> =
        printed.lines().rev().take(3).map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(status, 0);
    assert_eq!(
        rows,
        ["female(Y) 1 1 1 0 1 1.000 1 0", "father(Z, X) 1 11 1 1 1 2.585 1 1", "father(Y, Z) 1 15 1 11 1 0.415 1 11"]
    );

    let files = [("family.pl", &*family(TOO_GENERAL)), ("theory.txt", RIGHT)];
    let explain = |atom| run(&files, &["explain", "family.pl", "--theory", "theory.txt", "--example", atom]);
    assert_snapshot!(explain("daughter(ian, tom)").1, @r"
    `daughter(ian, tom)` is not labelled, and not covered

    - Clause 1 (theory.txt:1) fails at `female(X)`
      - with `X = ian, Y = tom`
    ");
    assert_eq!((explain("daughter(X, tom)").0, explain("son(ian, tom)").0), (2, 2));
}
