use insta::assert_snapshot;

use super::Pass;
use crate::ide::fixture::{Fixture, show_diagnostics};

fn check(text: &str) -> String {
    show_diagnostics(super::of_task(&Fixture::new(text).analysis, Pass::Full))
}

#[test]
fn wrong_examples_are_marked_across_files() {
    let text = "
        %! bk.pl
        parent(ann, mary). parent(ann, tom). parent(tom, eve).
        female(mary). female(eve). female(zoe).
        %! exs.pl
        pos(daughter(mary, ann)). pos(daughter(eve, tom)). pos(daughter(zoe, tom)).
        neg(daughter(tom, ann)). neg(daughter(eve, ann)).
        %! hypothesis.pl
        daughter(X, Y) :- parent(Y, X).";
    assert_snapshot!(check(text), @r"
    Warning uncovered-positive at exs.pl:1 `pos(daughter(zoe, tom)).`
      `daughter(zoe, tom)` is marked positive, but no clause proves it
      clause 1 fails at parent(tom, zoe)
      see hypothesis.pl:1 `parent(Y, X)`: clause 1 fails here
    Warning covered-negative at exs.pl:2 `neg(daughter(tom, ann)).`
      `daughter(tom, ann)` is marked negative, but clause 1 proves it
      because parent(ann, tom)
      hint: adding `female(X)` rejects it and keeps all 2 positives
      see hypothesis.pl:1 `daughter(X, Y) :- parent(Y, X).`: clause 1
    ");
}

#[test]
fn with_no_clause_there_is_one_hint() {
    assert_snapshot!(check("p(a). p(b). p(c).\npos(t(a)). pos(t(b))."), @r#"
    Hint no-clause at main.pl:2 `pos(t(a)).`
      `t/1` has 2 positives and no clause yet
      no negatives are given, so the closed world supplies them: the 1 other atom over the arguments' types
      hint: write one, or run the action "Induce definition for t/1"
    "#);
}

#[test]
fn an_ordinary_program_has_no_coverage() {
    assert_eq!(check("parent(a, b).\ngrandparent(a, c).\ngrandparent(X, Y) :- parent(X, Z), parent(Z, Y)."), "");
}

#[test]
fn closed_world_negatives_are_reported_on_their_clause() {
    let text = "
        % hornsmith: target t/1
        t(a). p(a). p(b). p(c). q(a).
        t(X) :- p(X).";
    assert_snapshot!(check(text), @r"
    Information closed-world at main.pl:1 `% hornsmith: target t/1`
      no negatives are given, so the closed world supplies them: the 2 other atoms over the arguments' types
    Warning covered-negative at main.pl:3 `t(X)`
      clause 1 proves 2 negatives of the closed world, such as `t(b)`
      because p(b)
      hint: adding `q(X)` rejects it and keeps its one positive
    ");
}

#[test]
fn errors_and_loops_are_shown_at_their_literals() {
    let text = "
        odd(X) :- X mod 2 =:= 1.
        spin(X) :- spin(X).
        pos(t(1)). pos(t(one)). neg(t(2)).
        t(X) :- odd(X).
        t(X) :- spin(X).";
    assert_snapshot!(check(text), @r"
    Error raised-error at main.pl:1 `X mod 2 =:= 1`
      this raises an error for 1 example: `one/0` is not a number or an arithmetic function
      first as one mod 2 =:= 1 in the proof of t(one)
      see main.pl:3 `pos(t(one)).`: the first of them
    Warning undecided-call at main.pl:2 `spin(X)`
      this leaves 1 example undecided: the proof loops: a goal calls itself with the same arguments
      first as spin(2) in the proof of t(2)
      see main.pl:3 `neg(t(2)).`: the first of them
    Warning example-error at main.pl:3 `pos(t(one)).`
      proving `t(one)` raises an error: `one/0` is not a number or an arithmetic function
      at one mod 2 =:= 1 in a clause of odd/1 (main.pl:1)
      see main.pl:1 `X mod 2 =:= 1`: the proof stops here
    Warning undecided-example at main.pl:3 `neg(t(2)).`
      `t(2)` is undecided: the proof loops: a goal calls itself with the same arguments
      at spin(2) in a clause of spin/1 (main.pl:2)
      see main.pl:2 `spin(X)`: the proof stops here
    ");
}

#[test]
fn a_syntax_error_costs_only_its_own_clause() {
    assert_snapshot!(check("p(a).\np(b c).\npos(t(a)). neg(t(c)).\nt(X) :- p(X)."), @r"
    Error syntax-error at main.pl:2 `c`
      expected `,` or `)`, found `c`
    ");
}

#[test]
fn the_cap_is_shared_between_kinds_and_the_rest_are_counted() {
    let text = "
        % hornsmith: max-diagnostics 2
        pos(t(1)). pos(t(2)). pos(t(3)). pos(t(4)).
        neg(t(5)). neg(t(6)).
        t(X) :- X > 4.";
    assert_snapshot!(check(text), @r"
    Warning uncovered-positive at main.pl:2 `pos(t(1)).`
      `t(1)` is marked positive, but no clause proves it
      clause 1 fails at 1 > 4
      see main.pl:4 `X > 4`: clause 1 fails here
    Information more-examples at main.pl:2 `pos(t(2)).`
      not marked in this file: 3 more uncovered positives, 1 more covered negative
      hint: the `max-diagnostics` setting raises the limit
    Warning covered-negative at main.pl:3 `neg(t(5)).`
      `t(5)` is marked negative, but clause 1 proves it
      because 5 > 4
      see main.pl:4 `t(X) :- X > 4.`: clause 1
    ");
    assert_snapshot!(check("% hornsmith: max-diagnostics 1\np(a b).\np(c d).\np(e f)."), @r"
    Error syntax-error at main.pl:2 `b`
      expected `,` or `)`, found `b`
    Information more-findings at main.pl:3 `d`
      this file has 2 more findings than are shown
      hint: the `max-diagnostics` setting raises the limit
    ");
}
