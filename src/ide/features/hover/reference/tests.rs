use insta::assert_snapshot;

use super::*;
use crate::engine::solver::provided_predicates;
use crate::ide::fixture::Fixture;

fn check(text: &str) -> String {
    let Fixture { analysis, file, offset, .. } = Fixture::new(text);
    hover(&analysis, file, offset)
        .map_or("nothing".into(), |found| found.contents.to_plain_text().replace("\n\n", "\n"))
}

#[test]
fn every_built_in_has_its_line() {
    let undescribed = provided_predicates().into_iter().filter(|&predicate| describe(predicate, false).is_none());
    assert_eq!(undescribed.collect_vec(), []);
}

#[test]
fn built_ins() {
    assert_snapshot!(check("p(X) :- app$0end(X, _, [a])."), @r"
    append(Front, Back, Whole)
    The whole list is the front followed by the back.
    ");
    assert_snapshot!(check("p(X) :- X =$0< 3."), @r"
    Left =< Right
    The left expression's value is at most the right's.
    ");
    assert_snapshot!(check("p(X) :- maplist(su$0cc, X, _)."), @r"
    succ(Number, Next)
    The next natural number. Either may be unbound.
    ");
    assert_snapshot!(check("p(X) :- as$0sert(X)."), @r"`assert/1` has a side effect, and Hornsmith runs none. A proof that calls it is undecided.");
    assert_eq!(check("succ(a, b). p(X) :- su$0cc(X, _)."), "nothing");
}

#[test]
fn modes() {
    assert_snapshot!(check(":- mo$0deb(2, has(+car, -load, #'Shape'))."), @r"
    has(+car, -load, #'Shape')
    A literal that a clause's body may hold.
    - `+car`: a variable that is already bound, of type `car`
    - `-load`: a new variable, or one that is already bound, of type `load`
    - `#'Shape'`: a constant, of type `'Shape'`
    Recall: a bottom clause keeps at most 2 of its answers. Coverage is not limited.
    ");
    assert_snapshot!(check(":- modeh(*, east(+tr$0ain))?"), @r"
    east(+train)
    The head of a learned clause.
    - `+train`: a variable that the example binds, of type `train`
    ");
    assert_snapshot!(check(":- determ$0ination(p/1, q/2)."), @r"
    determination(Target/Arity, Predicate/Arity)
    The target's clauses may call the predicate.
    ");
}

#[test]
fn settings_of_each_tool() {
    assert_snapshot!(check("% hornsmith: max-b$0ody 3\n"), @r"
    `max-body`: The most literals in a clause's body.
    It takes a whole number. Default: chosen by the learner.
    ");
    assert_snapshot!(check("%! t.b\n:- set(i, 2), set(clause$0length, 3).\n%! t.f\np(a)."), @r"
    `clauselength`: The most literals in a clause, the head included.
    It sets `max-body`. Default in Aleph: 4. Default here: chosen by the learner.
    ");
    assert_snapshot!(check(":- modeh(1, p(+t))?\n:- set(no$0ise, 5)?"), @r"
    `noise`: The largest percentage of negatives among the examples that a clause covers.
    It sets `min-accuracy`. Default in Progol: 0. Default here: chosen by the learner.
    ");
    assert_snapshot!(check("%! bk.pl\n%! bias.pl\ntype(p,(t,)). max_v$0ars(4)."), @r"
    `max_vars`: The most variables in a clause, the head's included.
    It sets `max-vars`. Default in Popper: 6. Default here: chosen by the learner.
    ");
    assert_snapshot!(check("%! bk.pl\n%! bias.pl\ndirection(p,(i$0n,))."), @r"
    direction(Name, Directions)
    For each argument, `in` if it must be bound before the call, or else `out`.
    ");
    assert_snapshot!(check("foil_predicates([p/1]). foil_c$0wa(true)."), @r"
    foil_cwa(Switch)
    With `true`, every atom that is not a positive is a negative. Default: only if no negative is written.
    ");
}
