//! Clients that can do less, and the rules of the protocol's life cycle.

use serde_json::{Value, json};

use crate::client::Client;
use crate::samples::{EXAMPLES, FACTS, RIGHT, TOO_GENERAL, endless, family};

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
    assert!(shown["params"]["message"].as_str().unwrap().contains("found `daughter(X, Y) :- "), "{shown}");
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

#[test]
fn workspace_folders_come_and_go() {
    let mut client = Client::spawn();
    client.write("one/a.pl", "p_one(a).\n");
    client.write("two/a.pl", "p_two(a).\n");
    let offered = client.request("initialize", json!({ "capabilities": {}, "rootPath": client.path("one") }));
    assert_eq!(offered["capabilities"]["workspace"]["workspaceFolders"]["changeNotifications"], true);
    assert_eq!(client.request("workspace/symbol", json!({ "query": "p_" }))[0]["name"], "p_one/1");
    let [removed, added] = ["one", "two"].map(|name| json!([{ "uri": client.uri(name), "name": name }]));
    client.notify("workspace/didChangeWorkspaceFolders", json!({ "event": { "added": added, "removed": removed } }));
    let found = client.request("workspace/symbol", json!({ "query": "p_" }));
    assert_eq!((&found[0]["name"], &found[1]), (&json!("p_two/1"), &Value::Null));
}

#[test]
fn unknown_values_are_passed_over_and_the_preferred_format_is_used() {
    for (formats, kind) in
        [(["roff", "markdown", "plaintext"], "markdown"), (["roff", "plaintext", "markdown"], "plaintext")]
    {
        let capabilities = json!({ "textDocument": { "hover": { "contentFormat": formats } }, "window": [] });
        let mut client = Client::start_with(json!({ "capabilities": capabilities, "trace": "compact" }));
        client.open("family.pl", &family(RIGHT));
        assert_eq!(client.request("textDocument/hover", client.at("family.pl", "female(X"))["contents"]["kind"], kind);
    }
}

#[test]
fn later_additions_go_only_to_a_client_that_declares_them() {
    let later = json!({
        "completion": { "completionItemKind": { "valueSet": [21] } },
        "publishDiagnostics": { "tagSupport": { "valueSet": [1] } },
        "signatureHelp": { "signatureInformation": { "documentationFormat": ["plaintext"] } },
    });
    for (declared, kind, tags) in [(json!({}), 12, Value::Null), (later, 21, json!([1]))] {
        let mut client = Client::start_with(json!({ "capabilities": { "textDocument": declared } }));
        client.open("family.pl", &family(&[RIGHT, RIGHT, "size(L, N) :- length(L, N).\n"].concat()));
        assert_eq!(client.expect_codes("family.pl", &["subsumed-clause"])[0]["tags"], tags);

        let mut params = client.at("family.pl", "nn)");
        params["context"] = Value::Null;
        assert_eq!(client.request("textDocument/completion", params)["items"][0]["kind"], kind);
        let mut params = client.at("family.pl", "N).");
        params["context"] = Value::Null;
        let help = client.request("textDocument/signatureHelp", params);
        assert_eq!(help["signatures"][0]["documentation"].is_string(), tags.is_null(), "{help}");
    }
}

#[test]
fn actions_are_filtered_by_the_kinds_that_are_offered() {
    let mut client = Client::start();
    let kinds = &client.offered["capabilities"]["codeActionProvider"]["codeActionKinds"];
    assert_eq!(*kinds, json!(["quickfix", "refactor.rewrite"]));
    client.open("family.pl", &family(""));
    let [all, fixes, rewrites, none] = ["", "quickfix", "refactor", "quick"].map(|kind| {
        let mut params = client.at("family.pl", "pos(");
        params["context"]["only"] = json!([kind]);
        client.request("textDocument/codeAction", params).as_array().unwrap().len()
    });
    assert!(fixes > 0 && rewrites > 0);
    assert_eq!((all, none), (fixes + rewrites, 0));
}

#[test]
fn settings_are_asked_for_at_the_start_and_after_a_change() {
    let workspace = json!({ "configuration": true, "didChangeConfiguration": { "dynamicRegistration": true } });
    let mut client = Client::start_with(json!({ "capabilities": { "workspace": workspace } }));
    client.settings = json!({ "max-diagnostics": 1 });
    client.open("a.pl", "p(a b).\np(c d).\n");
    client.expect_codes("a.pl", &["syntax-error", "more-findings"]);
    client.wait_for("client/registerCapability", |params| {
        params["registrations"][0]["method"] == "workspace/didChangeConfiguration"
    });
    client.settings = Value::Null;
    client.notify("workspace/didChangeConfiguration", json!({ "settings": null }));
    client.expect_codes("a.pl", &["syntax-error", "syntax-error"]);
}

#[test]
fn an_unanswered_question_does_not_hold_up_the_exit() {
    let mut client = Client::start_with(json!({ "capabilities": { "workspace": { "configuration": true } } }));
    client.notify("workspace/didChangeConfiguration", json!({ "settings": null }));
    client.ask("shutdown", Value::Null);
    client.notify("exit", Value::Null);
    // Waiting would close the input, which ends the server anyway.
    let _input = client.process.stdin.take();
    assert_eq!(client.process.wait().unwrap().code(), Some(0));
}

#[test]
fn an_invalid_request_is_refused_under_its_own_id() {
    let mut client = Client::start();
    client.send_bytes(br#"{"id": "mine", "method": "shutdown"}"#);
    assert_eq!(client.response(&json!("mine"))["error"]["code"], -32600);
}

#[test]
fn an_edit_in_one_file_refreshes_the_tokens_of_another() {
    let workspace = json!({ "semanticTokens": { "refreshSupport": true } });
    let mut client = Client::start_with(json!({ "capabilities": { "workspace": workspace } }));
    client.open("bk.pl", FACTS);
    client.open("exs.pl", EXAMPLES);
    client.diagnostics_where("exs.pl", |_| true);
    client.received.clear();
    client.replace("bk.pl", "female(ann)", "woman(ann)");
    client.wait_for("workspace/semanticTokens/refresh", |_| true);
}

#[test]
fn progress_on_the_requests_own_token_ends_before_the_reply() {
    let mut client = Client::start();
    client.open("family.pl", &family(RIGHT));
    client.open("endless.pl", &endless());
    for token in 0..12 {
        let is_cancelled = token % 2 == 1;
        let uri = client.uri(if is_cancelled { "endless.pl" } else { "family.pl" });
        let arguments = json!([{ "uri": uri, "algorithm": "progol" }]);
        let params = json!({ "command": "hornsmith.induce", "arguments": arguments, "workDoneToken": token });
        let id = client.ask("workspace/executeCommand", params);
        if is_cancelled {
            client.wait_for("$/progress", |progress| progress["token"] == token);
            client.notify("$/cancelRequest", json!({ "id": id }));
        }
        client.response(&id);
        assert_eq!(client.sent("$/progress").last(), Some(&json!({ "token": token, "value": { "kind": "end" } })));
    }
}

#[test]
fn a_name_makes_no_link_in_a_progress_title() {
    let mut client = Client::start();
    client.open("a.pl", "p(a). p(b). q(a).\npos('[x](command:y)'(a)). neg('[x](command:y)'(b)).\n");
    let params = json!({ "command": "hornsmith.induce", "arguments": [{ "uri": client.uri("a.pl") }] });
    client.request("workspace/executeCommand", params);
    let begun = client.wait_for("$/progress", |_| true);
    assert_eq!(begun["params"]["value"]["title"], "Induce definition for '[x] (command:y)'/1");
}
