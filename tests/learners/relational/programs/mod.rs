//! `auto` on lists, numbers and terms.

mod declared;
mod exercises;

use hornsmith::learn::Goal;
use hornsmith::logic::Clause;
use hornsmith::syntax::read_term;
use hornsmith::task::Algorithm::Auto;
use insta::assert_snapshot;

use super::Run;

fn theory(text: &str) -> String {
    Run::new(text, Auto).theory()
}

fn remarks(text: &str) -> String {
    let run = Run::new(text, Auto);
    assert_eq!(run.theory(), "");
    run.learned.remarks.join("\n")
}

const APPEND: &str = "pos(app([], [a], [a])). pos(app([a], [b], [a, b])). pos(app([a, b], [c, d], [a, b, c, d])).
    pos(app([x, y, z], [], [x, y, z])). pos(app([1, 2], [3], [1, 2, 3])).";
const LENGTH: &str = "pos(len([a], 1)). pos(len([b, a, c], 3)). pos(len([d, d], 2)). pos(len([e, f, g, h, a], 5)).";

#[test]
fn append_stands_alone_and_a_note_names_the_library() {
    let run = Run::new(APPEND, Auto);
    assert_snapshot!(run.theory(), @r"
    app([], List, List).
    app([X|Xs], Ys, [X|Zs]) :- app(Xs, Ys, Zs).
    ");
    assert_eq!(run.learned.remarks, ["SWI-Prolog's library has this as `append/3`"]);
}

#[test]
fn the_target_may_have_the_name_of_a_library_predicate() {
    assert_eq!(theory(&APPEND.replace("app", "append")), theory(APPEND).replace("app", "append"));
}

#[test]
fn member_is_a_test_with_overlapping_clauses() {
    let text = "pos(mem(a, [a])). pos(mem(b, [a, b])). pos(mem(c, [c, d, e])). pos(mem(a, [b, c, a, d])).
        neg(mem(a, [])). neg(mem(b, [a])). neg(mem(e, [a, b, c])). neg(mem(c, [d, a])).";
    assert_snapshot!(theory(text), @r"
    mem(X, [X|_]).
    mem(X, [_|Xs]) :- mem(X, Xs).
    ");
}

#[test]
fn the_examples_need_not_hold_their_own_recursive_calls() {
    let run = Run::new("pos(fact(3, 6)). pos(fact(5, 120)). pos(fact(7, 5040)). pos(fact(4, 24)).", Auto);
    assert_eq!(run.answer("", "fact(10, X)"), "3628800", "{}", run.theory());
}

#[test]
fn coefficients_are_solved_for() {
    let text = "pos(fare(25, 467)). pos(fare(6, 144)). pos(fare(15, 297)). pos(fare(16, 314)). pos(fare(2, 76)).";
    assert_snapshot!(theory(text), @"fare(X, Fare) :- Fare is 17*X+42.");
}

#[test]
fn a_function_gives_its_output_first_whatever_the_helpers() {
    let helpers = "head([H|_], H). tail([_|T], T). empty([]). single(X, [X]).
        conc([], L, L). conc([H|T], L, [H|R]) :- conc(T, L, R).";
    let examples = "pos(rev([], [])). pos(rev([a], [a])). pos(rev([a, b], [b, a])). pos(rev([1, 2, 3], [3, 2, 1])).
        neg(rev([a, b], [a, b])). neg(rev([a], [])).";
    let run = Run::new(&format!("{helpers}\n{examples}"), Auto);
    assert_eq!(run.answer(helpers, "rev([p, q, r, s], X)"), "[s, r, q, p]", "{}", run.theory());
}

#[test]
fn the_largest_item_has_no_made_up_base_case() {
    let text = "pos(top([2], 2)). pos(top([18, 24], 24)). pos(top([21, 13, 5], 21)). pos(top([4, 30, 2, 7], 30)).
        pos(top([9, 1, 12, 3, 6], 12)).";
    let run = Run::new(text, Auto);
    assert_eq!(run.answer("", "top([-5, -2, -9], X)"), "-2", "{}", run.theory());
}

#[test]
fn the_files_own_predicates_divide_and_conquer() {
    let split = "split(_, [], [], []).
        split(P, [X|T], [X|L], H) :- X < P, split(P, T, L, H).
        split(P, [X|T], L, [X|H]) :- X >= P, split(P, T, L, H).";
    let examples = "pos(qs([], [])). pos(qs([2, 1], [1, 2])). pos(qs([3, 9, 1, 3], [1, 3, 3, 9])).
        pos(qs([5, 8, 2, 7, 4], [2, 4, 5, 7, 8])).";
    let run = Run::new(&format!("{split}\n{examples}"), Auto);
    assert!(run.theory().contains("split("), "{}", run.theory());
    assert_eq!(run.answer(split, "qs([6, 1, 9, 4, 4, 0], X)"), "[0, 1, 4, 4, 6, 9]");
}

#[test]
fn a_helper_whose_name_is_taken_gets_another() {
    let own = "take(bus, town).";
    let examples = "pos(f([a], [a])). pos(f([a, b, c, d, e], [a, b, c, d])). pos(f([5, 4, 3, 2, 1, 0], [5, 4, 3, 2])).
        pos(f([x, y], [x, y])). pos(f([p, q, r, s, t, u, v], [p, q, r, s])).";
    assert!(theory(&format!("{own}\n{examples}")).contains("\ntake(0, _, [])."));
    assert!(theory(&format!("take(1, 2, 3).\n{examples}")).contains("\nf_take(0, _, [])."));
}

#[test]
fn a_grammar_uses_the_files_non_terminals() {
    let text = "det --> [the]. det --> [a]. noun --> [dog]. noun --> [cat]. verb --> [sees]. verb --> [sleeps].
        pos(s([the, dog, sleeps], [])). pos(s([a, cat, sleeps], [])).
        pos(s([the, dog, sees, a, cat], [])). pos(s([a, cat, sees, the, dog], [])).
        neg(s([dog, the, sleeps], [])). neg(s([the, dog], [])). neg(s([the, dog, sees, the], [])).";
    let called = |clause: &Clause| clause.body.iter().map(|goal| goal.predicate().unwrap().name.name()).collect();
    let rules: Vec<Vec<&str>> = Run::new(text, Auto).learned.clauses.iter().map(called).collect();
    assert_eq!(rules, [&["det", "noun", "verb"][..], &["det", "noun", "verb", "det", "noun"]]);
}

#[test]
fn a_written_base_case_gets_its_step_and_a_written_step_its_base() {
    let step = "len([_|Xs], Len1) :- len(Xs, Len2), Len1 is Len2+1.\n";
    assert_eq!(theory(&format!("{LENGTH}\nlen(L, N) :- L = [], N = 0.")), step);
    assert_eq!(theory(&format!("{LENGTH}\n{step}")), "len([], 0).\n");
}

#[test]
fn a_half_written_clause_is_finished() {
    let start = Clause::from_term(&read_term("len([_|T], N) :- len(T, M)").unwrap().root.to_term());
    let run = Run::towards(LENGTH, Auto, Goal::Clause { seed: None, start: Some(start) });
    assert_eq!(run.theory(), "len([_|Xs], Len1) :- len(Xs, Len2), Len1 is Len2+1.\n");
}

#[test]
fn the_output_need_not_be_the_last_argument() {
    let run =
        Run::new("pos(end(b, [a, b])). pos(end(b, [c, d, b])). pos(end(e, [e])). pos(end(f, [g, a, c, f])).", Auto);
    assert_eq!(run.answer("", "end(X, [p, q, r, s, t])"), "t", "{}", run.theory());
    assert!(run.learned.remarks.iter().any(|remark| remark.contains("computing argument 1")));
}

#[test]
fn settings_bound_a_program_too() {
    assert_snapshot!(theory(&format!("% hornsmith: recursion off\n{APPEND}")), @"app(List1, List2, List3) :- append(List1, List2, List3).");
}

#[test]
fn member_is_found_from_positives_alone() {
    let run = Run::new("pos(mem(1, [1, 2, 3])). pos(mem(2, [1, 2, 3])). pos(mem(4, [4])). pos(mem(5, [6, 5])).", Auto);
    assert_eq!(run.theory(), "mem(X, [X|_]).\nmem(X, [_|Xs]) :- mem(X, Xs).\n");
    assert!(run.learned.remarks.iter().any(|remark| remark.contains("with no negatives")));
}

#[test]
fn too_few_examples_are_named_as_the_cause() {
    assert!(remarks("pos(rev([a, b], [b, a])).").contains("more than one example"));
    assert!(remarks("pos(t(f(1, a))). pos(t(g(b))). pos(t(h(2.5))).").contains("add negative examples"));
}
