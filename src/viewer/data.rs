//! What the page is drawn from. `page/types.d.ts` describes the same shapes.

use serde::Serialize;

use crate::engine::gain::{Counts, Gain};
use crate::learn::objective::confusion::Confusion;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub(super) target: String,
    pub(super) task: String,
    pub(super) algorithm: &'static str,
    pub(super) start: Option<String>,
    pub(super) totals: Counts,
    pub(super) is_closed_world: bool,
    /// Whether the steps count on a sample of the closed world.
    pub(super) is_sampled: bool,
    /// Whether the negatives are only unlabelled atoms.
    pub(super) is_positive_only: bool,
    /// Those in the grid, positives first.
    pub(super) examples: Vec<Example>,
    pub(super) frames: Vec<Frame>,
}

#[derive(Serialize)]
pub struct Example {
    pub text: String,
    pub positive: bool,
    pub origin: Option<Origin>,
}

/// Where something is written.
#[derive(Clone, Serialize)]
pub struct Origin {
    pub label: String,
    pub link: Option<serde_json::Value>,
}

/// A set of the grid's examples, as hexadecimal digits of four examples each, lowest bit first.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cover(pub String);

#[derive(Clone, Debug, Serialize)]
pub struct ClauseText {
    pub head: String,
    pub body: Vec<String>,
}

/// A clause of a theory, with what it covers of all the examples.
#[derive(Clone, Serialize)]
pub struct Member {
    pub clause: ClauseText,
    /// `None` for a clause of an invented predicate.
    pub covers: Option<Counts>,
    pub cover: Cover,
    pub origin: Option<Origin>,
}

#[derive(Serialize)]
pub struct Frame {
    /// What the theory covered before this step.
    pub settled: Cover,
    /// How many positives it left uncovered, counting those outside the grid.
    pub left: usize,
    #[serde(flatten)]
    pub view: View,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum View {
    Start {
        algorithm: &'static str,
        theory: Vec<Member>,
    },
    NewClause {
        uncovered: usize,
    },
    Choice(Choice),
    Bottom(Bottom),
    Search(SearchTree),
    Tree(Tree),
    Rewrite {
        operation: &'static str,
        story: &'static str,
        from: Vec<ClauseText>,
        to: Vec<ClauseText>,
        left_out: usize,
        cover: Option<Cover>,
    },
    Accept {
        member: Member,
        newly_covered: usize,
        bindings: Bindings,
    },
    Verdict {
        theory: Vec<ClauseText>,
        left_out: usize,
        cover: Option<Cover>,
    },
    Remark {
        text: String,
    },
    Omitted {
        steps: usize,
    },
    Result(Outcome),
}

#[derive(Serialize)]
pub struct Choice {
    pub clause: ClauseText,
    pub cover: Cover,
    pub reason: &'static str,
    pub added: Vec<String>,
    pub candidates: Vec<Candidate>,
    pub bindings: Bindings,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Candidate {
    pub literal: String,
    pub is_chosen: bool,
    pub value: f64,
    pub gain: Gain,
    pub cover: Cover,
    pub new_variables: Vec<String>,
    /// One for each row of the choice's bindings.
    pub extensions: Vec<Extension>,
}

#[derive(Default, Serialize)]
pub struct Bindings {
    pub variables: Vec<String>,
    pub rows: Vec<Row>,
}

#[derive(Serialize)]
pub struct Row {
    pub positive: bool,
    pub values: Vec<String>,
}

/// How many ways a literal extends a binding, and the new variables' values in the first.
#[derive(Debug, PartialEq, Serialize)]
pub struct Extension(pub u32, pub Vec<String>);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Bottom {
    pub seed: Example,
    /// The seed's place in the grid.
    pub cell: Option<usize>,
    pub clause: ClauseText,
    pub left_out: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SearchTree {
    pub bottom: Option<Bottom>,
    /// A parent comes before its children.
    pub nodes: Vec<Node>,
    pub best: usize,
    /// `best` leads to the next clause that is accepted, and does not just have the highest score.
    pub is_winner: bool,
    pub searched: usize,
    pub pruned: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Node {
    pub parent: Option<usize>,
    /// Its turn in the search, from 1.
    pub turn: usize,
    pub clause: ClauseText,
    /// Its literals' places in the bottom clause as that is shown.
    pub lit: Vec<usize>,
    pub covers: Counts,
    /// It was cut off before its negatives were counted, so their count is its parent's.
    pub is_bound: bool,
    pub score: f64,
    pub pruned: Option<&'static str>,
    pub hidden_children: usize,
    pub cover: Cover,
}

#[derive(Serialize)]
pub struct Tree {
    /// A parent comes before its children.
    pub nodes: Vec<Branch>,
    pub size: usize,
    pub leaves: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Branch {
    pub parent: Option<usize>,
    pub test: String,
    pub counts: Vec<(String, usize)>,
    pub class: String,
    pub gains: Vec<(String, f64)>,
    pub is_leaf: bool,
    pub hidden_children: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    pub theory: Vec<Member>,
    pub left_out: usize,
    /// In full, the clauses that are not yet in the task's files.
    pub new_clauses: Vec<String>,
    pub confusion: Confusion,
    /// What the theory covers, in words.
    pub summary: String,
    pub measures: Vec<(&'static str, Option<f64>)>,
    pub misclassified: Vec<Example>,
    pub remarks: Vec<String>,
    pub nearest_miss: Option<ClauseText>,
}
