//! `auto` says how far to trust its theory, and gives none that is chance.

use hornsmith::learn::objective::estimate::Method;
use hornsmith::task::Algorithm::Auto;
use itertools::Itertools;

use super::{Run, worlds};

/// Rows of three attributes. `chance` gives each one's chance of being positive, from its age.
fn customers(seed: u64, count: usize, chance: impl Fn(u32) -> f64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let row = |id: usize| {
        let (age, region, spend) = (random.u32(18..80), random.u32(..4), random.u32(..500));
        let label = if random.f64() < chance(age) { "pos" } else { "neg" };
        format!("age(c{id}, {age}). region(c{id}, r{region}). spend(c{id}, {spend}). {label}(t(c{id})).")
    };
    (0..count).map(row).join("\n")
}

#[test]
fn coin_flips_give_no_rule_and_a_note() {
    let runs = (0..20).map(|seed| Run::new(&customers(seed, 250, |_| 0.4), Auto)).collect_vec();
    let silent = runs.iter().filter(|run| run.learned.clauses.is_empty()).collect_vec();
    assert!(silent.len() >= 19, "{} of 20", silent.len());
    assert!(silent.iter().all(|run| run.learned.remarks.iter().any(|remark| remark.contains("chance"))));
}

#[test]
fn a_rule_far_above_the_base_rate_is_kept_and_a_setting_trades_precision_for_recall() {
    let text = customers(1, 2000, |age| {
        if age > 74 {
            0.4
        } else if age > 62 {
            0.1
        } else {
            0.01
        }
    });
    let covered =
        |setting: &str| Run::new(&format!("{setting}\n{text}"), Auto).learned.assessment.confusion.true_positives;
    let (cautious, bold) = (covered(""), covered("% hornsmith: recall-weight 20"));
    assert!(cautious > 40 && bold > cautious, "{cautious} and {bold}");
}

#[test]
fn the_estimate_is_near_the_accuracy_on_new_examples() {
    let run = Run::new(&worlds::scenes(1, 250, 0.1), Auto);
    let (estimate, really) = (run.learned.estimate.unwrap(), run.accuracy_on(&worlds::scenes(2, 1000, 0.1)));
    assert!(
        estimate.method == Method::CrossValidation && (estimate.accuracy - really).abs() < 0.1,
        "{estimate:?}, {really}"
    );
    assert!(estimate.baseline < estimate.accuracy);
    assert!(run.learned.confidences.iter().all(|confidence| (0.75..1.0).contains(&confidence.unwrap())));
}

#[test]
fn few_examples_name_a_rival_and_the_example_that_would_decide() {
    let facts = "red(a). red(b). red(c). red(x). round(a). round(b). round(c). round(y). flat(d). flat(e). flat(f).";
    let run = Run::new(&format!("{facts} pos(t(a)). pos(t(b)). pos(t(c)). neg(t(d)). neg(t(e)). neg(t(f))."), Auto);
    let rival = &run.learned.rivals[0];
    let (question, is_proved_by_rival) = rival.question.unwrap();
    let proves = |clauses| run.problem.proved_with(clauses, &[question])[0];
    assert_eq!((proves(&rival.clauses), proves(&run.learned.clauses)), (is_proved_by_rival, !is_proved_by_rival));
}
