use crate::ide::fixture::Fixture;
use crate::task::Severity;

const FACTS: &str = "\
parent(ann, mary). parent(ann, tom). parent(tom, eve). parent(tom, ian).
female(ann). female(mary). female(eve). age(ann, 60). age(tom, 30).
";
const EXAMPLES: &str = "pos(daughter(mary, ann)).\npos(daughter(eve, tom)).\nneg(daughter(tom, ann)).\n";
const RIGHT: &str = "daughter(X, Y) :- parent(Y, X), female(X).\n";

const MODES: &str = "\
:- modeh(1, daughter(+person, +person)).
:- modeb(*, parent(+person, -person)).
:- modeb(1, female(+person)).
:- determination(daughter/2, parent/2).
:- determination(daughter/2, female/1).
";
const BIAS: &str = "\
head_pred(daughter,2). type(daughter,(person,person)). direction(daughter,(in,in)).
body_pred(parent,2). type(parent,(person,person)). direction(parent,(in,out)).
body_pred(female,1). type(female,(person,)). direction(female,(in,)).
";

fn aleph(modes: &str, theory: &str) -> Fixture {
    Fixture::new(&format!(
        "%! t.b\n{modes}{FACTS}{theory}%! t.f\ndaughter(mary, ann).\ndaughter(eve, tom).\n%! t.n\ndaughter(tom, ann).\n"
    ))
}

fn popper(bias: &str, theory: &str) -> Fixture {
    Fixture::new(&format!("%! bias.pl\n{bias}%! bk.pl\n{FACTS}%! exs.pl\n{EXAMPLES}%! hypothesis.pl\n{theory}"))
}

/// The first finding with `code` is on `marked` and says `said`; the action there leaves none.
#[track_caller]
fn fixed(fixture: Fixture, code: &str, [marked, said, title]: [&str; 3]) -> Fixture {
    let finding = fixture.findings(code).first().copied().cloned().unwrap_or_else(|| panic!("no {code}"));
    assert_eq!(finding.place.source.slice(finding.place.span), marked);
    assert!(finding.full_message().contains(said), "{}", finding.full_message());
    let (file, offset) = (fixture.analysis.task.file_id(&finding.place.path).unwrap(), finding.place.span.start);
    let after = Fixture { file, offset, ..fixture }.after(title);
    assert_eq!(after.findings(code), Vec::<&crate::ide::Diagnostic>::new());
    assert!(after.findings("syntax-error").is_empty());
    after
}

#[test]
fn sound_tasks_have_no_finding() {
    for fixture in [
        aleph(MODES, RIGHT),
        popper(BIAS, RIGHT),
        Fixture::new(&[FACTS, EXAMPLES, "neg(daughter(ian, tom)).\n", RIGHT].concat()),
    ] {
        assert_eq!(super::report::diagnostics(&fixture.analysis), []);
    }
}

#[test]
fn a_misspelt_bias_name_is_changed_everywhere() {
    let expected = ["femal", "did you mean `female/1`", "Change `femal/1` to `female/1`"];
    assert_eq!(
        fixed(popper(&BIAS.replace("female", "femal"), ""), "unknown-bias-predicate", expected).text_of("bias.pl"),
        BIAS
    );
    assert!(
        fixed(aleph(&MODES.replace("female", "femal"), ""), "unknown-bias-predicate", expected)
            .text_of("t.b")
            .starts_with(MODES)
    );
    assert!(
        fixed(aleph(&MODES.replace("female/", "femal/"), ""), "unknown-bias-predicate", expected)
            .text_of("t.b")
            .starts_with(MODES)
    );
    let head = ["dauhgter", "has no examples", "Change `dauhgter/2` to `daughter/2`"];
    assert_eq!(
        fixed(popper(&BIAS.replace("daughter", "dauhgter"), ""), "unknown-bias-predicate", head).text_of("bias.pl"),
        BIAS
    );
}

#[test]
fn a_misspelt_name_in_a_type_is_changed() {
    let fixture = popper(&BIAS.replace("type(female", "type(femal"), "");
    let expected = ["femal", "which the bias does not declare", "Change `femal` to `female`"];
    assert_eq!(fixed(fixture, "unknown-bias-predicate", expected).text_of("bias.pl"), BIAS);
}

