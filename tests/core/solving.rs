//! How proofs end where SWI-Prolog is no guide.

use hornsmith::engine::solver::{is_provided, provided_predicates};
use hornsmith::engine::{Cancel, Limits, Outcome, Solver};
use hornsmith::logic::Predicate;

use crate::common::{goal, program};

pub fn verdict(text: &str, query: &str, limits: Limits) -> String {
    match Solver::new(&program(text), limits, &Cancel::default()).prove(&goal(query)) {
        Outcome::Proved => "proved".into(),
        Outcome::Failed => "failed".into(),
        Outcome::Undecided(fault) => format!("undecided: {}", fault.message),
        Outcome::Error(fault) => format!("error: {}", fault.message),
    }
}

#[test]
fn what_is_declined_is_undecided_and_cannot_be_caught() {
    let cases = [
        ("catch(assertz(a), _, true)", "undecided: `assertz/1` has a side effect, and Hornsmith runs none"),
        ("\\+ halt", "undecided: `halt/0` has a side effect, and Hornsmith runs none"),
        ("freeze(_, true)", "undecided: `freeze/2` is not supported"),
        ("X is 1 rdiv 2", "undecided: `(rdiv)/2` is not supported"),
        ("X is random(6)", "undecided: `random/1` differs from run to run"),
        ("X #> 3", "undecided: the constraint would have to wait for a value"),
        ("freeze(_)", "error: `freeze/1` is not defined"),
    ];
    for (query, expected) in cases {
        assert_eq!(verdict("", query, Limits::DEFAULT), expected);
    }
    let declined = Predicate::named("freeze", 2);
    assert!(is_provided(declined) && !provided_predicates().contains(&declined));
}

#[test]
fn an_error_names_the_users_literal_with_its_values() {
    let program = program("p(X) :- true, q([X]).\nq(Xs) :- Xs = [_], sum_list(Xs, _).");
    let Outcome::Error(fault) = Solver::new(&program, Limits::DEFAULT, &Cancel::default()).prove(&goal("p(a)")) else {
        panic!("no error")
    };
    let culprit = fault.culprit.as_ref().unwrap();
    assert_eq!(fault.message, "`a/0` is not a number or an arithmetic function");
    assert_eq!((culprit.predicate, culprit.position), (Predicate::named("q", 1), 1));
    assert_eq!(culprit.goal.to_string(), "sum_list([a], A)");
}

#[test]
fn a_cancelled_proof_stops_however_large_its_limit() {
    let (program, cancel) = (program(""), Cancel::default());
    cancel.cancel();
    for query in ["repeat, fail", "X = f(X), Y = f(Y), X = Y", "L = [a|L], length(L, _)", "G = call(G), G"] {
        let outcome = Solver::new(&program, Limits { steps: u64::MAX }, &cancel).prove(&goal(query));
        assert!(matches!(outcome, Outcome::Undecided(fault) if fault.message == "the proof was cancelled"), "{query}");
    }
}

#[test]
fn an_answer_from_deep_in_a_recursion_costs_no_more_than_the_first() {
    let text = "from(N, X) :- X = N ; M is N + 1, from(M, X).";
    for query in ["between(1, 20000, X), X = 20000", "from(1, X), X = 20000", "numlist(1, 9000, L), member(9000, L)"] {
        assert_eq!(verdict(text, query, Limits { steps: 200_000 }), "proved");
    }
}

#[test]
fn a_solver_starts_each_proof_afresh() {
    let (program, cancel) = (program(":- table p/1.\np(X) :- p(X).\np(1).\np(2) :- repeat, fail."), Cancel::default());
    let mut solver = Solver::new(&program, Limits { steps: 1000 }, &cancel);
    assert!(matches!(solver.prove(&goal("findall(X, p(X), _)")), Outcome::Undecided(_)));
    assert_eq!(solver.prove(&goal("findall(x, p(1), [x])")), Outcome::Proved);
}
