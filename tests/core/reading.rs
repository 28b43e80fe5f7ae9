//! What the reader makes of whole files, sound and broken.

use fastrand::Rng;
use hornsmith::logic::{Clause, Term};
use hornsmith::syntax::{ItemKind, Source, Span, write_clause};

use crate::common::{renumbered, seeds, term};
use crate::generate::{self, pick};

/// Everything in the file in order, each with its span.
pub fn contents(source: &Source) -> Vec<(Span, ItemKind)> {
    let mut all: Vec<(Span, ItemKind)> = source.items().map(|item| (item.span, item.kind)).collect();
    for (start, run) in source.fact_runs() {
        all.extend((0..run.rows()).map(|row| (run.span(start, row), ItemKind::Clause(run.fact(row).into(), vec![]))));
    }
    all.sort_by_key(|(span, _)| *span);
    all
}

/// Each clause as it is written back, and each error as `!` with the text that it marks.
fn outline(text: &str) -> Vec<String> {
    let line = |(_, kind)| match kind {
        ItemKind::Clause(term, names) => write_clause(&Clause::from_term(&term), &names),
        ItemKind::Directive(goal) => format!(":- {goal}."),
        ItemKind::Setting(setting) => format!("% {setting}"),
        ItemKind::Dialect(_) => "dialect".into(),
        ItemKind::Invalid(error) => format!("! {}", &text[error.span.range()]),
    };
    contents(&Source::new(text)).into_iter().map(line).collect()
}

fn boundary(rng: &mut Rng, text: &str, from: usize, reach: usize) -> usize {
    text.floor_char_boundary(rng.usize(from..=(from + reach).min(text.len())))
}

const SCRAPS: &[&str] = &[
    "p(a).\n",
    "p(b, [1]). ",
    "q(X) :- p(X).\n",
    "q(X) :-\n",
    "a likes b.\n",
    ":- op(700, xfx, likes).\n",
    ".",
    ". ",
    ".\n",
    "'",
    "\"",
    "/*",
    "*/",
    "%",
    "\n",
    "\r\n",
    " ",
    "(",
    ")",
    ",",
    "#",
    "?",
    "é",
    "0'",
    "\\",
    "1",
    "1_",
    "- =",
    "\u{feff}",
    "% hornsmith: target p/1\n",
    ":- modeb(*, p(#t))?\n",
    "'a. b'",
    ":- set_prolog_flag(double_quotes, codes).\n",
];

fn scraps(rng: &mut Rng, most: usize) -> String {
    (0..rng.usize(..=most)).map(|_| SCRAPS[rng.usize(..SCRAPS.len())]).collect()
}

#[test]
fn an_edited_source_equals_a_fresh_one_at_any_block_size() {
    for seed in seeds(600) {
        let rng = &mut Rng::with_seed(seed);
        let mut text = scraps(rng, 30);
        let mut source = Source::with_block_size(&text, rng.usize(1..24));
        for _ in 0..8 {
            let fresh = Source::new(&text);
            assert_eq!(source.text(), &text);
            assert_eq!(contents(&source), contents(&fresh), "{text:?}");
            assert_eq!(source.final_operators(), fresh.final_operators());
            let start = boundary(rng, &text, 0, text.len());
            let span = Span::new(start, boundary(rng, &text, start, 20));
            assert_eq!(source.clause_spans(span), fresh.clause_spans(span), "{span:?} of {text:?}");
            let replacement = scraps(rng, 2);
            source = source.edited(span, &replacement);
            text.replace_range(span.range(), &replacement);
        }
    }
}

#[test]
fn a_look_ahead_past_a_block_joins_it_to_the_next() {
    let text = "q(X) = 1, ?- = 'a.\nb', c.\n";
    assert_eq!(contents(&Source::with_block_size(text, 4)), contents(&Source::new(text)));
}

