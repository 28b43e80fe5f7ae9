//! An edit lands once, on the task that it was computed for, and destroys nothing.

use serde_json::{Value, json};

use crate::client::Client;
use crate::samples::{EXAMPLES, FACTS, family};

fn start_induction(client: &mut Client, name: &str) -> Value {
    let argument = json!({ "uri": client.uri(name), "position": { "line": 0, "character": 0 } });
    client.ask("workspace/executeCommand", json!({ "command": "hornsmith.induce", "arguments": [argument] }))
}

fn induce(client: &mut Client, name: &str) -> Value {
    let id = start_induction(client, name);
    client.response(&id)["result"].take()
}

/// Induces in `family.pl`. Each of the first `times` edits is overtaken by `meddle`, skipped, and answered with `applied`.
fn overtaken(times: usize, applied: bool, meddle: impl Fn(&mut Client)) -> (Client, Value) {
    let mut client = Client::start();
    client.open("family.pl", &family(""));
    client.holds_edits = true;
    let id = start_induction(&mut client, "family.pl");
    for _ in 0..times {
        let request = client.wait_for("workspace/applyEdit", |_| true);
        client.received.clear();
        client.send(json!({ "id": request["id"], "result": { "applied": applied } }));
        meddle(&mut client);
    }
    client.holds_edits = false;
    let result = client.response(&id)["result"].take();
    (client, result)
}

#[test]
fn no_amount_of_typing_loses_a_result_whatever_the_client_answers() {
    for (times, applied) in [(25, false), (2, true)] {
        let (client, result) = overtaken(times, applied, |client| client.edit("family.pl", 0..0, " "));
        assert_eq!(result["status"], "inserted", "{result}");
        let clause = result["clauses"][0].as_str().unwrap();
        assert_eq!(client.text("family.pl").trim_start(), family(&format!("\n{clause}\n")));
    }
}

#[test]
fn a_result_that_no_longer_holds_is_shown_and_not_inserted() {
    let replace_text =
        |text: String| move |client: &mut Client| client.edit("family.pl", 0..client.text("family.pl").len(), &text);
    for (text, reason) in [
        (family("").replace("female", "woman"), "`female/1` is no longer defined"),
        (family("").replace("daughter", "girl"), "`daughter/2` is no longer a target"),
        (family("female(tom).\n"), "the negative `daughter(tom, ann)` would be misclassified"),
        ("colour(red).\n".into(), "`daughter/2` is no longer a target"),
    ] {
        let (client, result) = overtaken(1, false, replace_text(text.clone()));
        let message = result["message"].as_str().unwrap();
        assert!(result["status"] == "refused" && message.contains(reason) && message.contains(":-"), "{result}");
        assert_eq!(client.text("family.pl"), text);
    }
}

#[test]
fn a_file_that_was_closed_is_not_opened_again() {
    let (client, result) = overtaken(1, false, |client| {
        client.write("family.pl", &family(""));
        client.close("family.pl");
    });
    assert!(result["message"].as_str().unwrap().contains("has been closed"), "{result}");
    assert_eq!(client.sent("workspace/applyEdit").count(), 0);
}

#[test]
fn inducing_twice_at_once_writes_each_clause_once() {
    let mut client = Client::start();
    client.open("family.pl", &family(""));
    for id in [(); 2].map(|()| start_induction(&mut client, "family.pl")) {
        client.response(&id);
    }
    assert_eq!(client.text("family.pl").matches(":-").count(), 1);
}

#[test]
fn a_file_that_cannot_be_read_is_never_created_anew() {
    let mut client = Client::start();
    client.write("bk.pl", FACTS);
    client.write("hypothesis.pl", "%\0 \0m\0i\0n\0e\0\n\0");
    client.open("exs.pl", EXAMPLES);
    let result = induce(&mut client, "exs.pl");
    assert!(result["message"].as_str().unwrap().contains("hypothesis.pl exists and could not be read"), "{result}");
    assert_eq!(client.sent("workspace/applyEdit").count(), 0);
}

#[test]
fn the_declared_target_is_learned_with_the_cursor_on_a_background_fact() {
    let mut client = Client::start();
    client
        .open("family.pl", &format!("{FACTS}% hornsmith: target daughter/2\ndaughter(mary, ann). daughter(eve, tom)."));
    let result = induce(&mut client, "family.pl");
    assert!(result["clauses"][0].as_str().unwrap().starts_with("daughter("), "{result}");
}

#[test]
fn a_shared_background_asks_which_task_is_meant() {
    let mut client = Client::start();
    client.write("one.pl", ":- [facts].\npos(p(a)). neg(p(b)).\n");
    client.write("two.pl", ":- [facts].\npos(p(b)). neg(p(a)).\n");
    client.open("facts.pl", "q(a). r(b).\n");
    assert_eq!(induce(&mut client, "facts.pl")["status"], "cancelled");
    for (choice, file, text) in
        [(1, "two.hypothesis.pl", "p(X) :- r(X).\n"), (0, "hypothesis.pl", "% hornsmith: task one.pl\np(X) :- q(X).\n")]
    {
        client.choice = Some(choice);
        assert_eq!(induce(&mut client, "facts.pl")["status"], "inserted");
        assert_eq!(client.text(file), text);
    }
}