#[test]
fn an_undefined_name_with_no_near_one_is_information() {
    let fixture = popper("head_pred(daughter,2). body_pred(parent,2). body_pred(married,2).", "");
    assert_eq!(fixture.findings("unknown-bias-predicate")[0].severity, Severity::Information);
}

#[test]
fn a_wrong_arity_is_changed_with_its_types() {
    let expected = ["female", "did you mean `female/1`", "Change `female/2` to `female/1`"];
    let bias =
        BIAS.replace("female,1", "female,2").replace("(person,))", "(person,person))").replace("(in,))", "(in,out))");
    assert_eq!(fixed(popper(&bias, ""), "wrong-bias-arity", expected).text_of("bias.pl"), BIAS);
    let modes = MODES.replace("parent(+person, -person)", "parent(+person)").replace("parent/2", "parent/1");
    let expected = ["parent", "did you mean `parent/2`", "Change `parent/1` to `parent/2`"];
    assert!(fixed(aleph(&modes, ""), "wrong-bias-arity", expected).text_of("t.b").starts_with(MODES));
}

#[test]
fn a_misspelt_type_is_changed() {
    let expected = ["persn", "did you mean `person`", "Change the type `persn` to `person`"];
    for modes in [
        MODES.replace("female(+person", "female(+persn"),
        MODES.replace("-person", "-persn"),
        MODES.replacen("+person", "+persn", 2),
    ] {
        assert!(fixed(aleph(&modes, ""), "unknown-type", expected).text_of("t.b").starts_with(MODES));
    }
    assert_eq!(
        fixed(popper(&BIAS.replace("(person,)", "(persn,)"), ""), "unknown-type", expected).text_of("bias.pl"),
        BIAS
    );
    let synonym = ["woman", "no clause can call it", "Change the type `woman` to `person`"];
    fixed(aleph(&MODES.replace("female(+person", "female(+woman"), ""), "unknown-type", synonym);
}

#[test]
fn modes_and_determinations_are_paired() {
    let without = |line: &str| aleph(&MODES.replace(line, ""), "");
    let expected = ["female", "no determination", "Add `determination(daughter/2, female/1)`"];
    assert!(
        fixed(without(":- determination(daughter/2, female/1).\n"), "missing-determination", expected)
            .text_of("t.b")
            .starts_with(MODES)
    );
    let expected = ["female", "no `modeb`", "Add `modeb(1, female(+person))`"];
    assert!(
        fixed(without(":- modeb(1, female(+person)).\n"), "missing-mode", expected).text_of("t.b").starts_with(MODES)
    );
    let none = aleph(MODES.split(":- det").next().unwrap(), "").at("t.b", "modeb");
    assert!(none.after("Add a determination for each").text_of("t.b").starts_with(MODES));
    let switched_off =
        aleph(&MODES.replace(":- determination(daughter/2, female", "% :- determination(daughter/2, female"), "");
    assert_eq!(switched_off.findings("missing-determination")[0].severity, Severity::Information);
}

#[test]
fn a_bound_is_named_and_raised_in_its_own_dialect() {
    let head = "daughter(X, Y)";
    let after = fixed(
        aleph(&format!("{MODES}:- set(clauselength, 2).\n"), RIGHT),
        "outside-bias",
        [head, "`clauselength` is 2, and the clause has 3 literals, counting the head", "Raise `clauselength` to 3"],
    );
    assert!(after.text_of("t.b").contains("set(clauselength, 3)"));
    let deep = "daughter(X, Y) :- parent(Y, A), parent(A, B), female(B), female(X).\n";
    fixed(aleph(&format!("{MODES}:- set(i,1).\n"), deep), "outside-bias", [head, "`i` is 1", "Raise `i` to 3"]);
    fixed(
        popper(&format!("{BIAS}max_vars(3).\n"), deep),
        "outside-bias",
        [head, "has 4 variables", "Raise `max_vars` to 4"],
    );
    let plain = Fixture::new(&["% hornsmith: max-body 1\n", FACTS, EXAMPLES, RIGHT].concat());
    fixed(plain, "outside-bias", [head, "the body has 2 literals", "Raise `max-body` to 2"]);
}

