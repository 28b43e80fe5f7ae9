//! The figures above each clause and each target.

use itertools::Itertools;

use crate::ide::assists::induce::Induction;
use crate::ide::explain::counts::{clause_title, target_title};
use crate::ide::{Analysis, Command, Example, TheoryClause, wording};
use crate::logic::Value;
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
    let name = |label: &str, atoms: &mut dyn Iterator<Item = Value>| {
        let named = atoms.take(NAMED).map(wording::atom).join(", ");
        (!named.is_empty()).then(|| format!(" {label}: {named}{}.", if atoms.next().is_some() { ", …" } else { "" }))
    };
    let assessment = analysis.assessment(target);
    let missed = Example::all(target)
        .filter(|&example| example.is_positive && clause.is_none() && analysis.is_misclassified(example));
    let covered =
        clause.map_or_else(|| assessment.covered_negatives.clone(), |clause| analysis.covered_negatives(clause));
    let covered_label =
        if analysis.task.is_positive_only(target) { "Covered unlabelled atoms" } else { "Covered negatives" };
    let unresolved = assessment.unresolved.iter().filter(|_| clause.is_none());
    let lists = [
        name("Uncovered positives", &mut missed.map(|example| example.atom())),
        name(covered_label, &mut covered.into_iter()),
        name("Neither proved nor failed", &mut unresolved.map(|&(example, _)| example)),
    ];
    let title = match clause {
        Some(clause) => {
            format!("Clause {} of {} {}.", clause.number(), target.predicate, clause_title(analysis, clause))
        }
        None => format!("{}.", target_title(analysis, target)),
    };
    [title].into_iter().chain(lists.into_iter().flatten()).collect()
}

/// The target's declaration, else its first example in this file, else its first clause here.
fn anchor(analysis: &Analysis, target: &Target, file: FileId) -> Option<Location> {
    let examples = target.examples.positive_locations.iter().chain(&target.examples.negative_locations).copied();
    let clauses = analysis.theory(target).map(|clause| clause.written.location);
    target.location.into_iter().chain(examples).chain(clauses).find(|location| location.file == file)
}
