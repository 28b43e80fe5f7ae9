use itertools::Itertools;

use crate::engine::{Cancel, Limits, Outcome};
use crate::ide::features::completion::{Trigger, completions};
use crate::ide::fixture::Fixture;
use crate::ide::{Effect, Example, actions};
use crate::logic::Value;
use crate::syntax::Span;
use crate::task::Code;

const FACTS: &str = "\
parent(ann, mary). parent(ann, tom). parent(tom, eve). parent(tom, ian).
female(ann). female(mary). female(eve). young(eve). young(ian).
";
const EXAMPLES: &str = "\
pos(daughter(mary, ann)).
pos(daughter(eve, tom)).
neg(daughter(tom, ann)).
neg(daughter(eve, ann)).
";

/// The theory after the action at `needle`.
fn rewritten(theory: &str, needle: &str, title: &str) -> String {
    let fixture = Fixture::new(&[FACTS, EXAMPLES, theory].concat()).at("main.pl", needle);
    fixture.after(title).text_of("main.pl").replace(FACTS, "").replace(EXAMPLES, "")
}

#[test]
fn specialising_follows_the_layout_of_the_clause() {
    let title = "Add `female(X)` to clause 1: rejects 1 negative, loses no positive";
    for (before, after) in [
        ("daughter(X, Y) :- parent(Y, X). % so far", "daughter(X, Y) :- parent(Y, X), female(X). % so far"),
        ("daughter(X, Y) :-\n\tparent(Y, X).", "daughter(X, Y) :-\n\tparent(Y, X),\n\tfemale(X)."),
        ("daughter(X, Y) :- parent(Y, X) ; fail.", "daughter(X, Y) :- (parent(Y, X) ; fail), female(X)."),
    ] {
        assert_eq!(rewritten(before, "neg(daughter(tom", title), after);
        assert_eq!(rewritten(before, "daughter(X", title), after);
    }
}

#[test]
fn every_clause_that_proves_the_negative_is_specialised() {
    let theory = "daughter(X, Y) :- parent(Y, X).\ndaughter(A, B) :- parent(B, A), female(B).";
    assert_eq!(
        rewritten(
            theory,
            "neg(daughter(tom",
            "Add `female(X)` to clause 1 and `female(A)` to clause 2: rejects 1 negative"
        ),
        "daughter(X, Y) :- parent(Y, X), female(X).\ndaughter(A, B) :- parent(B, A), female(B), female(A)."
    );
}

#[test]
fn generalising_keeps_comments() {
    let title = "Drop `young(X)` from clause 1: gains 1 positive and no negative";
    for (before, after) in [
        ("daughter(X, Y) :- parent(Y, X), young(X), female(X).", "daughter(X, Y) :- parent(Y, X), female(X)."),
        (
            "daughter(X, Y) :-\n  parent(Y, X),\n  female(X), % a girl\n  young(X). % a child\n",
            "daughter(X, Y) :-\n  parent(Y, X),\n  female(X). % a girl\n  % a child\n",
        ),
        (
            "daughter(X, Y) :-\n  young(X), % a child\n  parent(Y, X),\n  female(X).",
            "daughter(X, Y) :-\n  % a child\n  parent(Y, X),\n  female(X).",
        ),
    ] {
        assert_eq!(rewritten(before, "pos(daughter(mary", title), after);
    }
}

#[test]
fn generalising_drops_all_that_blocks_the_proof() {
    let theory = "daughter(X, Y) :- parent(Y, X), parent(Z, Y), female(X), young(X), female(Z).";
    assert_eq!(
        rewritten(theory, "pos(daughter(mary", "Drop `parent(Z, Y)`, `young(X)` from clause 1: gains 1 positive"),
        "daughter(X, Y) :- parent(Y, X), female(X), female(_)."
    );
}

#[test]
fn generalising_moves_a_threshold() {
    let fixture = Fixture::new(
        "age(a, 3). age(b, 9). age(c, 30).\npos(child(a)). $0pos(child(b)). neg(child(c)).\nchild(X) :- age(X, A), A =< 5.",
    );
    assert_eq!(fixture.titles()[0], "Loosen `A =< 5` to `A =< 9` in clause 1: gains 1 positive and no negative");
    assert!(fixture.after("Loosen").text_of("main.pl").ends_with("A =< 9."));
    assert!(fixture.titles().contains(&"Induce a clause that covers `child(b)`".into()));
}

#[test]
fn redundant_literals_and_clauses_are_removed() {
    let right = "daughter(X, Y) :- parent(Y, X), female(X).\n";
    let implied = "daughter(X, Y) :- parent(Y, X), parent(Y, _), female(X).\n";
    assert_eq!(rewritten(implied, "daughter(X", "Remove the redundant `parent(Y, _)`"), right);
    let subsumed = format!("daughter(A, B) :- female(A), young(A), parent(B, A).\n{right}");
    assert_eq!(rewritten(&subsumed, "daughter(A", "Remove clause 1, which clause 2 subsumes"), right);
    let unneeded = "daughter(X, Y) :- parent(Y, X), X \\= Y, female(X).\n";
    assert_eq!(rewritten(unneeded, "X \\=", "Remove `X \\= Y`: no example changes"), right);
}

