use insta::assert_snapshot;

use super::*;
use crate::engine::solver::provided_predicates;
use crate::ide::fixture::Fixture;

fn check(text: &str) -> String {
    let Fixture { analysis, file, offset, .. } = Fixture::new(text);
    hover(&analysis, file, offset).map_or("nothing".into(), |found| found.contents.to_plain_text().replace("\n\n", "\n"))
}

#[test]
fn every_built_in_has_its_line() {
    let undescribed = provided_predicates().into_iter().filter(|&predicate| describe(predicate, false).is_none());
    assert_eq!(undescribed.collect_vec(), []);
}

#[test]
fn built_ins() {
    assert_snapshot!(check("p(X) :- app$0end(X, _, [a])."), @"");
    assert_snapshot!(check("p(X) :- X =$0< 3."), @"");
    assert_snapshot!(check("p(X) :- maplist(su$0cc, X, _)."), @"");
    assert_snapshot!(check("p(X) :- as$0sert(X)."), @"");
    assert_eq!(check("succ(a, b). p(X) :- su$0cc(X, _)."), "nothing");
}

#[test]
fn modes() {
    assert_snapshot!(check(":- mo$0deb(2, has(+car, -load, #'Shape'))."), @"");
    assert_snapshot!(check(":- modeh(*, east(+tr$0ain))?"), @"");
    assert_snapshot!(check(":- determ$0ination(p/1, q/2)."), @"");
}

#[test]
fn settings_of_each_tool() {
    assert_snapshot!(check("% hornsmith: max-b$0ody 3\n"), @"");
    assert_snapshot!(check("%! t.b\n:- set(i, 2), set(clause$0length, 3).\n%! t.f\np(a)."), @"");
    assert_snapshot!(check(":- modeh(1, p(+t))?\n:- set(no$0ise, 5)?"), @"");
    assert_snapshot!(check("%! bk.pl\n%! bias.pl\ntype(p,(t,)). max_v$0ars(4)."), @"");
    assert_snapshot!(check("%! bk.pl\n%! bias.pl\ndirection(p,(i$0n,))."), @"");
    assert_snapshot!(check("foil_predicates([p/1]). foil_c$0wa(true)."), @"");
}
