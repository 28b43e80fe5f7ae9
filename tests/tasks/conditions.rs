//! `:- if` and its branches.

use crate::folder::*;

#[test]
fn a_skipped_branch_is_not_loaded_or_checked() {
    let task =
        task_of(":- if(fail).\n:- [missing].\n:- if(unknown).\np(1).\n:- else.\np(2.\n:- endif.\n:- endif.\np(3).");
    assert_eq!((answers(&task, "p(X)"), notes(&task)), ("[3]".into(), vec![]));
}

#[test]
fn a_condition_that_cannot_be_evaluated_is_false_and_noted() {
    let task = task_of(":- if(getenv(a, _)).\np(1).\n:- else.\np(2).\n:- endif.");
    assert_eq!(answers(&task, "p(X)"), "[2]");
    assert_eq!(notes(&task), ["not-honoured: :- if(getenv(a, _))."]);
}

#[test]
fn an_unmatched_branch_is_an_error() {
    assert_eq!(notes(&task_of(":- endif.\n:- if(true).")), ["syntax-error: :- endif.", "syntax-error: :- if(true)."]);
}