#[test]
fn a_negation_is_not_taken_for_redundant() {
    let theory = "daughter(X, Y) :- \\+ parent(X, Y), \\+ parent(X, _), parent(Y, X).\n";
    assert!(Fixture::new(&[FACTS, EXAMPLES, theory].concat()).findings(Code::RedundantLiteral).is_empty());
}

#[test]
fn relabelling_works_in_every_layout() {
    let (facts, modes) = ("q(a). q(b). r(c).\n", ":- modeh(1, p(+t)).\n:- modeb(1, q(+t)).\n");
    let layouts = [
        (format!("{facts}pos(p(a)).\nneg(p(b)).\nneg(p(c)).\nneg(p(b)).\n"), "main.pl"),
        (format!("%! bk.pl\n{facts}%! exs.pl\nneg(p(b)). neg(p(c)). pos(p(a)).\n"), "exs.pl"),
        (format!("%! t.b\n{modes}{facts}%! t.f\np(a).%! \n%! t.n\np(b).\np(c).\np(b)."), "t.n"),
        (
            format!(
                "{modes}{facts}:- begin_in_pos.\np(a).\n:- end_in_pos.\n:- begin_in_neg.\np(b).\np(c).\n:- end_in_neg.\n"
            ),
            "main.pl",
        ),
        (format!("{modes}{facts}p(a).\n:- p(b).\n:- p(c).\n"), "main.pl"),
        (format!("foil_predicates([p/1, q/1]).\n{facts}p(a).\np(b) :- fail.\nnot(p(c)).\n"), "main.pl"),
        (format!("% hornsmith: target p/1\n{facts}p(a).\nneg(p(b)).\nneg(p(c)).\n"), "main.pl"),
    ];
    let labels = |fixture: &Fixture| {
        let examples = &fixture.analysis.task.targets[0].examples;
        [&examples.positives, &examples.negatives]
            .map(|atoms| atoms.iter().map(Value::to_string).sorted().dedup().join(" "))
    };
    for text in layouts.iter().flat_map(|(text, file)| [(text.clone(), file), (text.replace('\n', "\r\n"), file)]) {
        let positive = Fixture::new(&text.0).at(text.1, "p(b)").after("Relabel `p(b)` as positive");
        assert_eq!(labels(&positive), ["p(a) p(b)", "p(c)"], "{text:?}");
        let file = if *text.1 == "t.n" { "t.f" } else { text.1 };
        let negative = positive.at(file, "p(a)").after("Relabel `p(a)` as negative");
        assert_eq!(labels(&negative), ["p(b)", "p(a) p(c)"], "{text:?}");
        assert!(negative.findings(Code::SyntaxError).is_empty());
        let result = negative.text_of(file);
        assert!(!text.0.contains('\r') || result.matches('\n').count() == result.matches("\r\n").count(), "{result:?}");
    }
}

#[test]
fn repeats_of_an_example_on_one_line_go_together() {
    let fixture = Fixture::new("q(a).\n$0pos(p(b)). pos(p(b)).\npos(p(a)).\n");
    assert_eq!(fixture.after("Relabel").text_of("main.pl"), "q(a).\n\npos(p(a)).\n\nneg(p(b)).\n");
}

#[test]
fn a_new_example_copies_no_part_of_a_comment() {
    let written = "q(a). q(b).\npos(/* 90% sure */p(a)).\n";
    let after = Fixture::new(&format!("{written}$0p(X) :- q(X).\n")).after("Relabel `p(b)`");
    assert_eq!(after.text_of("main.pl"), format!("{written}pos(p(b)).\np(X) :- q(X).\n"));
}

#[test]
fn a_closed_world_negative_is_relabelled_from_its_clause() {
    let fixture = Fixture::new("q(a). q(b). r(a). r(c).\npos(p(a)). % first\n$0p(X) :- q(X).\n");
    let after = fixture.after("Relabel `p(b)` as positive");
    assert_eq!(after.text_of("main.pl"), "q(a). q(b). r(a). r(c).\npos(p(a)). % first\npos(p(b)).\np(X) :- q(X).\n");
    assert!(fixture.after("Add `r(X)` to clause 1: rejects 1 negative").findings(Code::CoveredNegative).is_empty());
}

