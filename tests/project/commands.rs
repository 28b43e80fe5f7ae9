use std::process::Stdio;

use serde_json::Value;

use super::{hornsmith, run};

#[test]
fn a_learned_theory_can_be_scored_on_a_held_out_file() {
    let folder = tempfile::tempdir().unwrap();
    let (theory, test) = (folder.path().join("theory.pl"), folder.path().join("test.pl"));
    let (code, printed, messages) = run(&mut hornsmith("learn examples/family.pl --algorithm progol"));
    assert_eq!((code, messages.as_str()), (0, ""));
    std::fs::write(&theory, printed).unwrap();
    let held_out = "pos(grandparent(bob, eve)). pos(grandparent(bob, eve)). pos(grandparent(bob, bob)). neg(grandparent(eve, bob)).";
    std::fs::write(&test, held_out).unwrap();

    let (_, json, _) =
        run(hornsmith("eval examples/family.pl --format json --theory").arg(theory).arg("--test").arg(test));
    let scores: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(["tp", "fn", "tn", "fp"].map(|count| scores[count].as_u64().unwrap()), [2, 1, 1, 0]);
    assert_eq!((scores["precision"].as_f64(), scores["f1"].as_f64()), (Some(1.0), Some(0.8)));
}

#[test]
fn cross_validation_scores_each_example_once() {
    let (_, json, _) = run(&mut hornsmith("eval examples/noisy.pl --algorithm foil --folds 4 --format json"));
    let scores: Value = serde_json::from_str(&json).unwrap();
    let count = |name: &str| scores[name].as_u64().unwrap();
    assert_eq!((count("tp") + count("fn"), count("tn") + count("fp")), (108, 92));
    assert!(scores["balanced_accuracy"].as_f64().unwrap() > 0.75);
}

#[test]
fn wrong_usage_exits_with_2_and_says_why() {
    for (arguments, reason) in [
        ("learn examples/missing.pl", "cannot read"),
        ("learn examples", "several tasks"),
        ("learn examples/family.pl --max-body many", "takes a whole number"),
        ("learn examples/family.pl --target nobody/1", "no positive example"),
        ("learn examples/family.pl --algorithm id3", "foil"),
        ("eval examples/family.pl --folds 50", "folds"),
    ] {
        let (code, printed, messages) = run(&mut hornsmith(arguments));
        assert_eq!((code, printed.as_str()), (2, ""), "{arguments}");
        assert!(messages.contains(reason), "{arguments}: {messages}");
    }
}

#[test]
fn a_syntax_error_is_reported_and_the_rest_is_learned() {
    let folder = tempfile::tempdir().unwrap();
    let task = folder.path().join("task.pl");
    std::fs::write(&task, "p(a). p(b).\nq(a b).\npos(t(a)). pos(t(b)). neg(t(c)).\n").unwrap();
    let (code, printed, messages) = run(hornsmith("learn").arg(task));
    assert_eq!(code, 1);
    assert!(
        printed.contains("t(X) :- p(X).") && messages.contains("syntax-error") && messages.contains("task.pl:2"),
        "{printed}{messages}"
    );
}

#[test]
fn a_time_limit_still_prints_a_theory_file() {
    let (code, printed, _) = run(&mut hornsmith("learn examples/noisy.pl --timeout 0"));
    assert_eq!(code, 0);
    assert!(printed.contains("% The time limit ended the search"), "{printed}");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = hornsmith("learn examples/family.pl").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn no_color_is_obeyed() {
    let coloured = |variable| {
        run(hornsmith("check examples/family.pl").env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").env(variable, "1"))
            .1
            .contains('\x1b')
    };
    assert!(coloured("UNRELATED") && !coloured("NO_COLOR"));
}

#[test]
fn completions_know_the_flags() {
    assert!(run(&mut hornsmith("completions bash")).1.contains("--algorithm"));
}
