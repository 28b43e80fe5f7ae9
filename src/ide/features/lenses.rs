//! The figures above each clause and each target.

use itertools::Itertools;

use crate::ide::assists::induce::Induction;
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

/// Such as `covers 3 of 4 positives (2 only here), 0 of 6 negatives`.
pub fn clause_title(analysis: &Analysis, clause: TheoryClause) -> String {
    let confusion = &analysis.confusion(clause.target);
    let noun = if analysis.task.is_positive_only(clause.target) { "unlabelled atom" } else { "negative" };
    format!(
        "covers {} of {} ({} only here), {}{} of {}{}",
        wording::number(analysis.cover(clause).positives.count_ones(..) as u64),
        wording::count(confusion.positives(), "positive"),
        wording::number(analysis.covered_only_by(clause) as u64),
        if confusion.is_sampled { "about " } else { "" },
        wording::number(analysis.negatives_covered_by(clause)),
        wording::count(confusion.negatives() + confusion.unlabelled, noun),
        wording::unresolved(confusion).map(|counts| format!("; the theory has {counts}")).unwrap_or_default(),
    )
}

/// Such as `daughter/2: TP 3, FN 1, FP 0, TN 6`.
pub fn target_title(analysis: &Analysis, target: &Target) -> String {
    let counts = analysis.confusion(target);
    let about = if counts.is_sampled { "about " } else { "" };
    let negatives = match analysis.task.is_positive_only(target) {
        true => format!("{about}{} of {} unlabelled", counts.unlabelled_covered, counts.unlabelled),
        false => format!("FP {about}{}, TN {about}{}", counts.false_positives, counts.true_negatives),
    };
    let unresolved = wording::unresolved(&counts).map(|text| format!(", {text}")).unwrap_or_default();
    let origin = match target.examples.closed_world {
        _ if counts.is_sampled => " (estimated from a sample)",
        Some(_) if !analysis.task.is_positive_only(target) => " (closed world)",
        _ => "",
    };
    format!(
        "{}: TP {}, FN {}, {negatives}{unresolved}{origin}",
        target.predicate, counts.true_positives, counts.false_negatives
    )
}

/// The target's declaration, else its first example in this file, else its first clause here.
fn anchor(analysis: &Analysis, target: &Target, file: FileId) -> Option<Location> {
    let examples = target.examples.positive_locations.iter().chain(&target.examples.negative_locations).copied();
    let clauses = analysis.theory(target).map(|clause| clause.written.location);
    target.location.into_iter().chain(examples).chain(clauses).find(|location| location.file == file)
}
