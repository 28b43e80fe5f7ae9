//! Bad input, and how the server ends.

use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::client::Client;
use crate::samples::{GRANDDAUGHTER, endless};

fn assert_serves(client: &mut Client) {
    client.open("g.pl", GRANDDAUGHTER);
    assert!(client.hover("g.pl", "female(Y").contains("Foil_Gain 1.000"));
}

#[test]
fn malformed_messages_get_errors() {
    let mut client = Client::start();
    for (body, code) in
        [(&b"{\"jsonrpc\": "[..], -32700), (b"", -32700), (b"\xff\\", -32700), (b"[1]", -32600), (b"{}", -32600)]
    {
        client.send_bytes(body);
        assert_eq!(client.response(&Value::Null)["error"]["code"], code);
    }
    for (method, code) in [("textDocument/hover", -32602), ("unheard/of", -32601), ("$/unheardOf", -32601)] {
        let id = client.ask(method, json!({ "position": -1 }));
        assert_eq!(client.response(&id)["error"]["code"], code);
    }
    assert_serves(&mut client);
}

#[test]
fn stray_bytes_and_lone_surrogates_cost_only_their_own_atoms() {
    let mut client = Client::start();
    let start = format!(
        r#"{{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{{"textDocument":{{"uri":"{}","languageId":"","version":1,"text":"#,
        client.uri("latin.pl")
    );
    client.send_bytes(
        &[start.as_bytes(), b"\"% caf\xe9 \\ud800 \\\\ud800\\np('\\ud83d\\ude00').\\np('caf\xe9').\\n\"}}}"].concat(),
    );
    let published = client.wait_for("textDocument/publishDiagnostics", |_| true);
    let lines: Vec<_> = published["params"]["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .map(|found| &found["range"]["start"]["line"])
        .collect();
    assert_eq!(lines, [2]);
}

#[test]
fn odd_uris_name_their_files() {
    let mut client = Client::start();
    for uri in [&client.uri("a b/é [1].pl"), "file:///c%3A/My%20Tasks/g.pl", "file:///D:/g.pl", "untitled:Untitled 1"]
    {
        client.open(uri, GRANDDAUGHTER);
        assert!(client.hover(uri, "female(Y").contains("Foil_Gain"), "{uri}");
    }
    client.open("%c3%a9.pl", GRANDDAUGHTER);
    client.expect_codes("%c3%a9.pl", &["closed-world"]);
    let mut params = client.at("%c3%a9.pl", "female(Y");
    params["textDocument"]["uri"] = client.uri("%C3%A9.pl").into();
    assert!(client.request("textDocument/hover", params).is_object());
}

#[test]
fn positions_out_of_range_and_closed_files_are_answered() {
    let mut client = Client::start();
    client.open("g.pl", GRANDDAUGHTER);
    client.open("empty.pl", "");
    client.write("closed.pl", GRANDDAUGHTER);
    let (near, far) = (json!({ "line": 3, "character": 25 }), json!({ "line": 4_000_000_000_u32, "character": 99 }));
    for name in ["g.pl", "empty.pl", "closed.pl", "missing.pl", ""] {
        for method in ["hover", "codeAction", "codeLens", "inlayHint"] {
            let mut params = client.at("g.pl", "%");
            (params["textDocument"]["uri"], params["position"]) = (client.uri(name).into(), far.clone());
            params["range"] = json!({ "start": far, "end": near });
            client.request(&format!("textDocument/{method}"), params);
        }
    }
    let hover = client
        .request("textDocument/hover", json!({ "textDocument": { "uri": client.uri("closed.pl") }, "position": near }));
    assert!(hover.to_string().contains("Foil_Gain 0.415"));
    for name in ["missing.pl", "empty.pl"] {
        let changes = json!([{ "range": { "start": far, "end": near }, "text": "p(a b)." }]);
        client.notify(
            "textDocument/didChange",
            json!({ "textDocument": { "uri": client.uri(name), "version": 1 }, "contentChanges": changes }),
        );
    }
    client.expect_codes("empty.pl", &["syntax-error"]);
}

#[test]
fn the_exit_status_tells_whether_it_was_shut_down() {
    for (shuts_down, status) in [(true, 0), (false, 1)] {
        let mut client = Client::start();
        if shuts_down {
            client.request("shutdown", Value::Null);
            let id = client.ask("hornsmith/tasks", json!({}));
            assert_eq!(client.response(&id)["error"]["code"], -32600);
        }
        client.notify("exit", Value::Null);
        assert_eq!(client.process.wait().unwrap().code(), Some(status));
    }
    let mut early = Client::spawn();
    let id = early.ask("hornsmith/tasks", json!({}));
    assert_eq!(early.response(&id)["error"]["code"], -32002);
}

#[test]
fn it_ends_with_its_input_even_during_a_search() {
    let mut client = Client::start();
    client.open("endless.pl", &endless());
    let argument = json!({ "uri": client.uri("endless.pl"), "algorithm": "progol" });
    client.ask("workspace/executeCommand", json!({ "command": "hornsmith.induce", "arguments": [argument] }));
    client.wait_for("$/progress", |_| true);
    client.process.stdin.take();
    assert_eq!(client.process.wait().unwrap().code(), Some(1));
}

#[cfg(unix)]
#[test]
fn it_ends_with_the_clients_process() {
    let mut editor = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let mut client = Client::start_with(json!({ "capabilities": {}, "processId": editor.id() }));
    assert_serves(&mut client);
    // Waiting for a process closes its input, which ends `cat` but must not be what ends the server.
    let _input = client.process.stdin.take();
    editor.wait().unwrap();
    assert_eq!(client.process.wait().unwrap().code(), Some(1));
}
