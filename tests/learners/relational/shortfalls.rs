//! When nothing good is found, the answer names the cause.

use hornsmith::task::Algorithm::{Auto, Foil, Progol};

use super::Run;
use super::worlds::FAMILY;

fn check(text: &str, cause: &str) -> Run {
    for algorithm in [Foil, Progol] {
        let remarks = Run::new(text, algorithm).learned.remarks;
        assert!(remarks.iter().any(|remark| remark.contains(cause)), "{algorithm:?}: {remarks:?}");
    }
    let run = Run::new(text, Auto);
    assert!(
        run.learned.remarks.iter().any(|remark| remark.contains(cause)),
        "{:?}\n{}",
        run.learned.remarks,
        run.theory()
    );
    assert!(run.learned.clauses.iter().all(|clause| clause.head.as_value().is_none()), "an example is no theory");
    run
}

#[test]
fn a_bound_is_too_tight() {
    let text = ":- modeh(1, t(+a)). :- modeb(*, p(+a)). :- modeb(*, q(+a)). :- set(clauselength, 2).
        p(a). p(b). p(c). p(e). q(a). q(b). q(d). q(f). pos(t(a)). pos(t(b)). neg(t(c)). neg(t(d)). neg(t(e)). neg(t(f)).";
    let run = check(text, "too tight");
    assert_eq!(run.learned.nearest_miss.unwrap().body.len(), 2);
}

#[test]
fn no_mode_reaches_an_argument() {
    check(
        &format!(":- modeh(1, grandparent(+person, +persn)). :- modeb(*, parent(+person, -person)).\n{FAMILY}"),
        "no mode reaches argument 2",
    );
}

#[test]
fn labels_conflict() {
    check("p(a). p(b). q(c). pos(t(a)). pos(t(c)). neg(t(c)). neg(t(d)).", "`t(c)` is both positive and negative");
}

#[test]
fn an_example_has_no_facts() {
    let text = ":- modeh(1, t(+a)). :- modeb(*, p(+a)).\n% hornsmith: negation off\np(a). p(b). pos(t(a)). pos(t(zed)). neg(t(c)). neg(t(d)).";
    check(text, "says nothing about `t(zed)`");
}

#[test]
fn the_bias_names_an_undefined_predicate() {
    check(
        &format!(":- modeh(1, grandparent(+person, +person)). :- modeb(*, parnet(+person, -person)).\n{FAMILY}"),
        "`parnet/2`",
    );
}
