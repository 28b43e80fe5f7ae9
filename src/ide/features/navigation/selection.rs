//! The ever larger pieces of syntax around the cursor.

use crate::syntax::Span;
use crate::syntax::concrete::ConcreteTree;
use crate::syntax::lines::whole;
use crate::task::dialect::answer_set;
use crate::task::{FileId, FileRole, Task};

/// How far back the start of an unfinished clause is looked for, past white space.
const LOOK_BACK: usize = 1024;
/// Each level nests the answer once more, and clients bound the depth of what they parse.
const MAX_LEVELS: usize = 64;

/// From the innermost outwards, each containing the one before. Never empty.
pub fn selection_ranges(task: &Task, file: FileId, offset: usize) -> Vec<Span> {
    let source = &task.files[file].source;
    let clause = clause_before(task, file, offset).filter(|clause| clause.touches(offset));
    let mut spans = vec![whole(source)];
    if let Some(tree) = clause.and_then(|clause| ConcreteTree::parse(&source.slice(clause), clause.start)) {
        let mut path = tree.path_to(offset);
        // On the first letter of a name, the name is meant, and not the bracket or comma before it.
        if path.last().is_some_and(|leaf| !leaf.is_named() || leaf.kind() == "operator") {
            path = Some(tree.path_to(offset + 1))
                .filter(|next| next.last().is_some_and(|leaf| tree.span(*leaf).start == offset))
                .unwrap_or(path);
        }
        spans.extend(path.into_iter().filter(|node| node.is_named()).map(|node| tree.span(node)));
    } else {
        spans.extend(clause);
    }
    spans.dedup();
    spans.reverse();
    spans.truncate(MAX_LEVELS);
    spans
}

/// The clause or statement, finished or not, that starts last before `offset`.
pub(super) fn clause_before(task: &Task, file: FileId, offset: usize) -> Option<Span> {
    let source = &task.files[file].source;
    let spans = match task.files[file].role {
        FileRole::AnswerSet => answer_set::read(&source.text().to_string()).iter().map(|found| found.span).collect(),
        _ => source.clause_spans(Span::new(offset.saturating_sub(LOOK_BACK), offset)),
    };
    spans.into_iter().rfind(|span| span.start <= offset)
}
