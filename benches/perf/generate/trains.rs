//! Trains of two to four cars, after Michalski's.

use super::{Domain, Task};

pub static DOMAIN: Domain = Domain {
    modes: &[
        "eastbound(+train)",
        "has_car(+train, -car)",
        "has_load(+car, -load)",
        "short(+car)",
        "long(+car)",
        "roofless(+car)",
        "roofed(+car)",
        "two_wheels(+car)",
        "three_wheels(+car)",
        "circle(+load)",
        "triangle(+load)",
        "square(+load)",
    ],
    rules: "",
    theory: "eastbound(T) :- has_car(T, C), short(C), roofed(C), has_load(C, L), triangle(L).\n",
    fill: |task| task.add_individuals(train),
};

fn train(task: &mut Task, train: usize) {
    let mut is_eastbound = false;
    for car in 0..task.random.usize(2..=4) {
        let car = format!("c{train}_{car}");
        task.fact("has_car", format_args!("t{train}, {car}"));
        let build = [task.one_of(&["short", "long"], &car), task.one_of(&["roofless", "roofed"], &car)];
        task.one_of(&["two_wheels", "three_wheels"], &car);
        for load in 0..task.random.usize(1..=2) {
            task.fact("has_load", format_args!("{car}, {car}_{load}"));
            let shape = task.one_of(&["circle", "triangle", "square"], format_args!("{car}_{load}"));
            is_eastbound |= build == ["short", "roofed"] && shape == "triangle";
        }
    }
    task.example(format_args!("t{train}"), is_eastbound);
}
