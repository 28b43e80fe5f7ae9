//! What can be folded: clauses, predicates, comments and sections.

use super::symbols::defined_in;
use crate::syntax::lines::whole;
use crate::syntax::{ItemKind, Source, Span, lexing};
use crate::task::dialect::answer_set;
use crate::task::{FileId, FileRole, Task};

/// In a larger file, single facts and comments are not looked at.
const MAX_DETAILED_BYTES: usize = 1 << 20;
const MAX_FOLDS: usize = 5000;

/// Lines count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fold {
    pub first_line: usize,
    pub last_line: usize,
    pub is_comment: bool,
}

/// In order of first line. Editors keep one fold per line, so of two the outer is given.
pub fn folds(task: &Task, file: FileId) -> Vec<Fold> {
    let source = &task.files[file].source;
    let (mut spans, mut comments) = (Vec::new(), Vec::new());
    if task.files[file].role == FileRole::AnswerSet {
        spans.extend(answer_set::read(&source.text().to_string()).iter().map(|statement| statement.span));
    } else if source.text().len_bytes() <= MAX_DETAILED_BYTES {
        spans = source.clause_spans(whole(source));
        comments = comment_blocks(source, &spans);
    } else {
        spans.extend(source.items().map(|item| item.span));
    }
    if task.files[file].role != FileRole::AnswerSet {
        spans.extend(defined_in(source).iter().map(|symbol| symbol.span).chain(sections(source)));
    }
    let line = |offset| source.text().byte_to_line(offset);
    let fold = |span: Span, is_comment| Fold { first_line: line(span.start), last_line: line(span.end), is_comment };
    let all = spans.into_iter().map(|span| fold(span, false)).chain(comments.into_iter().map(|span| fold(span, true)));
    let mut folds: Vec<Fold> = all.filter(|fold| fold.first_line < fold.last_line).collect();
    folds.sort_by_key(|fold| (fold.first_line, std::cmp::Reverse(fold.last_line)));
    folds.dedup_by_key(|fold| fold.first_line);
    folds.truncate(MAX_FOLDS);
    folds
}

/// The runs of comments between clauses, on lines of their own with no empty one between.
fn comment_blocks(source: &Source, clauses: &[Span]) -> Vec<Span> {
    let starts = [0].into_iter().chain(clauses.iter().map(|clause| clause.end));
    let ends = clauses.iter().map(|clause| clause.start).chain([source.text().len_bytes()]);
    let mut blocks: Vec<Span> = Vec::new();
    for (start, end) in starts.zip(ends).filter(|(start, end)| end - start > 2) {
        let line = |offset| source.text().byte_to_line(offset);
        for comment in
            lexing::comments(&source.slice(Span::new(start, end))).into_iter().map(|comment| comment.shifted(start))
        {
            match blocks.last_mut() {
                Some(block) if block.end > start && line(comment.start) <= line(block.end) + 1 => {
                    block.end = comment.end
                }
                _ if start > 0 && line(comment.start) == line(start) => {}
                _ => blocks.push(comment),
            }
        }
    }
    blocks
}

/// From `:- begin_bg` to `:- end_bg`, `:- if` to `:- endif`, and the like.
fn sections(source: &Source) -> Vec<Span> {
    let (mut open, mut spans) = (Vec::new(), Vec::new());
    for item in source.items() {
        let ItemKind::Directive(goal) = &item.kind else { continue };
        match goal.predicate().map_or("", |called| called.name.name()) {
            name if name == "if" || name.starts_with("begin_") => open.push(item.span.start),
            name if name == "endif" || name.starts_with("end_") => {
                spans.extend(open.pop().map(|start| Span::new(start, item.span.end)))
            }
            _ => {}
        }
    }
    spans
}
