//! Files written for Aleph, Progol and Popper mean what they mean there.

use crate::folder::{Folder, each};

const NONE: [&str; 0] = [];

/// An Aleph triple for `t/1`, with positives `p0` to `p9` and negatives `n0` to `n9`.
fn aleph(background: &str) -> Folder {
    let (positives, negatives) = (each(0..10, "t(p@)."), each(0..10, "t(n@)."));
    Folder::new(&format!("%! t.b\n:- modeh(1, t(+x)).\n{background}\n%! t.f\n{positives}%! t.n\n{negatives}"))
}

/// One file with the same examples in Progol's form, in which `a/1` holds of the positives.
fn one_file(declarations: &str) -> Folder {
    Folder::new(&format!("%! task.pl\n{declarations}\n{}", each(0..10, "x(p@). x(n@). a(p@). t(p@). :- t(n@).")))
}

fn popper(bias: &str, background: &str) -> Folder {
    let examples = each(0..6, "pos(t(p@)). neg(t(n@)).");
    Folder::new(&format!("%! bias.pl\nhead_pred(t,1).\n{bias}\n%! bk.pl\n{background}\n%! exs.pl\n{examples}"))
}

#[test]
fn a_negative_with_a_variable_denies_every_instance() {
    let folder = Folder::new(
        "%! t.b\n:- modeh(1, t(+x, +x)).\n:- modeb(1, a(+x)).\n:- modeb(1, r(+x, +x)).
        a(p). a(q). r(p, u). r(q, v). r(n, w).\n%! t.f\nt(p, u). t(q, v).\n%! t.n\nt(n, _).
        %! theory.txt\nt(X, Y) :- r(X, Y).",
    );
    assert_eq!(folder.learn("t.b --algorithm progol"), ["t(X, _) :- a(X)."]);
    assert_eq!(folder.json("eval t.b --theory theory.txt")["fp"], 1);
}

#[test]
fn i_counts_layers_of_literals() {
    let facts = each(0..10, "r(p@, good@). r(n@, bad@). a(good@).");
    for algorithm in ["auto", "foil", "progol"] {
        let with = |i| aleph(&format!(":- set(i, {i}).\n:- modeb(1, r(+x, -y)).\n:- modeb(1, a(+y)).\n{facts}"));
        let arguments = format!("t.b --algorithm {algorithm}");
        assert_eq!(with(1).learn(&arguments), NONE, "{algorithm}");
        assert!(with(1).output(&format!("learn {arguments}")).contains("`i`"), "{algorithm}");
        assert_eq!(with(2).learn(&arguments), ["t(X) :- r(X, Y), a(Y)."], "{algorithm}");
    }
}

#[test]
fn minacc_does_not_loosen_noise() {
    let background = format!(":- modeb(1, a(+x)).\n:- set(minacc, 0.7).\na(n0).\n{}", each(0..10, "a(p@)."));
    assert_eq!(aleph(&background).learn("t.b --algorithm progol"), NONE);
    assert_eq!(aleph(&(background + ":- set(noise, 1).")).learn("t.b --algorithm progol"), ["t(X) :- a(X)."]);
}

#[test]
fn train_pos_and_train_neg_name_the_example_files() {
    let folder = Folder::new(
        "%! t.b\n:- modeh(1, t(+x)).\n:- modeb(1, a(+x)).\n:- set(train_pos, 'one.f').\n:- set(train_neg, 'one.n').
        a(p). a(q).\n%! one.f\nt(p). t(q).\n%! one.n\nt(n).",
    );
    for path in [".", "t.b", "one.f"] {
        assert!(folder.output(&format!("learn {path}")).contains("2 of 2 positives and 0 of 1 negative"), "{path}");
    }
}

#[test]
fn a_recall_of_star_has_no_limit() {
    let facts: String = (0..10).map(|row| each(0..120, &format!("has(p{row}, v{row}_@)."))).collect();
    let folder = aleph(&format!(":- modeb(*, has(+x, #y)).\n{facts}{}", each(0..10, "has(p@, last).")));
    assert_eq!(folder.learn("t.b --algorithm progol"), ["t(X) :- has(X, last)."]);
}

#[test]
fn a_repeated_example_counts_each_time() {
    let folder = aleph(":- modeb(1, a(+x)).\n:- set(minpos, 3).\na(p0).");
    folder.write("t.f", "t(p0). t(p0). t(p0).");
    assert!(folder.output("learn t.b --algorithm progol").contains("3 of 3 positives"));
}

#[test]
fn alephs_own_values_and_settings_are_no_mistakes() {
    let folder = aleph(
        ":- modeb(1, a(+x)).\n:- determination(t/1, a/1).\na(p0).
        :- set(noise, +inf).\n:- set(check_good, true).\n:- set(searchstrat, bf).",
    );
    assert_eq!(folder.run("learn t.b --algorithm progol").2, "");
}

