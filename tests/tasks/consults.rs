//! Files that load files.

use hornsmith::task::{Files, Options, load_entry};

use crate::folder::*;

#[test]
fn every_way_of_loading_is_followed_once() {
    let folder = Folder::new(
        "%! main.pl
        :- [a, 'b.pl'], consult(sub/c).
        :- ensure_loaded(\"d\"), use_module(library(lists)), [library(apply)].
        % hornsmith: background e.pl
        %! a.pl
        :- [main, b].
        %! b.pl
        :- include(a).
        %! sub/c.pl
        :- include('../d').
        %! d.pl
        %! e.pl
        ",
    );
    let task = folder.load("main.pl");
    assert_eq!((file_names(&task), notes(&task)), ("main.pl a.pl b.pl c.pl d.pl e.pl".into(), vec![]));
}

#[test]
fn a_missing_file_is_named_where_it_is_consulted() {
    let task = task_of("p(1).\n:- [gone].");
    assert_eq!(notes(&task), ["missing-file: :- [gone]."]);
    assert!(task.notes[0].message.ends_with("gone.pl: there is no such file"));
}

#[test]
fn aleph_itself_is_never_background() {
    let folder = Folder::new("%! main.pl\n:- [aleph].\np(1).");
    assert_eq!(notes(&folder.load("main.pl")), [""; 0]);
    folder.write("aleph.pl", "aleph_version(5).");
    assert_eq!(file_names(&folder.load("main.pl")), "main.pl");
}

#[test]
fn operators_reach_across_files_in_both_directions() {
    let folder = Folder::new(
        "%! main.pl\n:- op(700, xfx, likes).\n:- [a].\nb hates c.\n%! a.pl\n:- op(700, xfx, hates).\na likes b.",
    );
    let task = folder.load("main.pl");
    assert_eq!((answers(&task, "likes(X, Y), hates(Y, _)"), notes(&task)), ("[a]".into(), vec![]));
}

#[test]
fn a_replaced_predicate_and_a_refused_one_are_marked() {
    let folder = Folder::new("%! main.pl\n:- [a, b].\nlength(a, b).\n%! a.pl\np(1).\n%! b.pl\np(2).");
    assert_eq!(notes(&folder.load("main.pl")), ["redefined-built-in: length(a, b).", "redefined-predicate: p(2)."]);
}

#[test]
fn a_target_comment_reaches_the_facts_of_a_consulted_file() {
    let folder = Folder::new("%! main.pl\n% hornsmith: target p/1\n:- [facts].\n%! facts.pl\np(a). q(a). q(b).");
    for name in [".", "main.pl", "facts.pl"] {
        let task = folder.load(name);
        assert_eq!(targets(&task), "p/1 +1 -1 closed");
        assert_eq!(task.hypothesis_path, folder.path("hypothesis.pl"));
    }
}

#[test]
fn loading_again_after_a_change_of_type_closes_the_world_again() {
    let text = |type_name| format!(":- modeh(1, p(+t)).\n:- modeb(1, q(+{type_name})).\npos(p(a)). q(a). q(b).");
    let (folder, files, options) = (Folder::new(""), Files::default(), Options::default());
    folder.write("t.pl", text("t"));
    let before = folder.load("t.pl");
    folder.write("t.pl", text("other"));
    let after = load_entry(&files, &before.entry, &options, Some(&before)).unwrap();
    assert_eq!([targets(&before), targets(&after)], ["p/1 +1 -1 closed", "p/1 +1 -0 closed"]);
}
