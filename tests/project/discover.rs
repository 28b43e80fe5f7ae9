use serde_json::{Value, json};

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
