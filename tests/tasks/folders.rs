//! Which task a path belongs to, when a folder holds more than one.

use hornsmith::task::LoadError;

use crate::folder::*;

#[test]
fn two_single_file_tasks_are_apart() {
    let folder = Folder::new("%! a.pl\nq(1). pos(p(1)). neg(p(2)).\n%! b.pl\nq(3). pos(p(3)). pos(p(4)). neg(p(5)).");
    assert_eq!([targets(&folder.load("a.pl")), targets(&folder.load("b.pl"))], ["p/1 +1 -1", "p/1 +2 -1"]);
    assert_eq!(folder.load("a.pl").hypothesis_path, folder.path("a.pl"));
    assert!(matches!(folder.try_load("."), Err(LoadError::SeveralTasks(entries)) if entries.len() == 2));
}

#[test]
fn bare_examples_take_the_background_beside_them() {
    let folder = Folder::new(
        "%! examples.pl\npos(p(1)). neg(p(2)).\np(X) :- q(X).\n%! one.pl\nq(1).\n%! two.pl\nq(3).
        %! other.pl\nr(1). pos(s(1)).\n%! script.pl\n#!/usr/bin/perl\nprint 1;",
    );
    for name in ["examples.pl", "one.pl"] {
        let task = folder.load(name);
        assert_eq!((file_names(&task), answers(&task, "p(X)")), ("one.pl two.pl examples.pl".into(), "[1,3]".into()));
    }
}

#[test]
fn a_file_for_each_class_makes_one_task() {
    let folder = Folder::new("%! bk.pl\nq(1).\n%! pos.pl\npos(p(1)).\n%! neg.pl\nneg(p(2)). neg(p(3)).");
    for name in [".", "bk.pl", "pos.pl", "neg.pl"] {
        assert_eq!(targets(&folder.load(name)), "p/1 +1 -2");
    }
}

#[test]
fn held_out_examples_do_not_disturb_a_popper_task() {
    let folder = Folder::new(
        "%! bk.pl\nq(1).\n%! exs.pl\npos(p(1)). neg(p(2)).\n%! bias.pl\nhead_pred(p,1). type(p,(t,)).
        %! test.pl\npos(p(3)). pos(p(4)). neg(p(5)).\n%! hypothesis.pl\np(X) :- q(X).",
    );
    assert_eq!(targets(&folder.load(".")), "p/1 +1 -1");
    let held_out = folder.load("test.pl");
    assert_eq!((notes(&held_out), theory(&held_out)), (vec![], "p(A) :- q(A).".into()));
}

#[test]
fn a_task_that_names_a_file_owns_it() {
    let folder = Folder::new("%! a.pl\n:- [facts].\npos(p(1)).\n%! facts.pl\nq(1).\n%! loose.pl\npos(s(1)).");
    assert_eq!(folder.load("facts.pl").entry.path(), folder.path("a.pl"));
}

#[test]
fn tasks_that_share_a_hypothesis_file_see_only_their_own_clauses() {
    let folder = Folder::new(
        "%! a.pl\n:- [facts].\npos(a(1)).\n%! b.pl\n:- [facts].\npos(b(1)).\n%! facts.pl\nq(1).
        %! hypothesis.pl\na(X) :- once(helper(X)).\nhelper(X) :- q(X).\nb(X) :- q(X).",
    );
    let defined = |name| {
        let mut names: Vec<_> = folder.load(name).program.predicates().iter().map(ToString::to_string).collect();
        names.sort();
        names.join(" ")
    };
    assert_eq!([defined("a.pl"), defined("b.pl")], ["a/1 helper/1 q/1", "b/1 q/1"]);
}

#[test]
fn tasks_with_the_same_target_get_a_hypothesis_file_each() {
    let folder = Folder::new(
        "%! a.pl\n:- [facts].\npos(p(1)).\n%! b.pl\n:- [facts].\npos(p(2)).\n%! facts.pl\nq(1).
        %! hypothesis.pl\np(X) :- q(X).",
    );
    assert_eq!([theory(&folder.load("a.pl")), theory(&folder.load("b.pl"))], ["p(A) :- q(A).", ""]);
    assert_eq!(folder.load("b.pl").hypothesis_path, folder.path("b.hypothesis.pl"));
    folder.write("b.hypothesis.pl", "p(2).");
    assert_eq!(theory(&folder.load("b.hypothesis.pl")), "p(2).");
}

#[test]
fn a_new_task_does_not_take_over_another_tasks_theory() {
    for (claim, new_examples) in [("", "pos(p(2)). neg(p(1))."), ("% hornsmith: task b.pl", "pos(p(1)). neg(p(2)).")] {
        let folder = Folder::new(&format!(
            "%! b.pl\n:- [facts].\npos(p(1)). neg(p(2)).\n%! facts.pl\nq(1).\n%! hypothesis.pl\n{claim}\np(X) :- q(X)."
        ));
        folder.write("a.pl", format!(":- [facts].\n{new_examples}"));
        let [a, b] = ["a.pl", "b.pl"].map(|name| folder.load(name));
        assert_eq!((theory(&a), theory(&b), notes(&b)), (String::new(), "p(A) :- q(A).".into(), vec![]));
        assert_eq!(a.hypothesis_path, folder.path("a.hypothesis.pl"));
    }
}

#[test]
fn two_files_of_bare_examples_do_not_share_a_theory_that_fits_one() {
    let folder = Folder::new(
        "%! a.pl\npos(p(2)). neg(p(1)).\n%! b.pl\npos(p(1)). neg(p(2)).\n%! facts.pl\nq(1).
        %! hypothesis.pl\np(X) :- q(X).",
    );
    assert_eq!([theory(&folder.load("a.pl")), theory(&folder.load("b.pl"))], ["", "p(A) :- q(A)."]);
}

#[test]
fn the_background_is_found_among_any_number_of_files() {
    let folder = Folder::new("%! examples.pl\npos(p(1)). neg(p(2)).\n%! facts.pl\nq(1).");
    (0..300).for_each(|number| folder.write(&format!("other{number}.pl"), format!("pos(t{number}(1)).")));
    assert_eq!(answers(&folder.load("examples.pl"), "q(X)"), "[1]");
}

#[test]
fn aleph_triples_in_one_folder_are_apart() {
    let folder = Folder::new("%! a.b\nq(1).\n%! a.f\np(1).\n%! a.n\np(2).\n%! b.b\nq(3). q(4).\n%! b.f\nr(3).");
    assert_eq!([targets(&folder.load("a.n")), targets(&folder.load("b.f"))], ["p/1 +1 -1", "r/1 +1 -1 closed"]);
}