#[test]
fn noise_is_a_count_among_alephs_settings_and_a_percentage_among_progols() {
    let learn = |setting: &str| {
        one_file(&format!(":- modeh(1, t(+x)).\n:- modeb(1, a(+x)).\n:- {setting}.\n:- set(noise, 2).\na(n0). a(n1)."))
            .learn("task.pl --algorithm progol")
    };
    assert_eq!(learn("set(clauselength, 3)"), ["t(X) :- a(X)."]);
    assert_eq!(learn("set(c, 3)"), NONE);
}

#[test]
fn progol_calls_its_types() {
    for (type_name, expected) in [("animal", &["t(X) :- a(X)."][..]), ("any", &["t(X) :- a(X)."]), ("plant", &[])] {
        let folder =
            one_file(&format!(":- modeh(1, t(+x))?\n:- modeb(1, a(+{type_name}))?\nanimal(X) :- x(X).\nplant(oak)."));
        assert_eq!(folder.learn("task.pl --algorithm progol"), expected, "{type_name}");
    }
}

#[test]
fn in_progol_a_target_with_no_determination_may_use_every_mode() {
    let folder = one_file(
        ":- modeh(1, t(+x))?\n:- modeh(1, u(+x))?\n:- modeb(1, a(+x))?\n:- modeb(1, b(+x))?
        :- determination(u/1, b/1)?\nb(p0). u(p0).",
    );
    assert_eq!(folder.learn("task.pl --algorithm progol --target t/1"), ["t(X) :- a(X)."]);
}

#[test]
fn a_progol_query_is_no_negative() {
    let folder = one_file(":- modeh(1, t(+x))?\n:- modeb(1, a(+x))?\n:- t(p0)?");
    assert!(folder.output("learn task.pl").contains("10 of 10 positives and 0 of 10 negatives"));
}

#[test]
fn progol_learns_member_from_modes_with_list_patterns() {
    let folder = Folder::new(
        "%! task.pl\npos(mem(a,[a])). pos(mem(a,[a,b])). pos(mem(b,[a,b])). pos(mem(c,[a,b,c])).
        neg(mem(a,[])). neg(mem(a,[b])). neg(mem(d,[a,b,c])).
        :- modeh(*, mem(+e, [+e|+l])). :- modeh(*, mem(+e, [-e|-l])). :- modeb(*, mem(+e, +l)).",
    );
    assert_eq!(folder.learn("task.pl --algorithm progol"), ["mem(X, [X|_]).", "mem(X, [_|Y]) :- mem(X, Y)."]);
}

#[test]
fn max_clauses_bounds_only_recursive_programs() {
    let folder = popper(
        "body_pred(a,1). body_pred(b,1). body_pred(c,1). enable_recursion. max_clauses(2).",
        "a(p0). a(p1). b(p2). b(p3). c(p4). c(p5).",
    );
    assert_eq!(folder.learn(".").len(), 3);
    assert_eq!(folder.learn(". --max-clauses 2").len(), 2);
}

#[test]
fn a_count_that_must_be_1_cannot_be_0() {
    let learn = |comparison: &str| {
        let bias = format!(
            "body_pred(a,1). body_pred(r,2). type(t,(x,)). type(a,(x,)). type(r,(x,y)).
            :- clause(C), #count{{V : var_type(C,V,y)}} {comparison}."
        );
        popper(&bias, &each(0..6, "a(p@). r(p@, k). r(n@, k).")).learn(".")
    };
    assert_eq!(learn("!= 1"), ["t(X) :- a(X), r(X, _)."]);
    assert_eq!(learn("> 1"), ["t(X) :- a(X)."]);
}

#[test]
fn rules_alone_may_give_the_examples() {
    let folder = Folder::new("%! task.pl\na(x). b(y).\npos(t(X)) :- a(X).\nneg(t(X)) :- b(X).");
    assert!(folder.output("learn .").contains("1 of 1 positives and 0 of 1 negatives"));
}

#[test]
fn a_built_in_target_gets_a_warning() {
    let folder = Folder::new("%! task.pl\nnear(a). near(b).\npos(close(a)). pos(close(b)). neg(close(c)).");
    assert!(folder.run("learn .").2.contains("`close/1` is built in"));
}

#[test]
fn a_boostsrl_folder_has_modes_and_a_world_for_each_set() {
    let folder = Folder::new(
        "%! background.txt\n// Modes\nsetParam: maxTreeDepth=3.\nmode: busy(+person).\nworks(+person, #floor).\nabsent(+person).
        %! train/train_facts.txt\nworks(Ann, 2ndFloor).\nworks(1bob, 2ndFloor). % new\nworks(\"C, D\", 007).
        %! train/train_pos.txt\nbusy(Ann).\nbusy(1bob).\n%! train/train_neg.txt\nbusy(\"C, D\").
        %! test/test_facts.txt\nworks(Eve, 2ndFloor).\nworks(Ann, 007).
        %! test/test_pos.txt\nbusy(Eve).\n%! test/test_neg.txt\nbusy(Ann).",
    );
    for path in [".", "train", "background.txt", "train/train_pos.txt"] {
        assert_eq!(folder.learn(path), ["busy(Person) :- works(Person, '2ndFloor')."], "{path}");
    }
    assert_eq!(folder.json("eval . --test test")["accuracy"], 1.0);
}
