//! A row of a table whose first answer is not its label.

use crate::ide::{Analysis, Diagnostic, Example, Place, wording};
use crate::task::{Code, Severity};

pub fn mark(analysis: &Analysis, example: Example, place: Place) -> Diagnostic {
    let (row, label) = (example.atom().args()[0], wording::atom(example.atom().args()[1]));
    let warning = |message: String| Diagnostic::new(Code::MisclassifiedRow, Severity::Warning, place, message);
    let Some((clause, given)) = analysis.rule_for(example.target, row) else {
        return warning(format!("this row is labelled `{label}`, but no clause answers it"));
    };
    let number = clause.number();
    warning(format!("this row is labelled `{label}`, but clause {number} gives `{}`", wording::atom(given)))
        .with_related(analysis.place(clause.written.location), format!("clause {number}"))
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use crate::ide::fixture::*;

    #[test]
    fn a_later_clause_does_not_make_up_for_a_wrong_first_answer() {
        let fixture = "%! t.csv\nsize,class\n1,small\n9,small\n8,big
%! t.hypothesis.pl\nclass(R, big) :- size(R, S), S > 5, !.\nclass(_, small).";
        assert_snapshot!(shown(fixture), @r"
        Warning misclassified-row at t.csv:3 `9,small`
          this row is labelled `small`, but clause 1 gives `big`
          see t.hypothesis.pl:1 `class(R, big) :- size(R, S), S > 5, !.`: clause 1
        ");
    }
}
