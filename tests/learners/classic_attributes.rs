//! CN2, AQ, ID3, C4.5 and the version space.

use hornsmith::engine::gain::Counts;
use hornsmith::engine::{Cancel, coverage};
use hornsmith::learn::classic::attribute::{prune, version_space};
use hornsmith::learn::search::trace::{Step, Trace};
use hornsmith::learn::{Goal, Request, learn};
use hornsmith::logic::subsumption::subsumes;
use hornsmith::task::Algorithm;
use insta::assert_snapshot;
use itertools::Itertools;

use crate::classic_tasks::*;

const ENJOY_SPORT: &str = "
    day(day1, sunny, warm, normal, strong, warm, same).
    day(day2, sunny, warm, high, strong, warm, same).
    day(day3, rainy, cold, high, strong, warm, change).
    day(day4, sunny, warm, high, strong, cool, change).
    pos(enjoy(day1)). pos(enjoy(day2)). pos(enjoy(day4)). neg(enjoy(day3)).";

#[test]
fn id3_gives_the_play_tennis_gains_and_tree() {
    let problem = problem(TENNIS);
    let learned = definition(&problem, Algorithm::Id3);
    assert_snapshot!(learned.drawing.unwrap(), @r"
    Information gain at the root: outlook 0.247, humidity 0.152, wind 0.048, temperature 0.029.
    all rows (9 pos, 5 neg)
    |-- outlook = overcast: pos (4 pos)
    |-- outlook = rain (3 pos, 2 neg)
    |   |-- wind = weak: pos (3 pos)
    |   `-- wind = strong: neg (2 neg)
    `-- outlook = sunny (2 pos, 3 neg)
        |-- humidity = high: neg (3 neg)
        `-- humidity = normal: pos (2 pos)
    ");
    assert_snapshot!(text_of(&problem, &learned.clauses), @r"
    play(Day) :- outlook(Day, overcast).
    play(Day) :- outlook(Day, rain), wind(Day, weak).
    play(Day) :- outlook(Day, sunny), humidity(Day, normal).
    ");
}

#[test]
fn each_learner_is_accurate_on_unseen_rows() {
    let plain = Shape::default();
    let shapes = [
        plain,
        Shape { has_labels: true, ..plain },
        Shape { is_wide: true, gaps: 0.05, ..plain },
        Shape { has_labels: true, gaps: 0.05, ..plain },
    ];
    for algorithm in ATTRIBUTE_LEARNERS {
        let score = |(seed, &shape): (usize, &Shape)| {
            let concept = Concept::new(seed as u64, 1000, shape);
            let problem = concept.problem("");
            concept.accuracy(&problem, &definition(&problem, algorithm).clauses)
        };
        let scores = shapes.iter().enumerate().map(score).collect_vec();
        println!("{}: {scores:?}", algorithm.name());
        assert!(scores.iter().all(|&score| score >= 0.95), "{}: {scores:?}", algorithm.name());
    }
}

#[test]
fn cn2_is_accurate_with_each_score_and_form() {
    let concept = Concept::new(1, 600, Shape::default());
    for (score, ordered) in ["entropy", "accuracy", "mestimate"].into_iter().cartesian_product(["on", "off"]) {
        let problem = concept.problem(&format!("% hornsmith: score {score}\n% hornsmith: ordered {ordered}"));
        let accuracy = concept.accuracy(&problem, &definition(&problem, Algorithm::Cn2).clauses);
        assert!(accuracy >= 0.95, "{score}, ordered {ordered}: {accuracy}");
    }
}

#[test]
fn pruning_beats_the_whole_tree_under_noise() {
    for seed in 0..4 {
        let concept = Concept::new(seed, 1000, Shape { noise: 0.1, has_labels: seed % 2 == 1, ..Shape::default() });
        let runs = [
            (Algorithm::Id3, ""),
            (Algorithm::C45, ""),
            (Algorithm::C45, "% hornsmith: pruning validation"),
            (Algorithm::Cn2, ""),
        ];
        let [whole, by_estimate, by_validation, cn2] = runs.map(|(algorithm, settings)| {
            let problem = concept.problem(settings);
            concept.accuracy(&problem, &definition(&problem, algorithm).clauses)
        });
        println!("id3 {whole}, c45 {by_estimate}, c45 by validation {by_validation}, cn2 {cn2}");
        assert!(by_estimate.min(by_validation).min(cn2) > whole + 0.02, "seed {seed}");
    }
}

#[test]
fn an_ordered_list_gives_each_row_just_one_class() {
    let problem =
        Concept::new(3, 300, Shape { has_labels: true, noise: 0.1, gaps: 0.1, ..Shape::default() }).problem("");
    for algorithm in [Algorithm::Cn2, Algorithm::C45] {
        let clauses = definition(&problem, algorithm).clauses;
        let atoms = (0..600)
            .cartesian_product(0..3)
            .map(|(row, class)| term(&format!("class(r{row}, c{class})")).as_value().unwrap());
        let proved = problem.proved_with(&clauses, &atoms.collect_vec());
        assert!(proved.ones().map(|at| at / 3).eq(0..600), "{}", text_of(&problem, &clauses));
    }
}

#[test]
fn a_relational_task_is_turned_down_with_a_learner_that_fits() {
    for text in [
        include_str!("../../examples/family.pl"),
        "has_car(t1, c1). has_car(t1, c2). has_car(t2, c3). pos(east(t1)). neg(east(t2)).",
    ] {
        for algorithm in ATTRIBUTE_LEARNERS {
            let refusal = learn(&problem(text), algorithm, &Request::new(Goal::Definition)).unwrap_err().0;
            assert!(refusal.contains("needs attribute data") && refusal.contains("`foil`"), "{refusal}");
        }
    }
}

#[test]
fn a_declared_bias_restricts_the_predicates_and_negation() {
    let concept = Concept::new(2, 200, Shape::default());
    let problem = concept.problem(":- modeh(1, target(+row)).\n:- modeb(1, top(+row, #colour)).\n:- modeb(1, side(+row, #colour)).\n:- modeb(1, flag(+row)).");
    for algorithm in ATTRIBUTE_LEARNERS {
        let clauses = definition(&problem, algorithm).clauses;
        let called = clauses
            .iter()
            .flat_map(|clause| &clause.body)
            .map(|literal| literal.predicate().unwrap().name.name())
            .collect_vec();
        assert!(called.iter().all(|name| ["top", "side", "flag"].contains(name)), "{called:?}");
    }
}

#[test]
fn stated_bounds_are_obeyed() {
    let problem = Concept::new(4, 300, Shape::default())
        .problem("% hornsmith: max-body 3\n% hornsmith: max-clauses 2\n% hornsmith: noise 40");
    for algorithm in ATTRIBUTE_LEARNERS {
        let clauses = definition(&problem, algorithm).clauses;
        assert!((1..=2).contains(&clauses.len()), "{}", algorithm.name());
        for clause in &clauses {
            assert!(
                clause.body.len() <= 3
                    && coverage::of_clause(&problem.engine, clause, &problem.negatives).count_ones(..) <= 40
            );
        }
    }
}

#[test]
fn one_more_clause_covers_its_seed_and_extends_its_start() {
    let problem = problem(&format!("{TENNIS}play(D) :- outlook(D, overcast)."));
    let (seed, start) = (term("play(day10)").as_value().unwrap(), clause("play(D) :- outlook(D, sunny)"));
    for algorithm in ATTRIBUTE_LEARNERS {
        let one = |seed, start| {
            let learned = learn(&problem, algorithm, &Request::new(Goal::Clause { seed, start })).unwrap();
            learned.clauses.into_iter().exactly_one().unwrap_or_else(|_| panic!("{}", algorithm.name()))
        };
        assert!(coverage::of_clause(&problem.engine, &one(Some(seed), None), &[seed])[0], "{}", algorithm.name());
        assert_eq!(one(None, Some(start.clone())), clause("play(D) :- outlook(D, sunny), humidity(D, normal)"));
        let rest = definition(&problem, algorithm).clauses;
        assert!(!rest.is_empty() && rest.iter().all(|new| subsumes(&problem.theory[0], new).is_none()));
    }
}

#[test]
fn a_cancelled_search_says_so() {
    let cancel = Cancel::default();
    let problem = problem_with(TENNIS, &cancel);
    cancel.cancel();
    for algorithm in ATTRIBUTE_LEARNERS.into_iter().chain([Algorithm::Golem, Algorithm::Cigol]) {
        let learned = definition(&problem, algorithm);
        assert!(learned.stop.is_early() && learned.clauses.is_empty(), "{}", algorithm.name());
    }
}

#[test]
fn each_learner_leaves_a_trace_of_its_search() {
    let problem = problem(TENNIS);
    for algorithm in ATTRIBUTE_LEARNERS {
        let trace = Trace::recording();
        let learned = learn(&problem, algorithm, &Request { trace: &trace, ..Request::new(Goal::Definition) }).unwrap();
        let steps = trace.into_steps();
        let accepted =
            steps.iter().filter_map(|step| if let Step::Accept(clause) = step { Some(clause) } else { None });
        assert!(
            accepted.eq(&learned.clauses) && steps.iter().any(|step| matches!(step, Step::Node(_) | Step::Tree(_)))
        );
    }
}

#[test]
fn the_pessimistic_estimate_is_the_accuracy_less_its_own_deviations() {
    for (positive, negative) in [(1, 0), (9, 1), (600, 400)] {
        let (estimate, size) = (prune::pessimistic(Counts { positive, negative }), (positive + negative) as f64);
        let deviation = (estimate * (1.0 - estimate) / size).sqrt();
        assert!((positive as f64 / size - 1.96 * deviation - estimate).abs() < 1e-9);
    }
}

#[test]
fn the_version_space_of_enjoy_sport_has_the_textbook_boundaries() {
    let problem = problem(ENJOY_SPORT);
    let space = version_space::of(&problem).unwrap().remove(0);
    assert_snapshot!(text_of(&problem, &[space.specific]), @"enjoy(Day) :- day(Day, sunny, warm, _, strong, _, _).");
    assert_snapshot!(text_of(&problem, &space.general), @r"
    enjoy(Day) :- day(Day, sunny, _, _, _, _, _).
    enjoy(Day) :- day(Day, _, warm, _, _, _, _).
    ");
}

#[test]
fn every_boundary_hypothesis_fits_the_examples() {
    let rows = (0..60).map(|row| (row, row * 37 % 60, row * 23 % 60));
    let label = |x, y| if (15..40).contains(&x) && y < 30 { "pos" } else { "neg" };
    let problem =
        problem(&rows.map(|(row, x, y)| format!("at(r{row}, {x}, {y}). {}(inside(r{row})).", label(x, y))).join("\n"));
    let space = version_space::of(&problem).unwrap().remove(0);
    assert!(!space.general.is_empty());
    for hypothesis in space.general.into_iter().chain([space.specific]) {
        assert_eq!(confusion(&problem, &[hypothesis]).errors(), 0);
    }
}

#[test]
fn an_empty_version_space_names_the_examples_that_empty_it() {
    let collapse = version_space::of(&problem(TENNIS)).unwrap().remove(0).collapse.unwrap();
    let examples = collapse.positives.iter().map(|atom| format!("pos({atom}).")).join(" ");
    let facts = TENNIS.split("pos(play").next().unwrap();
    let alone = problem(&format!("{facts}{examples} neg({}).", collapse.negative));
    assert!(collapse.positives.len() <= 3 && version_space::of(&alone).unwrap()[0].collapse.is_some());
}

#[test]
fn cn2_holds_a_whole_rule_to_the_stated_significance() {
    // The rule covers 3 of the 4 positives among 12 rows: 2 · 3 · ln(3 / 1) = 6.59.
    let rows = (0..12).map(|row| {
        let (label, size) = (if row < 4 { "pos" } else { "neg" }, if row < 3 { "big" } else { "small" });
        format!("{label}(t(r{row})). size(r{row}, {size}).\n")
    });
    let rows: String = rows.collect();
    let theory = |least: f64| {
        let problem = problem(&format!("% hornsmith: significance {least}\n{rows}"));
        definition(&problem, Algorithm::Cn2).clauses.iter().join(" ")
    };
    assert_eq!([6.5, 6.7].map(theory), ["t(A) :- size(A, big).", ""]);
}
