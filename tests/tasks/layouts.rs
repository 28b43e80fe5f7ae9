//! One task in each of the six layouts, and what is particular to each.

use hornsmith::engine::Cancel;
use hornsmith::learn::{Goal, Problem, Request, learn};
use hornsmith::logic::Clause;
use hornsmith::task::settings::Score;
use hornsmith::task::{Algorithm, Layout};
use itertools::Itertools;

use crate::folder::*;

const FACTS: &str = "parent(ann, mary). parent(ann, tom). parent(tom, eve). parent(tom, ian).
    female(ann). female(mary). female(eve).\n";
const POSITIVES: [&str; 2] = ["daughter(mary, ann)", "daughter(eve, tom)"];
const NEGATIVES: [&str; 3] = ["daughter(tom, ann)", "daughter(eve, ann)", "daughter(ian, tom)"];
const MODES: &str = ":- modeh(1, daughter(+person, +person)).
    :- modeb(*, parent(+person, +person)).
    :- modeb(1, female(+person)).\n";
const DETERMINATIONS: &str = ":- determination(daughter/2, parent/2).\n:- determination(daughter/2, female/1).\n";

fn each(atoms: &[&str], form: &str) -> String {
    atoms.iter().map(|atom| form.replace('@', atom) + "\n").collect()
}

/// Each layout with its folder and the files in it.
fn every_layout() -> Vec<(Layout, Folder, Vec<&'static str>)> {
    let labelled = each(&POSITIVES, "pos(@).") + &each(&NEGATIVES, "neg(@).");
    let (positives, negatives) = (each(&POSITIVES, "@."), each(&NEGATIVES, "@."));
    let popper = format!(
        "%! bk.pl\n{FACTS}%! exs.pl\n{labelled}%! bias.pl\nhead_pred(daughter,2). body_pred(parent,2). body_pred(female,1).
        type(daughter,(person,person)). type(parent,(person,person)). type(female,(person,))."
    );
    let aleph = format!("%! d.b\n{MODES}{DETERMINATIONS}{FACTS}%! d.f\n{positives}%! d.n\n{negatives}");
    let pack = format!(
        "%! d.pl\n:- use_module(library(aleph)).\n:- if(current_predicate(use_rendering/1)).\n:- use_rendering(prolog).
        :- endif.\n:- aleph.\n{MODES}{DETERMINATIONS}:- begin_bg.\n{FACTS}:- end_bg.
        :- begin_in_pos.\n{positives}:- end_in_pos.\n:- begin_in_neg.\n{negatives}:- end_in_neg.\n:- aleph_read_all."
    );
    let progol = format!("%! d.pl\n{}{FACTS}{positives}{}", MODES.replace(".\n", "?\n"), each(&NEGATIVES, ":- @."));
    let coursework = format!(
        "%! d.pl\nfoil_predicates([daughter/2, parent/2, female/1]).\nfoil_cwa(false).\n{FACTS}{positives}{}{}",
        each(&NEGATIVES[..1], "@ :- fail."),
        each(&NEGATIVES[1..], "not(@).")
    );
    vec![
        (Layout::Plain, Folder::new(&format!("%! d.pl\n{FACTS}{labelled}")), vec!["d.pl"]),
        (Layout::Popper, Folder::new(&popper), vec!["bk.pl", "exs.pl", "bias.pl"]),
        (Layout::Aleph, Folder::new(&aleph), vec!["d.b", "d.f", "d.n"]),
        (Layout::AlephPack, Folder::new(&pack), vec!["d.pl"]),
        (Layout::Progol, Folder::new(&progol), vec!["d.pl"]),
        (Layout::Coursework, Folder::new(&coursework), vec!["d.pl"]),
    ]
}