#[test]
fn a_mode_that_excludes_a_clause_is_named_and_changed() {
    let check = |fixture, expected| drop(fixed(fixture, "outside-bias", expected));
    let aged = "daughter(X, Y) :- parent(Y, X), age(Y, _).\n";
    check(aleph(MODES, aged), ["age(Y, _)", "no `modeb` fits", "Add `modeb(*, age(+person, -age))`"]);
    check(popper(BIAS, aged), ["age(Y, _)", "no `body_pred` fits", "Add `body_pred(age,2)`"]);
    let upwards = "daughter(X, Y) :- parent(Z, Y), parent(Z, X).\n";
    check(aleph(MODES, upwards), ["parent(Z, Y)", "takes `Z` as an input", "Add `modeb(*, parent(-person, +person))`"]);
    check(
        popper(BIAS, upwards),
        ["parent(Z, Y)", "takes `Z` as an input", "Change the bias to `direction(parent,(out,out))`"],
    );
    check(
        aleph(MODES, "daughter(_, Y) :- parent(Y, eve).\n"),
        ["parent(Y, eve)", "constants", "Add `modeb(*, parent(+person, #person))`"],
    );
    let typed = BIAS.replace("(person,)", "(woman,)");
    check(
        popper(&typed, RIGHT),
        ["female(X)", "the mode wants `woman`", "Change the bias to `type(female,(person,))`"],
    );
    let recursive = "daughter(X, Y) :- parent(Y, Z), daughter(X, Z).\n";
    check(popper(BIAS, recursive), ["daughter(X, Z)", "recursion", "Add `enable_recursion`"]);
    let undetermined = MODES.replace(":- determination(daughter/2, female/1).\n", "");
    check(aleph(&undetermined, RIGHT), ["female(X)", "no determination", "Add `determination(daughter/2, female/1)`"]);
    let coursework = format!("foil_predicates([daughter/2, parent/2]).\n{FACTS}daughter(eve, tom).\n{RIGHT}");
    check(Fixture::new(&coursework), ["female(X)", "does not list", "Add `female/1` to `foil_predicates`"]);
    let single = format!(
        "{BIAS}body_pred(age,2). type(age,(person,age)). direction(age,(in,out)).\n:- clause(C), #count{{V : var_type(C,V,age)}} != 1.\n"
    );
    check(
        popper(&single, "daughter(X, Y) :- age(X, A), age(Y, _), age(X, A).\n"),
        ["age(Y, _)", "a second", "Remove the constraint"],
    );
}

#[test]
fn names_from_a_spreadsheet_are_renamed_or_quoted() {
    let text = "parent(Ann, Mary).\nparent(Ann, tom).\npos(daughter(Mary, Ann)).\npos(daughter(eve, tom)).\n";
    let renamed = fixed(Fixture::new(text), "misread-name", ["Ann", "reads as a variable", "Rename all 2 such names"]);
    assert!(Fixture::new(text).findings("singleton-variable").is_empty());
    assert_eq!(renamed.text_of("main.pl"), text.to_lowercase());
    assert_eq!(Fixture::new(text).after("Quote `Ann`").text_of("main.pl"), text.replace("Ann", "'Ann'"));

    let text = "town(ann, york).\ntown(mary-jane, york).\nodd(mary-jane).\nlocal(X) :- X \\= mary-jane.\n";
    let quoted = fixed(Fixture::new(text), "misread-name", ["mary-jane", "a subtraction", "Quote `mary-jane`"]);
    assert_eq!(quoted.text_of("main.pl"), text.replace("mary-jane", "'mary-jane'"));

    let renamed = fixed(Fixture::new("has-car(t1, c1).\n"), "misread-name", ["has-car", "a fact about `-`", "Rename"]);
    assert_eq!(renamed.text_of("main.pl"), "has_car(t1, c1).\n");
    assert_eq!(
        Fixture::new("Parent(a, b).\nParent(b, c).\n").after("Rename").text_of("main.pl"),
        "parent(a, b).\nparent(b, c).\n"
    );
}

#[test]
fn variables_and_pairs_that_are_meant_are_left_alone() {
    let text =
        "same(Thing, Thing).\nfirst([Head|_], Head).\nany(_Thing).\nany(a).\nedge(a-b). edge(b-c).\nlen([], 0).\n";
    assert!(Fixture::new(text).findings("misread-name").is_empty());
}

