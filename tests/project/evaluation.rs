//! The figures of `eval`.

use serde_json::Value;

use crate::folder::{Folder, each};

fn counts<const N: usize>(scores: &Value, keys: [&str; N]) -> [u64; N] {
    keys.map(|key| scores[key].as_u64().unwrap_or_else(|| panic!("no count {key} in {scores}")))
}

#[test]
fn a_test_set_brings_its_own_facts() {
    let folder = Folder::new(
        "%! task/task.pl\nred(a). red(b). blue(c).\npos(t(a)). pos(t(b)). neg(t(c)).
        %! test.txt\nred(d). blue(e).\npos(t(d)). neg(t(e)).
        %! test/bk.pl\nred(a). red(d). blue(e).\n%! test/exs.pl\npos(t(d)). neg(t(e)).
        %! triple/t.b\nred(d). blue(e).\n%! triple/t.f\nt(d).\n%! triple/t.n\nt(e).",
    );
    for test in ["test.txt", "test", "triple", "triple/t.f"] {
        let scores = folder.json(&format!("eval task --test {test}"));
        assert_eq!(counts(&scores, ["tp", "fn", "tn", "fp"]), [1, 0, 1, 0], "{test}");
    }
}

#[test]
fn cross_validation_sees_nothing_of_the_written_theory() {
    let (facts, examples) = (each(0..20, "a(p@). a(n@)."), each(0..20, "pos(t(p@)). neg(t(n@))."));
    let theory = format!("t(X) :- t_1(X).\n{}", each(0..20, "t_1(p@)."));
    for fixture in [
        format!("%! bk.pl\n{facts}%! exs.pl\n{examples}%! hypothesis.pl\n{theory}"),
        format!("%! task.pl\n{facts}{examples}{theory}"),
    ] {
        let folder = Folder::new(&fixture);
        assert_eq!(folder.json("eval .")["accuracy"], 1.0);
        assert_eq!(folder.json("eval . --folds 4")["accuracy"], 0.5);
    }
}

#[test]
fn a_large_closed_world_has_its_false_positives_counted_in_every_fold() {
    let facts = each(0..200, "parent(a@, b@). parent(c@, d@). alive(a@).");
    let folder = Folder::new(&format!(
        "%! task.pl\n{facts}{}%! theory.txt\nt(X, Y) :- parent(X, Y).",
        each(0..200, "pos(t(a@, b@)).")
    ));
    let scores = folder.json("eval task.pl --theory theory.txt");
    assert_eq!(counts(&scores, ["tp", "fp", "tn"]), [200, 200, 400 * 400 - 400]);
    assert_eq!(scores["sampled"], false);
    let scores = folder.json("eval task.pl --folds 2 --algorithm foil --max-body 1 --min-accuracy 0.1");
    assert_eq!(counts(&scores, ["tp", "fp"]), [200, 200]);
}

#[test]
fn undecided_proofs_and_errors_are_shown_and_never_right() {
    let folder =
        Folder::new("%! task.pl\npos(t(a)). neg(t(b)). neg(t(c)).\nt(a).\nt(b) :- t(b).\nt(c) :- X is c + 1, X > 0.");
    let scores = folder.json("eval task.pl");
    assert_eq!(counts(&scores, ["tp", "tn", "undecided", "errors"]), [1, 0, 1, 1]);
    assert_eq!((scores["accuracy"].as_f64(), scores["auc_roc"].as_f64()), (Some(1.0 / 3.0), Some(0.0)));
    assert!(folder.output("eval task.pl").contains("1 undecided, 1 error"));
}

#[test]
fn unlabelled_atoms_are_no_negatives() {
    let folder = Folder::new("%! task.pl\nq(a). q(b). r(a). r(c).\npos(t(a)).\nt(X) :- q(X).");
    let text = folder.output("eval task.pl --positive-only on");
    assert!(text.contains("unlabelled") && !text.contains("negative"), "{text}");
    assert!(folder.json("eval task.pl --positive-only on")["precision"].is_null());
}

#[test]
fn examples_are_ranked_by_the_confidence_of_their_clause() {
    let with = |first: &str| {
        let scores = Folder::new(&format!(
            "%! task.pl\na(p1). a(p2). b(p3). b(n1).\npos(t(p1)). pos(t(p2)). pos(t(p3)). neg(t(n1)). neg(t(n2)).
            {first}\nt(X) :- a(X).\nt(X) :- b(X)."
        ))
        .json("eval task.pl");
        ["auc_roc", "auc_pr", "mcc"].map(|key| format!("{:.3}", scores[key].as_f64().unwrap()))
    };
    assert_eq!(with(""), ["0.917", "0.917", "0.612"]);
    assert_eq!(with("% hornsmith: confidence 0.1"), ["0.583", "0.667", "0.612"]);
}

#[test]
fn a_seed_deals_the_folds_and_each_has_its_figures() {
    let scores = |flags: &str| {
        let arguments = format!("eval examples/noisy.pl --algorithm foil --folds 2 --format json {flags}");
        serde_json::from_str::<Value>(&crate::run(&mut crate::hornsmith(&arguments)).1).unwrap()
    };
    let cells = |scores: &Value| {
        let folds = scores["per_fold"].as_array().unwrap().iter();
        folds.map(|fold| counts(fold, ["tp", "fn", "tn", "fp"])).collect::<Vec<_>>()
    };
    let (twice, second) = (scores("--repeats 2"), cells(&scores("--seed 1")));
    assert!(cells(&twice)[2..] == second && cells(&twice)[..2] != second);
    assert!(twice["sd"]["accuracy"].as_f64().unwrap() > 0.0);
    assert_eq!(twice["baseline"]["accuracy"], 0.54);
    assert_eq!(scores("--timeout 0")["timed_out"], 2);
}

#[test]
fn learners_are_compared_on_a_test_set() {
    let folder = Folder::new(
        "%! task.pl\nred(a). red(b). blue(c).\npos(t(a)). pos(t(b)). neg(t(c)).\nt(a). t(b).
        %! test.txt\nred(d). blue(e).\npos(t(d)). neg(t(e)).",
    );
    let rows = folder.json("eval task.pl --compare --test test.txt");
    let foil = rows.as_array().unwrap().iter().find(|row| row["algorithm"] == "foil").unwrap();
    assert_eq!(counts(foil, ["tp", "fn", "tn", "fp"]), [1, 0, 1, 0]);
}
