//! What is listed and named, on small files.

use itertools::Itertools;

use super::{atoms, discover};
use crate::learn::discover::Options;

fn each(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).join("\n") + "\n"
}

fn couples() -> String {
    each(20, |n| format!("married(h{n}, w{n}). married(w{n}, h{n})."))
}

#[track_caller]
fn check(text: &str, missing: &[&str], suspect: &[&str]) {
    let (_, findings) = discover(text, &Options::default());
    assert_eq!(atoms(&findings.missing), missing);
    assert_eq!(atoms(&findings.suspect), suspect);
}

fn listed(text: &str, options: &Options) -> Vec<String> {
    let (mined, findings) = discover(text, options);
    mined.listed(&findings).map(|pattern| pattern.text()).collect()
}

#[test]
fn half_of_a_symmetric_pair_is_missing() {
    let text = couples() + "married(kim, lee).";
    check(&text, &["married(lee, kim)"], &[]);
    check(&format!("% hornsmith: target married/2\n{text}"), &["married(lee, kim)"], &[]);
    let (mined, findings) = discover(&text, &Options::default());
    let finding = &findings.missing[0];
    assert_eq!(mined.patterns[finding.pattern].text(), "married(A, B) :- married(B, A).");
    assert_eq!(finding.because[0].to_value().to_string(), "married(kim, lee)");
}

#[test]
fn a_fact_is_blamed_if_its_other_half_would_break_a_key() {
    check(&(couples() + "married(h1, w2)."), &[], &["married(h1, w2)"]);
}

#[test]
fn what_is_excepted_denied_or_proved_is_not_missing() {
    for settled in [
        "% hornsmith: exception married(lee, kim)",
        "neg(married(lee, kim)).",
        ":- table married/2.\nmarried(A, B) :- married(B, A).",
    ] {
        check(&format!("{}married(kim, lee).\n{settled}\n", couples()), &[], &[]);
    }
}

#[test]
fn both_sides_of_a_conflict_are_named_unless_something_tells_them_apart() {
    let homes = each(40, |n| format!("lives(p{n}, c{}).", n % 5)) + "lives(p0, c1).\n";
    check(&homes, &[], &["lives(p0, c0)", "lives(p0, c1)"]);
    check(&format!("{homes}% hornsmith: exception lives(p0, c1)\n"), &[], &[]);
    let spouses = each(20, |n| format!("wed(p{n}, p{m}). wed(p{m}, p{n}).", m = n + 20));
    check(&(homes + &spouses), &[], &["lives(p0, c1)"]);
}

#[test]
fn nobody_is_both() {
    let sexes = each(15, |n| format!("male(m{n}). female(f{n}).")) + "female(m3).\n";
    check(&sexes, &[], &["female(m3)", "male(m3)"]);
    let tastes = each(400, |n| format!("{}(p{}, d{}).", ["likes", "dislikes"][n * n / 7 % 2], n / 20, n % 20));
    assert!(
        listed(&tastes, &Options::default())
            .iter()
            .any(|text| text.starts_with("false :- ") && text.contains("dislikes(A, B)"))
    );
}

#[test]
fn a_mistyped_value_comes_with_its_correction() {
    let rows = each(60, |n| format!("order(o{n}, city{}, land{}).", n % 10, if n == 7 { 0 } else { n % 5 }));
    let cells =
        each(60, |n| format!("city(o{n}, city{}). land(o{n}, land{}).", n % 10, if n == 7 { 0 } else { n % 5 }));
    for (text, wrong, right) in
        [(rows, "order(o7, city7, land0)", "order(o7, city7, land2)"), (cells, "land(o7, land0)", "land(o7, land2)")]
    {
        let suspect = discover(&text, &Options::default()).1.suspect;
        assert_eq!(atoms(&suspect), [wrong]);
        assert_eq!(suspect[0].counterpart.as_ref().unwrap().to_value().to_string(), right);
    }
}

#[test]
fn transitivity_and_rules_of_wide_predicates_are_found() {
    let order = (0..20).flat_map(|chain| {
        (0..5).array_combinations().map(move |[a, b]| format!("before(e{chain}_{a}, e{chain}_{b})."))
    });
    assert_eq!(
        listed(&order.collect_vec().join("\n"), &Options::default()),
        ["before(A, B) :- before(A, C), before(C, B)."]
    );
    let sales =
        each(40, |n| format!("sold(s{0}, b{n}, i{1}). bought(b{n}, s{0}, i{1}). owns(b{n}, i{1}).", n % 7, n % 11));
    let rules = listed(&sales, &Options::default());
    for rule in ["bought(A, B, C) :- sold(B, A, C).", "owns(A, B) :- sold(_, A, B)."] {
        assert!(rules.iter().any(|listed| listed == rule), "{rules:#?}");
    }
}

#[test]
fn constants_are_used_on_request() {
    let text = each(90, |n| format!("lives(p{n}, c{}). speaks(p{n}, l{}).", n % 3, n % 3));
    let has_rule = |constants| {
        listed(&text, &Options { constants, ..Options::default() }).contains(&"speaks(A, l1) :- lives(A, c1).".into())
    };
    assert_eq!([false, true].map(has_rule), [false, true]);
}

#[test]
fn a_lower_threshold_names_what_less_sure_rules_derive() {
    let text = couples() + &each(15, |n| format!("married(a{n}, b{n})."));
    let missing = |min_confidence| discover(&text, &Options { min_confidence, ..Options::default() }).1.missing.len();
    assert_eq!([None, Some(0.7)].map(missing), [0, 15]);
}

#[test]
fn each_limit_that_is_reached_has_a_note() {
    let wide = format!("wide({}).", (0..65).join(","));
    assert!(discover(&wide, &Options::default()).0.notes[0].contains("wide/65"));
    assert!(
        discover(&couples(), &Options { timeout: Some(0.0), ..Options::default() }).0.notes[0].contains("time limit")
    );
}

#[test]
fn a_misspelled_name_is_one_mistake_and_not_two_missing_facts() {
    let friends = each(30, |n| {
        format!("friend(a{0}, b{n}). friend(b{n}, a{0}). friend(a{0}, b{1}). friend(b{1}, a{0}).", n % 9, n / 3)
    });
    let slip = "friend(maria, lee). friend(lee, maira). friend(maria, a1). friend(a1, maria).";
    check(&(friends + slip), &["friend(lee, maria)"], &["friend(lee, maira)"]);
}

#[test]
fn a_small_file_keeps_its_rule_through_a_few_slips() {
    let pairs = each(11, |n| format!("married(h{n}, w{n}). married(w{n}, h{n})."));
    check(
        &(pairs + "married(a, b). married(c, d). married(e, f)."),
        &["married(b, a)", "married(d, c)", "married(f, e)"],
        &[],
    );
}

#[test]
fn values_that_merely_coincide_give_nothing() {
    let amount = |n: usize, every: usize| if n.is_multiple_of(every) { 1000 + n } else { 0 };
    let mostly_zero =
        each(600, |n| format!("a(r{n}, {}). b(r{n}, {}).", amount(n, 2), amount(n, 2) * 7 + usize::from(n % 50 == 1)));
    let mut random = fastrand::Rng::with_seed(1);
    let people = (0..600).map(|n| format!("born(p{n}, name{}, {}).", random.u32(..100), random.u32(..1500))).join("\n");
    check(&(mostly_zero + &people), &[], &[]);
}
