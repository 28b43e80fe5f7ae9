//! Lists of numbers, seen through a background of recursive rules and arithmetic.

use itertools::Itertools;

use super::{Domain, Task};

pub static DOMAIN: Domain = Domain {
    modes: &[
        "lucky(+ticket)",
        "numbers(+ticket, -list)",
        "ordered(+list, -list)",
        "reversed(+list, -list)",
        "first(+list, -int)",
        "total(+list, -int)",
        "collatz_steps(+int, -int)",
        "prime(+int)",
        "even(+int)",
    ],
    rules: include_str!("lists.pl"),
    theory: "lucky(T) :- numbers(T, L), ordered(L, S), first(S, N), prime(N).\n",
    fill: |task| task.add_individuals(ticket),
};

fn ticket(task: &mut Task, ticket: usize) {
    let numbers = (0..task.random.usize(5..=30)).map(|_| task.random.u32(2..10_000)).collect_vec();
    task.fact("numbers", format_args!("t{ticket}, {numbers:?}"));
    let is_prime = |&number: &u32| (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor));
    task.example(format_args!("t{ticket}"), numbers.iter().min().is_some_and(is_prime));
}
