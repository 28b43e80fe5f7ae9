//! What `auto` makes of data with gaps, dates, numbered rows and many values.

use hornsmith::engine::Cancel;
use hornsmith::learn::{self, Goal, Request, suggest};
use hornsmith::logic::Clause;
use hornsmith::task::Algorithm::{Auto, Foil};
use itertools::Itertools;

use super::{Run, task};

/// `row` gives a row's facts and whether it is positive.
fn rows(count: usize, mut row: impl FnMut(usize, &mut fastrand::Rng) -> (String, bool)) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let line = |number: usize| {
        let (facts, is_positive) = row(number, &mut random);
        format!("{facts} {}(t(r{number})).\n", if is_positive { "pos" } else { "neg" })
    };
    (0..count).map(line).collect()
}

fn theory(text: &str) -> String {
    Run::new(text, Auto).theory()
}

#[test]
fn a_mark_for_a_missing_number_leaves_one_guarded_threshold() {
    let text = rows(40, |row, _| match row % 13 {
        5 => (format!("age(r{row}, null)."), false),
        _ => (format!("age(r{row}, {}).", 3 * row), row >= 20),
    });
    assert_eq!(theory(&text), "t(X) :- age(X, Age), number(Age), Age >= 59.\n");
    assert_eq!(Run::new(&text, Foil).learned.assessment.confusion.errors(), 0);
}

#[test]
fn no_number_of_values_switches_a_column_off() {
    let text = rows(600, |row, _| (format!("state(r{row}, s{}).", row % 60), row % 60 == 7));
    assert_eq!(theory(&text), "t(X) :- state(X, s7).\n");
}

#[test]
fn one_rule_among_facts_keeps_the_constants() {
    let text = rows(30, |row, _| (format!("colour(r{row}, {}).", ["red", "green", "blue"][row % 3]), row % 3 == 0));
    assert_eq!(theory(&format!("{text}colour(X, green) :- leaf(X). leaf(z).")), "t(X) :- colour(X, red).\n");
}

#[test]
fn two_columns_are_compared_and_dates_get_a_cut_off() {
    let orders = rows(40, |row, random| {
        let (promised, delay) = (random.i32(10..300), random.i32(-4..5));
        (format!("order(r{row}, {promised}, {}).", promised + delay), delay > 0)
    });
    assert_eq!(theory(&orders), "t(X) :- order(X, Y, Z), Y < Z.\n");
    let dates = rows(36, |row, _| (format!("joined(r{row}, '{}-{:02}-15').", 2020 + row / 12, row % 12 + 1), row < 15));
    assert_eq!(theory(&dates), "t(X) :- joined(X, Joined), Joined @< '2021-04-15'.\n");
}

#[test]
fn a_set_of_values_is_one_test() {
    let text = rows(200, |row, _| (format!("town(r{row}, c{}).", row % 10), [1, 4, 6, 7].contains(&(row % 10))));
    assert_eq!(theory(&text), "t(X) :- town(X, Town), memberchk(Town, [c1, c4, c6, c7]).\n");
}

/// Customers and orders are both numbered from 1, and an age lies among either.
fn orders() -> String {
    let (mut random, mut orders) = (fastrand::Rng::with_seed(2), 0);
    let customer = |id: usize| {
        let states = (0..random.usize(..7)).map(|_| if random.bool() { "late" } else { "fine" }).collect_vec();
        let order = |state: &&str| {
            orders += 1;
            format!("order({orders}, {id}, {state}).")
        };
        let label = if states.iter().filter(|&&state| state == "late").count() >= 3 { "pos" } else { "neg" };
        format!(
            "customer({id}, north, {}). {} {label}(leaves({id})).",
            random.usize(20..60),
            states.iter().map(order).join(" ")
        )
    };
    (1..=150).map(customer).join("\n")
}

#[test]
fn numbered_tables_join_by_their_keys_and_are_counted() {
    assert_eq!(theory(&orders()), "leaves(X) :- aggregate_all(count, order(_, X, late), Count), Count >= 3.\n");
}

#[test]
fn completion_offers_what_auto_can_say() {
    let problem = Run::new(&orders(), Auto).problem;
    let best = suggest::literals(&problem, &Clause::fact(problem.target.most_general_goal()), 1).remove(0);
    assert!(
        best.literal.conjuncts()[0].as_aggregate().is_some() && best.gain.examples_after.negative == 0,
        "{}",
        best.literal
    );
}

#[test]
fn a_declared_bias_holds_until_a_setting_widens_it() {
    let declared = format!(":- modeh(1, leaves(+c)). :- modeb(*, order(-o, +c, #state)).\n{}", orders());
    assert!(!theory(&declared).contains("aggregate_all"));
    assert!(theory(&format!("% hornsmith: aggregates on\n{declared}")).contains("aggregate_all(count"));
}

#[test]
fn a_cycle_in_the_data_gets_a_table_directive() {
    let links = "link(a, b). link(b, c). link(c, a). link(c, d). link(d, e). link(f, g).";
    let pairs = itertools::iproduct!("abc".chars(), "abcde".chars()).chain([('d', 'e'), ('f', 'g')]);
    let run =
        Run::new(&format!("{links}\n{}", pairs.map(|(from, to)| format!("pos(reach({from}, {to})).")).join(" ")), Auto);
    assert!(run.theory().starts_with(":- table reach/2.\nreach(X, Y) :- link(X, Y).\n"), "{}", run.theory());
    assert_eq!(run.learned.assessment.confusion.errors(), 0);
}

#[test]
fn a_target_may_call_one_that_is_learned_before_it() {
    let generation = |child: usize| {
        let (parents, grandparents) =
            ([2 * child, 2 * child + 1], (4 * child..4 * child + 4).filter(move |_| child < 8));
        let examples = grandparents.map(|old| format!("pos(grandparent(p{old}, p{child}))."));
        let examples = examples.chain(parents.map(|parent| format!("pos(parent(p{parent}, p{child})).")));
        format!("father(p{}, p{child}). mother(p{}, p{child}). {}", parents[0], parents[1], examples.format(" "))
    };
    let task = task(&(1..16).map(generation).join("\n"));
    let targets = task.targets.iter().collect_vec();
    let results = learn::learn_each(&task, &targets, &Cancel::default(), &Request::new(Goal::Definition)).unwrap();
    let [(_, grandparent), (parent, _)] = &results[..] else { panic!("two targets") };
    assert!(grandparent.clauses.len() == 1 && grandparent.clauses[0].calls(parent.target), "{:?}", grandparent.clauses);
}

#[test]
fn a_hyphen_in_a_name_is_pointed_out() {
    let text = rows(8, |row, _| (format!("leaf-shape(r{row}, oval). smell(r{row}, s{}).", row % 2), row % 2 == 0));
    assert!(Run::new(&text, Auto).learned.remarks.iter().any(|remark| remark.contains("`leaf_shape`")));
}
