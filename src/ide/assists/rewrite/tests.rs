use insta::assert_snapshot;

use super::actions;
use crate::engine::Cancel;
use crate::ide::fixture::Fixture;
use crate::ide::{Command, Effect};
use crate::syntax::Span;

const FAMILY: &str = "\
father(al, bo). father(bo, cy). father(bo, di). father(cy, ed). father(gus, hal).
mother(di, flo). mother(flo, gus). mother(ida, bo).
pos(g(al, cy)). pos(g(al, di)). pos(g(bo, ed)).
pos(g(bo, flo)). pos(g(flo, hal)). pos(g(di, gus)).
";

/// Runs the action over the text from the first `from` to the end of the first `to`.
fn run(text: &str, [from, to]: [&str; 2], title: &str) -> Result<(String, String), String> {
    let fixture = Fixture::new(text);
    let selection = Span::new(text.find(from).unwrap(), text.find(to).unwrap() + to.len());
    let offered = actions(&fixture.analysis, fixture.file, selection);
    let titles: Vec<&String> = offered.iter().map(|action| &action.title).collect();
    let action = offered.iter().find(|action| action.title.starts_with(title)).unwrap_or_else(|| panic!("{titles:#?}"));
    let (edit, message) = match &action.effect {
        Effect::Edit(edit) => (edit.clone(), String::new()),
        Effect::Command(Command::Rewrite(rewrite)) => {
            let rewritten = rewrite.run(&fixture.analysis.task, &Cancel::default())?;
            ((rewritten.place)(&fixture.analysis.task, &fixture.analysis.files).unwrap(), rewritten.message)
        }
        Effect::Command(other) => panic!("{other:?}"),
    };
    Ok((edit.files[0].result(), message))
}

/// The text after `facts`, and the message.
fn check(facts: &str, clauses: &str, selection: [&str; 2], title: &str) -> String {
    let (text, message) = run(&format!("{facts}{clauses}"), selection, title).unwrap();
    format!("{}\n{message}", text.strip_prefix(facts).unwrap().trim())
}

