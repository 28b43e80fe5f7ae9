//! The viewer's request, and the command that inserts its theory.

use serde_json::{Value, json};

use crate::client::Client;
use crate::samples::{RIGHT, endless, family};

fn data_in(result: &Value) -> Value {
    let (_, data) = result["html"].as_str().unwrap().split_once("application/json\">").unwrap();
    serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn a_report_links_to_the_source_and_its_theory_can_be_inserted() {
    let mut client = Client::start();
    client.open("family.pl", &family(""));
    let (uri, start) = (client.uri("family.pl"), "daughter(X, Y) :- parent(Y, X).");
    let result = client.request("hornsmith/report", json!({ "uri": uri, "start": start, "nonce": "abc123" }));
    assert!(result["html"].as_str().unwrap().contains("script-src 'nonce-abc123'"));
    let data = data_in(&result);
    let link = &data["examples"][0]["origin"]["link"];
    assert_eq!((&link["uri"], client.slice("family.pl", &link["range"])), (&json!(uri), "pos(daughter(mary, ann))."));

    let clauses = &data["frames"].as_array().unwrap().last().unwrap()["newClauses"];
    let argument = json!({ "uri": uri, "target": "daughter/2", "clauses": clauses });
    let insert = json!({ "command": "hornsmith.insert", "arguments": [argument] });
    assert_eq!(client.request("workspace/executeCommand", insert.clone())["status"], "inserted");
    assert_eq!(client.text("family.pl"), family(&format!("\n{}\n", clauses[0].as_str().unwrap())));
    assert_eq!(client.request("workspace/executeCommand", insert)["status"], "refused");
}

#[test]
fn an_ordinary_file_needs_a_target_and_bad_parameters_are_refused() {
    let mut client = Client::start();
    client.open("plain.pl", &[crate::samples::FACTS, RIGHT].concat());
    let uri = client.uri("plain.pl");
    let named = client.request("hornsmith/report", json!({ "uri": uri, "target": "female/1", "algorithm": "foil" }));
    assert_eq!(data_in(&named)["totals"]["positive"], 3);
    for (key, value, code) in [("start", "a.", -32803), ("algorithm", "none", -32602), ("nonce", "\">", -32602)] {
        let id = client.ask("hornsmith/report", json!({ "uri": uri, key: value }));
        assert_eq!(client.response(&id)["error"]["code"], code, "{key}");
    }
}

#[test]
fn a_report_can_be_cancelled() {
    let mut client = Client::start();
    client.open("endless.pl", &endless());
    let id = client.ask("hornsmith/report", json!({ "uri": client.uri("endless.pl"), "algorithm": "progol" }));
    client.wait_for("$/progress", |progress| progress["value"]["cancellable"] == true);
    client.notify("$/cancelRequest", json!({ "id": id }));
    assert_eq!(client.response(&id)["error"]["code"], -32800);
}