#[test]
fn every_layout_loads_the_same_task_from_its_folder_and_from_each_file() {
    for (layout, folder, names) in every_layout() {
        for name in names.into_iter().chain(["."]) {
            let task = folder.load(name);
            assert_eq!(task.layout, layout);
            assert_eq!(notes(&task), [""; 0], "{layout:?}");
            assert_eq!(targets(&task), "daughter/2 +2 -3", "{layout:?}");
            assert_eq!(answers(&task, "female(X)"), "[ann,mary,eve]", "{layout:?}");
            assert_eq!(answers(&task, "daughter(X, _)"), "[]", "examples prove nothing in {layout:?}");
        }
    }
}

#[test]
fn every_layout_gives_the_same_theory() {
    for algorithm in [Algorithm::Auto, Algorithm::Foil, Algorithm::Progol] {
        for (layout, folder, _) in every_layout() {
            let task = folder.load(".");
            let problem = Problem::new(&task, &task.targets[0], &Cancel::default());
            let learned = learn(&problem, algorithm, &Request::new(Goal::Definition)).unwrap();
            let literals = |clause: &Clause| clause.renumbered().literals().map(ToString::to_string).sorted().join(" ");
            let theory = learned.clauses.iter().map(literals).collect_vec();
            assert_eq!(theory, ["daughter(A, B) female(A) parent(B, A)"], "{algorithm:?} on {layout:?}");
        }
    }
}

#[test]
fn each_layout_has_its_place_for_learned_clauses() {
    for (layout, folder, _) in every_layout() {
        let name = match layout {
            Layout::Popper => "hypothesis.pl",
            Layout::Aleph => "d.hypothesis.pl",
            _ => "d.pl",
        };
        assert_eq!(folder.load(".").hypothesis_path, folder.path(name));
        let text = std::fs::read_to_string(folder.path(name)).unwrap_or_default();
        folder.write(name, text + "\ndaughter(X, Y) :- parent(Y, X).");
        assert_eq!(theory(&folder.load(name)), "daughter(A, B) :- parent(B, A).", "{layout:?}");
    }
}

#[test]
fn an_ordinary_program_has_no_target() {
    let task = task_of("pos(3). neg(-3). pos([1]).\np(X) :- pos(X).");
    assert_eq!((targets(&task), answers(&task, "p(X)")), (String::new(), "[3,[1]]".into()));
}

#[test]
fn a_target_comment_makes_facts_examples_under_the_closed_world() {
    let task = task_of(
        "% hornsmith: target granddaughter/2\ngranddaughter(victor, sharon).
        father(sharon, bob). father(tom, bob). father(bob, victor). female(sharon).",
    );
    assert_eq!(targets(&task), "granddaughter/2 +1 -15 closed");
}

#[test]
fn examples_may_repeat_have_several_targets_or_come_from_a_rule() {
    let task = task_of("n(1). n(2).\npos(p(1)). pos(q(1)). pos(p(1)). neg(q(2)).\nneg(p(Y)) :- n(X), Y is X + 1.");
    assert_eq!(targets(&task), "p/1 +2 -2, q/1 +1 -1");
}

#[test]
fn an_example_may_hold_variables_but_a_capitalised_name_is_marked() {
    let task = task_of("pos(p(a, _)). pos(p(Bob, b)). neg(p(X, X)).");
    assert_eq!(notes(&task), ["invalid-example: pos(p(Bob, b))."]);
    assert_eq!(targets(&task), "p/2 +2 -1");
    assert_eq!(task.targets[0].examples.negatives[0].args().iter().unique().count(), 1);
}

fn aleph(background: &str) -> hornsmith::task::Task {
    Folder::new(&format!("%! t.b\n:- modeh(1, p(+t)).\n{background}\n%! t.f\np(a).\n%! t.n\np(b).")).load("t.b")
}

#[test]
fn aleph_marks_nest_and_determinations_choose_among_modes() {
    let task = aleph(
        ":- modeb(*, q([+a|-b], #c)).\n:- modeb(2, (+t) = (#t)).\n:- modeb(1, not(r(+t))).\n:- modeb(1, s(+t)).
        :- determination(p/1, q/2).\n:- determination(p/1, '='/2).\n:- determination(p/1, not/1).",
    );
    assert_eq!(body_modes(&task), ["q([+a|-b], #c)", "+t = #t", "\\+ r(+t)"]);
    let recalls: Vec<_> = task.targets[0].declared.body.iter().map(|mode| mode.recall).collect();
    assert_eq!(recalls, [None, Some(2), Some(1)]);
}

