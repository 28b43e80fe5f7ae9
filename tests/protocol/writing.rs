//! Completion, and the actions that write clauses, biases and examples.

use serde_json::{Value, json};

use crate::client::Client;
use crate::samples::{EXAMPLES, FACTS, RIGHT, endless, family};

const HALF: &str = "daughter(X, Y) :- parent(Y, X), ";

fn at_end(client: &Client, name: &str, context: Value) -> Value {
    let position = client.position(name, client.text(name).len());
    json!({ "textDocument": { "uri": client.uri(name) }, "position": position, "context": context })
}

fn adapt(client: &Client, name: &str, mut argument: Value) -> Value {
    argument["uri"] = client.uri(name).into();
    json!({ "command": "hornsmith.adapt", "arguments": [argument] })
}

#[test]
fn a_space_in_a_body_asks_for_ranked_literals() {
    let mut client = Client::start();
    client.open("family.pl", &family(&format!("/* é😀 */ {HALF}")));
    let space = json!({ "triggerKind": 2, "triggerCharacter": " " });
    let list = client.request("textDocument/completion", at_end(&client, "family.pl", space.clone()));
    let first = &list["items"][0];
    assert_eq!(
        (&first["label"], &first["sortText"], &list["isIncomplete"]),
        (&json!("female(X)"), &json!("0000"), &json!(true))
    );
    assert_eq!(first["detail"], "Foil_Gain 1.170, keeps 2 of 2 positives and 0 of 1 negative");

    client.replace("family.pl", HALF, "helper(X) :- fem");
    let list = client.request("textDocument/completion", at_end(&client, "family.pl", json!({ "triggerKind": 1 })));
    let edit = &list["items"][0]["textEdit"];
    assert_eq!((client.slice("family.pl", &edit["range"]), &edit["newText"]), ("fem", &json!("female")));
    client.replace("family.pl", ":- fem", ":- ");
    assert_eq!(client.request("textDocument/completion", at_end(&client, "family.pl", space)), Value::Null);
}

#[test]
fn inline_completion_is_offered_to_a_client_that_has_it() {
    assert!(Client::start().offered["capabilities"]["inlineCompletionProvider"].is_null());
    let mut client = Client::start_with(json!({ "capabilities": { "textDocument": { "inlineCompletion": {} } } }));
    assert_eq!(client.offered["capabilities"]["inlineCompletionProvider"], true);
    client.open("family.pl", &family(HALF));
    // A busy machine may miss the budget, which gives no answer rather than a wrong one.
    let params = at_end(&client, "family.pl", json!({ "triggerKind": 2 }));
    let mut answers = (0..20).map(|_| client.request("textDocument/inlineCompletion", params.clone()));
    assert_eq!(answers.find(|answer| !answer.is_null()).unwrap()[0]["insertText"], "female(X).");
}

#[test]
fn a_half_written_clause_is_completed_in_one_edit() {
    let mut client = Client::start();
    client.open("family.pl", &family(&format!("{}\n", HALF.trim_end())));
    assert_eq!(client.run_action("family.pl", "daughter(X", "Complete this clause")["status"], "inserted");
    assert_eq!((client.text("family.pl"), client.sent("workspace/applyEdit").count()), (&*family(RIGHT), 1));
}

#[test]
fn a_clause_is_induced_from_an_example_whose_bottom_clause_can_be_seen() {
    let mut client = Client::start();
    client.open("family.pl", &family(""));
    client.run_action("family.pl", "pos(daughter(eve", "Show the bottom clause of `daughter(eve, tom)`");
    assert!(client.text("family.pl").contains("pos(daughter(eve, tom)).\n% Bottom clause of daughter(eve, tom)"));
    let result = client.run_action("family.pl", "pos(daughter(eve", "Induce a clause that covers `daughter(eve, tom)`");
    assert_eq!(result["status"], "inserted");
    assert!(
        client
            .actions("family.pl", "pos(daughter(eve")
            .iter()
            .all(|action| !action["title"].to_string().contains("that covers"))
    );
}

#[test]
fn the_user_chooses_among_alternatives() {
    let mut client = Client::start();
    let text = "red(a). red(b). big(a). big(b). flat(c).\npos(p(a)). pos(p(b)). neg(p(c)).\n";
    client.open("task.pl", text);
    assert_eq!(client.run_action("task.pl", "pos(", "Choose among the best clauses for p/1")["status"], "cancelled");
    assert_eq!(client.text("task.pl"), text);

    client.choice = Some(1);
    client.run_action("task.pl", "pos(", "Choose among the best clauses for p/1");
    let second = client.sent("window/showMessageRequest").next_back().unwrap()["actions"][1]["title"].as_str().unwrap();
    assert_eq!(client.text("task.pl"), format!("{text}\n{}\n", second.split(" (+").next().unwrap()));
}

#[test]
fn a_search_for_alternatives_can_be_cancelled() {
    let mut client = Client::start();
    client.open("coins.pl", &endless());
    let id = client
        .ask("workspace/executeCommand", adapt(&client, "coins.pl", json!({ "target": "t/1", "job": "alternatives" })));
    let begun = client.wait_for("$/progress", |progress| progress["value"]["kind"] == "begin");
    client.notify("window/workDoneProgress/cancel", json!({ "token": begun["params"]["token"] }));
    assert_eq!(client.response(&id)["result"]["status"], "cancelled");
}

#[test]
fn a_popper_task_gets_a_bias_negatives_and_labels() {
    let mut client = Client::start();
    client.write("bk.pl", FACTS);
    client.write("hypothesis.pl", RIGHT);
    client.open("exs.pl", EXAMPLES.split_inclusive('\n').next().unwrap());
    client.run_action("exs.pl", "pos(", "Generate a bias for daughter/2 from the facts");
    assert!(
        client.text("bias.pl").contains("head_pred(daughter,2).\n")
            && client.text("bias.pl").contains("body_pred(female,1).\n")
    );

    client.run_action("exs.pl", "pos(", "List unlabelled atoms that daughter/2 derives");
    client.run_action("exs.pl", "% derived", "Label `daughter(eve, tom)` as positive");
    client.run_action("exs.pl", "pos(", "Write out closed-world negatives for daughter/2");
    assert_eq!(["pos(", "neg(", "%"].map(|part| client.text("exs.pl").matches(part).count()), [2, 23, 0]);
    client.expect_codes("exs.pl", &[]);
}

#[test]
fn a_job_that_cannot_be_done_says_why() {
    let mut client = Client::start();
    client.open("family.pl", &family("% é\n"));
    for offset in [0, client.text("family.pl").len() - 2, 1 << 40] {
        let command =
            adapt(&client, "family.pl", json!({ "target": "daughter/2", "job": "complete", "offset": offset }));
        assert_eq!(
            client.request("workspace/executeCommand", command)["message"],
            "Nothing was changed: the clause is no longer there."
        );
    }
    let command =
        adapt(&client, "family.pl", json!({ "target": "daughter/2", "job": "bottom-clause", "example": "p(X)" }));
    let id = client.ask("workspace/executeCommand", command);
    assert_eq!(client.response(&id)["error"]["code"], -32602);
}
