//! What is reported of a theory is true, and what is printed runs.

use hornsmith::engine::Cancel;
use hornsmith::engine::gain::Counts;
use hornsmith::learn::search::trace::Trace;
use hornsmith::learn::{self, Goal, Problem, Request};
use hornsmith::task::Algorithm::{self, Auto, Cigol, Foil, Golem, Progol};
use itertools::Itertools;

use super::{Run, task};

const RELATIONAL: [Algorithm; 5] = [Auto, Foil, Progol, Golem, Cigol];

fn problem(text: &str) -> Problem {
    let task = task(text);
    Problem::new(&task, &task.targets[0], &Cancel::default())
}

/// 400 people in a line, of whom two parents are dead. A sample of the 160,000 pairs holds neither.
fn guardians() -> String {
    let person = |number: usize| match number {
        100 | 200 => format!("parent(p{number}, p{}).", number + 1),
        _ => format!("parent(p{number}, p{0}). alive(p{number}). pos(guardian(p{number}, p{0})).", number + 1),
    };
    (0..399).map(person).join("\n")
}

#[test]
fn a_closed_world_counts_the_extra_answers_of_a_theory() {
    let confusion = problem(&format!("{}\nguardian(X, Y) :- parent(X, Y).", guardians())).assess(&[]).confusion;
    assert_eq!((confusion.false_positives, confusion.negatives(), confusion.is_sampled), (2, 160_000 - 397, false));
}

#[test]
fn too_many_extra_answers_are_estimated_and_marked() {
    let people = (0..1000).map(|number| format!("person(p{number}).")).join(" ");
    let confusion =
        problem(&format!("{people} pos(t(p0, p1)). t(X, Y) :- person(X), person(Y).")).assess(&[]).confusion;
    assert_eq!((confusion.false_positives, confusion.is_sampled), (999_999, true));
}

#[test]
fn every_learner_is_refuted_by_its_extra_answers() {
    for algorithm in RELATIONAL {
        let run = Run::new(&format!("% hornsmith: nodes 200\n{}", guardians()), algorithm);
        assert!(run.theory().contains("alive("), "{algorithm:?}: {}", run.theory());
        assert_eq!(run.learned.assessment.confusion.errors(), 0, "{algorithm:?}");
    }
}

#[test]
fn an_undecided_proof_and_an_error_are_in_no_cell() {
    let text = "t(a). t(b) :- t(b). t(c) :- _ > 1. pos(t(a)). pos(t(c)). neg(t(b)). neg(t(d)).";
    let confusion = problem(text).assess(&[]).confusion;
    let cells =
        [confusion.true_positives, confusion.false_negatives, confusion.true_negatives, confusion.false_positives];
    assert_eq!(cells, [1, 0, 1, 0]);
    assert_eq!(
        (confusion.undecided, confusion.raised),
        (Counts { positive: 0, negative: 1 }, Counts { positive: 1, negative: 0 })
    );
    assert_eq!(confusion.accuracy(), Some(0.5));
}

#[test]
fn no_clause_is_added_for_a_positive_that_is_undecided_or_behind_a_cut() {
    for written in ["t(X) :- q(X), t(X).", "t(X) :- q(X), !, fail."] {
        let text =
            format!("p(a). p(b). q(c). r(d).\n{written}\npos(t(a)). pos(t(b)). pos(t(c)). neg(t(d)). neg(t(e)).");
        for algorithm in RELATIONAL {
            assert_eq!(Run::new(&text, algorithm).theory(), "t(X) :- p(X).\n", "{algorithm:?} after {written}");
        }
    }
}

#[test]
fn unlabelled_atoms_are_neither_negatives_nor_mistakes() {
    let text = "% hornsmith: positive-only on\np(a). p(b). p(c). q(d). pos(t(a)). pos(t(b)). t(X) :- p(X).";
    let confusion = problem(text).assess(&[]).confusion;
    assert_eq!((confusion.negatives(), confusion.errors(), confusion.unlabelled_covered), (0, 0, 1));
    assert_eq!(confusion.precision(), None);
}

#[test]
fn a_base_case_counts_the_proofs_that_need_it() {
    let links = (0..8).map(|node| format!("link(n{node}, n{}).", node + 1)).join(" ");
    let pairs = (0..9).array_combinations().map(|[from, to]| format!("pos(path(n{from}, n{to})).")).join(" ");
    let run = Run::new(&format!("{links}\n{pairs}"), Foil);
    assert_eq!(run.learned.needed_by.iter().map(|counts| counts.positive).collect_vec(), [36, 28], "{}", run.theory());
}

#[test]
fn a_comparison_that_could_meet_a_missing_value_is_guarded() {
    let row = |number: usize| match number {
        7 => "size(e7, '?'). neg(t(e7)).".to_owned(),
        _ => format!("size(e{number}, {number}). {}(t(e{number})).", if number < 6 { "pos" } else { "neg" }),
    };
    for algorithm in RELATIONAL {
        let text = format!(
            ":- modeh(1, t(+e)). :- modeb(1, size(+e, -n)). :- modeb(1, +n =< #n).\n{}",
            (0..14).map(row).join("\n")
        );
        assert_eq!(Run::new(&text, algorithm).learned.assessment.unresolved, [], "{algorithm:?}");
    }
}

#[test]
fn a_costly_background_rule_is_used() {
    let text = "count(0). count(N) :- N > 0, M is N - 1, count(M).
        heavy(X) :- count(4000), member(X, [a, b, c]).
        thing(a). thing(b). thing(c). thing(d). thing(e). thing(f).
        pos(t(a)). pos(t(b)). pos(t(c)). neg(t(d)). neg(t(e)). neg(t(f)).";
    assert_eq!(Run::new(text, Foil).theory(), "t(Thing) :- heavy(Thing).\n");
}

#[test]
fn a_wide_row_is_searched_in_few_ways() {
    let mut random = fastrand::Rng::with_seed(1);
    let row = |number: usize| {
        let cells = (0..20).map(|_| random.u32(..100)).collect_vec();
        format!(
            "row(e{number}, {}). {}(t(e{number})).",
            cells.iter().join(", "),
            if cells[7] < 40 { "pos" } else { "neg" }
        )
    };
    let run = Run::new(&(0..60).map(row).join("\n"), Foil);
    assert_eq!((run.learned.clauses.len(), run.learned.assessment.confusion.errors()), (1, 0), "{}", run.theory());
}

#[test]
fn tracing_and_threads_change_no_theory() {
    let text = include_str!("../../../examples/noisy.pl");
    for algorithm in [Auto, Foil, Progol] {
        let learn_with = |threads: usize, trace: &Trace| {
            let (problem, request) = (problem(text), Request { trace, ..Request::new(Goal::Definition) });
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| learn::learn(&problem, algorithm, &request).unwrap().clauses)
        };
        assert_eq!(learn_with(1, &Trace::OFF), learn_with(5, &Trace::recording()), "{algorithm:?}");
    }
}

#[test]
fn an_interrupt_leaves_a_counted_theory() {
    let task = task("p(a). q(b). pos(t(a)). pos(t(b)). neg(t(c)). t(X) :- p(X).");
    let cancel = Cancel::default();
    cancel.interrupt().store(true, std::sync::atomic::Ordering::Relaxed);
    let learned =
        learn::learn(&Problem::new(&task, &task.targets[0], &cancel), Auto, &Request::new(Goal::Definition)).unwrap();
    assert_eq!((learned.stop.is_early(), learned.assessment.confusion.true_positives), (true, 1));
}
