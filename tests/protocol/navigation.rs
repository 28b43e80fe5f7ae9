//! The features that any Prolog file gets.

use serde_json::{Value, json};

use crate::client::Client;

const MAIN: &str = ":- [facts].\nkin('é😀', X) :- parent(X, Y),\n    parent(Y, ann).\n";

/// `main.pl` is open, and `facts.pl` only on disk.
fn client() -> Client {
    let mut client = Client::start();
    client.write("facts.pl", "parent(ann, bob).\r\nparent(bob, eve).\r\n");
    client.open("main.pl", MAIN);
    client
}

fn with(mut params: Value, key: &str, value: Value) -> Value {
    params[key] = value;
    params
}

fn slices(client: &Client, found: &Value) -> Vec<String> {
    found.as_array().unwrap().iter().map(|one| client.slice("main.pl", &one["range"]).to_owned()).collect()
}

#[test]
fn definition_references_and_highlights() {
    let mut client = client();
    let at = client.at("main.pl", "parent");
    let range = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 0, "character": 6 } });
    let definition = client.request("textDocument/definition", at.clone());
    assert_eq!(definition, json!([{ "uri": client.uri("facts.pl"), "range": range }]));
    for (with_definitions, count) in [(true, 4), (false, 2)] {
        let params = with(at.clone(), "context", json!({ "includeDeclaration": with_definitions }));
        assert_eq!(client.request("textDocument/references", params).as_array().unwrap().len(), count);
    }
    let highlights = client.request("textDocument/documentHighlight", client.at("main.pl", "X"));
    assert_eq!(slices(&client, &highlights), ["X", "X"]);
}

#[test]
fn a_list_of_references_that_is_cut_short_says_so() {
    let mut client = Client::start();
    client.open("many.pl", &"p(a).\n".repeat(10_001));
    let params = with(client.at("many.pl", "p("), "context", json!({ "includeDeclaration": true }));
    assert_eq!(client.request("textDocument/references", params).as_array().unwrap().len(), 10_000);
    client.wait_for("window/showMessage", |shown| shown["message"] == "Only the first 10,000 references are listed.");
}

#[test]
fn rename_edits_every_file_or_says_why_not() {
    let mut client = client();
    let at = client.at("main.pl", "ann");
    let range = client.request("textDocument/prepareRename", at.clone());
    assert_eq!(client.slice("main.pl", &range), "ann");

    let id = client.ask("textDocument/rename", with(at.clone(), "newName", "bob".into()));
    assert_eq!(client.response(&id)["error"]["message"], "`bob` is already in use, at facts.pl:1");

    let edit = client.request("textDocument/rename", with(at, "newName", "Ann Lee".into()));
    assert!(client.apply(&edit));
    assert_eq!(client.text("main.pl"), MAIN.replace("ann", "'Ann Lee'"));
    assert_eq!(client.text("facts.pl"), "parent('Ann Lee', bob).\r\nparent(bob, eve).\r\n");
}

#[test]
fn symbols_of_a_document_and_of_the_workspace() {
    let mut client = Client::spawn();
    let capabilities = json!({ "textDocument": { "documentSymbol": { "hierarchicalDocumentSymbolSupport": true } } });
    let folders = json!([{ "uri": client.uri(""), "name": "root" }]);
    client.request("initialize", json!({ "capabilities": capabilities, "workspaceFolders": folders }));
    client.write("far/away.pl", "partner(a, b).\nother(a).");
    client.open("main.pl", "parent(a, b).\nparent(b, c).");

    let symbols = client.request("textDocument/documentSymbol", client.document("main.pl"));
    assert_eq!((&symbols[0]["name"], &symbols[0]["detail"]), (&"parent/2".into(), &"2 facts".into()));
    let found = client.request("workspace/symbol", json!({ "query": "par" }));
    assert_eq!(found.as_array().unwrap().iter().map(|one| &one["name"]).collect::<Vec<_>>(), ["parent/2", "partner/2"]);
}

#[test]
fn signature_help_in_an_unfinished_clause() {
    let mut client = Client::start();
    client.open("main.pl", ":- modeb(1, has(+car, -load)).\nhas(a, b).\np(X) :- has(X, \n");
    let help = client.request("textDocument/signatureHelp", with(client.at("main.pl", " \n"), "context", Value::Null));
    assert_eq!((&help["signatures"][0]["label"], &help["activeParameter"]), (&"has(+car, -load)".into(), &1.into()));
}

#[test]
fn semantic_tokens_count_from_each_other_in_the_agreed_units() {
    let mut client = Client::start();
    client.open("main.pl", "p('😀', X) :-\n  atom(X).");
    let full = client.request("textDocument/semanticTokens/full", client.document("main.pl"));
    let second_line = [1, 2, 4, 4, 2, 0, 5, 1, 0, 0];
    assert_eq!(full["data"], json!([[0, 0, 1, 4, 1, 0, 2, 4, 1, 0, 0, 6, 1, 0, 0].as_slice(), &second_line].concat()));
    let range = json!({ "start": { "line": 1, "character": 0 }, "end": { "line": 2, "character": 0 } });
    let part = client.request("textDocument/semanticTokens/range", with(client.document("main.pl"), "range", range));
    assert_eq!(part["data"], json!(second_line));
}

#[test]
fn folding_and_selection_ranges() {
    let mut client = client();
    let folds = client.request("textDocument/foldingRange", client.document("main.pl"));
    assert_eq!(folds, json!([{ "startLine": 1, "endLine": 2 }]));
    let positions = json!([client.at("main.pl", "ann")["position"]]);
    let found = client.request("textDocument/selectionRange", with(client.document("main.pl"), "positions", positions));
    let ranges = std::iter::successors(Some(&found[0]), |range| range.get("parent")).take(3).cloned().collect();
    assert_eq!(slices(&client, &ranges), ["ann", "(Y, ann)", "parent(Y, ann)"]);
}

#[test]
fn formatting_keeps_the_line_ends() {
    let mut client = Client::start();
    client.open("main.pl", "p('😀',X):-a(X),\r\nb(X). % é");
    let params = with(client.document("main.pl"), "options", json!({ "tabSize": 2, "insertSpaces": true }));
    let edits = client.request("textDocument/formatting", params);
    assert!(client.apply(&json!({ "changes": { client.uri("main.pl"): edits } })));
    assert_eq!(client.text("main.pl"), "p('😀', X) :-\r\n    a(X),\r\n    b(X). % é\r\n");
}

#[test]
fn singletons_and_undefined_predicates_follow_edits() {
    let mut client = client();
    client.expect_codes("main.pl", &[]);
    client.replace("main.pl", "parent(Y, ann)", "parnet(Y, Ann)");
    client.expect_codes("main.pl", &["undefined-predicate", "singleton-variable"]);
}

#[test]
fn hovers_on_modes_settings_and_built_ins() {
    let mut client = Client::start();
    client.open("main.pl", "% hornsmith: noise 1\n:- modeb(1, q(+t)).\nq(X) :- r(succ(X, _)), atom(X).\nr(_).");
    assert!(client.hover("main.pl", "noise").contains("Default: chosen by the learner"));
    assert!(client.hover("main.pl", "modeb").contains("already bound"));
    assert!(client.hover("main.pl", "atom").contains("The term is an atom."));
}