#[test]
fn an_unknown_constant_is_changed_to_the_nearest() {
    let text = [FACTS, EXAMPLES].concat();
    for slip in ["mray", "'Mary'"] {
        let fixture = Fixture::new(&text.replace("daughter(mary", &format!("daughter({slip}")));
        assert_eq!(fixed(fixture, "unknown-constant", [slip, "cannot be covered", "Change"]).text_of("main.pl"), text);
    }
    let classes = "red(a). red(b). colour(a, yet).\npos(class(a, yes)). pos(class(b, yes)). neg(class(a, no)).";
    assert!(Fixture::new(classes).findings("unknown-constant").is_empty());
}

#[test]
fn a_conflict_is_marked_at_both_places() {
    let fixture = Fixture::new(&[FACTS, EXAMPLES, "neg(daughter(eve, tom)).\n"].concat());
    let [first, second] = fixture.findings("conflicting-labels")[..] else { panic!() };
    assert_eq!((&first.place, &second.place), (&second.related[0].place, &first.related[0].place));
    let expected =
        ["pos(daughter(eve, tom)).", "both positive and negative", "Keep `daughter(eve, tom)` as positive only"];
    assert_eq!(fixed(fixture, "conflicting-labels", expected).text_of("main.pl"), [FACTS, EXAMPLES].concat());
}

#[test]
fn thin_data_and_memorising_are_pointed_out() {
    let text = "q(a). q(b). q(c). q(d). q(e). r(a). r(f). r(g). r(h).\npos(p(a)). pos(p(b)). pos(p(c)). pos(p(d)). pos(p(e)).\nneg(p(f)).\n";
    let after = fixed(
        Fixture::new(text),
        "few-negatives",
        ["neg(p(f)).", "only 1 negative", "Write out closed-world negatives"],
    );
    assert!(after.text_of("main.pl").ends_with("neg(p(f)).\nneg(p(g)).\nneg(p(h)).\n"));
    let after = fixed(
        Fixture::new(&format!("{text}p(a).\n")),
        "memorising-clause",
        ["p(a).", "only memorises", "Remove clause 1"],
    );
    assert_eq!(after.text_of("main.pl"), text);
}

#[test]
fn a_misspelt_setting_is_changed() {
    let check = |fixture, marked, title| drop(fixed(fixture, "invalid-setting", [marked, "", title]));
    check(Fixture::new("% hornsmith: max-bdy 3\n"), "% hornsmith: max-bdy 3", "Change `max-bdy` to `max-body`");
    check(Fixture::new("% hornsmith: algorithm fiol\n"), "% hornsmith: algorithm fiol", "Change `fiol` to `foil`");
    check(
        aleph(&format!("{MODES}:- set(clauselenght, 5).\n"), ""),
        ":- set(clauselenght, 5).",
        "Change `clauselenght` to `clauselength`",
    );
    check(popper(&format!("{BIAS}max_var(5).\n"), ""), "max_var(5).", "Change `max_var` to `max_vars`");
}

#[test]
fn a_determination_is_not_removed_with_the_rest_of_its_directive() {
    let is_offered = |directive: &str| {
        let modes = ":- modeh(1, p(+t)).\n:- modeb(1, q(+t)).\n:- determination(p/1, q/1).";
        let titles = Fixture::new(&format!("{modes}\n$0{directive}\nq(a). r(a). p(a).\n")).titles();
        titles.iter().any(|title| title.starts_with("Remove the determination"))
    };
    assert!(is_offered(":- determination(p/1, r/1)."));
    assert!(!is_offered(":- set(i, 3), determination(p/1, r/1)."));
}

#[test]
fn a_first_negative_is_told_that_it_ends_the_closed_world() {
    let fixture = Fixture::new("q(a, b). q(b, c). q(c, d). q(d, a).\npos(p(a, b)). pos(p(b, c)).\n$0neg(p(b, a)).\n");
    assert!(fixture.findings("few-negatives")[0].details[0].starts_with("the closed world ends"));
    assert!(fixture.after("Write out closed-world").findings("few-negatives").is_empty());
}
