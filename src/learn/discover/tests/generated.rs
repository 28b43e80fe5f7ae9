//! Generated facts: with known rules and known faults, or with no rule at all.

use itertools::Itertools;

use super::{atoms, discover};
use crate::learn::discover::Options;

#[path = "../../../../benches/perf/generate/census.rs"]
mod census;

#[test]
fn dropped_and_wrong_facts_are_named() {
    for seed in 0..2 {
        let census = census::Census::new(12_000, seed);
        let (_, findings) = discover(&census.text, &Options::default());
        let [dropped, wrong, false_names] = census.score(&atoms(&findings.missing), &atoms(&findings.suspect));
        assert!(dropped >= 0.9 && wrong >= 0.9 && false_names <= 0.2, "{dropped} {wrong} {false_names}");
    }
}

#[test]
fn the_list_has_the_true_rules_and_not_their_variants() {
    let text = census::Census::new(6000, 1).text;
    let listed = |all| {
        let (mined, findings) = discover(&text, &Options { all, ..Options::default() });
        mined.listed(&findings).map(|pattern| pattern.text()).collect_vec()
    };
    let (short, all) = (listed(false), listed(true));
    for rule in [
        "married(A, B) :- married(B, A).",
        "child(A, B) :- parent(B, A).",
        "grandparent(A, B) :- parent(A, C), parent(C, B).",
        "sibling(A, B) :- parent(C, A), parent(C, B), A \\= B.",
        "citizen(A, B) :- lives_in(A, C), city_in(C, B).",
        "false :- lives_in(A, B), lives_in(A, C), B \\= C.",
    ] {
        assert!(short.iter().any(|text| text == rule), "{rule} is not in {short:#?}");
    }
    let variant = "grandparent(A, B) :- child(C, A), child(B, C).".to_owned();
    assert!(all.contains(&variant) && !short.contains(&variant) && short.iter().all(|text| all.contains(text)));
    assert!(short.len() <= 25, "{short:#?}");
}

#[test]
fn random_facts_give_nothing() {
    for seed in 0..60 {
        let (mut random, mut text) = (fastrand::Rng::with_seed(seed), String::new());
        let (values, is_skewed) = ([6, 20, 100, 400][seed as usize % 4], seed % 3 == 0);
        for predicate in 0..random.usize(1..6) {
            let arity = [1, 2, 2, 3][random.usize(..4)];
            for _ in 0..random.usize(2..values * arity) {
                let mut value =
                    || if is_skewed { (values as f64).powf(random.f64()) as usize } else { random.usize(..values) };
                text += &format!("p{predicate}({}).\n", (0..arity).map(|_| format!("e{}", value())).join(","));
            }
        }
        let (mined, _) = discover(&text, &Options::default());
        assert_eq!(mined.patterns.iter().map(|pattern| pattern.text()).collect_vec(), [""; 0], "seed {seed}");
    }
}
