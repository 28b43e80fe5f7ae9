//! The answers of random programs.

use fastrand::Rng;
use hornsmith::engine::{Cancel, Limits, Outcome, Program, Solver};
use hornsmith::logic::{Symbol, Term, Value, sym};

use crate::common::{goal, program, renumbered, seeds};
use crate::generate;
use crate::swipl::{MOST_ANSWERS, Request, ask, assert_no_differences};

/// A list with the values of the goal's variables at each answer. If the search does not simply
/// run out, it ends in `thrown(Formal)` or `undecided`.
fn answers(program: &Program, goal: &Term) -> Vec<Term> {
    let mut answers = Vec::new();
    let outcome = Solver::new(program, Limits::DEFAULT, &Cancel::default()).solve(goal, &[], |values| {
        answers.push(Term::list(values.iter().cloned(), Value::NIL.into()));
        answers.len() < MOST_ANSWERS
    });
    match outcome {
        Outcome::Proved | Outcome::Failed => {}
        Outcome::Undecided(_) => answers.push(Symbol::new("undecided").into()),
        Outcome::Error(fault) => {
            let ball = fault.ball.clone().unwrap();
            let formal = ball.args_of(sym::ERROR).map_or(ball, |[formal, _]| formal);
            answers.push(Term::compound(Symbol::new("thrown"), [formal]));
        }
    }
    answers.iter().map(renumbered).collect()
}

/// Describes each goal whose answers, order included, are not those of SWI-Prolog.
pub fn differences(text: &str, goals: &[&str]) -> Vec<String> {
    compare(&[text.to_owned()], goals).into_iter().map(|(_, difference)| difference).collect()
}

fn compare<'a>(texts: &'a [String], goals: &[&str]) -> Vec<(&'a str, String)> {
    let requests =
        |text: &'a String| [Request::Load(text)].into_iter().chain(goals.iter().map(|goal| Request::Solve(goal)));
    let replies = ask(texts.iter().flat_map(requests));
    let mut differences = Vec::new();
    for (text, replies) in texts.iter().zip(replies.chunks(1 + goals.len())) {
        let program = program(text);
        for (query, reply) in goals.iter().zip(&replies[1..]) {
            let theirs: Vec<Term> = reply.list_items().unwrap_or(vec![reply.clone()]).iter().map(renumbered).collect();
            let ours = answers(&program, &goal(query));
            if ours != theirs {
                differences.push((text.as_str(), format!("{query}    ours: {ours:?}    theirs: {theirs:?}")));
            }
        }
    }
    differences
}

fn assert_answered_alike(count: u64, rules: fn(&mut Rng) -> String, goals: &[&str]) {
    let text = |mut rng| generate::facts(&mut rng) + &rules(&mut rng);
    let texts: Vec<String> = seeds(count).map(Rng::with_seed).map(text).collect();
    let differences = compare(&texts, goals).into_iter().map(|(text, difference)| format!("{text}{difference}\n"));
    assert_no_differences(&differences.take(3).collect::<Vec<_>>());
}

#[test]
#[ignore = "needs swipl"]
fn control_constructs() {
    assert_answered_alike(
        500,
        generate::rules,
        &["p0(X, Y)", "p1(X, Y)", "p2(X, Y)", "p2(a, Y)", "p2(X, X)", "p1(1, b)"],
    );
}

#[test]
#[ignore = "needs swipl"]
fn tabling() {
    let goals = [
        "findall(X-Y, t0(X, Y), L0), msort(L0, L), throw(L)",
        "findall(Y, t1(a, Y), L0), msort(L0, L), throw(L)",
        "findall(X, t2(X, X), L0), msort(L0, L), throw(L)",
        "t2(a, b)",
        "t0(1, a), t1(a, 1)",
    ];
    assert_answered_alike(300, generate::tabled_rules, &goals);
}
