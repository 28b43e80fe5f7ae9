//! Quick fixes for misclassified examples and for findings about the bias and the data.

use serde_json::json;

use crate::client::Client;
use crate::samples::{EXAMPLES, FACTS, RIGHT, TOO_GENERAL, family};

#[test]
fn a_theory_is_specialised_generalised_and_trimmed() {
    let mut client = Client::start();
    let twice = format!("{RIGHT}{RIGHT}");
    for (theory, code, title) in [
        (TOO_GENERAL, "covered-negative", "Add `female(X)` to clause 1: rejects 1 negative, loses no positive"),
        (
            "daughter(X, Y) :- parent(Y, X), female(Y), female(X).\n",
            "uncovered-positive",
            "Drop `female(Y)` from clause 1: gains 1 positive and no negative",
        ),
        (
            "daughter(X, Y) :- parent(Y, X), female(X), female(X).\n",
            "redundant-literal",
            "Remove the redundant `female(X)`",
        ),
        (&twice, "subsumed-clause", "Remove clause 2, which clause 1 subsumes"),
    ] {
        client.open("family.pl", &family(theory));
        let marked = client.expect_codes("family.pl", &[code]);
        let context = json!({ "diagnostics": marked, "only": ["quickfix"] });
        let params = json!({ "textDocument": { "uri": client.uri("family.pl") }, "range": marked[0]["range"], "context": context });
        let first = &client.request("textDocument/codeAction", params)[0];
        assert_eq!((&first["title"], &first["diagnostics"]), (&json!(title), &json!(marked)));
        assert!(client.apply(&first["edit"]));
        assert_eq!(client.text("family.pl"), family(RIGHT));
        client.expect_codes("family.pl", &[]);
        client.close("family.pl");
    }
}

#[test]
fn relabelling_moves_an_example_to_a_file_that_is_not_open() {
    let mut client = Client::start();
    client.write("kin.b", &format!("{FACTS}{TOO_GENERAL}"));
    client.write("kin.f", "daughter(mary, ann).\r\n");
    client.open("kin.n", "daughter(tom, ann).\ndaughter(eve, ann).\n");
    client.run_action("kin.n", "daughter(tom", "Relabel `daughter(tom, ann)` as positive");
    assert_eq!(
        [client.text("kin.f"), client.text("kin.n")],
        ["daughter(mary, ann).\r\ndaughter(tom, ann).\r\n", "daughter(eve, ann).\n"]
    );
}

#[test]
fn each_finding_about_the_bias_or_the_data_has_a_fix_that_clears_it() {
    let modes = ":- modeh(1, daughter(+person, +person)).\n:- modeb(*, parent(+person, -person)).\n\
        :- modeb(1, female(+person)).\n:- determination(daughter/2, parent/2).\n:- determination(daughter/2, female/1).\n\
        :- set(clauselength, 3).\n";
    let sound = [modes, FACTS, EXAMPLES, RIGHT].concat();
    for (right, wrong, code) in [
        ("female/1", "femael/1", "unknown-bias-predicate"),
        ("female/1", "female/2", "wrong-bias-arity"),
        ("female(+person", "female(+persn", "unknown-type"),
        (":- determination(daughter/2, female/1).\n", "", "missing-determination"),
        (":- modeb(1, female(+person)).\n", "", "missing-mode"),
        ("clauselength, 3", "clauselength, 2", "outside-bias"),
        ("clauselength", "clauselenght", "invalid-setting"),
        ("female(ann)", "female(Ann)", "misread-name"),
        ("daughter(mary", "daughter(marry", "unknown-constant"),
        ("neg(daughter(eve, ann)).\n", "neg(daughter(eve, ann)).\nneg(daughter(eve, tom)).\n", "conflicting-labels"),
    ] {
        let mut client = Client::start();
        client.open("family.pl", &sound.replace(right, wrong));
        let found = client.diagnostics_where("family.pl", |found| found.iter().any(|one| one["code"] == code));
        let marked = found.iter().find(|one| one["code"] == code).unwrap();
        let params = json!({ "textDocument": { "uri": client.uri("family.pl") }, "range": marked["range"], "context": { "diagnostics": [marked] } });
        let actions = client.request("textDocument/codeAction", params);
        let fix = actions.as_array().unwrap().iter().find(|action| action["diagnostics"].is_array()).unwrap();
        assert!(client.apply(&fix["edit"]));
        assert_eq!(client.text("family.pl"), sound, "{code}");
    }
}

#[test]
fn a_label_is_doubted_when_rejecting_it_costs_as_much() {
    let mut client = Client::start();
    client.open(
        "family.pl",
        &family(&format!("parent(ann, zoe). female(zoe). young(zoe). young(eve).\nneg(daughter(zoe, ann)).\n{RIGHT}")),
    );
    let is_doubted =
        |found: &[serde_json::Value]| found.iter().any(|one| one["message"].to_string().contains("check this label"));
    client.diagnostics_where("family.pl", is_doubted);
}
