//! That a target has no clause yet, or else that the closed world supplies its negatives.

use crate::ide::{Analysis, Diagnostic, wording};
use crate::task::{Code, Severity, Target};

pub fn check(analysis: &Analysis, target: &Target) -> Option<Diagnostic> {
    let (examples, name) = (&target.examples, target.predicate);
    let place = analysis.place(target.location.or(examples.positive_locations.first().copied())?);
    let world = examples.closed_world.filter(|_| analysis.task.labelled_table(name).is_none());
    let assumed = world.map(|world| wording::closed_world(world, analysis.task.is_positive_only(target)));
    if !target.theory.is_empty() {
        return Some(Diagnostic::new(Code::ClosedWorld, Severity::Information, place, assumed?));
    }
    let message = format!("`{name}` has {} and no clause yet", wording::count(examples.positives.len(), "positive"));
    let hint = match examples.positives.is_empty() {
        true => "write some examples of it".into(),
        false => format!("write one, or run the action \"Induce definition for {name}\""),
    };
    let diagnostic = Diagnostic::new(Code::NoClause, Severity::Hint, place, message).with_hint(hint);
    Some(assumed.into_iter().fold(diagnostic, Diagnostic::with_detail))
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use crate::ide::fixture::*;

    #[test]
    fn with_no_clause_there_is_one_hint() {
        assert_snapshot!(shown("p(a). p(b). p(c).\npos(t(a)). pos(t(b))."), @r#"
        Hint no-clause at main.pl:2 `pos(t(a)).`
          `t/1` has 2 positives and no clause yet
          no negatives are given, so the closed world supplies them: the 1 other atom over the arguments' types
          hint: write one, or run the action "Induce definition for t/1"
        "#);
    }
}
