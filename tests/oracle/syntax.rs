//! Reading and writing.

use fastrand::Rng;
use hornsmith::logic::{Symbol, Term};
use hornsmith::syntax::{Style, Writer, read_term};

use crate::common::{renumbered, seeds};
use crate::generate::{self, pick};
use crate::swipl::{Request, ask, assert_no_differences};

/// `None` for a syntax error.
fn read_by_swipl(texts: &[String]) -> Vec<Option<Term>> {
    let replies = ask(texts.iter().map(|text| Request::Read(text)));
    replies.iter().map(|reply| reply.args_of(Symbol::new("term")).map(|[term]| term)).collect()
}

fn read_by_us(text: &str) -> Option<Term> {
    read_term(text).ok().map(|sentence| sentence.root.to_term())
}

fn assert_read_alike(texts: &[String]) {
    let differs = |(text, theirs): (&String, Option<Term>)| {
        let ours = read_by_us(text);
        (ours != theirs).then(|| format!("{text}    ours: {ours:?}    theirs: {theirs:?}"))
    };
    let mut differences: Vec<String> = texts.iter().zip(read_by_swipl(texts)).filter_map(differs).collect();
    differences.sort_by_key(String::len);
    differences.dedup();
    assert_no_differences(&differences);
}

#[test]
#[ignore = "needs swipl"]
fn written_terms_read_back() {
    let terms: Vec<Term> =
        seeds(5000).map(|seed| renumbered(&generate::term(&mut Rng::with_seed(seed), 1 + seed as u32 % 3))).collect();
    for style in [Style::Source, Style::Quoted] {
        let texts: Vec<String> = terms.iter().map(|term| Writer::new(style, &[]).write(term, 1200)).collect();
        let mut differences = Vec::new();
        for ((term, text), theirs) in terms.iter().zip(&texts).zip(read_by_swipl(&texts)) {
            let ours = read_by_us(text);
            if theirs.as_ref() != Some(term) || ours != theirs {
                differences.push(format!("{text}    ours: {ours:?}    theirs: {theirs:?}"));
            }
        }
        differences.sort_by_key(String::len);
        assert_no_differences(&differences);
    }
}

#[test]
#[ignore = "needs swipl"]
fn awkward_text_reads_alike() {
    let texts = include_str!("cases/terms.txt").lines().map(|line| line.replace('↵', "\n").replace('␍', "\r"));
    assert_read_alike(&texts.collect::<Vec<_>>());
}

/// SWI-Prolog has whims about operators used as operands, so here each operator is used as one.
#[test]
#[ignore = "needs swipl"]
fn priorities_resolve_alike() {
    fn expression(rng: &mut Rng, depth: u8) -> String {
        match rng.u8(..if depth == 0 { 1 } else { 9 }) {
            0 => pick(rng, r#"a X _ 1 -1 2.5 "s" 'B' [] (-) (dynamic) `c`"#).into(),
            1..3 => format!("{} {}", pick(rng, r"- \ \+ dynamic :-"), expression(rng, depth - 1)),
            3 => {
                let (open, close) = [("(", ")"), ("f(", ")"), ("[", "]"), ("{", "}"), ("-(", ")")][rng.usize(..5)];
                format!("{open}{}{close}", expression(rng, depth - 1))
            }
            _ => {
                let operator = pick(rng, "- + * ^ ** = , ; | -> :- is mod :");
                format!("{} {operator} {}", expression(rng, depth - 1), expression(rng, depth - 1))
            }
        }
    }
    let texts = seeds(5000).map(|seed| expression(&mut Rng::with_seed(seed), 1 + seed as u8 % 3));
    assert_read_alike(&texts.collect::<Vec<_>>());
}
