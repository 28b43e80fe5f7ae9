//! Golem and Cigol.

use hornsmith::learn::search::trace::{Operation, Step, Trace};
use hornsmith::learn::{Goal, Request, learn};
use hornsmith::task::Algorithm;
use insta::assert_snapshot;
use itertools::Itertools;

use crate::classic_tasks::*;

const BOTTOM_UP: [Algorithm; 2] = [Algorithm::Golem, Algorithm::Cigol];
const PARENT: [&str; 2] = ["parent", "parent"];
const MOTHER_AND_FATHER: [&str; 2] = ["mother", "father"];
pub const ANY_GRANDPARENT: &str = "(mother(X, Z) ; father(X, Z)), (mother(Z, Y) ; father(Z, Y))";

#[test]
fn three_literal_relations_carry_over_to_another_family() {
    let relations = [
        (PARENT, "parent(X, Z), parent(Z, Y), male(X)"),
        (PARENT, "parent(Y, Z), parent(Z, X), female(X)"),
        (PARENT, "parent(X, Z), parent(Z, W), parent(W, Y)"),
        (PARENT, "parent(Z, X), parent(Z, Y), male(X)"),
        (MOTHER_AND_FATHER, "father(Y, Z), father(Z, X), female(X)"),
    ];
    for (algorithm, (seed, (names, body))) in BOTTOM_UP.into_iter().cartesian_product((0..).zip(relations)) {
        let [seen, unseen] = [seed, seed + 100].map(|seed| problem(&Family::new(seed).task(names, body)));
        let clauses = definition(&seen, algorithm).clauses;
        let shown = format!("{} for {body}:\n{}", algorithm.name(), text_of(&seen, &clauses));
        assert_eq!(confusion(&unseen, &clauses).errors(), 0, "{shown}");
        assert!(clauses.len() == 1 && clauses[0].body.len() == 3, "{shown}");
    }
}

#[test]
fn cigol_invents_the_parent_under_a_name_that_is_free() {
    let problem = problem(&(Family::new(1).task(MOTHER_AND_FATHER, ANY_GRANDPARENT) + "kin_1(taken)."));
    let clauses = definition(&problem, Algorithm::Cigol).clauses;
    assert_eq!(confusion(&problem, &clauses).errors(), 0);
    assert_snapshot!(text_of(&problem, &clauses).lines().sorted().join("\n"), @r"
    kin(X, Y) :- kin_2(X, Z), kin_2(Z, Y).
    kin_2(X, Y) :- father(X, Y).
    kin_2(X, Y) :- mother(X, Y).
    ");
}

#[test]
fn cigol_invents_nothing_when_told_not_to() {
    let problem = problem(&(Family::new(1).task(MOTHER_AND_FATHER, ANY_GRANDPARENT) + "% hornsmith: invention off\n"));
    let clauses = definition(&problem, Algorithm::Cigol).clauses;
    assert!(clauses.len() == 4 && clauses.iter().all(|clause| clause.predicate() == Some(problem.target)));
}

#[test]
fn cigol_reaches_grandchild_in_two_absorptions() {
    let facts = "% hornsmith: target grandchild/2\ngrandchild(bob, shannon). father(shannon, tom). father(tom, bob).";
    let (problem, trace) = (problem(facts), Trace::recording());
    let learned =
        learn(&problem, Algorithm::Cigol, &Request { trace: &trace, ..Request::new(Goal::Definition) }).unwrap();
    let made =
        |step| if let Step::Rewrite { to, operation: Operation::Absorption, .. } = step { to } else { Vec::new() };
    let steps = trace.into_steps().into_iter().flat_map(made).map(|step| step.renumbered()).collect_vec();
    assert_eq!(text_of(&problem, &learned.clauses), "grandchild(X, Y) :- father(Y, Z), father(Z, X).");
    assert_snapshot!(text_of(&problem, &steps), @r"
    grandchild(bob, X) :- father(X, tom).
    grandchild(X, Y) :- father(Y, Z), father(Z, X).
    ");
}

#[test]
fn recursion_is_well_founded_and_really_runs() {
    let ancestor = "parent(X, Y) ; parent(X, Z), parent(Z, Y) ; parent(X, Z), parent(Z, W), parent(W, Y)";
    let problem = problem(&(Family::new(2).task(PARENT, ancestor) + "% hornsmith: max-depth 1\n"));
    for algorithm in BOTTOM_UP {
        let clauses = definition(&problem, algorithm).clauses;
        assert_eq!(confusion(&problem, &clauses).errors(), 0, "{}", text_of(&problem, &clauses));
    }
}

#[test]
fn one_more_clause_covers_its_seed() {
    let problem = problem(&(Family::new(1).task(MOTHER_AND_FATHER, ANY_GRANDPARENT) + "% hornsmith: max-depth 1\n"));
    for (algorithm, &seed) in BOTTOM_UP.into_iter().cartesian_product(problem.positives.iter().step_by(40)) {
        let clauses =
            learn(&problem, algorithm, &Request::new(Goal::Clause { seed: Some(seed), start: None })).unwrap().clauses;
        assert!(clauses.len() == 1 && problem.proved_with(&clauses, &[seed])[0]);
        assert_eq!(confusion(&problem, &clauses).false_positives, 0);
    }
}

#[test]
fn a_generous_noise_bound_still_gives_a_clause_with_a_body() {
    let settings = "% hornsmith: noise 5000\n% hornsmith: min-accuracy 0.7\n";
    let problem = problem(&(Family::new(0).task(PARENT, "parent(X, Z), parent(Z, Y)") + settings));
    for algorithm in BOTTOM_UP {
        assert_eq!(confusion(&problem, &definition(&problem, algorithm).clauses).errors(), 0, "{}", algorithm.name());
    }
}
