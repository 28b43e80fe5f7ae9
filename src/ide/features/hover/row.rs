//! A row of a table: the rule that fires for it.

use super::Hover;
use crate::ide::explain::markup::Line;
use crate::ide::{Analysis, Markup, wording};
use crate::syntax::write_clause;
use crate::task::FileId;

pub fn hover(analysis: &Analysis, file: FileId, offset: usize) -> Option<Hover> {
    let task = &analysis.task;
    let (target, table) =
        task.targets.iter().find_map(|target| Some((target, task.labelled_table(target.predicate)?)))?;
    let row = table.origin.row_at(offset).filter(|_| table.origin.file == file && !target.theory.is_empty())?;
    let location = table.origin.location(row);
    let example = target.examples.positive_locations.binary_search(&location).ok();
    let label = example.map(|index| target.examples.positives[index].args()[1]);

    let mut contents = Markup::default();
    let Some((clause, given)) = analysis.rule_for(target, table.rows[row]) else {
        contents.paragraph("No clause gives this row a label.");
        return Some(Hover { span: location.span, contents });
    };
    let confidence = task.confidences(target)[clause.index].map(|share| format!(" with confidence {share}"));
    let mut line = Line::default().text(format!("Clause {} gives ", clause.number())).code(wording::atom(given));
    line = line.text(confidence.unwrap_or_default());
    if let Some(label) = label.filter(|&label| label != given) {
        line = line.text(", but the row is labelled ").code(wording::atom(label));
    }
    contents.paragraph(line.text(". ").link(analysis.place(clause.written.location)));
    contents.prolog(write_clause(clause.clause(), &clause.written.variables));
    Some(Hover { span: location.span, contents })
}
