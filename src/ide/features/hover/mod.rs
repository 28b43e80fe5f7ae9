//! What the text under the cursor means.

mod generality;
mod patterns;
mod predicate;
pub(super) mod reference;
mod row;
#[cfg(test)]
mod tests;

use crate::ide::explain::{self, counts};
use crate::ide::{Analysis, Markup, TheoryClause};
use crate::syntax::Span;
use crate::task::{FileId, FileRole};

type Provider = fn(&Analysis, FileId, usize) -> Option<Hover>;

/// The first that has something to say is shown.
const PROVIDERS: &[Provider] = &[body_literal, clause_head, example, reference::hover, predicate::hover];

#[derive(Clone, Debug)]
pub struct Hover {
    pub span: Span,
    pub contents: Markup,
}

pub fn hover(analysis: &Analysis, file: FileId, offset: usize) -> Option<Hover> {
    if matches!(analysis.task.files[file].role, FileRole::Table(_)) {
        return row::hover(analysis, file, offset);
    }
    PROVIDERS.iter().find_map(|provide| provide(analysis, file, offset))
}

/// A body literal's hover without the alternatives, which take a search.
pub fn gain_hover(analysis: &Analysis, file: FileId, offset: usize) -> Option<Hover> {
    let (clause, position, span) = literal_at(analysis, file, offset)?;
    Some(Hover { span, contents: explain::gain::of_literal(analysis, clause, position) })
}

fn body_literal(analysis: &Analysis, file: FileId, offset: usize) -> Option<Hover> {
    let (clause, position, _) = literal_at(analysis, file, offset)?;
    let mut hover = gain_hover(analysis, file, offset)?;
    hover.contents.append(explain::gain::alternatives(analysis, clause, position));
    Some(hover)
}

fn literal_at(analysis: &Analysis, file: FileId, offset: usize) -> Option<(TheoryClause<'_>, usize, Span)> {
    let clause = analysis.clause_at(file, offset)?;
    let spans = analysis.literal_spans(clause.written);
    let position = spans.iter().rposition(|span| span.touches(offset))?;
    Some((clause, position, spans[position]))
}

fn clause_head(analysis: &Analysis, file: FileId, offset: usize) -> Option<Hover> {
    let clause = analysis.clause_at(file, offset)?;
    let span = Some(analysis.sentence(clause.written.location)?.head().span).filter(|span| span.touches(offset))?;
    let mut contents = Markup::default();
    contents.paragraph(format!("Clause {} {}.", clause.number(), counts::clause_title(analysis, clause)));
    contents.list(generality::lines(analysis, clause.written));
    contents.append(predicate::describe(analysis, clause.target.predicate)?);
    Some(Hover { span, contents })
}

fn example(analysis: &Analysis, file: FileId, offset: usize) -> Option<Hover> {
    if analysis.task.files[file].role == FileRole::AnswerSet {
        return None;
    }
    let example = analysis.example_at(file, offset)?;
    Some(Hover { span: example.location()?.span, contents: explain::example(analysis, example.target, example.atom()) })
}
