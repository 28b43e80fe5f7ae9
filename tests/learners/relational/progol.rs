use hornsmith::learn::search::trace::{Step, Trace};
use hornsmith::learn::space::bottom::bottom_clause;
use hornsmith::learn::{Goal, Request, learn};
use hornsmith::task::Algorithm::Progol;
use hornsmith::task::settings::Score;

use super::Run;
use super::worlds::{self, FAMILY};

#[test]
fn learns_grandparent() {
    assert_eq!(
        Run::new(FAMILY, Progol).theory(),
        "grandparent(Person1, Person2) :- parent(Person1, Person3), parent(Person3, Person2).\n"
    );
}

#[test]
fn the_bottom_clause_obeys_recall_constants_and_depth() {
    let text = "% hornsmith: max-depth 2
        :- modeh(1, t(+a)). :- modeb(1, next(+a, -a)). :- modeb(*, colour(+a, #c)).
        next(a, b). next(a, z). next(b, c). next(c, d). colour(a, red). colour(b, blue). colour(c, green).
        pos(t(a)). neg(t(b)).";
    let run = Run::new(text, Progol);
    let bottom = bottom_clause(&run.problem, run.problem.positives[0]).unwrap();
    assert_eq!(bottom.to_string(), "t(A) :- next(A, B), colour(A, red), next(B, C), colour(B, blue).");
}

#[test]
fn nested_modes_and_recursion_give_member() {
    let text = ":- modeh(1, mem(+item, [+item|+list])). :- modeb(1, mem(+item, +list)).
        pos(mem(1, [1])). pos(mem(2, [2])). pos(mem(2, [2, 3])). pos(mem(3, [3])). pos(mem(3, [2, 3])). pos(mem(3, [1, 2, 3])).
        pos(mem(2, [1, 2])). pos(mem(2, [1, 2, 3])). pos(mem(1, [3, 1])).
        neg(mem(1, [2])). neg(mem(1, [2, 3])). neg(mem(3, [1, 2])). neg(mem(2, [3, 1])). neg(mem(2, [])).";
    assert_eq!(Run::new(text, Progol).theory(), "mem(Item, [Item|_]).\nmem(Item, [_|List]) :- mem(Item, List).\n");
}

#[test]
fn each_constant_in_the_head_gets_its_clause() {
    let text = ":- modeh(1, class(+animal, #kind)). :- modeb(1, feathers(+animal)). :- modeb(1, gills(+animal)).
        feathers(owl). feathers(hen). gills(cod). gills(eel).
        pos(class(owl, bird)). pos(class(hen, bird)). pos(class(cod, fish)). pos(class(eel, fish)).
        neg(class(owl, fish)). neg(class(eel, bird)).";
    assert_eq!(
        Run::new(text, Progol).theory(),
        "class(Animal, bird) :- feathers(Animal).\nclass(Animal, fish) :- gills(Animal).\n"
    );
}

#[test]
fn splits_a_variable_that_the_seed_shares_by_chance() {
    let text = "% hornsmith: seed-example first
        :- modeh(1, t(+a)). :- modeb(*, left(+a, -b)). :- modeb(*, right(+a, -b)).
        left(a, x). right(a, x). left(b, x). right(b, y). left(c, y). right(d, x).
        pos(t(a)). pos(t(b)). neg(t(c)). neg(t(d)).";
    assert_eq!(Run::new(text, Progol).theory(), "t(X) :- left(X, _), right(X, _).\n");
}

#[test]
fn every_score_finds_the_rule_of_clean_data() {
    for score in Score::ALL {
        let run = Run::new(
            &format!("% hornsmith: score {}\n% hornsmith: nodes 300\n{}", score.name(), worlds::scenes(1, 60, 0.0)),
            Progol,
        );
        assert_eq!(run.confusion().errors(), 0, "{}: {}", score.name(), run.theory());
    }
}

#[test]
fn obeys_noise_and_length() {
    let run = Run::new(
        &format!(
            "% hornsmith: noise 4\n% hornsmith: max-body 3\n% hornsmith: nodes 300\n{}",
            worlds::scenes(1, 80, 0.1)
        ),
        Progol,
    );
    assert!(run.confusion().false_positives > 0);
    for clause in &run.learned.clauses {
        assert!(clause.body.len() <= 3);
        assert!(
            hornsmith::engine::coverage::of_clause(&run.problem.engine, clause, &run.problem.negatives).count_ones(..)
                <= 4
        );
    }
}

#[test]
fn learns_from_some_positives_alone() {
    let positives = FAMILY.lines().filter(|line| !line.starts_with("neg(")).collect::<Vec<_>>().join("\n");
    let run = Run::new(&format!("% hornsmith: positive-only on\n{positives}"), Progol);
    assert_eq!(run.accuracy_on(FAMILY), 1.0, "{}", run.theory());
    assert!(run.confusion().false_positives > 0, "it should cover grandparents that nobody listed");
}

#[test]
fn a_trace_has_the_seed_and_a_tree() {
    let (run, trace) = (Run::new(FAMILY, Progol), Trace::recording());
    let seed = run.problem.positives[3];
    learn(
        &run.problem,
        Progol,
        &Request { trace: &trace, ..Request::new(Goal::Clause { seed: Some(seed), start: None }) },
    )
    .unwrap();
    let steps = trace.into_steps();
    assert!(steps.iter().any(|step| matches!(step, Step::Bottom { seed: traced, .. } if *traced == seed)));
    assert!(
        steps.iter().any(|step| matches!(step, Step::Node(node) if node.parent.is_some() && node.pruned.is_some()))
    );
}