/// Checks each title against the plain solver, run on the edited text.
#[test]
fn each_fix_has_the_effect_that_its_title_claims() {
    let mut checked = [0, 0];
    for seed in 0..40 {
        let fixture = Fixture::new(&random_task(&mut fastrand::Rng::with_seed(seed)));
        let (analysis, before) = (&fixture.analysis, proved(&fixture));
        let target = &analysis.task.targets[0];
        let wrong = Example::all(target).enumerate().filter(|&(_, example)| analysis.is_misclassified(example));
        let places = wrong.step_by(3).map(|(number, example)| (example.location().unwrap(), Some(number)));
        for (location, number) in places.chain(analysis.theory(target).map(|clause| (clause.written.location, None))) {
            for action in actions(analysis, location.file, Span::empty(location.span.start + 1)) {
                let is_specialising = action.title.starts_with("Add");
                let Effect::Edit(edit) = &action.effect else { continue };
                if !is_specialising && !action.title.starts_with("Drop") && !action.title.starts_with("Loosen") {
                    continue;
                }
                let edited = fixture.edited(edit);
                let after = proved(&edited);
                let changed = |is_positive: bool, to: bool| {
                    let all = Example::all(target).zip(before.iter().zip(&after));
                    all.filter(|(example, (old, new))| example.is_positive == is_positive && old != new && **new == to)
                        .count()
                };
                let words = action.title.rsplit(": ").next().unwrap().split(' ');
                let claimed =
                    words.filter_map(|word| if word == "no" { Some(0) } else { word.parse().ok() }).collect_vec();
                let found = [changed(!is_specialising, !is_specialising), changed(is_specialising, !is_specialising)];
                let context = format!("seed {seed}: {}\n{}", action.title, edited.text_of("main.pl"));
                assert_eq!(claimed, found, "{context}");
                assert_eq!(changed(true, is_specialising) + changed(false, is_specialising), 0, "{context}");
                assert!(number.is_none_or(|number| after[number] != is_specialising), "{context}");
                assert_eq!(
                    edited.text_of("main.pl").matches("% why").count(),
                    fixture.text_of("main.pl").matches("% why").count()
                );
                checked[usize::from(is_specialising)] += 1;
            }
        }
    }
    assert!(checked.iter().all(|&count| count > 50), "{checked:?}");
}

fn proved(fixture: &Fixture) -> Vec<bool> {
    let prove = |example: Example| fixture.analysis.engine().solver(Limits::DEFAULT).prove(&example.atom().into());
    Example::all(&fixture.analysis.task.targets[0]).map(|example| prove(example) == Outcome::Proved).collect()
}

fn random_task(random: &mut fastrand::Rng) -> String {
    let mut text = "red(n0). big(n1). edge(n0, n1).\n".to_owned();
    for node in 0..12 {
        text += &format!("size(n{node}, {}). ", random.u8(..9));
        for fact in [format!("red(n{node})"), format!("big(n{node})"), format!("edge(n{node}, n{})", random.u8(..12))] {
            text += &if random.u8(..3) > 0 { format!("{fact}. ") } else { String::new() };
        }
        text += &format!("\n{}(t(n{node})).\n", if node == 0 || (node > 1 && random.bool()) { "pos" } else { "neg" });
    }
    let literals = [
        "red(X)",
        "big(X)",
        "\\+ red(X)",
        "edge(X, _)",
        "edge(X, Y), red(Y)",
        "edge(Y, X), \\+ big(Y)",
        "size(X, S), S =< 4",
        "size(X, T), T>=3",
        "(red(X) ; big(X))",
    ];
    for _ in 0..random.u8(1..3) {
        let separator = [", ", ",\n  ", ", % why\n  "][random.usize(..3)];
        let body = (0..random.u8(1..4)).map(|_| literals[random.usize(..literals.len())]).join(separator);
        text += &format!("t(X) :- {body}.\n");
    }
    if random.bool() { text.replace('\n', "\r\n") } else { text }
}

#[test]
fn no_cursor_position_breaks_completion_or_an_edit() {
    let text = "\u{feff}% hornsmith: max-body 1\r\n:- modeh(1, p(+tüp)). :- modeb(1, q(+tüp)). /* é */\r\n\
        q('😀'). q(b). r(b). r(Ünal). s(a-b). s(c).\r\npos(p('😀')). /* a\r\nb */ neg(p(b)). pos((p(c))).\r\n\
        p(X) :- (q(X), q(X)), r(X) /* é */ . p(X) --> q(X).\r\nm:p(X) :- q(X).\r\n\
        p(É) :- % é\r\n\tq(É) , q(É), 0'a > 1.\r\n% derived: p(d)\r\np(X) :- q(X), q";
    let fixture = Fixture::new(text);
    let (analysis, errors) = (&fixture.analysis, fixture.findings(Code::SyntaxError).len());
    let mut applied = std::collections::BTreeSet::new();
    for offset in (0..=text.len()).filter(|&offset| text.is_char_boundary(offset)) {
        completions(analysis, fixture.file, offset, Trigger::Invoked, &Cancel::default());
        for action in actions(analysis, fixture.file, Span::empty(offset)) {
            let Effect::Edit(edit) = action.effect else { continue };
            if applied.insert(action.title.clone()) {
                let (after, result) = (fixture.edited(&edit), edit.files[0].result());
                assert!(after.findings(Code::SyntaxError).len() <= errors, "{}\n{result}", action.title);
                assert_eq!(result.matches('\n').count(), result.matches("\r\n").count(), "{}", action.title);
                assert_eq!(result.matches('é').count(), text.matches('é').count(), "{}\n{result}", action.title);
            }
        }
    }
    assert!(applied.len() > 8, "{applied:#?}");
}
