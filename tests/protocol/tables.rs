//! Open CSV files.

use serde_json::json;

use crate::client::Client;

const TABLE: &str = "size,class\n1,small\n9,small\n8,big\n";
const THEORY: &str = "% hornsmith: target class\n% hornsmith: confidence 0.9
class(R, big) :- size(R, S), S > 5, !.\nclass(_, small).\n";

#[test]
fn a_misclassified_row_is_marked_and_shows_its_rule() {
    for (name, header) in
        [("t.hypothesis.pl", ""), ("hypothesis.pl", ""), ("task.pl", "% hornsmith: background t.csv\n")]
    {
        let mut client = Client::start();
        client.write(name, &format!("{header}{THEORY}"));
        client.write("t.csv", TABLE);
        client.open("t.csv", TABLE);
        let found = client.expect_codes("t.csv", &["misclassified-row"]);
        assert_eq!(client.slice("t.csv", &found[0]["range"]), "9,small");
        let hover = client.hover("t.csv", "9,");
        assert!(hover.contains("confidence 0.9") && hover.contains("S > 5"), "{hover}");
        assert_eq!(client.actions("t.csv", "9,"), [json!(null); 0]);
        client.replace("t.csv", "9,small", "9,big");
        client.expect_codes("t.csv", &[]);
    }
}

#[test]
fn another_table_is_left_alone() {
    let mut client = Client::start();
    client.write("other.hypothesis.pl", THEORY);
    client.write("other.csv", TABLE);
    client.open("t.csv", "a,b\n\"unclosed\n1,2,3\n");
    client.open("other.csv", TABLE);
    client.expect_codes("other.csv", &["misclassified-row"]);
    client.expect_codes("t.csv", &[]);
    assert_eq!(client.request("hornsmith/tasks", json!({ "uri": client.uri("t.csv") })), json!({ "tasks": [] }));
}
