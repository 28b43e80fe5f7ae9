use itertools::Itertools;

use super::{Completion, CompletionKind, Trigger, completions, inline_completion};
use crate::engine::Cancel;
use crate::ide::fixture::Fixture;

const TASK: &str = "\
% hornsmith: target granddaughter/2
granddaughter(victor, sharon).
father(sharon, bob).  father(tom, bob).  father(bob, victor).  female(sharon).
";
const DAUGHTER: &str = "\
parent(ann, mary). parent(ann, tom). parent(tom, eve). parent(tom, ian). female(ann). female(mary). female(eve).
pos(daughter(mary, ann)). pos(daughter(eve, tom)). neg(daughter(tom, ann)). neg(daughter(eve, ann)).
neg(daughter(ian, tom)). neg(daughter(mary, tom)).
";

fn offered(text: &str, trigger: Trigger) -> Vec<Completion> {
    let Fixture { analysis, file, offset, .. } = Fixture::new(text);
    completions(&analysis, file, offset, trigger, &Cancel::default()).unwrap_or_default().items
}

fn labels(text: &str) -> Vec<String> {
    offered(text, Trigger::Invoked).into_iter().map(|item| item.label).collect()
}

fn ghost(clause: &str) -> Option<String> {
    let Fixture { analysis, file, offset, .. } = Fixture::new(&[DAUGHTER, clause].concat());
    inline_completion(&analysis, file, offset, &Cancel::default()).map(|found| found.text)
}

#[test]
fn literals_come_with_the_textbook_gain_however_the_clause_ends() {
    for rest in ["$0", "$0.\n", "$0\nfemale(ann).\n", "% why\n  $0\n", "fa$0", "$0, female(Y).\n"] {
        let items = offered(&format!("{TASK}granddaughter(X, Y) :- father(Y, Z), {rest}"), Trigger::Space);
        let item =
            items.iter().find(|item| item.text == "father(Z, X)").unwrap_or_else(|| panic!("{rest}: {items:#?}"));
        if !rest.contains("ann") {
            assert_eq!(item.detail, "Foil_Gain 2.585, keeps 1 of 1 positive and 1 of 11 negatives");
        }
        assert!(items.iter().all(|item| item.kind == CompletionKind::Literal));
    }
}

#[test]
fn literals_are_ranked_by_gain_before_names() {
    let items = offered(&format!("{DAUGHTER}daughter(X, Y) :- $0"), Trigger::Invoked);
    let gain = |item: &Completion| item.detail.split([' ', ',']).nth(1).unwrap().parse::<f64>().unwrap();
    let gains = items.iter().take_while(|item| item.kind == CompletionKind::Literal).map(gain).collect_vec();
    assert!(gains.len() > 3 && gains.is_sorted_by(|a, b| a >= b), "{items:#?}");
    assert_eq!(items[gains.len()].kind, CompletionKind::Predicate);
    assert_eq!(
        labels(&format!("{DAUGHTER}daughter(X, Y) :- parent(Y, X), fem$0")),
        ["female(X)", "female(Y)", "female/1"]
    );
}

#[test]
fn new_variables_clash_with_none_in_the_clause() {
    let found = labels(&format!("{DAUGHTER}daughter(Z, X) :- pa$0, female(Y)."));
    assert!(found.contains(&"parent(X, A)".into()) && found.iter().all(|label| !label.contains('Y')), "{found:?}");
}

#[test]
fn new_variables_are_named_after_their_types() {
    let typed = |clause: &str| {
        labels(&format!("{DAUGHTER}person(ann). person(mary). person(tom). person(eve). person(ian).\n{clause}"))
    };
    assert!(typed("daughter(A, B) :- pa$0").contains(&"parent(B, Person)".into()));
    assert!(typed("daughter(Person1, Person2) :- pa$0").contains(&"parent(Person2, Person3)".into()));
}

#[test]
fn a_literal_names_the_underscore_that_it_uses() {
    let items = offered(&format!("{DAUGHTER}daughter(_, Y) :- fem$0"), Trigger::Invoked);
    let item = items.iter().find(|item| item.text == "female(X)").unwrap();
    assert_eq!(
        item.renamed.iter().map(|(span, name)| (span.start - DAUGHTER.len(), name.as_str())).collect_vec(),
        [(9, "X")]
    );
}

#[test]
fn gains_leave_out_what_earlier_clauses_prove() {
    let items = offered(&format!("{DAUGHTER}daughter(mary, Y) :- female(Y).\ndaughter(X, Y) :- $0"), Trigger::Space);
    assert!(items[0].detail.contains("1 of 1 positive "), "{items:#?}");
}

#[test]
fn a_sample_is_called_one() {
    let examples =
        (0..45_000).map(|number| format!("{}(p({number})).\n", if number < 3 { "pos" } else { "neg" })).join("");
    let items = offered(&format!("q(0). q(1). q(2).\n{examples}p(X) :- q$0"), Trigger::Space);
    assert!(items[0].detail.ends_with("(sampled)"), "{items:#?}");
}