#[test]
fn aleph_without_determinations_uses_every_mode_and_says_so() {
    let task = aleph(":- modeb(1, s(+t)).");
    assert_eq!(body_modes(&task), ["s(+t)"]);
    assert_eq!(notes(&task), ["no-determinations: :- modeb(1, s(+t))."]);
}

#[test]
fn aleph_counts_the_head_in_a_clause_and_progol_does_not() {
    let settings = aleph(":- set(clauselength, 5), set(i, 3), set(noise, 2), set(evalfn, laplace).").settings;
    assert_eq!((settings.max_body, settings.max_depth), (Some(4), Some(3)));
    assert_eq!((settings.noise, settings.score), (Some(2), Some(Score::Laplace)));
    let settings = task_of(":- modeh(1, p(+t))?\n:- set(c, 5)?\n:- set(noise, 10)?\n:- set(posonly)?\np(a).").settings;
    assert_eq!((settings.max_body, settings.min_accuracy, settings.positive_only), (Some(5), Some(0.9), Some(true)));
}

#[test]
fn whatever_is_not_honoured_has_a_note_at_its_place() {
    for text in [
        ":- set(depth, 5).",
        ":- set(evalfn, user).",
        ":- lazy_evaluate(q/2).",
        "prune(_) :- fail.",
        "refine(a, b).",
        "false :- hypothesis(_, _, _).",
        ":- initialization(main).",
        ":- set_prolog_flag(occurs_check, true).",
        ":- table path(_, _, min).",
        ":- induce, halt.",
    ] {
        assert_eq!(notes(&aleph(text)), [format!("not-honoured: {text}")]);
    }
}

#[test]
fn a_misspelt_setting_gets_the_nearest_name() {
    let task = aleph(":- set(clauselenght, 5).\n% hornsmith: max-bdy 3");
    let messages: Vec<_> = task.notes.iter().map(|note| note.message.split("; ").last().unwrap()).collect();
    assert_eq!(messages, ["did you mean `clauselength`?", "did you mean `max-body`?"]);
}

#[test]
fn a_progol_constraint_of_two_atoms_is_not_two_negatives() {
    let task = task_of(":- modeh(1, p(+t))?\np(a).\n:- p(b).\n:- p(c), p(d).\nsmall(X) :- 0 =< X =< 3, not p(X).");
    assert_eq!((targets(&task), notes(&task)), ("p/1 +1 -1".into(), vec!["not-honoured: :- p(c), p(d).".into()]));
}

#[test]
fn dialect_syntax_is_an_error_in_plain_prolog() {
    assert_eq!(notes(&task_of("p(X) :- not q(X).")), ["syntax-error: q"]);
}

#[test]
fn foil_cwa_chooses_between_written_negatives_and_the_closed_world() {
    let task = |cwa: &str, negative: &str| {
        task_of(&format!("foil_predicates([p/1, e/2]).\nfoil_cwa({cwa}).\ne(a, b). e(b, c). p(a). {negative}"))
    };
    assert_eq!(targets(&task("false", "not(p(b)).")), "p/1 +1 -1");
    assert_eq!(targets(&task("true", "not(p(b)).")), "p/1 +1 -2 closed");
    assert_eq!(notes(&task("false", "")), ["not-honoured: foil_cwa(false)."]);
}

#[test]
fn a_call_of_foil_names_the_target() {
    let task = task_of("foil_predicates([e/2, p/1]).\nfoil_use_negations(false).\ne(a, b). p(a).\n:- foil(p/1).");
    assert_eq!((task.targets[0].predicate.to_string(), task.settings.negation), ("p/1".into(), Some(false)));
}
