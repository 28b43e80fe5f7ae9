//! Diagnostics, hovers, lenses, hints and the tasks request.

use serde_json::json;

use crate::client::Client;
use crate::samples::{EXAMPLES, FACTS, GRANDDAUGHTER, RIGHT, TOO_GENERAL, family};

#[test]
fn diagnostics_follow_edits() {
    let mut client = Client::start();
    client.open("family.pl", &family(""));
    client.expect_codes("family.pl", &["no-clause"]);
    client.edit("family.pl", family("").len()..family("").len(), TOO_GENERAL);
    let found =
        client.diagnostics_where("family.pl", |found| found.len() == 1 && found[0].to_string().contains("hint:"));
    assert_eq!(client.slice("family.pl", &found[0]["range"]), "neg(daughter(tom, ann)).");
    insta::assert_snapshot!(found[0]["message"].as_str().unwrap(), @r"
    `daughter(tom, ann)` is marked negative, but clause 1 proves it
    because parent(ann, tom)
    hint: adding `female(X)` rejects it and keeps all 2 positives
    ");
    client.replace("family.pl", "parent(Y, X)", "parent(Y, X), female(Y)");
    client.expect_codes("family.pl", &["uncovered-positive", "covered-negative"]);
    client.replace("family.pl", "female(Y)", "female(X)");
    client.expect_codes("family.pl", &[]);
    client.replace("family.pl", "female(ann).", "female(ann.");
    client.expect_codes("family.pl", &["syntax-error"]);
}

#[test]
fn hovers_and_hints_give_the_gain() {
    let mut client = Client::start();
    client.open("g.pl", GRANDDAUGHTER);
    for (literal, gain) in [("father(Y", "0.415"), ("father(Z", "2.585"), ("female(Y", "1.000")] {
        assert!(client.hover("g.pl", literal).contains(&format!("Foil_Gain {gain}")), "{literal}");
    }
    assert!(client.hover("g.pl", "granddaughter(v").contains(&format!("[g.pl:3]({}#L3)", client.uri("g.pl"))));
    let mut everything = client.at("g.pl", "%");
    everything["range"]["end"]["line"] = 99.into();
    let hints = client.request("textDocument/inlayHint", everything);
    let labels: Vec<_> = hints.as_array().unwrap().iter().map(|hint| &hint["label"]).collect();
    assert_eq!(labels, ["gain 0.415", "gain 2.585", "gain 1.000"]);
}

#[test]
fn a_client_without_markdown_gets_plain_text() {
    let mut client = Client::start_with(json!({ "capabilities": {} }));
    client.open("g.pl", GRANDDAUGHTER);
    let hover = client.request("textDocument/hover", client.at("g.pl", "female(Y"));
    assert_eq!(hover["contents"]["kind"], "plaintext");
    assert!(hover["contents"]["value"].as_str().unwrap().starts_with("Foil_Gain 1.000 for `female(Y)`"));
}

#[test]
fn every_lens_runs_on_the_server_and_is_refreshed_from_other_files() {
    let mut client = Client::start();
    client.open("bk.pl", FACTS);
    client.open("exs.pl", EXAMPLES);
    client.open("hypothesis.pl", TOO_GENERAL);
    client.expect_codes("exs.pl", &["covered-negative"]);
    let lenses = client.request("textDocument/codeLens", client.document("hypothesis.pl"));
    let commands: Vec<_> = lenses.as_array().unwrap().iter().map(|lens| &lens["command"]).collect();
    let titles: Vec<_> = commands.iter().map(|command| &command["title"]).collect();
    assert_eq!(
        titles,
        ["daughter/2: TP 2, FN 0, FP 1, TN 1", "Induce", "covers 2 of 2 positives (2 only here), 1 of 2 negatives"]
    );
    commands.into_iter().for_each(|command| drop(client.request("workspace/executeCommand", command.clone())));
    client.wait_for("window/showMessage", |shown| shown.to_string().contains("Covered negatives: daughter(tom, ann)."));

    client.received.clear();
    client.replace("bk.pl", "parent(ann, tom).", "");
    client.wait_for("workspace/codeLens/refresh", |_| true);
    client.wait_for("workspace/inlayHint/refresh", |_| true);
    client.wait_for("hornsmith/tasksChanged", |_| true);
}

#[test]
fn the_tasks_request_describes_coverage() {
    let mut client = Client::start();
    client.open("family.pl", &family(TOO_GENERAL));
    client.open("other/family.pl", &family(RIGHT));
    assert_eq!(client.request("hornsmith/tasks", json!({}))["tasks"].as_array().unwrap().len(), 2);
    let tasks = client.request("hornsmith/tasks", json!({ "uri": client.uri("family.pl") }));
    let (task, target) = (&tasks["tasks"][0], &tasks["tasks"][0]["targets"][0]);
    assert_eq!((&task["layout"], &task["files"]), (&json!("plain"), &json!([client.uri("family.pl")])));
    assert_eq!(
        target["counts"],
        json!({ "tp": 2, "fn": 0, "tn": 1, "fp": 1, "undecided": 0, "errors": 0, "unlabelled": 0, "unlabelled_covered": 0, "sampled": false })
    );
    assert_eq!(
        (&target["clauses"][0]["text"], &target["clauses"][0]["negatives"]),
        (&json!(TOO_GENERAL.trim()), &json!(1))
    );
    assert_eq!(client.slice("family.pl", &target["misclassified"][0]["location"]["range"]), "neg(daughter(tom, ann)).");
    let statuses: Vec<_> = target["marks"].as_array().unwrap().iter().map(|mark| &mark["status"]).collect();
    assert_eq!(statuses, ["covered", "covered", "covered", "uncovered"]);
}

#[test]
fn settings_come_at_the_start_and_later() {
    let options = json!({ "max-diagnostics": 1, "path": "the client's own" });
    let mut client = Client::start_with(json!({ "capabilities": {}, "initializationOptions": options }));
    client.open("family.pl", &family("daughter(X, Y) :- parent(X, Y).\n"));
    client.expect_codes("family.pl", &["uncovered-positive", "more-examples"]);
    let settings = json!({ "hornsmith": { "max-diagnostics": 5, "algorithm": "magic", "noise": null } });
    client.notify("workspace/didChangeConfiguration", json!({ "settings": settings }));
    client.expect_codes("family.pl", &["uncovered-positive", "uncovered-positive"]);
    client.wait_for("window/showMessage", |shown| shown.to_string().contains("not `magic`"));
}