#[test]
fn names_are_offered_elsewhere() {
    assert_eq!(labels(&format!("{TASK}helper(Person, Other) :- fat$0")), ["father/2"]);
    assert_eq!(labels(&format!("{TASK}helper(Person, Other) :- father(Pe$0")), ["Person"]);
    assert_eq!(labels(&format!("{TASK}granddaughter(X, Y) :- father(Y, sha$0).")), ["sharon"]);
    assert_eq!(
        labels(&format!("{TASK}granddaughter(X, Y) :- fa$0ther(Y, X)."))
            .iter()
            .filter(|label| label.contains('('))
            .count(),
        0
    );
    assert_eq!(labels("p(X) :- msor$0"), ["msort/2"]);
    assert_eq!(labels("% hornsmith: max-b$0"), ["max-body"]);
    assert_eq!(labels("p(a).\n% hornsmith: algorithm pr$0\n"), ["progol"]);
    assert_eq!(labels(":- modeh(1, p(+t)).\n:- set(cla$0"), ["clauselength"]);
    assert_eq!(labels("%! bk.pl\nq(a).\n%! bias.pl\ntype(p,(a,)).\nmax_v$0"), ["max_vars"]);
}

#[test]
fn prose_and_plain_spaces_get_nothing() {
    for text in ["% the fat$0", "/* fat$0 */", "p :- write('fat$0", "p(\"fat$0\")."] {
        assert_eq!(labels(&format!("{TASK}{text}")), [""; 0], "{text}");
    }
    for text in
        ["helper(X) :- $0", "granddaughter(X, Y) :- father(X, $0", "granddaughter(X, Y) :- father(X, Y). $0", "$0"]
    {
        assert!(offered(&format!("{TASK}{text}"), Trigger::Space).is_empty(), "{text}");
    }
}

#[test]
fn ghost_text_finishes_the_clause() {
    assert_eq!(ghost("daughter(Girl, P) :- parent(P, Girl), $0").unwrap(), "female(Girl).");
    assert_eq!(ghost("daughter(Girl, P) :- parent(P, Girl),$0.").unwrap(), " female(Girl)");
    assert_eq!(ghost("daughter(Girl, P) :-\n  parent(P, Girl),\n  fe$0\n").unwrap(), "female(Girl).");
    assert_eq!(ghost("daughter(Girl, P) :- parent(P, Girl), zz$0"), None);
    assert_eq!(ghost("daughter(Girl, P) :- $0\n  female(Girl)."), None);
}

#[test]
fn the_action_completes_a_clause_in_its_own_names() {
    for (before, after) in [
        ("daughter(G, P) :- parent(P, G), $0% hm\n", "daughter(G, P) :- parent(P, G), female(G). % hm\n"),
        ("daughter(G, P) :- $0parent(P, G)\n", "daughter(G, P) :- parent(P, G), female(G).\n"),
        ("$0daughter(G, P) :-\n  parent(P, G).\n", "daughter(G, P) :-\n  parent(P, G),\n  female(G).\n"),
        ("daughter(G, P) :- parent(P, G),$0\nmale(tom).\n", "daughter(G, P) :- parent(P, G), female(G).\nmale(tom).\n"),
    ] {
        assert_eq!(
            Fixture::new(&[DAUGHTER, before].concat()).after("Complete this clause").text_of("main.pl"),
            [DAUGHTER, after].concat()
        );
    }
    let right = Fixture::new(&format!("{DAUGHTER}$0daughter(G, P) :- parent(P, G), female(G)."));
    assert!(!right.titles().contains(&"Complete this clause".into()));
}

#[test]
fn a_completion_is_placed_in_the_text_as_it_is_now() {
    let clause = "daughter(G, P) :- parent(P, G),";
    let Fixture { analysis, file, offset, .. } = Fixture::new(&format!("{DAUGHTER}{clause}$0"));
    let half = crate::ide::assists::complete_clause::HalfWritten::around(&analysis.task, file, offset).unwrap();
    let rest = half.search(&analysis.task, &Cancel::default(), &|_| {}).unwrap();
    let placed =
        |text: String| half.finished_with(&Fixture::new(&text).analysis.task, &rest).map(|edit| edit.files[0].result());
    assert_eq!(placed(format!("% new\n{DAUGHTER}{clause}")).unwrap(), format!("% new\n{DAUGHTER}{clause} female(G)."));
    assert_eq!(placed(format!("{DAUGHTER}daughter(G, P) :- female(P),")), None);
}

#[test]
fn a_head_with_a_pattern_leads_with_the_recursive_call() {
    let first = |examples: &str, clause: &str| labels(&format!("{examples}\n{clause} $0")).remove(0);
    let member = "pos(mem(a, [a])). pos(mem(b, [a, b])). pos(mem(c, [a, b, c])). neg(mem(a, [b])).";
    assert_eq!(first(member, "mem(X, [X|_]).\nmem(X, [_|T]) :-"), "mem(X, T)");
    let append = "pos(app([a], [b], [a, b])). pos(app([c, d], [], [c, d])).";
    assert_eq!(first(append, "app([H|T], L, [H|R]) :-"), "app(T, L, R)");
    assert_eq!(first("pos(end([a, b], b)). pos(end([c], c)).", "end([_|T], X) :-"), "end(T, X)");
    let factorial = "pos(fact(3, 6)). pos(fact(4, 24)).";
    assert!(first(factorial, "fact(N, F) :- N > 0, M is N - 1,").starts_with("fact(M, "));
    let size = "pos(size(t(t(nil, a, nil), b, t(nil, c, nil)), 3)). pos(size(nil, 0)).";
    assert!(first(size, "size(t(L, _, R), N) :- size(L, A),").starts_with("size(R, "));
}
