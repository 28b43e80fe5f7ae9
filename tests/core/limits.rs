//! Input that is far too large, deep or slow ends in a located error or an undecided proof.

use hornsmith::engine::Limits;
use hornsmith::logic::MAX_DEPTH;
use hornsmith::syntax::{ItemKind, Source};

use crate::common::with_large_stack;
use crate::solving::verdict;

/// The errors in `text`, which must not cost the fact before it.
fn errors(text: &str) -> Vec<String> {
    let source = Source::new(&format!("first(a).\n{text}"));
    assert!(source.fact_runs().next().is_some());
    let message = |kind| if let ItemKind::Invalid(error) = kind { Some(error.message) } else { None };
    source.items().filter_map(|item| message(item.kind)).collect()
}

#[test]
fn deep_nesting_is_refused() {
    with_large_stack(|| {
        for (open, close) in
            [("f(", ")"), ("[", "]"), ("(", ")"), ("{", "}"), ("- ", ""), ("a,", ""), ("", "+1"), ("[X|", "]")]
        {
            let nested = |levels: usize| format!("p(({}a{})).\nlast(a).", open.repeat(levels), close.repeat(levels));
            assert_eq!(errors(&nested(200_000)), ["this term nests more than 10000 levels deep"], "{open}{close}");
            assert_eq!(errors(&nested(MAX_DEPTH - 5)), [""; 0], "{open}{close}");
        }
    });
}

#[test]
fn huge_numbers_and_argument_lists_are_refused() {
    with_large_stack(|| {
        assert_eq!(errors(&format!("p({}).", "9".repeat(1_000_000))), ["a number may have at most 100000 digits"]);
        assert_eq!(errors("p(1e999)."), ["this number is too large for a float"]);
        assert_eq!(errors(&format!("p({}a).", "a,".repeat(70_000))), ["a term may have at most 50000 arguments"]);
    });
}

#[test]
fn a_long_list_is_read_and_walked() {
    with_large_stack(|| {
        let text = format!("p([{}1]).", "1,".repeat(499_999));
        assert_eq!(
            verdict(&text, "p(L), length(L, 500000), sum_list(L, 500000), last(L, 1)", Limits::DEFAULT),
            "proved"
        );
    });
}

#[test]
fn thousands_of_operators_take_effect_one_by_one() {
    let text: String = (0..20_000).map(|number| format!(":- op(700, xfx, op{number}).\na op{number} b.\n")).collect();
    assert_eq!(errors(&text), [""; 0]);
    let (source, offset) = (Source::new(&text), text.find("a op12345 ").unwrap());
    assert!(source.sentence_of("a op12345 b.", offset).is_some());
    assert!(source.sentence_of("a op12346 b.", offset).is_none());
}

#[test]
fn endless_broken_text_is_read_in_one_go() {
    with_large_stack(|| {
        let rng = &mut fastrand::Rng::with_seed(1);
        let junk: Vec<u8> = (0..200_000).map(|_| rng.u8(..)).collect();
        assert!(!errors(&String::from_utf8_lossy(&junk)).is_empty());
        for piece in [
            "a ",
            "p(a)\n",
            "p(a),\n",
            "p(\n",
            "\\\". ",
            "\\\".\n",
            "\\' ",
            "/* ",
            "a :- /*\n",
            "p('a).\n",
            "(. ",
            "\0",
        ] {
            assert!(!errors(&piece.repeat(200_000 / piece.len())).is_empty(), "{piece}");
        }
    });
}

const RUNAWAYS: &str = "
    left(X) :- left(X), true.
    grow(X) :- grow(f(X, X)).
    shared(0, a) :- !.
    shared(N, f(X, X)) :- M is N - 1, shared(M, X).
    deep(0, _) :- !.
    deep(N, [a, b|f(X)]) :- M is N - 1, deep(M, X).
    square(X) :- Y is X * X, square(Y).
    double(X) :- atom_concat(X, X, Y), double(Y).
    branches :- (true;true), (true;true), (true;true), (true;true), (true;true), (true;true), (true;true), (true;true),
        (true;true), (true;true), (true;true), (true;true), (true;true), (true;true), (true;true), (true;true),
        (true;true), (true;true), (true;true), (true;true), (true;true), (true;true), (true;true), (true;true), fail.
    :- table count/1, up/1.
    count(0).
    count(N) :- count(M), N is M + 1.
    up(N) :- M is N + 1, up(M).
";

#[test]
fn runaway_proofs_are_undecided() {
    let queries = [
        "left(_)",
        "grow(a)",
        "branches",
        "square(3)",
        "double(a)",
        "count(_)",
        "up(0)",
        "catch(left(_), _, true)",
        "findall(X, repeat, _)",
        "length(_, 1000000000000)",
        "length(L, L)",
        "numlist(1, 1000000000, _)",
        "functor(_, f, 1000000000)",
        "repeat, functor(_, f, 50000), fail",
        "X is 9 ** (9 ** 9)",
        "X is 1 << 10000000000",
        "X is 3 ** 40000, Y is 7 ** 23000, repeat, _ is gcd(X, Y), fail",
        "X is 3 ** 40000, repeat, atom_length(X, _), fail",
        "X = X + 1, _ is X",
        "X = f(X), Y = f(Y), X == Y",
        "X = f(X), findall(X, true, _)",
        "X = f(X), ground(X)",
        "X = f(X), throw(X)",
        "X = f(X), Y = f(Y), sort([X, Y], _)",
        "X = [a|X], atom_chars(_, X)",
        "X = (true, X), X",
        "X = call(X), X",
        "X = call(X, a), X",
        "X = m:X, X",
        "shared(100, X), term_to_atom(X, _)",
        "shared(100, X), shared(100, Y), X = Y",
        "deep(6000, X), copy_term(X, _)",
        "length(L, 20000), findall(L, true, _)",
    ];
    with_large_stack(move || {
        for query in queries {
            let verdict = verdict(RUNAWAYS, query, Limits { steps: 100_000 });
            assert!(verdict.starts_with("undecided"), "{query}: {verdict}");
        }
    });
}

#[test]
fn a_huge_term_in_an_error_is_cut_short() {
    let text = "p(0, X) :- !, atom_length(X, _).\np(N, X) :- findall(f(X, X), true, [Y]), M is N - 1, p(M, Y).";
    let verdict = verdict(text, "p(100, a)", Limits::DEFAULT);
    assert!(verdict.starts_with("error: expected text, found `f(f(") && verdict.len() < 300, "{verdict}");
}
