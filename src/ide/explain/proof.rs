//! The proof of a goal, rebuilt one clause at a time.

use itertools::Itertools;

use super::{run_prefix, show};
use crate::engine::{Limits, Part};
use crate::ide::{Analysis, Line, TheoryClause, wording};
use crate::logic::{Term, Value};
use crate::task::{Location, WrittenClause};

const MAX_LINES: usize = 40;
const MAX_DEPTH: usize = 6;
/// How many literals a one-line reason names.
const MAX_REASONS: usize = 8;

/// The tree, a line for each goal with its depth, linked to the facts and clauses that it uses.
pub fn lines(analysis: &Analysis, atom: Value) -> Vec<(usize, Line)> {
    let mut tree = Tree { analysis, ancestors: Vec::new(), lines: Vec::new() };
    tree.add(&atom.into(), wording::atom(atom));
    tree.lines
}

/// The clause's body as it stands in the first proof of `atom`, such as `parent(ann, tom), female(ann)`.
pub fn because(analysis: &Analysis, clause: TheoryClause, atom: Value, limits: Limits) -> Option<String> {
    let body = proved_body(analysis, clause.written, &[atom.into()], limits).filter(|body| !body.is_empty())?;
    let named = body.iter().take(MAX_REASONS).map(|literal| show(literal, clause.written)).join(", ");
    Some(if body.len() > MAX_REASONS { named + ", …" } else { named })
}

/// Where a ground fact is written.
fn fact_location(analysis: &Analysis, fact: Value) -> Option<Location> {
    let (predicate, args) = (fact.predicate()?, fact.args());
    analysis.task.files.iter().enumerate().find_map(|(file, known)| {
        known.source.fact_runs().filter(|(_, run)| run.predicate == predicate).find_map(|(block_start, run)| {
            Some(Location { file, span: run.span(block_start, find_row(&run.columns, args)?) })
        })
    })
}

fn find_row(columns: &[Vec<Value>], args: &[Value]) -> Option<usize> {
    let Some(first) = columns.first() else { return Some(0) };
    let is_match = |&row: &usize| columns.iter().zip(args).all(|(column, &arg)| column[row] == arg);
    first.iter().positions(|&cell| cell == args[0]).find(is_match)
}

struct Tree<'a> {
    analysis: &'a Analysis,
    /// The goals that the current one helps to prove, and then the current one.
    ancestors: Vec<Term>,
    lines: Vec<(usize, Line)>,
}

impl<'a> Tree<'a> {
    fn add(&mut self, goal: &Term, text: String) {
        let (analysis, depth, line) = (self.analysis, self.ancestors.len(), Line::default().code(text));
        if self.lines.len() >= MAX_LINES {
            return self.lines.extend((self.lines.len() == MAX_LINES).then(|| (depth, "…".into())));
        }
        self.ancestors.push(goal.clone());
        match self.support(goal) {
            Some((written, body)) if !body.is_empty() => {
                let line = line.text(" by the clause at ").link(analysis.place(written.location));
                self.lines.push((depth, if depth < MAX_DEPTH { line } else { line.text(" …") }));
                for literal in body.iter().filter(|_| depth < MAX_DEPTH) {
                    self.add(literal, show(literal, written));
                }
            }
            support => {
                let location =
                    support.map(|(written, _)| written.location).or_else(|| fact_location(analysis, goal.as_value()?));
                let place = location.map(|location| analysis.place(location));
                self.lines.push((depth, place.into_iter().fold(line, |line, place| line.text(" ").link(place))));
            }
        }
        self.ancestors.pop();
    }

    /// The first clause that proves `goal`, with its body. `None` for a ground fact and for a built-in.
    fn support(&self, goal: &Term) -> Option<(&'a WrittenClause, Vec<Term>)> {
        let analysis = self.analysis;
        for part in analysis.task.program.definition(goal.predicate()?)?.parts() {
            match part {
                Part::Facts(facts)
                    if goal.as_value().is_some_and(|fact| find_row(facts.columns(), fact.args()).is_some()) =>
                {
                    break;
                }
                Part::Facts(_) => {}
                Part::Rule(rule) => {
                    let written = analysis.task.clause(rule.id?);
                    if let Some(body) = proved_body(analysis, written, &self.ancestors, Limits::DEFAULT) {
                        return Some((written, body));
                    }
                }
            }
        }
        None
    }
}

/// The body in the first proof of the last of `goals` that does not go round in a circle, as tabling allows.
fn proved_body(analysis: &Analysis, written: &WrittenClause, goals: &[Term], limits: Limits) -> Option<Vec<Term>> {
    let mut body = Vec::new();
    let outcome = run_prefix(analysis, written, (goals.last()?, written.clause.body.len()), limits, |answer| {
        body = written.clause.body.iter().map(|literal| answer.apply(literal)).collect();
        body.iter().any(|literal| goals.contains(literal))
    });
    outcome?.is_proved().then_some(body)
}
