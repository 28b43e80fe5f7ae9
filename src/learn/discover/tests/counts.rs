//! The search and its counts, against trying every rule on every assignment of values.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::discover;
use crate::learn::discover::pattern::{is_closed, is_inequality};
use crate::learn::discover::{Counts, Kind, Options};
use crate::logic::subsumption::subsumes;
use crate::logic::{Clause, Predicate, Term, Value};

const VALUES: i64 = 4;

type World = BTreeMap<String, BTreeSet<Vec<i64>>>;

/// A predicate of each arity, with repeated facts and self-loops, and its text.
fn world(arities: &[usize], seed: u64) -> (World, String) {
    let (mut random, mut world, mut text) = (fastrand::Rng::with_seed(seed), World::new(), String::new());
    for (number, &arity) in arities.iter().enumerate() {
        for _ in 0..random.usize(1..=4 * arity) {
            let row = (0..arity).map(|_| random.i64(0..VALUES)).collect_vec();
            text += &format!("p{number}({}).\n", row.iter().join(","));
            world.entry(format!("p{number}")).or_default().insert(row);
        }
    }
    (world, text)
}

fn naive_counts(world: &World, rule: &Clause) -> Counts {
    let table = |literal: &Term| &world[literal.predicate().unwrap().name.name()];
    let row = |literal: &Term, values: &[i64]| -> Vec<i64> {
        let value = |arg: &Term| {
            arg.as_var().map_or_else(|| arg.as_value().unwrap().as_int().unwrap(), |var| values[var as usize])
        };
        literal.args().iter().map(value).collect()
    };
    let holds = |literal: &Term, values: &[i64]| match row(literal, values) {
        row if is_inequality(literal) => row[0] != row[1],
        row => table(literal).contains(&row),
    };
    let assignments = (0..rule.var_count()).map(|_| 0..VALUES).multi_cartesian_product();
    let solutions = assignments.filter(|values| rule.body.iter().all(|literal| holds(literal, values)));
    let derived: BTreeSet<Vec<i64>> = solutions.map(|values| row(&rule.head, &values)).collect();

    let without = |row: &Vec<i64>, output: usize| [&row[..output], &row[output + 1..]].concat();
    let keys = |output| table(&rule.head).iter().map(|row| without(row, output)).collect::<BTreeSet<_>>();
    let args = rule.head.args();
    let most_functional = (0..args.len()).max_by_key(|&output| keys(output).len());
    let output = args.iter().position(|arg| arg.as_var().is_none()).or(most_functional).unwrap();
    let known = keys(output);
    Counts {
        support: derived.intersection(table(&rule.head)).count(),
        cases: derived.len(),
        pca_cases: derived.iter().filter(|row| known.contains(&without(row, output))).count(),
    }
}

/// Every linked rule with up to `length` literals and `variables` variables, in every order.
fn all_rules(arities: &[usize], length: usize, variables: u32, constants: bool) -> Vec<Clause> {
    let constants = (0..VALUES).filter(|_| constants).map(|int| Term::Ground(Value::int(int)));
    let terms = (0..variables).map(Term::Var).chain(constants).collect_vec();
    let literals_of = |(number, &arity): (usize, &usize)| {
        let name = Predicate::named(&format!("p{number}"), arity).name;
        let all = (0..arity).map(|_| terms.clone()).multi_cartesian_product();
        let all = all.filter(|args| args.iter().filter_map(Term::as_var).all_unique());
        all.map(move |args| Term::compound(name, args)).filter(|literal| literal.as_value().is_none())
    };
    let literals = arities.iter().enumerate().flat_map(literals_of).collect_vec();
    let is_head =
        |head: &&Term| head.vars().into_iter().eq(0..head.var_count()) && head.args().len() <= head.vars().len() + 1;
    let bodies = (1..=length).flat_map(|length| literals.iter().cloned().combinations(length));
    let rules =
        bodies.cartesian_product(literals.iter().filter(is_head)).map(|(body, head)| Clause::new(head.clone(), body));
    let is_linked = |rule: &Clause| {
        let mut reached = rule.head.vars().to_vec();
        for literal in rule.body.iter().cycle().take(length * length) {
            if literal.vars().iter().any(|var| reached.contains(var)) {
                reached.extend(literal.vars());
            }
        }
        rule.body.iter().all(|literal| reached.contains(&literal.vars()[0]))
    };
    let is_reduced = |rule: &Clause| (0..rule.body.len()).all(|at| subsumes(rule, &rule.without_literal(at)).is_none());
    let rules = rules.map(|rule| rule.renumbered()).unique();
    rules
        .filter(|rule| !rule.body.contains(&rule.head) && is_closed(rule) && is_linked(rule) && is_reduced(rule))
        .collect()
}

