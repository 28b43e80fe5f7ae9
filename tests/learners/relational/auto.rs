use hornsmith::engine::Cancel;
use hornsmith::learn::{Goal, Problem, Request, learn};
use hornsmith::logic::STACK_BYTES;
use hornsmith::task::Algorithm::{self, Auto};

use super::Run;
use super::worlds::{self, FAMILY};

#[test]
fn finds_the_exact_rule_of_clean_data() {
    let run = Run::new(&worlds::scenes(1, 150, 0.0), Auto);
    assert_eq!(run.accuracy_on(&worlds::scenes(2, 300, 0.0)), 1.0, "{}", run.theory());
    assert_eq!((run.learned.clauses.len(), run.learned.remarks.len()), (2, 0));
}

#[test]
fn finds_the_same_rule_under_noise_and_says_so() {
    let run = Run::new(&worlds::scenes(1, 250, 0.1), Auto);
    assert!(run.accuracy_on(&worlds::scenes(2, 300, 0.0)) > 0.97, "{}", run.theory());
    assert!(run.learned.remarks[0].contains("noise"));
}

#[test]
fn learns_constants_and_thresholds() {
    let run = Run::new(&worlds::weather(1, 200), Auto);
    assert_eq!(run.accuracy_on(&worlds::weather(2, 300)), 1.0, "{}", run.theory());
}

#[test]
fn learns_recursion_from_a_table() {
    let run = Run::new(&worlds::ancestors(1, 14), Auto);
    assert_eq!(run.accuracy_on(&worlds::ancestors(2, 30)), 1.0, "{}", run.theory());
}

#[test]
fn learns_recursion_from_sparse_examples_with_no_bias() {
    let rules =
        "head([H|_], H). tail([_|T], T). empty([]). zero(0). add(A, B, C) :- integer(A), integer(B), C is A + B.";
    let examples = "pos(sum([3, 4, 9], 16)). pos(sum([7, 1], 8)). pos(sum([2, 2, 5, 11], 20)). pos(sum([6, 8, 1, 3, 4], 22)).
        neg(sum([3, 4, 9], 7)). neg(sum([7, 1], 1)). neg(sum([2, 2, 5, 11], 18)). neg(sum([5, 5], 0)). neg(sum([6, 8, 1], 6)).";
    let run = Run::new(&format!("{rules}\n{examples}"), Auto);
    assert_eq!(run.answer(rules, "sum([10, 20, 30, 40, 50, 60], X)"), "210", "{}", run.theory());
}

#[test]
fn invents_a_predicate_where_it_shortens_the_theory() {
    let mut text = String::from("% hornsmith: target grandparent/2\n");
    for child in 1..16 {
        text += &format!("father(p{}, p{child}). mother(p{}, p{child}).\n", 2 * child, 2 * child + 1);
        text.extend(
            (4 * child..4 * child + 4).filter(|_| child < 8).map(|old| format!("grandparent(p{old}, p{child}).\n")),
        );
    }
    let run = Run::new(&text, Auto);
    assert!(run.theory().starts_with("grandparent(X, Y) :- father_or_mother("), "{}", run.theory());
    assert_eq!((run.learned.clauses.len(), run.confusion().errors()), (3, 0));
}

#[test]
fn says_smallest_only_after_an_exhaustive_search() {
    let modes = ":- modeh(1, grandparent(+person, +person)). :- modeb(*, parent(+person, -person)).\n";
    assert!(Run::new(&format!("{modes}{FAMILY}"), Auto).learned.is_smallest);
    let written = "grandparent(X, hugo) :- parent(X, Y), parent(Y, hugo).";
    assert!(!Run::new(&format!("{modes}{FAMILY}{written}"), Auto).learned.is_smallest);
    // Without a bias there are recursive and invented theories, which are not all searched.
    assert!(!Run::new(FAMILY, Auto).learned.is_smallest);
}

#[test]
fn keeps_and_extends_written_clauses() {
    for algorithm in [Auto, Algorithm::Foil, Algorithm::Progol] {
        let run = Run::new(&(worlds::scenes(1, 80, 0.0) + "good(S) :- piece(S, P), green(P), large(P).\n"), algorithm);
        assert_eq!(run.confusion().errors(), 0);
        assert!(run.theory().contains("touches") && !run.theory().contains("large"), "{}", run.theory());
    }
}

#[test]
fn one_clause_covers_its_seed_and_comes_with_alternatives() {
    let text = worlds::scenes(1, 80, 0.0);
    for &seed in &Run::new(&text, Auto).problem.positives[..6] {
        let run = Run::towards(&text, Auto, Goal::Clause { seed: Some(seed), start: None });
        assert_eq!(run.learned.clauses.len(), 1);
        assert!(run.problem.proved_with(&run.learned.clauses, &[seed])[0]);
        assert!(!run.learned.alternatives.is_empty());
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let text = worlds::scenes(3, 150, 0.1);
    let theory = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .stack_size(STACK_BYTES)
            .build()
            .unwrap()
            .install(|| Run::new(&text, Auto).theory())
    };
    assert_eq!(theory(1), theory(4));
}

#[test]
fn a_cancel_returns_the_best_so_far() {
    let (task, cancel) = (super::task(&worlds::scenes(1, 150, 0.0)), Cancel::default());
    let problem = Problem::new(&task, &task.targets[0], &cancel);
    let after_one_clause = |progress: hornsmith::learn::Progress| {
        if progress.fraction > 0.0 {
            cancel.cancel();
        }
    };
    let learned =
        learn(&problem, Auto, &Request { progress: &after_one_clause, ..Request::new(Goal::Definition) }).unwrap();
    assert!(learned.stop.is_early() && !learned.clauses.is_empty());
}
