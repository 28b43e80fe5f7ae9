use hornsmith::learn::Goal;
use hornsmith::logic::Clause;
use hornsmith::syntax::read_term;
use hornsmith::task::Algorithm::Foil;
use itertools::Itertools;

use super::Run;
use super::worlds::{self, FAMILY, LIST_RULES, labelled};

#[test]
fn learns_grandparent() {
    assert_eq!(
        Run::new(FAMILY, Foil).theory(),
        "grandparent(Person1, Person2) :- parent(Person1, Person3), parent(Person3, Person2).\n"
    );
}

#[test]
fn learns_the_textbook_granddaughter_from_a_closed_world() {
    let text = "% hornsmith: target granddaughter/2
        granddaughter(victor, sharon). father(sharon, bob). father(tom, bob). father(bob, victor). female(sharon).";
    let run = Run::new(text, Foil);
    assert_eq!((run.problem.negatives.len(), run.confusion().errors()), (15, 0));
}

#[test]
fn learns_constants_thresholds_and_negations() {
    let run = Run::new(&worlds::weather(1, 200), Foil);
    assert_eq!(run.accuracy_on(&worlds::weather(2, 300)), 1.0, "{}", run.theory());
    assert!([">= 22", "\\+ wet(", ", clear)"].iter().all(|part| run.theory().contains(part)), "{}", run.theory());
}

#[test]
fn recursion_follows_the_order_in_the_data() {
    let run = Run::new(&worlds::ancestors(1, 14), Foil);
    assert_eq!(run.accuracy_on(&worlds::ancestors(2, 30)), 1.0, "{}", run.theory());
    assert_eq!(run.learned.clauses.len(), 2);
}

#[test]
fn never_recurses_in_a_circle() {
    let text = "link(a, b). link(b, c). link(c, a). link(d, e). link(e, d). pos(t(a)). pos(t(b)). pos(t(c)). neg(t(d)). neg(t(e)).";
    let run = Run::new(text, Foil);
    assert!(!run.learned.clauses.iter().any(Clause::is_recursive), "{}", run.theory());
    assert_eq!(run.confusion().errors(), 0);
}

#[test]
fn learns_quicksort_as_a_program_for_longer_lists() {
    let lists = worlds::lists(4);
    let example = |(list, other): (&Vec<usize>, &Vec<usize>)| {
        labelled(list.iter().sorted().eq(other), format!("qsort({list:?}, {other:?})"))
    };
    let examples: String = lists.iter().cartesian_product(&lists).map(example).collect();
    let modes = ":- modeh(*, qsort(+list, -list)). :- modeb(*, qsort(+list, -list)).\n";
    let run = Run::new(&format!("{modes}{}{examples}", worlds::list_tables(&lists, true)), Foil);
    assert_eq!(run.answer(LIST_RULES, "qsort([5, 9, 1, 7, 3, 8, 2], X)"), "[1, 2, 3, 5, 7, 8, 9]", "{}", run.theory());
}

#[test]
fn the_description_length_stops_it_from_fitting_every_wrong_label() {
    let run = Run::new(&worlds::scenes(1, 300, 0.1), Foil);
    assert!(run.confusion().errors() > 0);
    assert!(run.accuracy_on(&worlds::scenes(2, 300, 0.0)) > 0.8, "{}", run.theory());
}

#[test]
fn completes_a_half_written_clause() {
    let start = Clause::from_term(&read_term("grandparent(X, Y) :- parent(X, Z)").unwrap().root.to_term());
    let run = Run::towards(FAMILY, Foil, Goal::Clause { seed: None, start: Some(start) });
    assert_eq!(run.learned.clauses[0].to_string(), "grandparent(A, B) :- parent(A, C), parent(C, B).");
}
