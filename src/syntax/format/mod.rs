//! Formatting. Only white space changes, so every token and comment stays as it was written.

mod gap;
mod layout;
#[cfg(test)]
mod tests;

use itertools::Itertools;
use rayon::prelude::*;

use self::gap::{Gap, Spacing};
use super::lines::{line_end, whole};
use super::{FactRun, Item, ItemKind, Replacement, Source, Span};

/// More changes than this are given as one, which an editor applies faster.
const MAX_REPLACEMENTS: usize = 5000;

/// The formatted text did not read back as the original did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("formatting would change what the file means, so it is left as it is")]
pub struct WouldChangeMeaning;

/// A clause with a syntax error is left alone.
pub fn format(source: &Source) -> Result<Vec<Replacement>, WouldChangeMeaning> {
    let replacements = replacements(source);
    if replacements.is_empty() {
        return Ok(replacements);
    }
    let text = Replacement::apply_all(&replacements, &source.text().to_string());
    if !reads_the_same(source, &Source::new(&text).with_operators(&source.operators_at(0))) {
        return Err(WouldChangeMeaning);
    }
    let is_long = replacements.len() > MAX_REPLACEMENTS;
    Ok(if is_long { vec![Replacement { span: whole(source), text }] } else { replacements })
}

/// A valid clause, formatted.
struct Formatted {
    replacements: Vec<Replacement>,
    is_one_line: bool,
}

fn replacements(source: &Source) -> Vec<Replacement> {
    let (text, line_end) = (source.text().to_string(), line_end(source));
    let spans = source.clause_spans(whole(source));
    let format_clause =
        |&span: &Span| layout::format(&text, &source.sentence(span)?, &source.operators_at(span.start), line_end);
    let clauses: Vec<Option<Formatted>> = spans.par_iter().with_min_len(1000).map(format_clause).collect();

    let mut replacements = Vec::new();
    let mut between = |span: Span, gap: Gap| replacements.extend(gap.replacement(&text, span, line_end));
    // A script's first line is not Prolog.
    let mut end = if text.trim_start_matches('\u{feff}').starts_with('#') {
        text.find(['\r', '\n']).unwrap_or(text.len())
    } else {
        0
    };
    let (mut was_valid, mut was_one_line) = (true, false);
    for (span, clause) in spans.iter().zip(&clauses) {
        let is_one_line = clause.as_ref().is_some_and(|clause| clause.is_one_line);
        // Where a broken clause ends depends on the lines around it.
        if was_valid && clause.is_some() {
            let spacing = if was_one_line && is_one_line { Spacing::Spaces(1) } else { Spacing::NewLine };
            between(Span::new(end, span.start), Gap::between_clauses(spacing));
        }
        (end, was_valid, was_one_line) = (span.end, clause.is_some(), is_one_line);
    }
    if was_valid {
        between(Span::new(end, text.len()), Gap::between_clauses(Spacing::NewLine));
    }
    let inside = clauses.into_iter().flatten().flat_map(|clause| clause.replacements);
    replacements.into_iter().merge_by(inside, |a, b| a.span <= b.span).collect()
}

fn reads_the_same(before: &Source, after: &Source) -> bool {
    let meaning = |source: &Source, Item { span, kind }| match kind {
        ItemKind::Dialect(_) => None,
        ItemKind::Invalid(_) => Some(Err(source.slice(span).into_owned())),
        kind => Some(Ok(kind)),
    };
    let is_same_fact =
        |(&(_, run, row), &(_, other, other_row)): (&(usize, &FactRun, usize), &(usize, &FactRun, usize))| {
            run.predicate == other.predicate
                && run.columns.iter().zip(&other.columns).all(|(a, b)| a[row] == b[other_row])
        };
    let (old, new) = (facts_in_order(before), facts_in_order(after));
    before.items().filter_map(|item| meaning(before, item)).eq(after.items().filter_map(|item| meaning(after, item)))
        && old.len() == new.len()
        && old.iter().zip(&new).all(is_same_fact)
}

/// Each fact's offset, run and row.
fn facts_in_order(source: &Source) -> Vec<(usize, &FactRun, usize)> {
    let mut facts: Vec<_> = source
        .fact_runs()
        .flat_map(|(start, run)| (0..run.rows()).map(move |row| (run.span(start, row).start, run, row)))
        .collect();
    facts.sort_by_key(|&(offset, ..)| offset);
    facts
}
