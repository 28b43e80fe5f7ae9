//! Reachability in many small acyclic graphs, which takes recursion.

use itertools::Itertools;

use super::{Domain, Task};

const NODES: usize = 12;

pub static DOMAIN: Domain = Domain {
    modes: &["reaches(+node, +node)", "edge(+node, -node)", "red(+node)", "blue(+node)", "reaches(+node, +node)"],
    rules: "",
    theory: "reaches(X, Y) :- edge(X, Y).\nreaches(X, Y) :- edge(X, Z), reaches(Z, Y).\n",
    fill,
};

fn fill(task: &mut Task) {
    // For each node of each graph, a bit for each node that it reaches.
    let mut graphs: Vec<[u16; NODES]> = Vec::new();
    while graphs.is_empty() || task.fact_count < task.wanted_facts {
        let (first, mut reached) = (graphs.len() * NODES, [0; NODES]);
        for from in (0..NODES).rev() {
            task.one_of(&["red", "blue"], format_args!("n{}", first + from));
            let ends = [from + task.random.usize(1..=4), from + task.random.usize(1..=6)];
            for to in ends.into_iter().dedup().filter(|&to| to < NODES) {
                task.fact("edge", format_args!("n{}, n{}", first + from, first + to));
                reached[from] |= 1 << to | reached[to];
            }
        }
        graphs.push(reached);
    }
    task.draw_examples(|task| {
        let [graph, from, to] = [graphs.len(), NODES, NODES].map(|count| task.random.usize(..count));
        let first = graph * NODES;
        task.example(format_args!("n{}, n{}", first + from, first + to), graphs[graph][from] >> to & 1 == 1);
    });
}
