use fastrand::Rng;
use insta::assert_snapshot;

use super::*;
use crate::syntax::lexer::{Lexer, TokenKind};

fn once(text: &str) -> String {
    let replacements = format(&Source::new(text)).unwrap_or_else(|error| panic!("{error}:\n{text}"));
    Replacement::apply_all(&replacements, text)
}

/// Also checks that formatting again changes nothing.
fn formatted(text: &str) -> String {
    let result = once(text);
    assert_eq!(once(&result), result, "from:\n{text}");
    result
}

#[test]
fn spacing_is_evened_and_tokens_stay_as_written() {
    let text = "\n\np( 0'a,0x1F,'b',\"s\" ,[ H | T ],1_000 ) .   q(a-1,N + 1,- 1,-(1)).\nr(X):-X=a,\\+s(X),\\+(t).\n\n\n\n\n:-dynamic a/1,b/2.";
    assert_snapshot!(formatted(text), @r#"
    p(0'a, 0x1F, 'b', "s", [H|T], 1_000). q(a-1, N + 1, - 1, -(1)).
    r(X) :- X = a, \+ s(X), \+(t).


    :- dynamic a/1, b/2.
    "#);
}

#[test]
fn a_rule_over_several_lines_gets_a_goal_on_each() {
    let text = "p(X):-a(X),(b(X)->c,d;e(X)\n;(f;g)),\nfindall(Y,\nq(Y),Z).\ns-->[a],\n{b}.";
    assert_snapshot!(formatted(text), @r"
    p(X) :-
        a(X),
        (   b(X)
        ->  c,
            d
        ;   e(X)
        ;   (f ; g)
        ),
        findall(Y,
            q(Y), Z).
    s -->
        [a],
        {b}.
    ");
}

#[test]
fn a_term_that_was_aligned_by_hand_stays_so() {
    let text = "p(L) :-\n  findall(X,\n          q(X), [ a,\n                  b ]).\n";
    assert_eq!(formatted(text), text.replace("\n  ", "\n    "));
}

#[test]
fn a_long_rule_is_broken_as_a_learned_one_is() {
    let clause = |count| format!("p :- {}.", vec!["a_long_name(Variable)"; count].join(", "));
    for text in [clause(4), clause(5)] {
        let read = crate::syntax::read_term(&text).unwrap();
        let written =
            crate::syntax::write_clause(&crate::logic::Clause::from_term(&read.root.to_term()), &read.variables);
        assert_eq!(formatted(&text), written + "\n");
    }
}

#[test]
fn comments_keep_their_places() {
    let text = "% top\n\np(X):- % why\n% first\na(X),   % aligned\nb(/* one */X).% end\n  /* block\n     text */\nq.";
    assert_snapshot!(formatted(text), @r"
    % top

    p(X) :- % why
        % first
        a(X),   % aligned
        b(/* one */X). % end
    /* block
         text */
    q.
    ");
}

#[test]
fn line_ends_scripts_and_dialects_are_kept() {
    assert_eq!(formatted("p:-a,\r\nb.  \r\n% c\r\n"), "p :-\r\n    a,\r\n    b.\r\n% c\r\n");
    assert_eq!(formatted("#!/usr/bin/env swipl\np(a,b)."), "#!/usr/bin/env swipl\np(a, b).\n");
    assert_eq!(formatted(":-modeb(*,p(+a,#b))?\n"), ":- modeb(*, p(+a, #b))?\n");
    assert_eq!(
        formatted(":- op(700,xfx,==>).\na==>b.\nx(X):-X= + .\n"),
        ":- op(700, xfx, ==>).\na ==> b.\nx(X) :- X = + .\n"
    );
    assert_eq!([formatted(""), formatted("\n\n")], ["", ""]);
}

#[test]
fn a_broken_clause_is_left_alone() {
    assert_eq!(formatted("a(1,2).\nb(1,,2  ).\nc(1,2).\n"), "a(1, 2).\nb(1,,2  ).\nc(1, 2).\n");
}

#[test]
fn the_check_sees_a_changed_meaning() {
    let is_same = |before, after| reads_the_same(&Source::new(before), &Source::new(after));
    assert!(is_same("p(- 1). q:-r.", "p(- 1).\nq :- r."));
    assert!(!is_same("p(- 1).", "p(-1).") && !is_same("q :- \\+ (a, b).", "q :- \\+(a, b)."));
}

fn pick<'a>(rng: &mut Rng, words: &'a str) -> &'a str {
    rng.choice(words.split(' ').collect_vec()).unwrap()
}

fn random_term(rng: &mut Rng, depth: u8, tokens: &mut Vec<&str>) {
    let parts: &[&str] = match rng.u8(..if depth == 0 { 1 } else { 10 }) {
        0 | 1 => return tokens.push(pick(rng, "a b X _ 1 -1 2.5 0'c 'A' \"s\" [] {} ! + é")),
        2 => &[pick(rng, "f( -( \\+( 'g'("), "@", ",", "@", ")"],
        3 => &["[", "@", pick(rng, ", |"), "@", "]"],
        4 | 5 => &["(", "@", pick(rng, ", ; -> *-> | :-"), "@", ")"],
        6 => &[pick(rng, "- \\+ dynamic"), "@"],
        7 => &["{", "@", "}"],
        _ => &["@", pick(rng, ", , ; = - * : is =.."), "@"],
    };
    for &part in parts {
        if part == "@" { random_term(rng, depth - 1, tokens) } else { tokens.push(part) }
    }
}

/// The text of each token and comment, without the white space.
fn tokens_and_comments(text: &str) -> (Vec<&str>, Vec<&str>) {
    let mut lexer = Lexer::new(text, 0);
    let tokens = std::iter::repeat_with(|| lexer.next_token().ok()).flatten();
    let tokens = tokens.take_while(|token| token.kind != TokenKind::EndOfText).map(|token| &text[token.span.range()]);
    (tokens.collect(), lexer.comments.iter().map(|comment| &text[comment.range()]).collect())
}

#[test]
fn random_programs_keep_their_meaning_tokens_and_comments() {
    const GAPS: [&str; 12] = ["", "", "", "", " ", " ", " ", "  ", "\n", "\n\n\t", " % c\n", "/* c */"];
    let mut changed = 0;
    for seed in 0..3000 {
        let (mut rng, mut tokens) = (Rng::with_seed(seed), Vec::new());
        for _ in 0..2 {
            tokens.extend(rng.choice([&["h", ":-"][..], &["h(X)", "-->"], &[":-"], &["h", "="]]).unwrap());
            random_term(&mut rng, 3, &mut tokens);
            tokens.push(". ");
        }
        let kinds = rng.usize(6..=GAPS.len());
        let text: String = tokens.iter().flat_map(|token| [token, GAPS[rng.usize(..kinds)]]).collect();
        let result = formatted(&text);
        let terms = |text: &str| {
            let source = Source::new(text);
            let spans = source.clause_spans(Span::new(0, text.len()));
            spans.into_iter().map(|span| source.sentence(span).map(|read| read.root.to_term())).collect_vec()
        };
        assert_eq!(terms(&result), terms(&text), "{text}");
        assert_eq!(tokens_and_comments(&result), tokens_and_comments(&text));
        changed += usize::from(result != text);
    }
    assert!(changed > 2000);
}
