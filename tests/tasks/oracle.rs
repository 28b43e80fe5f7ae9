//! Programs whose meaning depends on how they are loaded, with the answers that SWI-Prolog gives.

use std::process::Command;

use crate::folder::*;

/// The text of `main.pl`, with any other files after it, and the answers to `p(X)`.
const CASES: &[(&str, &str)] = &[
    (":- [a, b].\n%! a.pl\np(1).\n%! b.pl\np(2).", "[2]"),
    (":- dynamic p/1.\n:- [a, b].\n%! a.pl\np(1).\n%! b.pl\np(2).", "[2]"),
    (":- discontiguous p/1.\n:- [a, b].\n%! a.pl\np(1).\n%! b.pl\np(2).", "[2]"),
    (":- multifile p/1.\n:- [a, b].\n%! a.pl\np(1).\n%! b.pl\np(2).", "[1,2]"),
    ("p(0).\n:- [a].\np(3).\n%! a.pl\np(1).", "[1,3]"),
    ("p(0).\n:- include(a).\np(3).\n%! a.pl\np(1).", "[0,1,3]"),
    ("p(1). q(2). p(X) :- q(X). p(3). p(X) :- X = 4. p(X) :- X = 5. user:p(6).", "[1,2,3,4,5,6]"),
    ("p(1).\nend_of_file.\np(2).", "[1]"),
    ("succ(a, b). member(x, y).\np(X) :- succ(a, X) ; member(X, y).", "[b,x]"),
    ("append(_, _, mine).\np(X) :- append([[a], [b]], X) ; append([], [], X).", "[[a,b],mine]"),
    ("length(_, mine).\np(X) :- length([a], X).", "[1]"),
    (":- dynamic q/1, r/1 as incremental.\n:- dynamic([s/1]).\np(1) :- \\+ q(_), \\+ r(_), \\+ s(_).", "[1]"),
    (":- table e/2.\ne(X, Y) :- e(Y, X).\ne(1, 2).\np(X) :- e(2, X).", "[1]"),
    (":- if(1 > 2).\np(1).\n:- elif(true).\np(2).\n:- elif(true).\np(3).\n:- else.\np(4).\n:- endif.", "[2]"),
    (":- if(current_prolog_flag(dialect, swi)).\np(1).\n:- else.\np(2).\n:- endif.", "[1]"),
    (":- if(\\+ current_predicate(atom/1)).\np(1).\n:- else.\np(2).\n:- endif.", "[2]"),
    ("n(0) --> [].\nn(s(N)) --> [a], n(N).\np(N) :- n(N, [a, a], _).", "[0,s(0),s(s(0))]"),
    ("g(1) --> \"a\", !, [].\ng(2) --> [].\np(X-R) :- g(X, [97], R).", "[1-[]]"),
    ("g(X) --> ( [a] -> { X = 1 } ; [b], { X = 2 } | { X = 3 } ).\np(X) :- g(X, [a], _) ; g(X, [b], _).", "[1,3,2,3]"),
    ("g(X) --> ( [X] *-> [] ; { X = none } ).\np(X) :- g(X, [a], _) ; g(X, [], _).", "[a,none]"),
    ("g --> \\+ [a], [_].\np(X) :- member(X, [a, b]), g([X], []).", "[b]"),
    ("peek(X), [X] --> [X].\np(R) :- peek(_, [a, b], R).", "[[a,b]]"),
    ("i(X) --> [X].\ng(G, X) --> call(i, X), G.\np(X) :- g([b], X, [a, b], []).", "[a]"),
    ("i(X) --> [X].\ng(X) --> user:i(X), {}.\np(X) :- g(X, [a], []).", "[a]"),
    (
        "k(a, R) => R = 1.\nk(f(Y), R), Y > 0 => R = 2.\nk(_, R) => R = 3.\np(X) :- member(A, [a, _, f(1), f(0)]), k(A, X).",
        "[1,3,2,3]",
    ),
    ("k(Y, Y) => true.\nk(_, _) => fail.\np(X) :- member(X-A-B, [1-a-a, 2-_-_, 3-C-C, 4-a-_]), k(A, B).", "[1,3]"),
    ("k(a) => true.\np(X) :- catch(k(b), error(existence_error(X, _), _), true).", "[matching_rule]"),
];

fn folder(case: &str) -> Folder {
    Folder::new(&format!("%! main.pl\n{case}"))
}

#[test]
fn loading_gives_the_recorded_answers() {
    let differs = |&&(case, expected): &&(&str, &str)| answers(&folder(case).load("main.pl"), "p(X)") != expected;
    assert_eq!(CASES.iter().filter(differs).collect::<Vec<_>>(), [&("", ""); 0]);
}

#[test]
#[ignore = "needs swipl"]
fn the_recorded_answers_are_those_of_swi_prolog() {
    for &(case, expected) in CASES {
        let folder = folder(case);
        let arguments = ["-q", "-g", "findall(X, p(X), Xs), print(Xs)", "-t", "halt"];
        let output = Command::new("swipl").args(arguments).arg(folder.path("main.pl")).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout), expected, "{case}");
    }
}
