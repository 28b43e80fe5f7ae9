//! The comment `% hornsmith: confidence 0.93`, which speaks of the clause after it.

use super::{Target, Task, settings};
use crate::syntax::{ItemKind, Span};

impl Task {
    /// The stated confidence of each of the target's written clauses.
    pub fn confidences(&self, target: &Target) -> Vec<Option<f64>> {
        let mut comments = Vec::new();
        for (file, known) in self.files.iter().enumerate() {
            comments.extend(known.source.items().filter_map(|item| match item.kind {
                ItemKind::Setting(text) => Some((file, item.span.end, settings::confidence(&text)?.ok()?)),
                _ => None,
            }));
        }
        let stated = |&id| {
            let location = self.clause(id).location;
            let earlier =
                comments.partition_point(|&(file, end, _)| (file, end) <= (location.file, location.span.start));
            let &(file, end, share) = comments[..earlier].last().filter(|comment| comment.0 == location.file)?;
            let between = self.files[file].source.clause_spans(Span::new(end, location.span.start));
            (between == [location.span]).then_some(share)
        };
        target.theory.iter().map(stated).collect()
    }
}
