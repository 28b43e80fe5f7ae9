//! After any edits, hovers and cancels, the server says what a fresh one would.

use serde_json::{Value, json};

use crate::client::Client;
use crate::samples::{EXAMPLES, FACTS, TOO_GENERAL};

const NAMES: [&str; 3] = ["facts.pl", "examples.pl", "hypothesis.pl"];
const TYPED: [&str; 16] = [
    "",
    "",
    "\n",
    ". ",
    "'",
    "% ",
    "/*",
    "é😀",
    ", female(X)",
    "female(tom).\n",
    "\npos(daughter(ian, tom)).\n",
    "\nneg(daughter(ann, eve)).\n",
    "\n:- [facts].\n",
    "\n% hornsmith: target parent/2\n",
    "\ndaughter(A, _) :- female(A).\n",
    "\n:- op(700, xfx, likes).\n",
];

#[test]
fn a_storm_ends_in_the_state_of_a_fresh_load() {
    for seed in 0..12 {
        let (mut random, mut client) = (fastrand::Rng::with_seed(seed), Client::start());
        for (name, text) in NAMES.into_iter().zip([FACTS, EXAMPLES, TOO_GENERAL]) {
            client.open(name, text);
        }
        for _ in 0..4 {
            let asked: Vec<Value> = (0..12).filter_map(|_| act(&mut client, &mut random)).collect();
            for id in asked {
                let response = client.response(&id);
                assert!(
                    response.get("result").is_some() || response["error"]["code"] == -32800,
                    "seed {seed}: {response}"
                );
            }
            assert_fresh(&mut client, seed);
        }
    }
}

/// One edit, and perhaps a request, whose id is returned.
fn act(client: &mut Client, random: &mut fastrand::Rng) -> Option<Value> {
    let name = NAMES[random.usize(..NAMES.len())];
    let text = client.text(name).to_owned();
    let start = text.floor_char_boundary(random.usize(..=text.len()));
    // Most edits fall between clauses, so that there is still a task at the end.
    let start = if random.u8(..4) > 0 { text[..start].rfind('\n').map_or(0, |end| end + 1) } else { start };
    let end = if random.u8(..4) > 0 { start } else { text.floor_char_boundary(start + random.usize(..12)) };
    client.edit(name, start..end, TYPED[random.usize(..TYPED.len())]);
    if random.u8(..12) == 0 {
        let text = client.text(name).to_owned();
        client.close(name);
        client.open(name, &text);
    }
    let method = ["hover", "codeLens", "codeAction", "inlayHint"].get(random.usize(..6))?;
    let mut params = client.at(name, "");
    params["position"] = client.position(name, start);
    params["range"]["end"] = params["position"].clone();
    let id = client.ask(&format!("textDocument/{method}"), params);
    if random.bool() {
        client.notify("$/cancelRequest", json!({ "id": id }));
    }
    Some(id)
}

fn assert_fresh(client: &mut Client, seed: u64) {
    let mut fresh = Client::start();
    for name in NAMES {
        fresh.open(&client.uri(name), client.text(name));
    }
    assert_eq!(
        client.request("hornsmith/tasks", json!({})),
        fresh.request("hornsmith/tasks", json!({})),
        "seed {seed}"
    );
    // A last edit gives each file a version whose diagnostics can only come from the whole task.
    for name in NAMES {
        fresh.edit(&client.uri(name), 0..0, "");
    }
    // Hints may follow in a second message.
    let without_hints = |found: &[Value]| -> Vec<Value> {
        let brief =
            |one: &Value| json!([one["range"], one["code"], one["message"].as_str().unwrap().split("\nhint").next()]);
        found.iter().map(brief).collect()
    };
    for name in NAMES {
        let expected = without_hints(&fresh.diagnostics_where(&client.uri(name), |_| true));
        client.diagnostics_where(name, |found| without_hints(found) == expected);
    }
}