#[test]
fn two_absorptions_reach_grandchild() {
    let text = "father(shannon, tom).\nfather(tom, bob).\ngrandchild(bob, shannon).\n";
    let (once, _) = run(text, ["grandchild"; 2], "Absorb `father(shannon, tom)`").unwrap();
    assert!(once.ends_with("grandchild(bob, X) :- father(X, tom).\n"), "{once}");
    assert_snapshot!(run(&once, ["grandchild(bob, X"; 2], "Absorb `father(tom, bob)`").unwrap().0, @r"
    father(shannon, tom).
    father(tom, bob).
    % hornsmith: target grandchild/2
    grandchild(bob, shannon).

    grandchild(Y, X) :- father(X, Z), father(Z, Y).
    ");
}

#[test]
fn invention_then_absorption_and_identification() {
    let clauses = "g(A, B) :- father(A, C), father(C, B).\ng(A, B) :- father(A, C), % by a daughter\n    mother(C, B).\ng(A, B) :- mother(A, C), father(C, B).\n";
    assert_snapshot!(check(FAMILY, clauses, ["g(A, B)"; 2], "Invent a predicate for what differs from clause 2"), @r"
    g(X, Y) :- father(X, Z), g_1(Z, Y).
    % by a daughter
    g(A, B) :- mother(A, C), father(C, B).
    g_1(X, Y) :- father(X, Y).
    g_1(X, Y) :- mother(X, Y).
    g_1/2 is new. Rename it to say what it means.
    ");
    let clauses =
        "g(A, B) :- father(A, C), child(C, B).\ng(A, B) :- father(A, C), mother(C, B).\nchild(P, C) :- father(P, C).\n";
    assert_snapshot!(check(FAMILY, clauses, ["mother(C"; 2], "Identify"), @r"
    g(A, B) :- father(A, C), child(C, B).
    child(P, C) :- father(P, C).
    child(X, Y) :- mother(X, Y).
    ");
    assert!(
        check(FAMILY, clauses, ["g(A"; 2], "Absorb a rule, to call `child(A, C)`")
            .starts_with("g(A, B) :- child(A, C), child(C, B).")
    );
}

#[test]
fn a_fact_offers_two_absorptions_that_join_its_constants() {
    let facts = "likes(al, tea). likes(al, jam). likes(cy, ham). father(al, ed). father(al, bo). father(bo, cy).";
    let titles = Fixture::new(&format!("{facts}\n$0g(al, cy).")).titles();
    let absorptions: Vec<_> = titles.iter().filter(|title| title.starts_with("Absorb")).collect();
    assert_eq!(absorptions, ["Absorb `father(al, bo)` (Cigol)", "Absorb `father(bo, cy)` (Cigol)"]);
}

const SIZES: &str = "\
width(a, 1). height(a, 2). red(a). width(b, 4). height(b, 3). blue(b). width(c, 6). height(c, 5). red(c).
pos(p(a)). pos(p(b)). neg(p(c)).
";

#[test]
fn an_invented_predicate_is_called_once_its_tests_can_run() {
    let clauses =
        "p(X) :- width(X, W), red(X), height(X, H), W < H.\np(X) :- width(X, W), blue(X), height(X, H), W > H.\n";
    let (text, _) = run(&[SIZES, clauses].concat(), ["p(X)"; 2], "Invent").unwrap();
    let analysis = Fixture::new(&text).analysis;
    assert_eq!(analysis.confusion(&analysis.task.targets[0]).errors(), 0, "{text}");
}

#[test]
fn a_rule_is_absorbed_only_where_its_tests_can_run() {
    let is_offered = |body: &str| {
        let titles = Fixture::new(&format!("{SIZES}narrow(X, H) :- width(X, W), W < H.\n$0p(X) :- {body}.")).titles();
        titles.iter().any(|title| title.starts_with("Absorb a rule"))
    };
    assert!(is_offered("height(X, H), width(X, W), W < H"));
    assert!(!is_offered("width(X, W), height(X, H), W < H"));
}

#[test]
fn selected_examples_generalise_to_a_new_clause() {
    assert_snapshot!(check(FAMILY, "", ["pos(g(al, cy", "ed))."], "Generalise the selected examples"), @r"
    g(X, Y) :- father(X, Z), father(Z, Y).
    The generalisation covers 3 positives and 0 negatives.
    ");
    assert!(
        run(FAMILY, ["pos(g(al, cy", "gus))."], "Generalise the selected examples")
            .unwrap_err()
            .contains("no negative")
    );
}

#[test]
fn selected_clauses_give_way_to_a_generalisation_that_runs() {
    let facts = "age(a, 30). age(b, 40). age(c, 50). job(a, cook). job(b, vet).\npos(p(a)). pos(p(b)). neg(p(c)).\n";
    let clauses = "p(X) :- job(X, cook), age(X, A), A > 20.\np(X) :- job(X, vet), age(X, A), A > 35.\n";
    assert_snapshot!(check(facts, clauses, ["p(X)", "35."], "Generalise the selected clauses"), @r"
    p(X) :- job(X, _), age(X, _).
    The generalisation covers 2 positives and 0 negatives.
    ");
}

#[test]
fn pruning_drops_what_the_examples_do_not_support() {
    let tennis = include_str!("../../../../examples/tennis.pl");
    let clause = "play(D) :-\n    outlook(D, overcast),  % never too sunny\n    temperature(D, hot).\n";
    assert_snapshot!(check(tennis, clause, ["play(D)"; 2], "Prune"), @r"
    play(D) :-
        outlook(D, overcast). % never too sunny
    The estimated accuracy goes from 0.342 to 0.510. The clause covered 2 positives and 0 negatives, and now covers 4 positives and 0 negatives.
    ");
    let needed = format!("{FAMILY}g(A, B) :- father(A, C), father(C, B).");
    assert!(run(&needed, ["g(A"; 2], "Prune").unwrap_err().starts_with("dropping any literal"));
}

#[test]
fn pruning_takes_a_test_along_with_the_literal_that_feeds_it() {
    let facts = "age(a, 30). age(b, 40). age(c, 50). cook(a). cook(b).\npos(p(a)). pos(p(b)). neg(p(c)).\n";
    assert!(
        check(facts, "p(X) :- age(X, A), cook(X), A < 35.", ["p(X)"; 2], "Prune").starts_with("p(X) :- cook(X).\n")
    );
}

#[test]
fn the_version_space_is_shown_below_the_examples() {
    let facts = "sky(a, sunny). sky(b, sunny). sky(c, rainy). warm(a). warm(b).\npos(p(a)). pos(p(b)). neg(p(c)).";
    assert_snapshot!(check(facts, "\n", ["pos("; 2], "Show the version space"), @r"
    % The version space of p(_) lies between these.
    % Most specific (Find-S):
    %   p(X) :- sky(X, sunny), warm(X).
    % Most general:
    %   p(X) :- sky(X, sunny).
    %   p(X) :- warm(X).
    ");
    let relational = Fixture::new(FAMILY);
    assert!(
        actions(&relational.analysis, relational.file, Span::empty(0))
            .iter()
            .all(|action| !action.title.contains("version"))
    );
}
