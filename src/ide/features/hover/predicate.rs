//! A predicate's size, types and first facts.

use itertools::Itertools;

use super::{Hover, generality};
use crate::ide::explain::counts;
use crate::ide::{Analysis, Line, Markup, wording};
use crate::logic::{Predicate, Term, Value};
use crate::syntax::NodeKind;
use crate::task::{FileId, FileRole};

const SAMPLE_ROWS: usize = 5;

/// For the innermost term at the cursor that names one of the task's predicates.
pub(super) fn hover(analysis: &Analysis, file: FileId, offset: usize) -> Option<Hover> {
    if analysis.task.files[file].role == FileRole::AnswerSet {
        return None;
    }
    let sentence = analysis.source(file).sentence_at(offset)?;
    let touched = sentence.root.descendants().filter(|node| node.span.touches(offset)).collect_vec();
    touched.into_iter().rev().find_map(|node| {
        let predicate = match &node.kind {
            NodeKind::Compound { name, args, .. } => {
                let indicator = (args.len() == 2).then(|| Predicate::from_indicator(&node.to_term())).flatten();
                indicator.unwrap_or(Predicate::new(*name, args.len()))
            }
            NodeKind::Constant(value) => value.predicate()?,
            NodeKind::Var(_) | NodeKind::List { .. } => return None,
        };
        let mut contents = describe(analysis, predicate)?;
        let is_own = |written: &&crate::task::WrittenClause| {
            written.location.file == file && written.location.span == sentence.span
        };
        if let Some(written) = analysis.task.clauses.iter().find(is_own).filter(|_| node.span == sentence.head().span) {
            contents.list(generality::lines(analysis, written));
        }
        Some(Hover { span: node.span, contents })
    })
}

/// `None` unless the task defines it.
pub(super) fn describe(analysis: &Analysis, predicate: Predicate) -> Option<Markup> {
    let definition = analysis.task.program.definition(predicate)?;
    let target = analysis.task.target(predicate);
    let facts: usize = definition.relations().map(|relation| relation.rows()).sum();
    let sizes = [(facts, "fact"), (definition.rules().count(), "clause")].into_iter().filter(|(size, _)| *size > 0);
    let sizes =
        Some(sizes.map(|(size, noun)| wording::count(size, noun)).join(" and ")).filter(|sizes| !sizes.is_empty());
    let mut title =
        Line::default().code(predicate.to_string()).text(format!(": {}", sizes.unwrap_or("no clauses".into())));

    let types = (facts > 0 || target.is_some()).then(|| analysis.types(predicate));
    let signature = types.and_then(|types| types.signature(predicate)).filter(|signature| !signature.is_empty());
    if let Some(signature) = signature {
        let typed = Term::compound(predicate.name, signature.iter().map(|&name| name.into()));
        title = title.text(", with inferred types ").code(wording::term(&typed, &[]));
    }
    let mut markup = Markup::default();
    markup.paragraph(title);
    if let Some(target) = target {
        markup.paragraph(format!("Target {}", counts::target_title(analysis, target)));
    }
    if facts > 0 || target.is_some() {
        markup.append(super::patterns::of_predicate(analysis, predicate));
    }
    let rows =
        definition.relations().flat_map(|relation| (0..relation.rows()).map(|row| relation.row(row).collect_vec()));
    let sample =
        rows.take(SAMPLE_ROWS).map(|args| format!("{}.", wording::atom(Value::compound(predicate.name, &args))));
    let more = (facts > SAMPLE_ROWS).then(|| format!("% and {} more", wording::number((facts - SAMPLE_ROWS) as u64)));
    if facts > 0 {
        markup.prolog(sample.chain(more).join("\n"));
    }
    Some(markup)
}
