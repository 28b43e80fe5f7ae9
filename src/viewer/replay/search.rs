//! A search tree, cut down to the branches worth drawing, and the bottom clause that bounds it.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::Replay;
use crate::learn::search::trace;
use crate::learn::space::naming;
use crate::logic::subsumption::subsumes;
use crate::logic::{Clause, Term, Value};
use crate::viewer::data::{Bottom, Node, SearchTree};
use crate::viewer::text;

const MAX_NODES: usize = 30;
const MAX_CHILDREN: usize = 3;
const MAX_BOTTOM_LITERALS: usize = 120;
/// How many of the best nodes are compared with the accepted clause.
const MAX_COMPARED: usize = 200;

#[derive(Clone, Copy)]
pub struct Seed<'a> {
    pub example: Value,
    pub bottom: &'a Clause,
}

pub fn bottom(replay: &Replay, seed: Seed) -> Bottom {
    bottom_showing(replay, seed, &first_literals(seed).collect_vec())
}

/// `accepted` is the clause that this round of the covering loop ends with.
pub fn view(replay: &Replay, seed: Option<Seed>, nodes: &[&trace::Node], accepted: Option<&Clause>) -> SearchTree {
    let ranked = (0..nodes.len()).sorted_by(|&a, &b| nodes[b].score.total_cmp(&nodes[a].score)).collect_vec();
    let leaders = || ranked.iter().take(MAX_COMPARED).copied();
    let winner = accepted.and_then(|accepted| {
        // A beam may add the last literal without a node for it. With seeds, another one's search may have won.
        let on_the_way = |&node: &usize| seed.is_none() && subsumes(&nodes[node].clause, accepted).is_some();
        let furthest = || leaders().filter(on_the_way).max_by_key(|&node| nodes[node].clause.size());
        leaders().find(|&node| subsumes(accepted, &nodes[node].clause).is_some()).or_else(furthest)
    });
    let best = winner.unwrap_or(ranked[0]);
    let drawn = worth_drawing(nodes, &ranked, best);
    let used = drawn.iter().flat_map(|&node| nodes[node].from_bottom.iter().copied());
    let literals = seed.into_iter().flat_map(first_literals).chain(used).sorted().dedup().collect_vec();
    let bottom_names = seed.map(|seed| naming::all_variable_names(seed.bottom, &replay.bias));
    let children = nodes.iter().filter_map(|node| node.parent).counts();

    let mut all_names: Vec<Vec<String>> = Vec::new();
    let node = |&number: &usize| {
        let node = nodes[number];
        let drawn_parent = parent(nodes, number).and_then(|parent| drawn.binary_search(&parent).ok());
        let extended = drawn_parent.filter(|&parent| node.clause.body.starts_with(&nodes[drawn[parent]].clause.body));
        let names = match seed.zip(bottom_names.as_ref()) {
            Some((seed, names)) if node.from_bottom.len() == node.clause.body.len() => names_from(seed, names, node),
            _ => text::names_after(extended.map_or(&[], |parent| &all_names[parent]), &node.clause, &replay.bias),
        };
        all_names.push(names.clone());
        let cover = replay.grid.covered_by(&replay.engine, &node.clause);
        let negatives = cover.ones().filter(|&cell| !replay.grid.cells[cell].is_positive).count() as u64;
        let inherits =
            parent(nodes, number).is_some_and(|parent| nodes[parent].covers.negative == node.covers.negative);
        let drawn_children = drawn.iter().filter(|&&child| nodes[child].parent == Some(number)).count();
        Node {
            parent: drawn_parent,
            turn: number + 1,
            clause: text::clause(&node.clause, &names),
            lit: node.from_bottom.iter().filter_map(|literal| literals.binary_search(literal).ok()).collect(),
            covers: node.covers,
            is_bound: node.pruned.is_some() && inherits && negatives != node.covers.negative,
            score: if node.score.is_finite() { node.score } else { 0.0 },
            pruned: node.pruned.map(crate::viewer::steps::reason),
            hidden_children: children.get(&number).map_or(0, |all| all - drawn_children),
            cover: replay.grid.encode(&cover),
        }
    };
    SearchTree {
        bottom: seed.map(|seed| bottom_showing(replay, seed, &literals)),
        nodes: drawn.iter().map(node).collect(),
        best: drawn.binary_search(&best).unwrap_or(0),
        is_winner: winner.is_some(),
        searched: nodes.len(),
        pruned: nodes.iter().filter(|node| node.pruned.is_some()).count(),
    }
}

fn first_literals(seed: Seed) -> std::ops::Range<usize> {
    0..seed.bottom.body.len().min(MAX_BOTTOM_LITERALS)
}

fn bottom_showing(replay: &Replay, seed: Seed, literals: &[usize]) -> Bottom {
    let body = literals.iter().filter_map(|&literal| seed.bottom.body.get(literal).cloned()).collect_vec();
    let index = replay.recording.target.examples.positives.iter().position(|&example| example == seed.example);
    Bottom {
        seed: replay.example(seed.example, true, index),
        cell: replay.grid.cells.iter().position(|cell| cell.atom == seed.example),
        left_out: seed.bottom.body.len() - body.len(),
        clause: text::clause(
            &Clause::new(seed.bottom.head.clone(), body),
            &naming::all_variable_names(seed.bottom, &replay.bias),
        ),
    }
}

fn parent(nodes: &[&trace::Node], node: usize) -> Option<usize> {
    nodes[node].parent.filter(|&parent| parent < node)
}

/// The path to `best`, a pruned rival and the strongest ones at each fork on it, and then the highest scores elsewhere.
fn worth_drawing(nodes: &[&trace::Node], ranked: &[usize], best: usize) -> Vec<usize> {
    let ancestry = |node| std::iter::successors(Some(node), |&node| parent(nodes, node));
    let path: BTreeSet<usize> = ancestry(best).collect();
    let mut drawn = path.clone();
    let rivals = ranked.iter().filter(|&&node| parent(nodes, node).is_none_or(|parent| path.contains(&parent)));
    let pruned = rivals.clone().filter(|&&node| nodes[node].pruned.is_some()).unique_by(|&&node| nodes[node].parent);
    for &node in pruned.chain(rivals).chain(ranked) {
        let missing = ancestry(node).take_while(|node| !drawn.contains(node)).collect_vec();
        let Some(&branch) = missing.last() else { continue };
        let siblings = drawn.iter().filter(|&&other| nodes[other].parent == nodes[branch].parent).count();
        if siblings < MAX_CHILDREN && drawn.len() + missing.len() <= MAX_NODES {
            drawn.extend(missing);
        }
    }
    drawn.into_iter().collect()
}

/// Each of the node's variables is named after the bottom clause's variable that it stands for.
fn names_from(seed: Seed, bottom_names: &[String], node: &trace::Node) -> Vec<String> {
    let occurrences = |literal: &Term| {
        let mut vars = Vec::new();
        literal.for_each_var(&mut |var| vars.push(var as usize));
        vars
    };
    let mut wanted = vec!["V".to_owned(); node.clause.var_count() as usize];
    let images = node.from_bottom.iter().filter_map(|&literal| seed.bottom.body.get(literal));
    for (literal, image) in node.clause.literals().zip(std::iter::once(&seed.bottom.head).chain(images)) {
        for (var, image) in occurrences(literal).into_iter().zip(occurrences(image)) {
            wanted[var].clone_from(&bottom_names[image]);
        }
    }
    text::distinct(wanted)
}
