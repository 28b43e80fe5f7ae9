//! A task follows its files.

use serde_json::json;

use crate::client::Client;
use crate::samples::{EXAMPLES, FACTS, RIGHT, TOO_GENERAL, family};

#[test]
fn changes_on_disk_are_noticed_unasked() {
    let mut client = Client::start();
    client.write("bk.pl", FACTS);
    client.open("exs.pl", EXAMPLES);
    client.expect_codes("exs.pl", &["no-clause"]);
    client.write("hypothesis.pl", TOO_GENERAL);
    client.expect_codes("exs.pl", &["covered-negative"]);
    client.write("hypothesis.pl", RIGHT);
    client.expect_codes("exs.pl", &[]);
    std::fs::rename(client.path("hypothesis.pl"), client.path("hypothesis.old")).unwrap();
    client.expect_codes("exs.pl", &["no-clause"]);
}

#[test]
fn a_buffer_hides_its_file_until_it_is_closed() {
    let mut client = Client::start();
    client.write("bk.pl", FACTS);
    client.write("hypothesis.pl", RIGHT);
    client.open("exs.pl", EXAMPLES);
    client.open("hypothesis.pl", TOO_GENERAL);
    client.expect_codes("exs.pl", &["covered-negative"]);
    client.close("hypothesis.pl");
    client.expect_codes("exs.pl", &[]);
}

#[test]
fn no_diagnostic_survives_a_close_or_a_delete() {
    let mut client = Client::start();
    client.write("exs.pl", EXAMPLES);
    client.write("bk.pl", FACTS);
    client.open("hypothesis.pl", TOO_GENERAL);
    client.expect_codes("exs.pl", &["covered-negative"]);
    std::fs::remove_file(client.path("exs.pl")).unwrap();
    client.expect_codes("exs.pl", &[]);
    client.write("exs.pl", EXAMPLES);
    client.expect_codes("exs.pl", &["covered-negative"]);
    client.close("hypothesis.pl");
    client.expect_codes("exs.pl", &[]);
}

#[test]
fn a_consulted_file_far_away_belongs_to_a_known_task() {
    let mut client = Client::start();
    client.write("a/task.pl", &format!(":- ['../b/c/rules'].\n{}", family("")));
    client.open("a/task.pl", &std::fs::read_to_string(client.path("a/task.pl")).unwrap());
    client.expect_codes("a/task.pl", &["missing-file", "no-clause"]);
    client.write("b/c/rules.pl", RIGHT);
    client.expect_codes("a/task.pl", &[]);
    client.close("a/task.pl");
    client.open("b/c/rules.pl", TOO_GENERAL);
    client.expect_codes("a/task.pl", &["covered-negative"]);
    assert!(client.hover("b/c/rules.pl", "parent").contains("Foil_Gain"));
}

#[test]
fn tasks_that_share_names_or_a_background_stay_apart() {
    let mut client = Client::start();
    client.open("facts.pl", FACTS);
    client.open("one.pl", &format!(":- [facts].\n{EXAMPLES}{TOO_GENERAL}"));
    client.open("two.pl", &format!(":- [facts].\n{EXAMPLES}{RIGHT}"));
    client.expect_codes("one.pl", &["covered-negative"]);
    client.expect_codes("two.pl", &[]);
    client.replace("facts.pl", "parent(ann, tom).", "broken(.");
    client.expect_codes("one.pl", &[]);
    client.expect_codes("facts.pl", &["syntax-error"]);
    client.replace("facts.pl", "female(eve).", "");
    client.expect_codes("two.pl", &["uncovered-positive"]);
}

#[test]
fn perl_gets_nothing() {
    let mut client = Client::start();
    client.open("script.pl", "use strict;\nmy $x = 1;\nprint \"$x\\n\";\n");
    client.expect_codes("script.pl", &[]);
    assert_eq!(client.request("textDocument/codeAction", client.at("script.pl", "my")), json!(null));
}

#[test]
fn positions_hold_in_both_encodings() {
    for encoding in ["utf-8", "utf-16"] {
        let mut client =
            Client::start_with(json!({ "capabilities": { "general": { "positionEncodings": [encoding] } } }));
        assert_eq!(client.offered["capabilities"]["positionEncoding"], encoding);
        client.open("u.pl", "\u{feff}p('😀é'). p(b). pos(t('😀é')). neg(t(c)).\r\n/* 😀 */ t(X) :- p(X).");
        client.replace("u.pl", "t(c)", "t(b)");
        let found = client.expect_codes("u.pl", &["covered-negative"]);
        assert_eq!(client.slice("u.pl", &found[0]["range"]), "neg(t(b)).");
        let hover = client.request("textDocument/hover", client.at("u.pl", "p(X"));
        assert_eq!(client.slice("u.pl", &hover["range"]), "p(X)");
    }
}
