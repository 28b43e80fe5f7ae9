//! Seeded random terms, text and programs.

use fastrand::Rng;
use hornsmith::logic::{Symbol, Term, Value, sym};

pub fn pick<'a>(rng: &mut Rng, words: &'a str) -> &'a str {
    let words: Vec<&str> = words.split_whitespace().collect();
    words[rng.usize(..words.len())]
}

const OPERATORS: &str = r"- - + * ^ ** = \+ \ , ; | -> :- --> ?- is mod dynamic : < $ table";
const NAMES: &str = r"a b f foo_1 [] {} ! A _x 1 é 日本 Éa # .. /* % ' \ a'b × ` 😀 end_of_file";

pub fn term(rng: &mut Rng, depth: u32) -> Term {
    let name = |rng: &mut Rng| match rng.u8(..24) {
        0 => Symbol::new(["", " ", "a\nb", "\t\r\0\x7f", "\u{a0}", "\u{2028}"][rng.usize(..6)]),
        1 => sym::NIL,
        2..10 => Symbol::new(pick(rng, NAMES)),
        _ => Symbol::new(pick(rng, OPERATORS)),
    };
    match rng.u8(..if depth == 0 { 8 } else { 24 }) {
        0 => Term::Var(rng.u32(..3)),
        1..3 => Value::int(rng.i64(-2..3)).into(),
        3 => crate::common::term(pick(rng, "1.0 -0.0 -2.5 1e22 1.5e-7 1e15 1.0Inf -1.0Inf -9223372036854775809")),
        4 if rng.bool() => Value::float(f64::from_bits(rng.u64(..0x7fe << 52))).into(),
        4 => Value::text(name(rng).name()).into(),
        5..8 => name(rng).into(),
        8..10 => {
            let items: Vec<Term> = (0..rng.u8(1..3)).map(|_| term(rng, depth - 1)).collect();
            Term::list(items.into_iter(), if rng.bool() { Value::NIL.into() } else { term(rng, depth - 1) })
        }
        _ => Term::compound(name(rng), (0..[1, 1, 2, 2, 2, 3][rng.usize(..6)]).map(|_| term(rng, depth - 1))),
    }
}

/// Facts of `e/2`, `f/2` and `u/1` over a few constants, some of them repeated.
pub fn facts(rng: &mut Rng) -> String {
    let mut text = String::new();
    for (name, arity) in [("e", 2), ("f", 2), ("u", 1)] {
        for _ in 0..rng.u8(1..4 * arity + 1) {
            let args: Vec<&str> = (0..arity).map(|_| pick(rng, CONSTANTS)).collect();
            text += &format!("{name}({}).\n", args.join(", "));
        }
    }
    text
}

pub const CONSTANTS: &str = "a b 1 2 g(a)";

/// Rules for `p0/2`, `p1/2` and `p2/2`, each calling only those before it, so that all of them end.
pub fn rules(rng: &mut Rng) -> String {
    // SWI-Prolog 9.0.4 can miscompile a variable that first occurs inside a branch.
    let mention = "any([X, Y, Z, W, N, L, B, M, S, T])";
    let mut text = String::from("any(_).\n");
    for level in 0..3 {
        for _ in 0..rng.u8(1..4) {
            text += &match rng.u8(..6) {
                0 => format!("p{level}({}, {}).\n", argument(rng), argument(rng)),
                1 => format!("p{level}({}, {}) :- {mention}, {}.\n", argument(rng), argument(rng), goal(rng, level, 2)),
                _ => format!("p{level}(X, Y) :- {mention}, {}, {}.\n", goal(rng, level, 2), goal(rng, level, 1)),
            };
        }
    }
    text
}

fn argument(rng: &mut Rng) -> &'static str {
    pick(rng, "X X X Y Y Y Z Z W _ a b 1 g(a)")
}

/// A goal that may call the predicates below `level`. It makes no cyclic term, and sorts no variable.
pub fn goal(rng: &mut Rng, level: u8, depth: u8) -> String {
    let (a, b) = (argument(rng), argument(rng));
    if depth == 0 || rng.u8(..4) == 0 {
        return match rng.u8(..24) {
            0..3 => "!".into(),
            3 => pick(rng, "true true fail throw(a) throw(b)").into(),
            4 => format!("{a} {} {b}", pick(rng, r"= \=")),
            5 => format!("u({a}), u({b}), {a} {} {b}", pick(rng, r"== \==")),
            6 => format!("{}({a})", pick(rng, "var nonvar atom integer")),
            7 => format!("member({a}, [1, {b}, b])"),
            8 => format!("u(N), N {} 1", pick(rng, "> =<")),
            9..11 => format!("u({a})"),
            11..17 if level > 0 => format!("p{}({a}, {b})", rng.u8(..level)),
            _ => format!("{}({a}, {b})", pick(rng, "e f")),
        };
    }
    let [first, second, third] = [(); 3].map(|()| goal(rng, level, depth - 1));
    let name = pick(rng, "e f");
    match rng.u8(..15) {
        0..3 => format!("({first}, {second})"),
        3..5 => format!("({first} ; {second})"),
        5..7 => format!("({first} {} {second} ; {third})", pick(rng, "-> *->")),
        7 => format!("({first} {} {second})", pick(rng, "-> *->")),
        8 => format!("\\+ ({first})"),
        9 => format!("{}(({first}))", pick(rng, "call call once ignore")),
        10 => format!("catch(({first}), {}, ({second}))", pick(rng, "a b _ error(_,_)")),
        11 => format!("findall({a}, ({first}), L), member({b}, L)"),
        12 => format!("forall(({first}), ({second}))"),
        13 => format!("bagof({a}, {}{name}({a}, {b}), B), member(W, B)", pick(rng, "Y^ Z^ _^")),
        _ => format!("setof(S-T, ({name}(S, {a}), u(T)), M), member(_-{b}, M)"),
    }
}

/// Tabled `t0/2`, `t1/2` and `t2/2`, which call one another in any order.
pub fn tabled_rules(rng: &mut Rng) -> String {
    let mut text = String::from(":- table t0/2, t1/2, t2/2.\n");
    for head in 0..3 {
        for _ in 0..rng.u8(1..4) {
            let [a, b] = [(); 2].map(|()| pick(rng, "t0 t1 t2 e f"));
            text += &match rng.u8(..5) {
                0 => format!("t{head}(X, Y) :- {a}(Y, X).\n"),
                1 => format!("t{head}(X, Y) :- e(X, Y).\n"),
                2 => format!("t{head}(X, Y) :- {a}(X, Y), \\+ u(X), {b}(Y, _).\n"),
                _ => format!("t{head}(X, Y) :- {a}(X, Z), {b}(Z, Y).\n"),
            };
        }
    }
    text
}
