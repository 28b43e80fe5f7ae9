use insta::assert_snapshot;
use itertools::Itertools;

use super::*;
use crate::ide::Place;
use crate::ide::db::names::Usage;
use crate::ide::fixture::{Fixture, show_edit};
use crate::syntax::Span;

fn show(places: &[Place]) -> String {
    places.iter().map(|place| format!("{place:?}@{}", place.column())).join(", ")
}

fn defined(text: &str) -> String {
    let Fixture { analysis, file, offset, .. } = Fixture::new(text);
    show(&definition(&analysis.task, &analysis.files, file, offset))
}

fn renamed(text: &str, name: &str) -> String {
    let Fixture { analysis, file, offset, .. } = Fixture::new(text);
    rename(&analysis.task, &analysis.files, file, offset, name).map_or_else(|refusal| refusal, |edit| show_edit(&edit))
}

fn signature(text: &str) -> String {
    let Fixture { analysis, file, offset, .. } = Fixture::new(text);
    let Some(help) = signature_help(&analysis.task, file, offset) else { return "nothing".into() };
    let active = &help.signatures[help.active_signature];
    let parameter = active.parameters.get(help.active_parameter).map_or("", |range| &active.label[range.clone()]);
    format!("{} at {parameter} of {}", active.label, help.signatures.len())
}

#[test]
fn definitions() {
    assert_eq!(defined("p(X) :- q$0(X).\nq(a, b).\nq(a).\nq(b)."), "main.pl:3 `q`@1");
    assert_eq!(defined("p(X, Y) :- q(Y), r(X$0)."), "main.pl:1 `X`@3");
    assert_eq!(defined(":- [facts].\ns --> n$0p.\n%! facts.pl\nnp --> []."), "facts.pl:1 `np`@1");
    assert_eq!(defined(":- [sub/fac$0ts].\n%! sub/facts.pl\nq."), "facts.pl:1 ``@1");
    assert_eq!(defined(":- dynamic seen/1.\np :- se$0en(_)."), "main.pl:1 `seen`@12");
    assert_eq!(defined("q(a).\np(X) :- q$0(X), "), "main.pl:1 `q`@1");
    assert_eq!(defined("% hornsmith: target p$0/1\np(a).\np(X) :- q(X)."), "main.pl:3 `p`@1");
    assert_eq!(defined("%! bk.pl\nq(a).\n%! bias.pl\nbody_pred(q$0,1)."), "bk.pl:1 `q`@1");
    assert_eq!(defined("%! main.pl\n:- [part].\nq.\n%! part.pl\np :- q$0."), "main.pl:2 `q`@1");
    assert_eq!(defined("p :- at$0om(a)."), "");
}

#[test]
fn references_and_highlights() {
    let Fixture { analysis, file, offset, .. } = Fixture::new("q(a).\np(X) :- q$0(X), \\+ q(X, _), maplist(q, [q]).");
    let task = &analysis.task;
    assert_eq!(show(&references(task, &analysis.files, file, offset, false)), "main.pl:2 `q`@9, main.pl:2 `q`@35");
    assert_eq!(references(task, &analysis.files, file, offset, true).len(), 3);
    let usages = highlights(task, file, offset).iter().map(|found| found.usage).collect_vec();
    assert_eq!(usages, [Usage::Definition, Usage::Call, Usage::Call]);
}

#[test]
fn facts_are_renamed_however_they_are_written() {
    assert_eq!(
        renamed("$0p(a). 'p'(b). (p(c)). p(p(d)). p(e, f). pq(g). m:p(h). p.", "r"),
        "%! main.pl\nr(a). r(b). (r(c)). r(r(d)). p(e, f). pq(g). m:r(h). p."
    );
}

#[test]
fn a_predicate_without_arguments_is_not_the_constant_of_its_name() {
    let text = "plays(al, go).\ngo :- plays(_, go).\n:- initialization(go, main).\nmain :- once(go), X = [go], X == X.";
    let changed = |cursor: &str| {
        let result = renamed(&text.replacen(cursor, &format!("$0{cursor}"), 1), "NEW");
        result.lines().skip(1).map(|line| line.matches("NEW").count()).collect_vec()
    };
    assert_eq!([changed("go :-"), changed("go).")], [[0, 1, 1, 1], [1, 1, 0, 1]]);
}

