//! The induce actions and their command.

use serde_json::{Value, json};

use crate::client::Client;
use crate::samples::{EXAMPLES, FACTS, RIGHT, endless, family};

const FOIL: &str = "Induce clause for daughter/2 (FOIL)";

fn induce(argument: Value) -> Value {
    json!({ "command": "hornsmith.induce", "arguments": [argument] })
}

#[test]
fn each_action_inserts_a_clause_that_fits() {
    let mut client = Client::start();
    for title in [FOIL, "Induce clause for daughter/2 (Progol)", "Induce definition for daughter/2"] {
        client.open("family.pl", &family(""));
        let result = client.run_action("family.pl", "pos(", title);
        assert_eq!(client.text("family.pl"), family(&format!("\n{}\n", result["clauses"][0].as_str().unwrap())));
        let tasks = client.request("hornsmith/tasks", json!({}));
        let counts = &tasks["tasks"][0]["targets"][0]["counts"];
        assert!(counts["tp"] != 0 && counts["fp"] == 0, "{result}");
        client.close("family.pl");
    }
    let kinds = client.sent("$/progress").map(|progress| &progress["value"]["kind"]).filter(|kind| *kind != "report");
    assert_eq!(kinds.collect::<Vec<_>>(), ["begin", "end"].repeat(3));
}

#[test]
fn an_ordinary_file_gets_the_target_comment_in_the_same_edit() {
    let mut client = Client::start();
    client.open(
        "untitled:Untitled-1",
        &format!("{FACTS}daughter(mary, ann).\ndaughter(eve, tom).").replace('\n', "\r\n"),
    );
    client.run_action("untitled:Untitled-1", "daughter(eve", FOIL);
    let text = client.text("untitled:Untitled-1");
    assert!(text.contains("\r\n% hornsmith: target daughter/2\r\ndaughter(mary, ann)."), "{text}");
    assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());
    assert_eq!(client.sent("workspace/applyEdit").count(), 1);
    client.expect_codes("untitled:Untitled-1", &["closed-world"]);
}

#[test]
fn a_task_of_several_files_gets_a_hypothesis_file_in_any_client() {
    for mut client in
        [Client::start(), Client::start_with(json!({ "capabilities": { "workspace": { "applyEdit": true } } }))]
    {
        client.write("bk.pl", FACTS);
        client.open("exs.pl", EXAMPLES);
        client.run_action("exs.pl", "pos(", "Induce definition for daughter/2");
        assert!(client.text("hypothesis.pl").starts_with("daughter("));
        assert_eq!(client.text("exs.pl"), EXAMPLES);
        client.expect_codes("exs.pl", &[]);
    }
}

#[test]
fn a_client_without_progress_is_sent_none() {
    let mut client = Client::start_with(json!({ "capabilities": { "workspace": { "applyEdit": true } } }));
    client.open("family.pl", &family(""));
    assert_eq!(client.run_action("family.pl", "pos(", FOIL)["status"], "inserted");
    assert_eq!(client.sent("$/progress").chain(client.sent("window/workDoneProgress/create")).count(), 0);
}

#[test]
fn an_edit_that_typing_overtakes_is_placed_again() {
    let mut client = Client::start();
    client.open("family.pl", &family(""));
    client.holds_edits = true;
    let id = client.ask("workspace/executeCommand", induce(json!({ "uri": client.uri("family.pl") })));
    let first = client.wait_for("workspace/applyEdit", |_| true);
    client.edit("family.pl", 0..0, "% one\n% two\n");
    assert!(!client.apply(&first["params"]["edit"]));
    client.holds_edits = false;
    client.send(json!({ "id": first["id"], "result": { "applied": false } }));
    assert_eq!(client.response(&id)["result"]["status"], "inserted");
    assert!(client.text("family.pl").starts_with(&format!("% one\n% two\n{}\ndaughter(", family(""))));
}

#[test]
fn a_half_written_clause_is_completed_in_place() {
    let mut client = Client::start();
    client.open("family.pl", &family("daughter(A, B) :- parent(B, A).\n% the end\n"));
    let argument =
        json!({ "uri": client.uri("family.pl"), "start": "daughter(X, Y) :- parent(Y, X).", "algorithm": "foil" });
    let result = client.request("workspace/executeCommand", induce(argument));
    assert_eq!(result["status"], "inserted", "{result}");
    assert_eq!(client.text("family.pl"), family(&format!("{}\n% the end\n", result["clauses"][0].as_str().unwrap())));
    client.expect_codes("family.pl", &[]);
}

#[test]
fn finding_nothing_names_the_cause() {
    let mut client = Client::start();
    client.open("family.pl", &family(RIGHT));
    assert_eq!(client.run_action("family.pl", "pos(", FOIL)["status"], "nothing");
    client.wait_for("window/showMessage", |shown| shown.to_string().contains("already cover every positive"));
    for wrong in [json!({ "algorithm": "magic" }), json!({ "target": "daughter" }), json!({ "example": "p(X)" })] {
        let mut argument = wrong;
        argument["uri"] = client.uri("family.pl").into();
        let id = client.ask("workspace/executeCommand", induce(argument));
        assert_eq!(client.response(&id)["error"]["code"], -32602);
    }
    assert_eq!(client.text("family.pl"), family(RIGHT));
}

#[test]
fn a_search_leaves_hovers_free_and_either_cancel_changes_nothing() {
    let mut client = Client::start();
    client.open("endless.pl", &endless());
    for cancels_the_request in [false, true] {
        client.received.clear();
        let argument = json!({ "uri": client.uri("endless.pl"), "algorithm": "progol" });
        let id = client.ask("workspace/executeCommand", induce(argument));
        let begun = client.wait_for("$/progress", |progress| progress["value"]["cancellable"] == true);
        assert!(client.hover("endless.pl", "r3(").contains("3,000 facts"));
        if cancels_the_request {
            client.notify("$/cancelRequest", json!({ "id": id }));
            assert_eq!(client.response(&id)["error"]["code"], -32800);
        } else {
            client.notify("window/workDoneProgress/cancel", json!({ "token": begun["params"]["token"] }));
            assert_eq!(client.response(&id)["result"]["status"], "cancelled");
        }
        client.wait_for("$/progress", |progress| progress["value"]["kind"] == "end");
        assert_eq!(client.sent("workspace/applyEdit").count(), 0);
    }
}

#[test]
fn recursion_over_a_cycle_is_inserted_with_its_table_directive() {
    let links = "link(a, b). link(b, c). link(c, a). link(c, d). link(d, e). link(f, g).\n";
    let pairs = itertools::iproduct!("abc".chars(), "abcde".chars()).chain([('d', 'e'), ('f', 'g')]);
    let examples: String = pairs.map(|(from, to)| format!("pos(reach({from}, {to})).\n")).collect();
    let mut client = Client::start();
    client.open("graph.pl", &format!("{links}{examples}"));
    client.run_action("graph.pl", "pos(", "Induce definition for reach/2");
    assert!(client.text("graph.pl").contains(":- table reach/2.\nreach(X, Y) :- link(X, Y).\n"));
    client.expect_codes("graph.pl", &["closed-world"]);
}
