//! A decision tree, cut down to its upper levels if it is large.

use itertools::Itertools;

use super::data::{Branch, Tree};
use crate::learn::search::trace::TreeNode;

const MAX_NODES: usize = 80;
const MAX_CHILDREN: usize = 12;
const MAX_GAINS: usize = 12;

pub fn view(nodes: &[TreeNode]) -> Tree {
    let children = (1..nodes.len()).filter_map(|node| Some((nodes[node].parent?, node))).into_group_map();
    let children_of = |node: usize| children.get(&node).map_or(&[][..], Vec::as_slice);
    // Breadth first: each entry is a node and its parent's place in this list.
    let mut drawn = Vec::from_iter((!nodes.is_empty()).then_some((0, None)));
    let mut branches = Vec::new();
    while let Some(&(number, parent)) = drawn.get(branches.len()) {
        let (node, all) = (&nodes[number], children_of(number));
        let shown = Some(all.len().min(MAX_CHILDREN)).filter(|shown| drawn.len() + shown <= MAX_NODES).unwrap_or(0);
        drawn.extend(all[..shown].iter().map(|&child| (child, Some(branches.len()))));
        branches.push(Branch {
            parent,
            test: node.test.clone(),
            counts: node.counts.clone(),
            class: node.class.clone(),
            gains: node.gains.iter().take(MAX_GAINS).cloned().collect(),
            is_leaf: all.is_empty(),
            hidden_children: all.len() - shown,
        });
    }
    Tree { nodes: branches, size: nodes.len(), leaves: nodes.len() - children.len() }
}
