//! Coverage and gain when a join explodes or a proof loops.

use hornsmith::engine::{Cancel, Engine, JoinResult, Outcome, Query, coverage, gain};
use hornsmith::logic::{Clause, Predicate, Value};

use crate::common::{program, term};

const EXPLODING: &str = "t(X) :- n(A), n(B), n(C), n(D), X is -1 - A - B - C - D";

/// Below -1000 a proof is undecided at once, which uses up the generous rations without their cost.
fn exploding(cancel: &Cancel) -> (Engine, Clause) {
    let facts: String = (0..200).map(|number| format!("n({number}).\n")).collect();
    let engine =
        Engine::new(program(&format!("{facts}t(X) :- X < -1000, assertz(x).\n{EXPLODING}.")).into(), cancel.clone());
    (engine, Clause::from_term(&term(EXPLODING)))
}

fn examples(numbers: impl IntoIterator<Item = i64>) -> Vec<Value> {
    numbers.into_iter().map(|number| term(&format!("t({number})")).as_value().unwrap()).collect()
}

fn letters(outcomes: &[Outcome]) -> String {
    let letter = |outcome: &Outcome| match outcome {
        Outcome::Proved => 'p',
        Outcome::Failed => 'f',
        Outcome::Undecided(_) => '?',
        Outcome::Error(_) => 'e',
    };
    outcomes.iter().map(letter).collect()
}

#[test]
fn an_exploding_join_ends_and_spares_the_cheap_examples() {
    let ((engine, clause), examples) =
        (exploding(&Cancel::default()), examples((-2000..-1770).chain(0..170).chain([-1, -50])));
    let outcomes = coverage::outcomes(&engine, Predicate::named("t", 1), &examples);
    assert_eq!(letters(&outcomes), "?".repeat(400) + "pp");
    assert!(gain::of_clause(&engine, &clause, &examples, &[])[4].is_cut_short);
}

#[test]
fn a_cancel_stops_a_join_however_large_its_effort() {
    let cancel = Cancel::default();
    let ((engine, clause), examples) = (exploding(&cancel), examples(0..5000));
    cancel.cancel();
    assert_eq!(Query::new(&engine, &clause).search(examples[0], &mut { i64::MAX }), JoinResult::Unsure);
    assert_eq!(letters(&coverage::outcomes(&engine, Predicate::named("t", 1), &examples)), "?".repeat(5000));
    assert!(gain::of_clause(&engine, &clause, &examples, &[])[0].is_cut_short);
}

/// A negative number is undecided, and any other takes a step or two for each unit.
#[test]
fn runaways_hide_no_other_proof_with_any_number_of_threads() {
    let text = "t(0) :- !.\nt(N) :- N < 0, !, assertz(x).\nt(N) :- M is N - 1, t(M).";
    let engine = Engine::new(program(text).into(), Cancel::default());
    let cost = |position: i64| match position % 100 {
        7 | 8 => -1,
        50 => 12_000,
        _ => position % 10,
    };
    let examples = examples((0..3000).map(cost));
    let expected = |position| match cost(position) {
        -1 => '?',
        _ => 'p',
    };
    for threads in [1, 2, 7] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let outcomes = pool.install(|| coverage::outcomes(&engine, Predicate::named("t", 1), &examples));
        assert_eq!(letters(&outcomes), (0..3000).map(expected).collect::<String>(), "{threads} threads");
    }
}
