//! Each built-in and library predicate.

use std::collections::HashSet;

use hornsmith::engine::solver::{is_protected, is_provided, provided_predicates};
use hornsmith::logic::{Predicate, Term};
use itertools::iproduct;

use crate::common::goal;
use crate::programs::differences;
use crate::swipl::{Request, ask, assert_no_differences};

const PROGRAM: &str = include_str!("cases/program.pl");

/// Goals are separated by line ends and by ` ¦ `.
fn cases() -> Vec<&'static str> {
    let lines = include_str!("cases/goals.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('%'));
    lines.flat_map(|line| line.split(" ¦ ")).collect()
}

#[test]
fn every_provided_predicate_has_a_case() {
    let goals = cases().into_iter().map(goal).flat_map(|goal| [goal.conjuncts(), vec![goal]].concat());
    let called: HashSet<Predicate> = goals.filter_map(|goal| goal.predicate()).collect();
    let missing: Vec<Predicate> = provided_predicates().into_iter().filter(|it| !called.contains(it)).collect();
    assert_eq!(missing, []);
}

#[test]
#[ignore = "needs swipl"]
fn cases_are_answered_alike() {
    assert_no_differences(&differences(PROGRAM, &cases()));
}

#[test]
#[ignore = "needs swipl"]
fn arithmetic_agrees() {
    let words = str::split_whitespace;
    let numbers = "0 1 -1 2 -7 12 0.0 -0.0 1.0 2.5 -0.5 1073741824 9007199254740993 9007199254740992.0 \
                   9223372036854775807 -9223372036854775808 18446744073709551616 -100000000000000000000 1.0e308";
    let unary = r"- + abs sign \ msb lsb popcount integer round truncate floor ceiling ceil float float_integer_part
                  float_fractional_part sqrt eval";
    let inexact = "log log10 exp sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh";
    let binary = r"+ - * / // mod rem div gcd lcm /\ \/ xor min max";
    let mut goals = Vec::new();
    goals.extend(iproduct!(words(unary), words(numbers)).map(|(f, x)| format!("X is {f}({x})")));
    goals.extend(
        iproduct!(words(binary), words(numbers), words(numbers)).map(|(f, x, y)| format!("X is {f}({x}, {y})")),
    );
    // The last digit of these depends on the platform's library.
    let small = "0 1 -1 2 -7 0.0 1.0 2.5 -0.5";
    goals.extend(iproduct!(words(inexact), words(small)).map(|(f, x)| format!("X is round({f}({x}) * 1.0e9)")));
    goals.extend(iproduct!(words(small), words(small)).map(|(x, y)| format!("X is round(atan2({x}, {y}) * 1.0e9)")));
    let exponents = "0 1 -1 2 -2 63 64 0.0 2.0 0.5";
    goals.extend(
        iproduct!(words("** ^ << >>"), words(small), words(exponents)).map(|(f, x, y)| format!("X is {f}({x}, {y})")),
    );
    goals.extend(
        iproduct!(words("< =:= @< =="), words(numbers), words(numbers)).map(|(f, x, y)| format!("{x} {f} {y}")),
    );
    // SWI-Prolog's own division overflows.
    goals.retain(|goal| !goal.ends_with("/(-9223372036854775808, -1)"));
    assert_no_differences(&differences("", &goals.iter().map(String::as_str).collect::<Vec<_>>()));
}

fn predicates_found_by(program: &str, goal: &str) -> Vec<Predicate> {
    let goal = format!("findall(N/A, ({goal}), L), throw(L)");
    let reply = ask([Request::Load(program), Request::Solve(&goal)]).remove(1);
    let found: Vec<Term> = reply.list_items().unwrap()[0].args()[0].list_items().unwrap();
    found.iter().map(|indicator| Predicate::from_indicator(indicator).unwrap()).collect()
}

#[test]
#[ignore = "needs swipl"]
fn the_protected_predicates_are_those_that_swipl_refuses() {
    let program =
        "system_goal(N, A, G) :- current_predicate(system:N/A), \\+ sub_atom(N, 0, 1, _, $), functor(G, N, A).";
    let all = predicates_found_by(program, "system_goal(N, A, _)");
    let refused = "system_goal(N, A, G), \
                   catch((assertz(scratch:(G :- fail)), fail), error(permission_error(_, _, _), _), true)";
    let refused = predicates_found_by(program, refused);
    assert!(refused.len() > 100);
    let wrong: Vec<&Predicate> = all.iter().filter(|it| is_protected(**it) != refused.contains(it)).collect();
    assert!(wrong.is_empty(), "{wrong:?}");
    assert!(refused.into_iter().all(is_provided));
}
