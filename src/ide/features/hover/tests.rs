use insta::assert_snapshot;

use crate::ide::fixture::Fixture;

const FAMILY: &str = "\
parent(ann, mary). parent(ann, tom). parent(tom, eve). parent(tom, ian).
female(ann). female(mary). female(eve).
pos(daughter(mary, ann)). pos(daughter(eve, tom)).
neg(daughter(tom, ann)). neg(daughter(eve, ann)).
";

fn hover(text: &str) -> String {
    let Fixture { analysis, file, offset, .. } = Fixture::new(text);
    super::hover(&analysis, file, offset).map_or("none".into(), |hover| hover.contents.to_plain_text())
}

#[test]
fn a_literal_has_its_gain_its_counts_and_its_rivals() {
    assert_snapshot!(hover(&format!("{FAMILY}daughter(X, Y) :- parent(Y, X), $0female(Y).")), @r"
    Foil_Gain -0.415 for `female(Y)`

                       positive  negative
    Bindings before      p0 = 2    n0 = 1
    Bindings after       p1 = 1    n1 = 1
    Bindings extended     t = 1
    Examples before           2         1
    Examples after            1         1

    Alternatives here   gain  positives  negatives
    female(X)          1.170          2          0
    \+ parent(X, Z)    1.170          2          0
    \+ female(Y)       0.585          1          0
    ");
}

#[test]
fn a_literal_that_only_links_says_so() {
    let text = "
        p(a, b). p(c, d). q(b).
        pos(t(a)). neg(t(c)).
        t(X) :- $0p(X, Y), q(Y).";
    assert_snapshot!(hover(text), @r"
    Foil_Gain 0.000 for `p(X, Y)`

                       positive  negative
    Bindings before      p0 = 1    n0 = 1
    Bindings after       p1 = 1    n1 = 1
    Bindings extended     t = 1
    Examples before           1         1
    Examples after            1         1

    It gains nothing by itself, but brings in a variable that a later literal needs.

    Alternatives here   gain  positives  negatives
    p(X, b)            1.000          1          0
    \+ p(X, d)         1.000          1          0
    ");
}

#[test]
fn a_later_clause_sees_only_the_positives_that_are_left() {
    let text = "
        p(a). q(a). q(b).
        pos(t(a)). pos(t(b)). neg(t(c)).
        t(X) :- p(X).
        t(X) :- $0q(X).";
    assert_snapshot!(hover(text), @r"
    Foil_Gain 1.000 for `q(X)`

                       positive  negative
    Bindings before      p0 = 1    n0 = 1
    Bindings after       p1 = 1    n1 = 0
    Bindings extended     t = 1
    Examples before           1         1
    Examples after            1         0

    This leaves out 1 positive that earlier clauses prove.
    ");
}

#[test]
fn a_covered_example_has_its_proof() {
    let text = r"
        %! bk.pl
        edge(a, b).
        edge(b, c).
        size(c, 3).
        :- table path/2.
        path(X, Y) :- path(X, Z), path(Z, Y).
        path(X, Y) :- edge(X, Y).
        %! exs.pl
        pos($0far(a)).
        neg(far(c)).
        %! hypothesis.pl
        far(X) :- path(X, Y), size(Y, N), N > 2, \+ edge(Y, _).";
    assert_snapshot!(hover(text), @r"
    `far(a)` is a positive, and covered

    - `far(a)` by the clause at hypothesis.pl:1
      - `path(a, c)` by the clause at bk.pl:5
        - `path(a, b)` by the clause at bk.pl:6
          - `edge(a, b)` bk.pl:1
        - `path(b, c)` by the clause at bk.pl:6
          - `edge(b, c)` bk.pl:2
      - `size(c, 3)` bk.pl:3
      - `3 > 2`
      - `\+ edge(c, _)`
    ");
}

#[test]
fn an_uncovered_example_has_each_clauses_failure() {
    let text = "
        p(a, 1). p(a, 2). p(a, 3). p(a, 4). q(9). r(a).
        pos($0t(a)). neg(t(b)).
        t(b).
        t(X) :- p(X, N), q(N).
        t(X) :- r(X), !, q(X).
        t(X) :- r(X).";
    assert_snapshot!(hover(text), @r"
    `t(a)` is a positive, and not covered

    - Clause 1 (main.pl:3) has a head that does not match
    - Clause 2 (main.pl:4) fails at `q(N)`
      - with `X = a, N = 1`
      - with `X = a, N = 2`
      - with `X = a, N = 3`
      - and with further bindings
    - Clause 3 (main.pl:5) fails at `q(X)`
      - with `X = a`
    - Clause 4 (main.pl:6) would prove it, but a cut keeps it from running
    ");
}

#[test]
fn an_error_names_its_literal() {
    let text = "
        big(X) :- Y is X + 1, Y > 3.
        pos($0t(a)). neg(t(1)).
        t(X) :- big(X).";
    assert_snapshot!(hover(text), @r"
    `t(a)` is a positive, and its proof raises an error

    Cause: `a/0` is not a number or an arithmetic function, at `A is a+1` in main.pl:1
    ");
}

#[test]
fn a_head_has_its_coverage_and_generality() {
    let theory = "$0daughter(X, Y) :- parent(Y, X), female(X).\ndaughter(A, B) :- parent(B, A).\n\
        daughter(X, ann) :- female(X), parent(ann, X).";
    assert_snapshot!(hover(&format!("{FAMILY}{theory}")), @r"
    Clause 1 covers 2 of 2 positives (0 only here), 0 of 2 negatives.

    - θ-subsumed by, so more specific than, the clause at main.pl:6, with θ = `{A/X, B/Y}`
    - θ-subsumes, so is more general than, the clause at main.pl:7, with θ = `{Y/ann}`

    `daughter/2`: 3 clauses, with inferred types `daughter(type1, type1)`

    Target daughter/2: TP 2, FN 0, FP 1, TN 1
    ");
}

#[test]
fn a_predicate_has_its_size_types_and_first_facts() {
    let text = "
        person(a). person(b). person(c).
        $0age(a, 1). age(b, 2). age(c, 3). age(a, 4). age(b, 5). age(c, 6).
        age(_, 0).";
    assert_snapshot!(hover(text), @r"
    `age/2`: 6 facts and 1 clause, with inferred types `age(person, age)`

    age(a, 1).
    age(b, 2).
    age(c, 3).
    age(a, 4).
    age(b, 5).
    % and 1 more
    ");
    assert_eq!(hover("p(a). % $0nothing"), "none");
}

#[test]
fn the_granddaughter_table() {
    let Fixture { analysis, .. } = Fixture::new(
        "
        % hornsmith: target granddaughter/2
        granddaughter(victor, sharon).
        father(sharon, bob).  father(tom, bob).  father(bob, victor).  female(sharon).
        granddaughter(X, Y) :- father(Y, Z), father(Z, X), female(Y).",
    );
    assert_snapshot!(crate::ide::explain::theory(&analysis, &analysis.task.targets[0]).to_plain_text(), @r"
    granddaughter/2: TP 1, FN 0, FP 0, TN 15 (closed world)

    Note: no negatives are given, so the closed world supplies them: the 15 other atoms over the arguments' types.

    Clause 1 (main.pl:4) covers 1 of 1 positive (1 only here), 0 of 15 negatives:

    granddaughter(X, Y) :- father(Y, Z), father(Z, X), female(Y).

    Literal       p0  n0  p1  n1  t  Foil_Gain  positive examples  negative examples
    father(Y, Z)   1  15   1  11  1      0.415                  1                 11
    father(Z, X)   1  11   1   1  1      2.585                  1                  1
    female(Y)      1   1   1   0  1      1.000                  1                  0
    ");
}

#[test]
fn a_covered_example_of_a_function_shows_a_wrong_first_answer() {
    let theory = "end([X|_], X).\nend([_|T], X) :- end(T, X).";
    let shown = hover(&format!("pos($0end([a, b], b)). pos(end([c], c)).\n{theory}"));
    assert!(shown.contains("the theory's first answer is `end([a, b], a)`"), "{shown}");
    assert!(!hover(&format!("pos(end([a, b], b)). pos($0end([c], c)).\n{theory}")).contains("first answer"));
}