#[test]
fn the_fast_path_for_facts_agrees_with_the_parser() {
    let pieces = "a a b_1 1 -1 007 2.5 -0.0 1. 1e3 0'a 0x1 1_0 99999999999999999999 - 'x' 'A' '' '[]' 'a''b' 'a\\n' \
                  'a~b' 'a%' é aé X [] [a,1] [a|b] f(a) f(g(1),[[]]) f() dynamic mod ( ) [ ] , , , , , , , , ~";
    let mut fast = 0;
    for seed in seeds(20_000) {
        let rng = &mut Rng::with_seed(seed);
        let args: String = (0..[1, 3, 3, 2][rng.usize(..4)]).map(|_| pick(rng, pieces).replace('~', " ")).collect();
        let read = |text: String| match contents(&Source::new(&text)).into_iter().next() {
            Some((_, ItemKind::Clause(term, _))) => Some(term),
            _ => None,
        };
        // A space before the full stop is enough to leave the fast path. A comment may mislead its first look.
        let comment = ["", "/* ' */ ", "/* % */ "][rng.usize(..3)];
        let fact = read(format!("{comment}p({args})."));
        assert_eq!(fact, read(format!("p({args}) .")), "{args}");
        fast += usize::from(fact.is_some());
    }
    assert!(fast > 2000);
}

#[test]
fn written_clauses_read_back() {
    for seed in seeds(3000) {
        let rng = &mut Rng::with_seed(seed);
        let head = Term::compound(term("p").as_atom().unwrap(), [generate::term(rng, 2)]);
        let body = Term::conjunction(&[generate::term(rng, 2), generate::term(rng, 2)]).conjuncts();
        let clause = Clause::new(head, body);
        let text = write_clause(&clause, &[]);
        let [(_, ItemKind::Clause(read, _))] = &contents(&Source::new(&text))[..] else { panic!("{text}") };
        assert_eq!(*read, renumbered(&clause.to_term()), "{text}");
    }
}

#[test]
fn a_syntax_error_costs_only_its_own_clause() {
    let cases = [
        ("p(a b).", "b"),
        ("p('a).", "'"),
        ("p(\"a).", "\""),
        ("p(a.", "."),
        ("p([a, b).", ")"),
        ("p(a)).", ")"),
        ("p(a)", ")"),
        ("p(a,", ","),
        ("p(X) :- q(X)", ")"),
        ("p(X) :-\n    q(X),\n    r(X", "X"),
        ("p(X) :- q(X), , r(X).", ","),
        ("P(a).", "P"),
        ("p().", ")"),
        ("p('\\z').", "'\\z'"),
        ("p(\u{1}).", "\u{1}"),
    ];
    for (broken, marked) in cases {
        for after in ["last(a).", "last('A', \"b\").", "last(X) :- first(X)."] {
            let expected = ["first(a).", &format!("! {marked}"), after];
            assert_eq!(outline(&format!("first(a).\n{broken}\n{after}\n")), expected, "{broken}");
        }
    }
}

#[test]
fn a_half_written_clause_leaves_its_neighbours_alone() {
    assert_eq!(outline("p(X) :- q(X\nr(a).\nr(b)."), ["! X", "r(a).", "r(b)."]);
    assert_eq!(outline("p(X) :-\nq(X) :- r(X).\n"), ["! :-", "q(X) :- r(X)."]);
    // This is one valid clause, as it is to SWI-Prolog.
    assert_eq!(outline("p(X) :- q(X),\nr(a).\n"), ["p(X) :- q(X), r(a)."]);
    assert_eq!(outline(":- mode(p(?\n)) q.\np(a).\n"), ["! q", "p(a)."]);
    assert_eq!(outline("p(a).\n/* open\np(b).\n"), ["p(a).", "! /*"]);
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let clean = "#!/usr/bin/env swipl\n% hornsmith: target p/1\np(é).\np('a\nb', 'c\\\nd').\n\
                 q(X) :- % why\n    p(X).\nr(a b).\nr(1).\n";
    let expected = ["% target p/1", "p(é).", "p('a\\nb', cd).", "q(X) :- p(X).", "! b", "r(1)."];
    for saved in [clean, &format!("\u{feff}{clean}"), &clean.replace('\n', "\r\n"), clean.trim_end()] {
        assert_eq!(outline(saved), expected, "{saved:?}");
    }
}

#[test]
fn aleph_and_progol_syntax_is_read_and_marked() {
    let expected = ["dialect", ":- modeb(*, p(+a, #(b))).", "dialect", "p(X) :- not(q(X))."];
    assert_eq!(outline(":- modeb(*, p(+a, #b))?\np(X) :- not q(X).\n"), expected);
}
