//! An attribute table, with a class that three rules decide.

use super::{Domain, Task};

const NOMINAL: [(&str, &[&str]); 5] = [
    ("colour", &["red", "green", "blue", "grey"]),
    ("shape", &["round", "flat", "tall"]),
    ("finish", &["matt", "gloss"]),
    ("material", &["wood", "steel", "glass", "clay", "wool"]),
    ("origin", &["north", "south", "east", "west"]),
];

pub static DOMAIN: Domain = Domain {
    // Popper's bias has no constants, so there each value has a predicate that names it.
    modes: &[
        "sold(+item)",
        "colour(+item, -colour)",
        "shape(+item, -shape)",
        "finish(+item, -finish)",
        "material(+item, -material)",
        "origin(+item, -origin)",
        "price(+item, -price)",
        "weight(+item, -weight)",
        "is_red(+colour)",
        "is_round(+shape)",
        "is_gloss(+finish)",
        "is_glass(+material)",
        "is_cheap(+price)",
    ],
    rules: "",
    theory: "\
sold(I) :- colour(I, red), shape(I, round).
sold(I) :- finish(I, gloss), price(I, P), P < 30.
sold(I) :- material(I, glass), shape(I, round).
",
    fill,
};

fn fill(task: &mut Task) {
    if task.needs_named_constants {
        for predicate in ["is_red", "is_round", "is_gloss", "is_glass"] {
            task.fact(predicate, &predicate["is_".len()..]);
        }
        (0..30).for_each(|price| task.fact("is_cheap", price));
    }
    task.add_individuals(item);
}

fn item(task: &mut Task, item: usize) {
    let [colour, shape, finish, material, _] = NOMINAL.map(|(attribute, values)| {
        let value = values[task.random.usize(..values.len())];
        task.fact(attribute, format_args!("i{item}, {value}"));
        value
    });
    let [price, _] = ["price", "weight"].map(|attribute| {
        let value = task.random.u32(..100);
        task.fact(attribute, format_args!("i{item}, {value}"));
        value
    });
    let is_sold = (shape == "round" && (colour == "red" || material == "glass")) || (finish == "gloss" && price < 30);
    task.example(format_args!("i{item}"), is_sold);
}