fn check(arities: &[usize], options: Options, variables: u32, seeds: u64) {
    let (candidates, mut compared) = (all_rules(arities, options.max_body, variables, options.constants), 0);
    for seed in 0..seeds {
        let (world, text) = world(arities, seed);
        let threshold = [0.0, 0.5, 0.8][seed as usize % 3];
        let options = Options { all: true, min_confidence: Some(threshold), ..options.clone() };
        let mut found = discover(&text, &options).0.patterns;
        found.retain(|pattern| pattern.kind == Kind::Rule);
        for pattern in &found {
            assert_eq!(pattern.counts, naive_counts(&world, &pattern.clause), "{}\n{text}", pattern.text());
            assert!(pattern.counts.support >= 2 && pattern.counts.pca_confidence() >= threshold);
        }
        // The search leaves out rules that join a wide table with itself on a unique column.
        let is_unique = |rows: &BTreeSet<Vec<i64>>, at: usize| rows.iter().map(|row| row[at]).all_unique();
        if world
            .values()
            .any(|rows| rows.iter().any(|row| row.len() > 2 && (0..row.len()).any(|at| is_unique(rows, at))))
        {
            continue;
        }
        for rule in &candidates {
            let counts = naive_counts(&world, rule);
            if counts.support >= 2 && counts.pca_confidence() >= threshold {
                let is_same = |other: &Clause| subsumes(rule, other).is_some() && subsumes(other, rule).is_some();
                let copies = found.iter().filter(|it| it.counts == counts && is_same(&it.clause)).count();
                assert_eq!(copies, 1, "{rule}\n{text}");
                compared += 1;
            }
        }
    }
    assert!(compared > 100, "only {compared} rules were compared");
}

#[test]
fn binary_predicates() {
    check(&[2, 2, 2], Options::default(), 3, 18);
}

#[test]
fn predicates_of_mixed_arity() {
    check(&[1, 2, 3, 1], Options::default(), 4, 6);
}

#[test]
fn longer_rules() {
    check(&[2, 1], Options { max_body: 3, ..Options::default() }, 4, 9);
}

#[test]
fn rules_with_constants() {
    check(&[2, 1, 2], Options { constants: true, ..Options::default() }, 3, 6);
}

#[test]
fn counts_stay_exact_when_the_search_samples() {
    // The ids are far enough apart to meet in the table that finds repeats.
    let pairs = |name: &str, rows: i64| (0..rows).map(|row| format!("{name}({row}, {}).\n", row << 15)).join("");
    let links = (0..6000).map(|row| format!("link({}, {row}). busy({row}).\n", row % 3)).join("");
    let reach = (0..5900).map(|row: i64| format!("reach({}, {}).\n", row % 3, row << 15)).join("");
    let options = Options { all: true, ..Options::default() };
    let (mined, _) = discover(&[pairs("big", 6000), pairs("small", 5700), links, reach].concat(), &options);
    let counts = |text: &str| mined.patterns.iter().find(|pattern| pattern.text() == text).map(|it| it.counts);
    assert_eq!(
        counts("small(A, B) :- big(A, B), busy(A)."),
        Some(Counts { support: 5700, cases: 6000, pca_cases: 5700 })
    );
    assert_eq!(
        counts("reach(A, B) :- link(A, C), big(C, B)."),
        Some(Counts { support: 5900, cases: 6000, pca_cases: 5900 })
    );
}
