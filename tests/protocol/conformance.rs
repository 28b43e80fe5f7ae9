//! Clients that can do less, and the rules of the protocol's life cycle.

use serde_json::{Value, json};

use crate::client::Client;
use crate::samples::{RIGHT, TOO_GENERAL, family};

const SPECIALISE: &str = "Add `female(X)` to clause 1: rejects 1 negative, loses no positive";
const INDUCE: &str = "Induce definition for daughter/2";

#[test]
fn without_code_action_literals_every_action_is_a_command() {
    let mut client = Client::start_with(json!({ "capabilities": { "workspace": { "applyEdit": true } } }));
    client.open("family.pl", &family(TOO_GENERAL));
    let offered = client.actions("family.pl", "daughter(tom");
    assert!(offered.iter().all(|action| action["command"].is_string()), "{offered:#?}");

    client.replace("family.pl", "parent(ann, mary)", "parent(ann,  mary)");
    let stale = offered.iter().find(|action| action["title"] == SPECIALISE).unwrap();
    assert_eq!(client.request("workspace/executeCommand", stale.clone())["status"], "refused");
    client.replace("family.pl", "parent(ann,  mary)", "parent(ann, mary)");
    assert_eq!(client.run_action("family.pl", "daughter(tom", SPECIALISE)["status"], "inserted");
    assert_eq!(client.text("family.pl"), family(RIGHT));
}

#[test]
fn without_apply_edit_the_clause_is_shown() {
    let mut client = Client::start_with(json!({ "capabilities": {} }));
    assert_eq!(client.offered["capabilities"]["renameProvider"], true);
    client.open("family.pl", &family(""));
    assert_eq!(client.run_action("family.pl", "pos(", INDUCE)["status"], "refused");
    let shown = client.wait_for("window/showMessage", |_| true);
    assert!(shown["params"]["message"].as_str().unwrap().starts_with("Found `daughter(X, Y) :- "), "{shown}");
    assert!(client.received.iter().all(|message| message.get("id").is_none()), "{:#?}", client.received);
}

#[test]
fn a_buffer_without_a_name_gets_no_edit() {
    let mut client = Client::start();
    client.open("file://", &family(TOO_GENERAL));
    let result = client.run_action("file://", "daughter(tom", SPECIALISE);
    assert_eq!(result["message"], "Nothing was changed: a buffer without a name cannot be edited; save it first.");
}

#[test]
fn a_refused_shutdown_is_no_shutdown() {
    let mut client = Client::spawn();
    let id = client.ask("shutdown", Value::Null);
    assert_eq!(client.response(&id)["error"]["code"], -32002);
    client.notify("exit", Value::Null);
    assert_eq!(client.process.wait().unwrap().code(), Some(1));
}

#[test]
fn the_root_stands_in_for_workspace_folders() {
    let mut client = Client::spawn();
    client.write("family.pl", &family(""));
    let params = json!({ "capabilities": {}, "rootUri": client.uri("") });
    client.request("initialize", params.clone());
    assert_eq!(client.request("workspace/symbol", json!({ "query": "female" }))[0]["name"], "female/1");
    let again = client.ask("initialize", params);
    assert_eq!(client.response(&again)["error"]["code"], -32600);
}
