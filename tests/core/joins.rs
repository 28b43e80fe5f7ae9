//! The engine's joins, against the solver run on one example at a time.

use std::collections::HashSet;

use fastrand::Rng;
use hornsmith::engine::gain::{self, Counts};
use hornsmith::engine::{Bindings, Cancel, Engine, JoinResult, Limits, Outcome, Probe, Query, VarSet, coverage};
use hornsmith::logic::{Clause, Predicate, Term, Value};
use itertools::iproduct;

use crate::common::{program, seeds, term};
use crate::generate::{self, CONSTANTS, pick};

fn engine(text: &str) -> Engine {
    Engine::new(program(text).into(), Cancel::default())
}

fn pairs(name: &str, constants: &str) -> Vec<Value> {
    let pairs = iproduct!(constants.split(' '), constants.split(' '));
    pairs.map(|(a, b)| term(&format!("{name}({a}, {b})")).as_value().unwrap()).collect()
}

/// A clause for `t/2` of the kind that a learner builds.
fn plain_clause(rng: &mut Rng) -> Clause {
    let mut literal = |_| {
        let [a, b] = [(); 2].map(|()| pick(rng, "X X Y Y Z Z W a 1 g(X) g(Z)"));
        match rng.u8(..9) {
            0 => format!("u({a})"),
            1 => format!("\\+ {}({a}, {b})", pick(rng, "e r")),
            2 => format!("X {} Y", pick(rng, r"= \= == \==")),
            _ => format!("{}({a}, {b})", pick(rng, "e e f f r")),
        }
    };
    let body: Vec<String> = (0..3).map(&mut literal).collect();
    Clause::from_term(&term(&format!("t({}) :- {}", pick(rng, "X,Y X,Y Y,g(X)"), body.join(", "))))
}

fn any_clause(rng: &mut Rng) -> Clause {
    if rng.bool() {
        return plain_clause(rng);
    }
    let body: Vec<String> = (0..rng.u8(1..4)).map(|depth| generate::goal(rng, 3, depth % 2)).collect();
    Clause::from_term(&term(&format!("t({}) :- {}", pick(rng, "X,Y X,Y X,X a,Y X,g(Y)"), body.join(", "))))
}

const HELPER: &str = "r(X, Y) :- e(X, Y) ; f(Y, X).\n";

#[test]
fn coverage_is_what_the_solver_proves() {
    let examples = pairs("t", CONSTANTS);
    for seed in seeds(1500) {
        let rng = &mut Rng::with_seed(seed);
        let text = generate::facts(rng) + &generate::rules(rng) + HELPER;
        let (engine, theory) = (engine(&text), [any_clause(rng), any_clause(rng)]);
        let solved = |theory: &[Clause]| -> Vec<Outcome> {
            let engine = engine.with_theory(theory);
            examples.iter().map(|&example| engine.solver(Limits::DEFAULT).prove(&example.into())).collect()
        };
        let context = format!("{text}{theory:#?}");
        let outcomes = coverage::outcomes(&engine.with_theory(&theory), Predicate::named("t", 2), &examples);
        assert_eq!(outcomes, solved(&theory), "{context}");
        let covered = coverage::of_clause(&engine, &theory[0], &examples);
        for (number, outcome) in solved(&theory[..1]).iter().enumerate() {
            assert_eq!(covered[number], outcome.is_proved(), "{} in {context}", examples[number]);
        }
    }
}

/// The distinct values of the variables that the first `length` literals bind, for each example.
fn naive_bindings(engine: &Engine, clause: &Clause, length: usize, examples: &[Value]) -> Vec<HashSet<Vec<Term>>> {
    let rows = |&example: &Value| {
        let matches = Term::compound(hornsmith::logic::sym::UNIFY, [clause.head.clone(), example.into()]);
        let goal = Term::conjunction(&[&[matches], &clause.body[..length]].concat());
        let mut rows = HashSet::new();
        let outcome = engine.solver(Limits::DEFAULT).solve(&goal, &[], |values| {
            rows.insert(values.to_vec());
            true
        });
        assert_eq!(outcome, Outcome::Failed);
        rows
    };
    examples.iter().map(rows).collect()
}

