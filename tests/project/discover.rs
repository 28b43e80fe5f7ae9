use serde_json::{Value, json};

use super::folder::Folder;
use super::{hornsmith, root, run};

#[test]
fn the_manual_shows_real_output() {
    let page = std::fs::read_to_string(root().join("docs/discover.md")).unwrap();
    let (arguments, rest) = page.split_once("$ hornsmith ").unwrap().1.split_once('\n').unwrap();
    assert_eq!(run(&mut hornsmith(arguments)), (0, rest.split_once("```").unwrap().0.into(), String::new()));
}

#[test]
fn triples_give_rules_and_findings_as_json() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("graph.tsv");
    let pairs: String = (0..12).map(|n| format!("A{n}\tnext to\tB{n}\nB{n}\tnext to\tA{n}\n")).collect();
    std::fs::write(&path, pairs + "it's\tnext to\t7\n").unwrap();
    let report = |flags: &[&str]| -> Value {
        serde_json::from_str(&run(hornsmith("discover --triples --format json").arg(&path).args(flags)).1).unwrap()
    };
    let (found, rule) = (report(&[]), "'next to'(A, B) :- 'next to'(B, A).");
    let expected = json!({ "clause": rule, "kind": "rule", "support": 24, "confidence": 0.96, "pca_confidence": 1.0 });
    assert_eq!(found["rules"], json!([expected]));
    let (fact, because) = (r"'next to'(7, 'it\'s')", [r"'next to'('it\'s', 7)"]);
    assert_eq!(found["missing"], json!([{ "fact": fact, "confidence": 0.96, "rule": rule, "because": because }]));
    assert_eq!(found["suspect"], json!([]));
    assert_eq!(report(&["--exception", fact])["missing"], json!([]));
}

#[test]
fn facts_that_several_tasks_share_are_mined_alone() {
    let pairs: String = (0..12).map(|n| format!("next(a{n}, b{n}). next(b{n}, a{n}).\n")).collect();
    let folder = Folder::new(&format!("%! facts.pl\n{pairs}next(x, y).\n"));
    let alone = folder.json("discover facts.pl");
    assert_eq!(alone["missing"][0]["fact"], "next(y, x)");
    folder.write("first.pl", "pos(first(a1)).\n");
    folder.write("second.pl", "pos(second(b1)).\n");
    assert_eq!(folder.json("discover facts.pl"), alone);
}

#[test]
fn wrong_usage_is_refused() {
    for (arguments, reason) in [
        ("discover examples/people.pl --triples", "line 3: expected a subject"),
        ("discover examples/people.pl --min-confidence 90", "from 0 to 1"),
        ("discover examples/people.pl --exception married(X,kim)", "a ground fact"),
    ] {
        let (code, printed, messages) = run(&mut hornsmith(arguments));
        assert!(code == 2 && printed.is_empty() && messages.contains(reason), "{arguments}: {messages}");
    }
}

#[test]
fn check_reports_the_same_findings_on_request() {
    let check = |flags: &str| {
        let (code, printed, _) = run(&mut hornsmith(&format!("check examples/people.pl --format json {flags}")));
        let found: Vec<Value> = serde_json::from_str(&printed).unwrap();
        (code, found.iter().map(|found| format!("{} {}", found["line"], found["code"].as_str().unwrap())).collect())
    };
    let found = ["8 missing-fact", "28 suspect-fact", "30 suspect-fact", "35 suspect-fact"].map(String::from).to_vec();
    assert_eq!(check("--deny-warnings"), (0, Vec::new()));
    assert_eq!(check("--discover on"), (0, found.clone()));
    assert_eq!(check("--discover on --deny-warnings"), (1, found));
}

#[test]
fn tables_need_no_target_and_findings_point_at_their_lines() {
    let folder = tempfile::tempdir().unwrap();
    let rows = (0..60).map(|n| format!("{n},city{},land{}\n", n % 10, if n == 7 { 0 } else { n % 5 }));
    std::fs::write(folder.path().join("shops.csv"), format!("id,city,land\n{}", rows.collect::<String>())).unwrap();
    std::fs::write(folder.path().join("staff.csv"), "name,age\nann,30\nbob,40\n").unwrap();
    let pairs: String = (0..12).map(|n| format!("a{n}\tnear\tb{n}\nb{n}\tnear\ta{n}\n")).collect();
    let graph = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&graph, pairs + "x\tnear\ty\n").unwrap();
    let json = |words: &str, path| serde_json::from_str::<Value>(&run(hornsmith(words).arg(path)).1).unwrap();

    let report = json("discover --format json", folder.path());
    assert_eq!(report["constraints"].as_array().unwrap().len(), 1);
    assert_eq!(
        [&report["suspect"][0]["fact"], &report["suspect"][0]["correction"]],
        ["land(7, land0)", "land(7, land2)"]
    );
    for (flag, path, line, code) in
        [("--discover on", folder.path(), 9, "suspect-fact"), ("--triples", graph.path(), 25, "missing-fact")]
    {
        let found = json(&format!("check --format json {flag}"), path);
        assert_eq!(
            (found.as_array().unwrap().len(), &found[0]["line"], &found[0]["code"]),
            (1, &json!(line), &json!(code))
        );
    }
}