#[test]
fn a_variable_is_renamed_in_its_clause_only() {
    assert_eq!(renamed("p(X) :- q(X$0, 'X').\nr(X) :- X.", "Who"), "%! main.pl\np(Who) :- q(Who, 'X').\nr(X) :- X.");
    assert_eq!(renamed("p(X$0) :- q(X, ", "Y"), "%! main.pl\np(Y) :- q(Y,");
}

#[test]
fn a_predicate_is_renamed_wherever_it_is_meant() {
    let text = "
        % hornsmith: target q/1
        :- dynamic q/1, q/2.
        :- modeb(1, not(q(+t))).
        :- determination(p/1, q/1).
        pos(q$0(a)).
        twice(G, X) :- call(G, X), call(G, X).
        p(X) :- 'q'(X), q(X, q), twice(q, X), findall(Y, user:q(Y), _), include([Z]>>q(Z), [], _).
        p(X) :- assert((q(X) :- true)), X is q(1).
    ";
    assert_snapshot!(renamed(text, "Odd one"), @r"
    %! main.pl
    % hornsmith: target 'Odd one'/1
    :- dynamic 'Odd one'/1, q/2.
    :- modeb(1, not('Odd one'(+t))).
    :- determination(p/1, 'Odd one'/1).
    pos('Odd one'(a)).
    twice(G, X) :- call(G, X), call(G, X).
    p(X) :- 'Odd one'(X), q(X, q), twice('Odd one', X), findall(Y, user:'Odd one'(Y), _), include([Z]>>'Odd one'(Z), [], _).
    p(X) :- assert(('Odd one'(X) :- true)), X is q(1).
    ");
}

#[test]
fn a_rename_reaches_poppers_bias() {
    let task = |cursor: &str| {
        let text = "
            %! bk.pl
            red(red). has(e1, red).
            %! exs.pl
            pos(f(e1)).
            %! bias.pl
            head_pred(f,1). type(f,(ex,)).
            body_pred(has,2). type(has,(ex,colour)). direction(has,(in,out)).
            constant(red,colour).
            body_pred(P,1) :- constant(P,_). type(P,(T,)) :- constant(P,T).
            :- clause(C), #count{V : var_type(C,V,ex)} != 1.
            :- body_literal(0,has,_,_).
        ";
        text.replacen(cursor, &format!("$0{cursor}"), 1)
    };
    let changed = |cursor, name| {
        let result = renamed(&task(cursor), name);
        result.lines().filter(|line| line.contains(name)).join("\n")
    };
    assert_snapshot!(changed("has(e1", "owns"), @r"
    body_pred(owns,2). type(owns,(ex,colour)). direction(owns,(in,out)).
    :- body_literal(0,owns,_,_).
    red(red). owns(e1, red).
    ");
    assert_snapshot!(changed("red(red", "rosy"), @r"
    constant(rosy,colour).
    rosy(red). has(e1, red).
    ");
    assert_snapshot!(changed("ex,)", "scene"), @r"
    head_pred(f,1). type(f,(scene,)).
    body_pred(has,2). type(has,(scene,colour)). direction(has,(in,out)).
    :- clause(C), #count{V : var_type(C,V,scene)} != 1.
    ");
    assert_snapshot!(changed("e1", "first"), @r"
    red(red). has(first, red).
    pos(f(first)).
    ");
    assert_snapshot!(renamed(&task("has(e1"), "Has"), @r"Popper's bias takes only names of ASCII letters, digits and `_`, in lower case first");
}

#[test]
fn a_rename_reaches_the_tasks_that_share_a_file_with_the_name() {
    let text = "%! a.pl\n:- [facts].\npos(p(x)). r :- q(x).\n%! b.pl\n:- [facts].\npos(p(y)). s :- q(y).\n%! facts.pl\nq(z).\n";
    assert_eq!(renamed(&text.replacen("q(x", "$0q(x", 1), "w").matches("w(").count(), 3);
    assert_eq!(renamed(&text.replacen("p(x", "$0p(x", 1), "w").matches("w(").count(), 1);
}

#[test]
fn a_rename_that_would_change_the_meaning_is_refused() {
    let refusals = [
        renamed("p(X$0, Y) :- q(X, Y).", "Y"),
        renamed("p(X$0).", "lower"),
        renamed("p$0(a).\nq(b).", "q"),
        renamed("p(a$0).\nq(b).", "b"),
        renamed("p$0(a, b).", "length"),
        renamed("p$0(a).", "pos"),
        renamed("p(a$0).", "mod"),
        renamed("p(a$0).", ""),
        renamed("p(X) :- mem$0ber(X, []).", "in_list"),
        renamed(":- op(700, xfx, likes).\na lik$0es b.", "loves"),
        renamed("p$0(a).\nq :- p(a", "r"),
    ];
    assert_snapshot!(refusals.join("\n"), @r"
    `Y` is already in use, at main.pl:1
    `lower` is not a variable's name, which is one word that starts with a capital
    `q/1` is already in use, at main.pl:2
    `b` is already in use, at main.pl:2
    `length/2` is built in
    `pos/1` is built in
    `mod` is an operator
    a name needs a letter or a digit
    `member/2` is built in
    `likes` is an operator, so another name would not read in its place
    the clause at main.pl:2 has this name and a syntax error; mend it first
    ");
    let Fixture { analysis, file, offset, .. } = Fixture::new("p('a $0b', 1).");
    assert_eq!(prepare_rename(&analysis.task, file, offset), Ok(Span::new(2, 7)));
    assert!(prepare_rename(&analysis.task, file, 10).is_err());
}

#[test]
fn one_symbol_for_each_predicate() {
    let fixture = Fixture::new("parent(a, b).\nparent(b, c).\nm:anc(X, X).\nanc(X, Y) :- parent(X, Y).\ns --> [].");
    let source = fixture.analysis.source(fixture.file);
    let show = |symbol: &PredicateSymbol| {
        let lines = source.slice(symbol.span).lines().count();
        format!("{} `{}` {} on {lines}", symbol.predicate, source.slice(symbol.name_span), symbol.detail())
    };
    assert_snapshot!(document_symbols(&fixture.analysis.task, fixture.file).iter().map(show).join("\n"), @r"
    parent/2 `parent` 2 facts on 2
    anc/2 `anc` 1 rule, 1 fact on 2
    s/2 `s` 1 rule on 1
    ");
    let found = workspace_symbols(&fixture.files, [fixture.path.clone()].into_iter(), "PRT");
    assert_eq!(format!("{found:?}"), "[(parent/2, main.pl:1 `parent`)]");

    let bias = Fixture::new("%! bias.pl\nhead_pred(f,1). type(f,(t,)). body_pred(q,2).\n%! bk.pl\n");
    let declared = document_symbols(&bias.analysis.task, bias.file);
    assert_eq!(declared.iter().map(|symbol| symbol.predicate).join(" "), "f/1 q/2");
}

#[test]
fn signatures() {
    let cases = [
        signature(":- modeb(*, has(+car, [-load], #shape)).\npos(p(a)). has(a, b, c).\np(X) :- has(X, [Y, $0"),
        signature(
            "pos(p(ann)). person(ann). person(bob). person(eve). parent(ann, bob). parent(bob, eve).\np(X) :- parent(X, $0\nq(a).",
        ),
        signature("len([], 0).\nlen(List, Length) :- true.\np :- len($0, 1)."),
        signature("age(ann, 7).\np :- age(unknown(1, $0"),
        signature("p :- append([a], $0B)."),
        signature("p :- append([a], B, /* c */ $0"),
        signature("%! bk.pl\n%! bias.pl\nbody_pred(q,$0"),
        signature("p :- append(A, B, C)$0, q."),
        signature("p :- append(A, B, C). $0"),
    ];
    assert_snapshot!(cases.join("\n"), @r"
    has(+car, [-load], #shape) at [-load] of 1
    parent(person, person) at person of 1
    len(List, Length) at List of 1
    age(ann, 7) at ann of 1
    append(Lists, Whole) at Whole of 2
    append(Front, Back, Whole) at Whole of 2
    body_pred(Name, Arity) at Arity of 1
    nothing
    nothing
    ");
}

#[test]
fn tokens() {
    let Fixture { analysis, file, .. } =
        Fixture::new(":- modeh(1, p(+t)).\np(X) :- q(f(a), _), length(X, 1), X = p(b).");
    let show = |tokens: Vec<Token>| {
        tokens.iter().map(|token| format!("{}:{:?}", analysis.source(file).slice(token.span), token.class)).join(" ")
    };
    assert_snapshot!(show(all_tokens(&analysis.task, file).unwrap()), @r"p:Predicate t:Type p:Head X:Variable q:Predicate f:Functor a:Constant length:BuiltIn X:Variable X:Variable p:Predicate b:Constant");
    assert_eq!(show(tokens_in(&analysis.task, file, Span::new(0, 19))), "p:Predicate t:Type");
}

#[test]
fn a_large_file_is_answered_in_part() {
    let Fixture { analysis, file, .. } = Fixture::new(&"edge(node, other).\n".repeat(20_000));
    let task = &analysis.task;
    assert_eq!(all_tokens(task, file), None);
    assert_eq!(tokens_in(task, file, Span::new(19 * 9000, 19 * 9002)).len(), 6);
    assert_eq!(references(task, &analysis.files, file, 6, true).len(), 10_001);
    assert!((1000..5000).contains(&highlights(task, file, 6).len()));
}

#[test]
fn folding() {
    let text = "% one\n% two\n:- begin_bg.\nq(a). % no\nq(b). % fold\np(1).\np(X) :-\n  q(X).\n:- end_bg.";
    let Fixture { analysis, file, .. } = Fixture::new(text);
    let found = folds(&analysis.task, file).into_iter().map(|fold| (fold.first_line, fold.last_line, fold.is_comment));
    assert_eq!(found.collect_vec(), [(0, 1, true), (2, 8, false), (3, 4, false), (5, 7, false), (6, 7, false)]);
}

#[test]
fn selection_grows_by_syntax() {
    let Fixture { analysis, file, offset, .. } = Fixture::new("a. p :- q(f($0X), 1), r.");
    let ranges = selection_ranges(&analysis.task, file, offset);
    assert_snapshot!(ranges.iter().map(|&span| analysis.source(file).slice(span)).join("\n"), @r"
    X
    (X)
    f(X)
    (f(X), 1)
    q(f(X), 1)
    q(f(X), 1), r
    p :- q(f(X), 1), r.
    a. p :- q(f(X), 1), r.
    ");
}

#[test]
fn every_feature_answers_at_every_offset_of_odd_text() {
    let prolog = "% hornsmith: target 'é'//0\n:- X, [], modeb(_, +), set(i), a:b.\n(a:b, c) --> {}, 1, call.\n1 :- -(-).\n\
        X.\np(`a`, {Y}, [Y|Y]) :- Y>>_, (Y, )), 'é\nq(0'a, \"é\", f(/* é";
    let bias = "type(é,. body_pred(p,99999999999999999999). direction(p,). ). (a(. :- c(V, p), 'é";
    for text in [prolog.to_owned(), format!("%! bias.pl\n{bias}\n%! bk.pl\n")] {
        let Fixture { analysis, file, .. } = Fixture::new(&text);
        let (task, text) = (&analysis.task, analysis.source(file).text().to_string());
        assert!(!all_tokens(task, file).unwrap().is_empty());
        drop((
            folds(task, file),
            document_symbols(task, file),
            crate::ide::diagnostics::of_task(&analysis, crate::ide::diagnostics::Pass::Quick).len(),
        ));
        for offset in (0..=text.len()).filter(|&offset| text.is_char_boundary(offset)) {
            let places = [
                definition(task, &analysis.files, file, offset),
                references(task, &analysis.files, file, offset, true),
            ]
            .concat();
            assert!(places.iter().all(|place| text.get(place.span.range()).is_some()));
            let ranges = selection_ranges(task, file, offset);
            assert!(ranges[0].touches(offset), "{offset}");
            assert!(ranges.windows(2).all(|pair| pair[1].start <= pair[0].start && pair[0].end <= pair[1].end));
            drop((signature_help(task, file, offset), rename(task, &analysis.files, file, offset, "New")));
            drop(crate::ide::features::hover::reference::hover(&analysis, file, offset));
        }
    }
}
