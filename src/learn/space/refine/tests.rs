use super::{Child, Node, Refiner, Wanted};
use crate::engine::{coverage, gain};
use crate::learn::space::language::{Bounds, Language};
use crate::learn::{Problem, random_task};

/// Visits some nodes along a random path of refinements.
fn along_a_path(seed: u64, check: impl Fn(&Problem, &Refiner, &Node)) {
    let problem = random_task::problem(seed, "");
    let refiner = Refiner::new(&problem.engine, Language::new(&problem, Bounds::NONE), problem.target);
    let root = refiner.language.roots(problem.positives.iter().copied()).remove(0);
    let mut node = Node::new(&problem.engine, root, &problem.positives, &problem.negatives, usize::MAX).unwrap();
    let mut random = fastrand::Rng::with_seed(seed);
    for _ in 0..3 {
        check(&problem, &refiner, &node);
        let Some(child) = random.choice(children(&refiner, &node, Wanted::ALL)) else { return };
        node = node.with(&problem.engine, &child.literals, &child.new_variables, usize::MAX).unwrap();
    }
}

fn children(refiner: &Refiner, node: &Node, wanted: Wanted) -> Vec<Child> {
    refiner.children(node, wanted).children
}

#[test]
fn each_child_is_admitted_and_covers_what_it_claims() {
    for seed in 0..12 {
        along_a_path(seed, |problem, refiner, node| {
            for child in children(refiner, node, Wanted { lookahead: true, repeated_variables: true, ..Wanted::ALL }) {
                let clause = node.draft.with(&child.literals, &child.new_variables).clause;
                let count = |examples| coverage::of_clause(&problem.engine, &clause, examples).count_ones(..) as u32;
                let claimed = (child.positive.examples, child.negative.examples);
                assert_eq!(claimed, (count(&problem.positives), count(&problem.negatives)), "{clause}");
                assert_eq!(refiner.language.read(&clause).1, [], "{clause}");
            }
        });
    }
}

#[test]
fn each_gain_equals_the_one_that_a_hover_shows() {
    for seed in 0..12 {
        along_a_path(seed, |problem, refiner, node| {
            for child in children(refiner, node, Wanted { least_gain: Some(f64::NEG_INFINITY), ..Wanted::ALL }) {
                let clause = node.draft.with(&child.literals, &child.new_variables).clause;
                let shown = gain::of_clause(&problem.engine, &clause, &problem.positives, &problem.negatives).pop();
                assert_eq!(Some(child.gain(node)), shown, "{clause}");
            }
        });
    }
}

#[test]
fn giving_up_on_poor_literals_keeps_the_best() {
    for seed in 0..30 {
        along_a_path(seed, |_, refiner, node| {
            let best = |least: f64| {
                let all = children(refiner, node, Wanted { least_gain: Some(least), ..Wanted::ALL });
                let plain = all
                    .into_iter()
                    .filter(|child| child.new_variables.is_empty() && child.literals[0].as_negation().is_none());
                plain.map(|child| child.gain(node).value()).fold(0.0, f64::max)
            };
            let highest = best(f64::NEG_INFINITY);
            assert_eq!(best(highest), highest);
        });
    }
}
