//! Five generations of one size, in which each child has two random parents.

use super::{Domain, Task};

const GENERATIONS: usize = 5;

pub static DOMAIN: Domain = Domain {
    modes: &["grandfather(+person, +person)", "parent(+person, -person)", "male(+person)", "female(+person)"],
    rules: "",
    theory: "grandfather(X, Y) :- parent(X, Z), parent(Z, Y), male(X).\n",
    fill,
};

fn fill(task: &mut Task) {
    // Everyone has a sex, and all but the founders two parents. Even numbers are men.
    let couples = task.wanted_facts.div_ceil(2 * (3 * GENERATIONS - 2)).max(2);
    let (width, people) = (2 * couples, 2 * couples * GENERATIONS);
    let mut parents = vec![[0; 2]; width];
    for person in 0..people {
        task.fact(["male", "female"][person % 2], format_args!("p{person}"));
        if person >= width {
            let elders = (person / width - 1) * width;
            parents.push([0, 1].map(|sex| elders + 2 * task.random.usize(..couples) + sex));
            parents[person].iter().for_each(|parent| task.fact("parent", format_args!("p{parent}, p{person}")));
        }
    }
    task.draw_examples(|task| {
        let child = task.random.usize(2 * width..people);
        let parent = parents[child][task.random.usize(..2)];
        // Most negatives are near misses.
        let elder = match task.random.usize(..6) {
            0 => task.random.usize(..people),
            1 => parent,
            2 => parents[parent][1],
            _ => parents[parent][0],
        };
        let is_grandfather = parents[child].iter().any(|&parent| parents[parent][0] == elder);
        task.example(format_args!("p{elder}, p{child}"), is_grandfather);
    });
}
