//! The support of every short rule over binary predicates, in one pass over the triangles of the facts' graph.
//!
//! `h(A, B) :- p(A, C), q(B, C)` is supported by each edge `h` whose ends have a common neighbour by `p` and `q`.

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Candidate;
use crate::engine::Cancel;
use crate::learn::discover::Facts;
use crate::learn::discover::pattern::literal;
use crate::logic::{Clause, Term, Var};

/// Twice a table's position, plus one if the edge is followed backwards.
type Label = u32;

pub(super) struct Graph<'f> {
    facts: &'f Facts,
    /// By table, the two nodes of each binary fact.
    ends: Vec<Vec<[u32; 2]>>,
    /// Each node's neighbours, in order.
    edges: Vec<(u32, Label)>,
    /// Where each node's edges start, and the last one's end.
    starts: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Body {
    /// From A to B.
    Edge(Label),
    /// Both from A to B.
    Parallel(Label, Label),
    /// From A and from B to a third node.
    Path(Label, Label),
}

/// For each body, the last fact that it was counted for, and how many there were.
#[derive(Default)]
struct Tally(FxHashMap<Body, (usize, usize)>);

/// Whether [`Graph::candidates`] deals with the rule, once it is closed.
pub(super) fn is_covered(rule: &Clause) -> bool {
    let is_edge = |literal: &Term| matches!(&literal.args()[..], [Term::Var(_), Term::Var(_)]);
    rule.body.len() <= 2 && rule.literals().all(is_edge)
}

impl<'f> Graph<'f> {
    pub fn new(facts: &'f Facts) -> Self {
        let mut numbers = FxHashMap::default();
        let mut ends: Vec<Vec<[u32; 2]>> = Vec::new();
        for table in &facts.tables {
            let mut node = |value| {
                let next = numbers.len() as u32;
                *numbers.entry(value).or_insert(next)
            };
            ends.push(match table.relation.columns() {
                [from, to] => from.iter().zip(to).map(|(&from, &to)| [node(from), node(to)]).collect(),
                _ => Vec::new(),
            });
        }
        let mut starts = vec![0; numbers.len() + 1];
        drop(numbers);
        ends.iter().flatten().flatten().for_each(|&node| starts[node as usize] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);

        // Filling each node's stretch from the back turns its end into its start.
        let mut edges = vec![(0, 0); starts[starts.len() - 1]];
        for (pairs, table) in ends.iter().zip(0..) {
            for (from, edge) in pairs.iter().flat_map(|&[a, b]| [(a, (b, 2 * table)), (b, (a, 2 * table + 1))]) {
                starts[from as usize] -= 1;
                edges[starts[from as usize]] = edge;
            }
        }
        let mut rest = &mut edges[..];
        let stretches = starts.array_windows().filter_map(|[start, end]| rest.split_off_mut(..end - start));
        stretches.collect_vec().into_par_iter().for_each(|stretch| stretch.sort_unstable());
        Self { facts, ends, edges, starts }
    }

    /// The rules for one head that have enough support.
    pub fn candidates(&self, table: usize, max_body: usize, cancel: &Cancel) -> Vec<Candidate> {
        let (head, own_label) = (&self.facts.tables[table], 2 * table as Label);
        let candidate = |(body, (_, support)): (Body, (usize, usize))| {
            let body = match body {
                Body::Edge(only) if only != own_label => vec![self.literal(only, 0, 1)],
                Body::Parallel(first, second) if first != own_label && second != own_label => {
                    vec![self.literal(first, 0, 1), self.literal(second, 0, 1)]
                }
                Body::Path(from_a, from_b) => vec![self.literal(from_a, 0, 2), self.literal(from_b, 1, 2)],
                _ => return None,
            };
            let rule = Clause::new(literal(head.predicate, [0, 1]), body);
            (rule.body.len() <= max_body).then_some(Candidate { rule, support, is_exact: true })
        };
        let frequent = self.tally(table, cancel).0.into_iter().filter(|(_, (_, count))| *count >= head.min_support());
        frequent.sorted_unstable().filter_map(candidate).collect()
    }

    /// Marks the neighbours of the end that has more, once for all its facts, and walks those of the other end.
    fn tally(&self, table: usize, cancel: &Cancel) -> Tally {
        let oriented = |&[a, b]: &[u32; 2]| match self.neighbours(a).len() >= self.neighbours(b).len() {
            true => (a, b, true),
            false => (b, a, false),
        };
        let facts = self.ends[table].iter().map(oriented).sorted_unstable().collect_vec();
        // For each neighbour of the hub, one more than the position of its first edge.
        let mut marks = vec![0u32; if facts.is_empty() { 0 } else { self.starts.len() }];
        let (mut tally, mut fact) = (Tally::default(), 0);
        for same_hub in facts.chunk_by(|a, b| a.0 == b.0) {
            let around = self.neighbours(same_hub[0].0);
            around.iter().enumerate().rev().for_each(|(at, &(node, _))| marks[node as usize] = at as u32 + 1);
            let labels_to = |node: u32| {
                let first = (marks[node as usize] as usize).checked_sub(1)?;
                Some(around[first..].iter().take_while(move |edge| edge.0 == node).map(|edge| edge.1))
            };
            for &(_, other, is_hub_first) in same_hub {
                if fact % 1024 == 0 && cancel.is_cancelled() {
                    return Tally::default();
                }
                fact += 1;
                let direct = labels_to(other).into_iter().flatten().map(|label| label ^ Label::from(!is_hub_first));
                direct.clone().for_each(|label| tally.count(Body::Edge(label), fact));
                for [a, b] in direct.array_combinations() {
                    tally.count(Body::Parallel(a.min(b), a.max(b)), fact);
                }
                for &(third, near) in self.neighbours(other) {
                    let Some(labels) = labels_to(third) else { continue };
                    for far in labels {
                        tally.count(if is_hub_first { Body::Path(far, near) } else { Body::Path(near, far) }, fact);
                    }
                }
            }
            around.iter().for_each(|&(node, _)| marks[node as usize] = 0);
        }
        tally
    }

    #[inline]
    fn neighbours(&self, node: u32) -> &[(u32, Label)] {
        &self.edges[self.starts[node as usize]..self.starts[node as usize + 1]]
    }

    fn literal(&self, label: Label, from: Var, to: Var) -> Term {
        literal(
            self.facts.tables[label as usize / 2].predicate,
            if label.is_multiple_of(2) { [from, to] } else { [to, from] },
        )
    }
}

impl Tally {
    /// Facts are numbered from 1.
    #[inline]
    fn count(&mut self, body: Body, fact: usize) {
        let (last, count) = self.0.entry(body).or_default();
        *count += usize::from(std::mem::replace(last, fact) != fact);
    }
}
