use itertools::Itertools;
use serde_json::{Value, json};

use super::data::{Choice, Cover, Extension, Outcome, View};
use super::grid::MAX_CELLS;
use super::*;
use crate::ide::fixture::Fixture;
use crate::learn::search::trace::TreeNode;

const FAMILY: &str = include_str!("../../examples/family.pl");
const NOISY: &str = include_str!("../../examples/noisy.pl");

fn record(text: &str, algorithm: Algorithm, start: Option<&str>) -> Result<Report, Unfit> {
    let task = Fixture::new(text).analysis.task;
    let (target, cancel) = (&task.targets[0], &Cancel::default());
    Recording { task: &task, target, algorithm, start, cancel, progress: &|_| {}, link: &|_| None }.run()
}

fn choices(report: &Report) -> impl Iterator<Item = (&Cover, &Choice)> {
    report.frames.iter().filter_map(|frame| match &frame.view {
        View::Choice(choice) => Some((&frame.settled, choice)),
        _ => None,
    })
}

fn outcome(report: &Report) -> &Outcome {
    let View::Result(outcome) = &report.frames.last().unwrap().view else { panic!("the result comes last") };
    outcome
}

fn has(cover: &Cover, cell: usize) -> bool {
    char::from(cover.0.as_bytes()[cell / 4]).to_digit(16).unwrap() >> (cell % 4) & 1 == 1
}

