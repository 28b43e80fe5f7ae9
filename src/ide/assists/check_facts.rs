//! **Check these facts for patterns**: switches discovery on, with a comment.

use super::{Action, ActionKind, Effect};
use crate::ide::edit::facts;
use crate::ide::{Analysis, Edit};
use crate::logic::sym;
use crate::syntax::{FactRun, Span};
use crate::task::{FileId, FileRole};

/// No pattern in fewer facts stands out from chance.
const MIN_FACTS: usize = 8;

/// On a fact, on the first line, and between the clauses of a file without a target.
pub fn actions(analysis: &Analysis, file: FileId, selection: Span) -> Vec<Action> {
    let (task, source) = (&analysis.task, analysis.source(file));
    let is_data = |run: &FactRun| run.predicate.arity() > 0 && !matches!(run.predicate.name, sym::POS | sym::NEG);
    let runs = || source.fact_runs().filter(|(_, run)| is_data(run));
    let is_offered = || match source.clause_spans(Span::empty(selection.start)).last() {
        Some(&span) => runs().any(|(start, run)| {
            Some(run.rows_before(start, span.start)).is_some_and(|row| row < run.rows() && run.span(start, row) == span)
        }),
        None => task.targets.is_empty() || source.text().byte_to_line(selection.start) == 0,
    };
    let has_data =
        task.files[file].role == FileRole::Prolog && runs().map(|(_, run)| run.rows()).sum::<usize>() >= MIN_FACTS;
    if task.settings.discover == Some(true) || !has_data || !is_offered() {
        return Vec::new();
    }
    let comment = "% hornsmith: discover on";
    let edit = match task.settings.location_of("discover") {
        Some(off) => Some(Edit::replacing(analysis.place(off), comment)),
        None => facts::at_top(task, file, comment),
    };
    let action = |edit| Action {
        title: "Check these facts for patterns".into(),
        kind: ActionKind::Rewrite,
        fixes: &[],
        effect: Effect::Edit(edit),
    };
    edit.map(action).into_iter().collect()
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::*;
    use crate::task::Code;

    fn is_offered(fixture: &Fixture) -> bool {
        fixture.titles().iter().any(|title| title.starts_with("Check"))
    }

    #[test]
    fn a_file_gets_nothing_until_it_asks() {
        for (top, wanted) in [
            ("", "% hornsmith: discover on\n"),
            ("#!/usr/bin/env swipl\n", "#!/usr/bin/env swipl\n% hornsmith: discover on\n"),
            ("% Data\n% hornsmith: discover off\n", "% Data\n% hornsmith: discover on\n"),
        ] {
            let text = format!("{top}{}$0married(kim, lee).\n", couples());
            assert_eq!(shown(&text), "");
            let after = Fixture::new(&text).after("Check these facts for patterns");
            assert_eq!(after.text_of("main.pl"), format!("{wanted}{}married(kim, lee).\n", couples()));
            assert_eq!(after.findings(Code::MissingFact).len(), 1);
            assert!(!is_offered(&after.at("main.pl", "married(h1")));
        }
    }

    #[test]
    fn it_is_not_offered_on_a_rule() {
        assert!(!is_offered(&Fixture::new(&format!("{}wed(X) :- $0married(X, _).\n", couples()))));
    }
}
