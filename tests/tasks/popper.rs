//! Popper's `bias.pl`, which is an answer-set program.

use std::path::Path;
use std::sync::Arc;

use hornsmith::syntax::Source;
use hornsmith::task::{Entry, Files, Options, Task, load_entry, normalise};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::folder::*;

/// Uses buffers, because the fuzz test loads a great many.
fn with_bias(bias: &str) -> Task {
    let (folder, mut files) = (normalise(Path::new("/unsaved")), Files::default());
    for (name, text) in [("bias.pl", bias), ("bk.pl", "q(a, b)."), ("exs.pl", "pos(f(a)).")] {
        files.set_buffer(folder.join(name), Arc::new(Source::new(text)));
    }
    load_entry(&files, &Entry::Popper(folder), &Options::default(), None).unwrap()
}

const BIAS: &str = "%* a block comment.
    head_pred(no,9). *%
    max_vars(5). max_body(4). max_clauses(2). enable_recursion. non_datalog.
    head_pred(f,1). type(f,(ex,)). direction(f,(in,)).
    body_pred(q,2). type(q,(ex,colour)). direction(q,(in,out)).
    constant(red, colour). constant(big, size).
    body_pred(P,1) :- constant(P,_).
    type(P,(T,)):- constant(P,T).
    direction(P,(out,)) :- constant(P,_), body_pred(P,1).:-
        clause(C), #count{V : var_type(C,V,ex)} != 1.";

#[test]
fn declarations_are_derived_and_the_usual_constraint_is_kept() {
    let task = with_bias(BIAS);
    assert_eq!(notes(&task), [""; 0]);
    assert_eq!(body_modes(&task), ["q(+ex, -colour)", "red(-colour)", "big(-size)", "f(+ex)"]);
    let settings = &task.settings;
    assert_eq!((settings.max_vars, settings.max_body, settings.program_limit()), (Some(5), Some(4), Some(2)));
    assert_eq!(task.targets[0].declared.single_variable_types[0].0.name(), "ex");
}

#[test]
fn what_is_not_honoured_or_is_wrong_is_marked_at_its_statement() {
    for (code, statement) in [
        ("not-honoured", ":- not body_var(_,1)."),
        ("not-honoured", ":- clause(C), #count{V : var_type(C,V,ex)} != 2."),
        ("not-honoured", "bad_body(q,Vars) :- vars(_,Vars), Vars = (A,_), A != 0."),
        ("not-honoured", "bad_body(q,Vars) :- vars(2,Vars)."),
        ("not-honoured", "size(1..3)."),
        ("not-honoured", "#show body_pred/2."),
        ("not-honoured", "functional(q,2)."),
        ("not-honoured", "max_clauses(3)."),
        ("invalid-setting", "max_var(3)."),
        ("invalid-setting", "max_vars(many)."),
        ("invalid-bias", "body_pred(q,two)."),
        ("invalid-bias", "body_pred(Q,2)."),
        ("invalid-bias", "type(f,(a,b))."),
        ("invalid-bias", "direction(f,(inn,))."),
    ] {
        assert_eq!(notes(&with_bias(&format!("head_pred(f,1).\n{statement}"))), [format!("{code}: {statement}")]);
    }
}

#[test]
fn types_for_only_some_predicates_are_accepted_and_pointed_out() {
    let task = with_bias("head_pred(f,1). type(f,(ex,)). body_pred(q,2).");
    assert_eq!(body_modes(&task), ["q(?any, ?any)"]);
    assert_eq!(notes(&task), ["partial-bias: body_pred(q,2)."]);
}

#[test]
fn a_syntax_error_costs_one_statement() {
    let task = with_bias("head_pred(f,1).\nbody_pred(r,1.\nbody_pred(q,2).\nmax_vars(3)");
    assert_eq!(notes(&task), ["syntax-error: (", "syntax-error: )"]);
    assert_eq!(body_modes(&task), ["q(?any, ?any)"]);
}

#[test]
fn a_rule_that_derives_without_end_is_cut_short() {
    assert_eq!(notes(&with_bias("n(z). n((X,X)) :- n(X).")), ["invalid-bias: n((X,X)) :- n(X)."]);
}

const FRAGMENTS: &[&str] = &[
    "",
    "(",
    ")",
    ",",
    ".",
    ":-",
    "{",
    "}",
    "%",
    "%*",
    "*%",
    "\"",
    "'",
    "\n",
    "\r",
    "é",
    "\u{fffd}",
    "_",
    "P",
    "0",
    "49999",
    "-1",
    "0'",
    "()",
    "..",
    "/*",
    "not ",
    "constant(P,T)",
    "type(f,",
    "head_pred(",
];

proptest! {
    // `PROPTEST_CASES` sets the number of cases for a longer run.
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_bias_loads_with_its_notes_inside_the_text(
        changes in prop::collection::vec((any::<Index>(), 0..12usize, select(FRAGMENTS)), 1..8)
    ) {
        let mut text: Vec<char> = BIAS.chars().collect();
        for (at, removed, inserted) in changes {
            let start = at.index(text.len());
            text.splice(start..text.len().min(start + removed * removed / 12), inserted.chars());
        }
        let text: String = text.into_iter().collect();
        let task = with_bias(&text);
        for note in task.notes.iter().filter(|note| note.location.file == 0) {
            prop_assert!(text.get(note.location.span.range()).is_some(), "{note:?}");
        }
        for mode in task.targets.iter().flat_map(|target| target.declared.heads.iter().chain(&target.declared.body)) {
            prop_assert_eq!(mode.goal.var_count() as usize, mode.slots.len());
        }
    }
}