fn data_in(html: &str) -> Value {
    let (_, data) = html.split_once("application/json\">").unwrap();
    serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn the_grid_and_the_bindings_agree_with_the_learners_own_counts() {
    let mut whole_tables = 0;
    for task in [FAMILY, NOISY] {
        let report = record(task, Algorithm::Foil, None).unwrap();
        assert!(choices(&report).count() > 1);
        for ((settled, choice), candidate) in choices(&report)
            .flat_map(|step| step.1.candidates.iter().map(move |candidate| (step, candidate)))
            .filter(|(_, candidate)| !candidate.gain.is_cut_short)
        {
            let covered =
                report.examples.iter().enumerate().filter(|&(cell, example)| {
                    has(&candidate.cover, cell) && !(example.positive && has(settled, cell))
                });
            let (positive, negative): (Vec<_>, Vec<_>) = covered.partition(|(_, example)| example.positive);
            let gain = candidate.gain;
            assert_eq!(
                [positive.len() as u64, negative.len() as u64],
                [gain.examples_after.positive, gain.examples_after.negative],
                "{} after {:?}",
                candidate.literal,
                choice.clause
            );
            if choice.bindings.rows.len() as u64 == gain.bindings_before.positive + gain.bindings_before.negative {
                let extended: u32 = candidate.extensions.iter().map(|Extension(count, _)| count).sum();
                assert_eq!(u64::from(extended), gain.bindings_after.positive + gain.bindings_after.negative);
                whole_tables += 1;
            }
        }
    }
    assert!(whole_tables > 0);
}

#[test]
fn a_search_tree_lights_the_literals_of_each_node() {
    let report = record(FAMILY, Algorithm::Progol, None).unwrap();
    let searches = report.frames.iter().filter_map(|frame| match &frame.view {
        View::Search(search) => Some(search),
        _ => None,
    });
    assert!(searches.clone().any(|search| search.is_winner));
    for search in searches {
        let bottom = &search.bottom.as_ref().unwrap().clause.body;
        for node in &search.nodes {
            let lit = node.lit.iter().map(|&literal| bottom[literal].as_str()).collect_vec();
            let unsplit = |literal: &String| literal.replace("_2", "").replace("_3", "");
            assert_eq!(node.clause.body.iter().map(unsplit).collect_vec(), lit);
            assert_eq!(node.parent.map_or(0, |parent| search.nodes[parent].lit.len() + 1), lit.len());
        }
    }
}

#[test]
fn a_search_continues_from_a_clause_to_a_whole_theory() {
    let kept = "grandparent(ann, eve).";
    let start = format!("{kept}\ngrandparent(X, Y) :- \\+ female(Y) .");
    let report = record(FAMILY, Algorithm::Foil, Some(&start)).unwrap();
    let Outcome { new_clauses, confusion, .. } = outcome(&report);
    assert_eq!(new_clauses[0], kept);
    assert!(new_clauses[1].contains("\\+ female(") && new_clauses.len() > 2, "{new_clauses:?}");
    assert_eq!(confusion.errors(), 0);
}

#[test]
fn auto_ends_with_the_theory_that_it_chose() {
    let frames = json!(record(FAMILY, Algorithm::Auto, None).unwrap().frames);
    let [.., verdict, result] = &frames.as_array().unwrap()[..] else { panic!("{frames}") };
    assert_eq!((&verdict["kind"], &verdict["cover"]), (&json!("verdict"), &result["settled"]));
}

#[test]
fn a_start_must_be_a_clause_of_the_target() {
    assert!(record(FAMILY, Algorithm::Foil, Some("grandparent(X, Y) :- parent(X, Z)")).is_ok());
    for start in ["", "other(X).", "grandparent(X, Y) :- ("] {
        assert!(record(FAMILY, Algorithm::Foil, Some(start)).is_err_and(|Unfit(reason)| reason.contains("`start`")));
    }
}

#[test]
fn a_finished_theory_is_learned_again() {
    let task = format!("{FAMILY}grandparent(X, Y) :- parent(X, Z), parent(Z, Y).\n");
    let [finished, fresh] = [&task, FAMILY].map(|text| record(text, Algorithm::Foil, None).unwrap());
    assert_eq!(json!(finished), json!(fresh));
}

#[test]
fn written_clauses_keep_their_names_and_places() {
    let task = format!("{FAMILY}grandparent(Old, Young) :- parent(Old, cleo), parent(cleo, Young).\n");
    let report = record(&task, Algorithm::Foil, None).unwrap();
    let outcome = outcome(&report);
    assert_eq!(outcome.theory[0].clause.head, "grandparent(Old, Young)");
    assert_eq!(outcome.theory[0].origin.as_ref().unwrap().label, format!("main.pl:{}", task.lines().count()));
    assert_eq!((outcome.theory.len(), report.frames[0].left), (outcome.new_clauses.len() + 1, 4));
}

#[test]
fn many_examples_are_counted_in_full_and_drawn_as_a_sample() {
    let example = |n| if n % 2 == 0 { format!("two(e{n}). pos(even(e{n})).") } else { format!("neg(even(e{n})).") };
    let report = record(&(0..20_000).map(example).join("\n"), Algorithm::Foil, None).unwrap();
    assert_eq!((report.examples.len(), outcome(&report).confusion.true_positives), (2 * MAX_CELLS, 10_000));
    assert!(report.html(None).len() < 200_000);
}

#[test]
fn a_large_decision_tree_keeps_its_upper_levels() {
    let node = |number: usize| TreeNode {
        parent: number.checked_sub(1).map(|earlier| earlier / 2),
        test: number.to_string(),
        counts: Vec::new(),
        class: String::new(),
        gains: Vec::new(),
    };
    let tree = tree::view(&(0..1023).map(node).collect_vec());
    assert_eq!((tree.size, tree.leaves, tree.nodes.len()), (1023, 512, 79));
    assert_eq!((tree.nodes[78].parent, tree.nodes[78].hidden_children), (Some(38), 2));
}

#[test]
fn a_tasks_text_stays_data() {
    let atom = "'</script><!--<script>{{nonce}}/*{{script}}*/'";
    let html = record(&format!("p({atom}). pos(t({atom})). neg(t(b))."), Algorithm::Foil, None).unwrap().html(None);
    assert_eq!(data_in(&html)["examples"][0]["text"], json!(format!("t({atom})")));
    assert_eq!(html.matches("<script").count(), 2);
    assert!(Nonce::new("a'; script-src *").is_none());
}
