//! Programs within declared modes.

use hornsmith::learn::space::language::{Bounds, Language};
use hornsmith::task::Algorithm::Auto;

use crate::relational::Run;

const LISTS: &str = "head([H|_], H). tail([_|T], T). empty([]). snoc(L, X, R) :- append(L, [X], R).";
const REVERSE: &str = ":- modeh(1, rev(+list, -list)). :- modeb(1, rev(+list, -list)).
    :- modeb(1, head(+list, -item)). :- modeb(1, tail(+list, -list)). :- modeb(1, empty(+list)).
    :- modeb(1, snoc(+list, +item, -list)).
    pos(rev([a, b], [b, a])). pos(rev([1, 2, 3], [3, 2, 1])). pos(rev([p, q, r, s], [s, r, q, p])).";

#[test]
fn a_function_needs_no_negatives_and_uses_only_what_is_declared() {
    let run = Run::new(&format!("{LISTS}\n{REVERSE}"), Auto);
    assert_eq!(run.answer(LISTS, "rev([u, v, w, x, y], X)"), "[y, x, w, v, u]", "{}", run.theory());
    let called = run.learned.clauses.iter().flat_map(|clause| &clause.body).map(|goal| goal.predicate().unwrap());
    assert!(called.into_iter().all(|it| ["head", "tail", "empty", "snoc", "rev"].contains(&it.name.name())));
}

#[test]
fn a_written_base_case_is_not_repeated() {
    let run = Run::new(&format!("{LISTS}\n{REVERSE}\nrev(L, L) :- empty(L)."), Auto);
    assert_eq!((run.learned.clauses.len(), run.confusion().false_negatives), (1, 0), "{}", run.theory());
}

#[test]
fn modes_may_have_list_patterns() {
    let text = ":- modeh(1, app([], +list, -list)). :- modeh(1, app([+item|+list], +list, [+item|-list])).
        :- modeb(1, app(+list, +list, -list)).
        pos(app([], [a], [a])). pos(app([a, b], [c, d], [a, b, c, d])). pos(app([x, y, z], [w], [x, y, z, w])).";
    let run = Run::new(text, Auto);
    assert_eq!(run.answer("", "app([1, 2, 3, 4], [5], X)"), "[1, 2, 3, 4, 5]", "{}", run.theory());
    assert!(run.learned.clauses.iter().all(|clause| Language::new(&run.problem, Bounds::NONE).admits(clause)));
}

/// Lists of lists as linked cells. A list is well formed if each cell of each inner list has an item.
fn nested_lists(seed: u64) -> String {
    let (mut random, mut cells, mut text) = (fastrand::Rng::with_seed(seed), 0, String::from("nil(null).\n"));
    let mut link = |text: &mut String, next: &str| {
        cells += 1;
        *text += &format!("next(n{cells}, {next}).\n");
        format!("n{cells}")
    };
    for _ in 0..30 {
        let (mut outer, mut is_well_formed) = (String::from("null"), true);
        for _ in 0..random.u8(1..4) {
            let mut inner = String::from("null");
            for _ in 0..random.u8(1..5) {
                inner = link(&mut text, &inner);
                match random.u8(..7) {
                    0 => is_well_formed = false,
                    item => text += &format!("item({inner}, i{item}).\n"),
                }
            }
            outer = link(&mut text, &outer);
            text += &format!("child({outer}, {inner}).\n");
        }
        text += &format!("{}(ok({outer})).\n", if is_well_formed { "pos" } else { "neg" });
    }
    text
}

#[test]
fn an_invented_predicate_recurses_down_inner_lists() {
    let modes = "% hornsmith: invention on
        :- modeh(1, ok(+cell)). :- modeb(1, ok(+cell)). :- modeb(1, nil(+cell)).
        :- modeb(1, next(+cell, -cell)). :- modeb(1, child(+cell, -cell)). :- modeb(1, item(+cell, -item)).\n";
    let run = Run::new(&(modes.to_owned() + &nested_lists(1)), Auto);
    assert_eq!(run.accuracy_on(&nested_lists(2)), 1.0, "{}", run.theory());
}
