//! Whole literals for a target's clause.

use std::time::Duration;

use super::{Completion, CompletionKind};
use crate::engine::Cancel;
use crate::ide::assists::complete_clause::{HalfWritten, variables_in};
use crate::ide::db::cursor::{Cursor, Position};
use crate::ide::explain::gain;
use crate::ide::{Analysis, wording};
use crate::learn::search::trace::Candidate;
use crate::learn::suggest;
use crate::logic::Term;
use crate::syntax::Span;
use crate::syntax::lines::rest_of_line;
use crate::task::{Algorithm, FileId};

const OFFERED: usize = 40;
/// How many are ranked, so that those that start with what is typed are among them.
const RANKED: usize = 2000;
/// Bounds the ranking when background rules do not terminate.
const PATIENCE: Duration = Duration::from_secs(2);
/// For the search behind ghost text, which the next keystroke cancels anyway.
pub const INLINE_BUDGET: Duration = Duration::from_millis(500);

/// Text to show after the cursor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InlineCompletion {
    /// What is typed of the first literal, with which `text` starts.
    pub span: Span,
    pub text: String,
}

/// Recursive calls on smaller inputs, then the best Foil_Gain first.
pub(super) fn ranked(analysis: &Analysis, file: FileId, cursor: &Cursor, cancel: &Cancel) -> Option<Vec<Completion>> {
    let (clause, source, cancel) =
        (clause_at(analysis, file, cursor)?, analysis.source(file), cancel.with_time_limit(PATIENCE));
    let problem = clause.problem(&analysis.task, &cancel)?;
    let candidates = suggest::literals(&problem, &clause.text.clause, RANKED);
    let (typed, taken) = (source.slice(cursor.word), variables_in(source, cursor.clause_start, cursor.word));
    let starts_as_typed =
        |literal: &Term| literal.predicate().is_some_and(|called| called.name.name().starts_with(&*typed));
    let item = |literal: &Term, summary: String, detail: String| {
        let mut continuation = clause.text.continuation(std::slice::from_ref(literal), &problem.bias, &taken, false);
        Completion {
            summary,
            renamed: continuation.renamed,
            ..Completion::new(continuation.literals.remove(0), CompletionKind::Literal, detail)
        }
    };
    let completion = |Candidate { literal, gain }: &Candidate| {
        let sampled = if gain.is_cut_short { " (sampled)" } else { "" };
        let is_recursive = clause.text.clause.with_literal(literal.clone()).is_recursive();
        let basis = if is_recursive { ", with the recursive call answered by the positives" } else { "" };
        let detail = format!("Foil_Gain {}, {}{sampled}{basis}", wording::gain(gain.value()), gain::effect(gain));
        let covers = gain.examples_after;
        let summary = format!("gain {} · {} pos, {} neg{sampled}", gain::value(gain), covers.positive, covers.negative);
        item(literal, summary, detail)
    };
    let calls = suggest::recursive_calls(&problem, &clause.text.clause);
    let recursive = calls.iter().filter(|call| starts_as_typed(call));
    let recursive =
        recursive.map(|call| item(call, "recursive call".into(), "The recursive call on a smaller input".into()));
    let others = candidates.iter().filter(|it| starts_as_typed(&it.literal) && !calls.contains(&it.literal));
    let best = recursive.chain(others.take(OFFERED).map(completion));
    (!cancel.is_cancelled()).then(|| best.collect())
}

/// The rest of the best clause that starts as the one at `offset` does, if it is found before `cancel` stops the
/// search.
pub fn inline_completion(
    analysis: &Analysis,
    file: FileId,
    offset: usize,
    cancel: &Cancel,
) -> Option<InlineCompletion> {
    let source = analysis.source(file);
    let (cursor, after) = (Cursor::at(source, offset)?, rest_of_line(source, offset));
    let next_line = rest_of_line(source, offset + after.len());
    let goes_on = next_line.starts_with([' ', '\t']) && !next_line.trim().is_empty();
    let stop = match after.trim() {
        "" if !goes_on => ".",
        "." => "",
        _ => return None,
    };
    let clause = clause_at(analysis, file, &cursor)?;
    let rest = clause.search_with(Algorithm::Foil, &analysis.task, cancel, &|_| {}).ok()?;
    let is_tight = cursor.word.range().is_empty() && !source.text().byte(offset - 1).is_ascii_whitespace();
    let text = format!("{}{}{stop}", if is_tight { " " } else { "" }, rest.literals.join(&clause.text.separator()));
    // Ghost text cannot give a name to a `_` further back.
    (rest.renamed.is_empty() && text.starts_with(&*source.slice(cursor.word)) && !cancel.is_cancelled())
        .then_some(InlineCompletion { span: cursor.word, text })
}

/// The clause so far, unless the cursor is in a literal that is written already.
fn clause_at(analysis: &Analysis, file: FileId, cursor: &Cursor) -> Option<HalfWritten> {
    let Position::Literal { separator } = cursor.position else { return None };
    let next = analysis.source(file).text().byte_slice(cursor.word.end..).chars().next();
    if next.is_some_and(|next| next == '(' || crate::syntax::lexer::continues_name(next)) {
        return None;
    }
    HalfWritten::before(&analysis.task, file, cursor.clause_start, separator)
}
