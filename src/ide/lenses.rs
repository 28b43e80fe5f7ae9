//! The figures above each clause and each target.

use itertools::Itertools;

use super::induce::Induction;
use super::{Analysis, Command, Example, TheoryClause, wording};
use crate::syntax::Span;
use crate::task::{FileId, Location, Target};

/// A file with more clauses than this is data, and the rest get no lens.
const MAX_CLAUSES: usize = 500;
/// How many misclassified examples a summary names.
const NAMED: usize = 5;

#[derive(Clone, Debug)]
pub struct Lens {
    /// Empty, at the start of the text concerned.
    pub span: Span,
    pub title: String,
    pub command: Command,
}

pub fn lenses(analysis: &Analysis, file: FileId) -> Vec<Lens> {
    let lens = |at: Location, title, command| Lens { span: Span::empty(at.span.start), title, command };
    let mut lenses = Vec::new();
    for target in &analysis.task.targets {
        let Some(anchor) = anchor(analysis, target, file) else { continue };
        let summarise = Command::Summarise { target: target.predicate, clause: None };
        lenses.push(lens(anchor, target_title(analysis, target), summarise));
        lenses.push(lens(anchor, "Induce".into(), Command::Induce(Induction::definition(target.predicate))));
    }
    for clause in analysis.theory_in(file).take(MAX_CLAUSES) {
        let summarise = Command::Summarise { target: clause.target.predicate, clause: Some(clause.number()) };
        lenses.push(lens(clause.written.location, clause_title(analysis, clause), summarise));
    }
    lenses.sort_by_key(|lens| lens.span);
    lenses
}

/// What a click on a lens shows: its figures, and the first examples that are classed wrongly.
pub fn summary(analysis: &Analysis, target: &Target, clause: Option<TheoryClause>) -> String {
    let name = |label: &str, is_positive: bool| {
        let concerns = |example: &Example| {
            example.is_positive == is_positive
                && analysis.is_misclassified(*example)
                && clause.is_none_or(|clause| analysis.cover(clause).of(is_positive).contains(example.index))
        };
        let mut atoms = Example::all(target).filter(concerns).map(|example| wording::atom(example.atom()));
        let named = atoms.by_ref().take(NAMED).join(", ");
        (!named.is_empty()).then(|| format!(" {label}: {named}{}.", if atoms.next().is_some() { ", …" } else { "" }))
    };
    let title = match clause {
        Some(clause) => {
            format!("Clause {} of {} {}.", clause.number(), target.predicate, clause_title(analysis, clause))
        }
        None => format!("{}.", target_title(analysis, target)),
    };
    [Some(title), name("Uncovered positives", true), name("Covered negatives", false)].into_iter().flatten().collect()
}

/// Such as `covers 3 of 4 positives (2 only here), 0 of 6 negatives`.
pub(super) fn clause_title(analysis: &Analysis, clause: TheoryClause) -> String {
    let (cover, examples) = (analysis.cover(clause), &clause.target.examples);
    format!(
        "covers {} of {} ({} only here), {} of {}",
        wording::number(cover.positives.count_ones(..) as u64),
        wording::count(examples.positives.len(), "positive"),
        wording::number(analysis.covered_only_by(clause) as u64),
        wording::number(cover.negatives.count_ones(..) as u64),
        wording::count(examples.negatives.len(), "negative"),
    )
}

/// Such as `daughter/2: TP 3, FN 1, FP 0, TN 6`.
pub(super) fn target_title(analysis: &Analysis, target: &Target) -> String {
    let counts = analysis.confusion(target);
    let origin = target.examples.closed_world.map_or("", |world| match world.is_sampled {
        true => " (sampled closed world)",
        false => " (closed world)",
    });
    let (tp, fn_, fp, tn) =
        (counts.true_positives, counts.false_negatives, counts.false_positives, counts.true_negatives);
    format!("{}: TP {tp}, FN {fn_}, FP {fp}, TN {tn}{origin}", target.predicate)
}

/// The target's declaration, else its first example in this file, else its first clause here.
fn anchor(analysis: &Analysis, target: &Target, file: FileId) -> Option<Location> {
    let examples = target.examples.positive_locations.iter().chain(&target.examples.negative_locations).copied();
    let clauses = analysis.theory(target).map(|clause| clause.written.location);
    target.location.into_iter().chain(examples).chain(clauses).find(|location| location.file == file)
}