#[test]
fn joins_count_the_bindings_that_the_solver_finds() {
    let examples = pairs("t", CONSTANTS);
    let (positives, negatives) = examples.split_at(12);
    for seed in seeds(700) {
        let rng = &mut Rng::with_seed(seed);
        let text = generate::facts(rng) + HELPER;
        let (engine, clause) = (engine(&text), plain_clause(rng));
        let mut table = Bindings::of_head(&clause.head, examples.iter().copied().enumerate());
        let mut bound: VarSet = clause.head.vars().into_iter().collect();
        let mut before = naive_bindings(&engine, &clause, 0, &examples);
        for (position, gain) in gain::of_clause(&engine, &clause, positives, negatives).into_iter().enumerate() {
            let context = format!("{text}literal {position} of {clause}");
            let after = naive_bindings(&engine, &clause, position + 1, &examples);
            let counts = |rows: &[HashSet<Vec<Term>>], most: usize| {
                let sum = |rows: &[HashSet<Vec<Term>>]| rows.iter().map(|rows| rows.len().min(most) as u64).sum();
                Counts { positive: sum(&rows[..positives.len()]), negative: sum(&rows[positives.len()..]) }
            };
            let has_extension = |(row, longer): &(&Vec<Term>, &HashSet<Vec<Term>>)| {
                longer.iter().any(|other| row.iter().zip(other).all(|(a, b)| a.as_var().is_some() || a == b))
            };
            let rows = before.iter().zip(&after).take(positives.len());
            let extended =
                rows.flat_map(|(rows, longer)| rows.iter().map(move |row| (row, longer))).filter(has_extension);
            let expected = gain::Gain {
                bindings_before: counts(&before, usize::MAX),
                bindings_after: counts(&after, usize::MAX),
                extended: extended.count() as u64,
                examples_before: counts(&before, 1),
                examples_after: counts(&after, 1),
                is_cut_short: false,
            };
            assert_eq!(gain, expected, "{context}");

            table = table.extended(&Probe::new(&engine, &clause.body[position], &bound), usize::MAX).unwrap();
            bound.bind(&clause.body[position]);
            let sizes = after.iter().map(HashSet::len).enumerate().filter(|&(_, size)| size > 0);
            assert!(table.groups().map(|(example, rows)| (example, rows.count())).eq(sizes), "{context}");
            before = after;
        }
        let query = Query::new(&engine, &clause);
        for (&example, rows) in examples.iter().zip(before) {
            let expected = if rows.is_empty() { JoinResult::Exhausted } else { JoinResult::Found };
            assert_eq!(query.search(example, &mut { Query::LOOKUPS }), expected, "{example} in {text}{clause}");
        }
    }
}

#[test]
fn the_granddaughter_clause_has_the_textbook_gains() {
    let engine = engine("father(sharon, bob). father(tom, bob). father(bob, victor). female(sharon).");
    let clause = Clause::from_term(&term("granddaughter(X, Y) :- father(Y, Z), father(Z, X), female(Y)"));
    let positive = term("granddaughter(victor, sharon)").as_value().unwrap();
    let mut negatives = pairs("granddaughter", "victor sharon bob tom");
    negatives.retain(|&example| example != positive);
    let row = |gain: gain::Gain| {
        let (before, after, t) = (gain.bindings_before, gain.bindings_after, gain.extended);
        format!("{} {} {} {} {t} {:.3}", before.positive, before.negative, after.positive, after.negative, gain.value())
    };
    let table: Vec<String> = gain::of_clause(&engine, &clause, &[positive], &negatives).into_iter().map(row).collect();
    assert_eq!(table, ["1 15 1 11 1 0.415", "1 11 1 1 1 2.585", "1 1 1 0 1 1.000"]);
}

/// With many examples, coverage chooses between its memos and the plain solver.
#[test]
fn many_examples_are_proved_alike_whether_or_not_rules_build_terms() {
    let background = "double(X, Y) :- Y is 2 * X.  small(X) :- X mod 7 < 3.  twice(X, [X, X]).";
    let example = |number: i64| term(&format!("t({number}, {})", number + 1)).as_value().unwrap();
    let examples: Vec<Value> = (0..2000).map(example).collect();
    for body in ["double(X, Z), small(Z)", "twice(Y, List), sum_list(List, Sum), small(Sum)"] {
        let engine = engine(&format!("{background}\nt(X, Y) :- {body}."));
        let solved: Vec<Outcome> =
            examples.iter().map(|&example| engine.solver(Limits::DEFAULT).prove(&example.into())).collect();
        assert!(solved.contains(&Outcome::Proved) && solved.contains(&Outcome::Failed), "{body}");
        assert_eq!(coverage::outcomes(&engine, Predicate::named("t", 2), &examples), solved, "{body}");
    }
}
