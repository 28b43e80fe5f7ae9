//! What stops a proof: ISO's error terms, and limits.

use crate::logic::{Predicate, Symbol, Term, Value, sym};
use crate::syntax::{Style, Writer};

pub(super) type Step<T = bool> = Result<T, Box<Stop>>;

pub(super) enum Stop {
    Throw(Term),
    /// Why the proof is undecided. `catch/3` does not see this.
    GiveUp(String),
}

pub(super) fn give_up(reason: impl Into<String>) -> Box<Stop> {
    Box::new(Stop::GiveUp(reason.into()))
}

pub(super) fn instantiation() -> Box<Stop> {
    throw("instantiation_error", [])
}

pub(super) fn type_error(expected: &str, found: Term) -> Box<Stop> {
    throw("type_error", [atom(expected), found])
}

pub(super) fn domain(expected: &str, found: Term) -> Box<Stop> {
    throw("domain_error", [atom(expected), found])
}

pub(super) fn evaluation(problem: &str) -> Box<Stop> {
    throw("evaluation_error", [atom(problem)])
}

pub(super) fn syntax(problem: &str) -> Box<Stop> {
    throw("syntax_error", [atom(problem)])
}

pub(super) fn missing_argument(position: usize, term: Term) -> Box<Stop> {
    throw("existence_error", [atom("argument"), Value::int(position as i64).into(), term])
}

pub(super) fn unknown(predicate: Predicate) -> Box<Stop> {
    throw("existence_error", [atom("procedure"), indicator(predicate)])
}

pub(super) fn indicator(predicate: Predicate) -> Term {
    Term::compound(sym::SLASH, [predicate.name.into(), Value::int(predicate.arity() as i64).into()])
}

/// The thrown term in words.
pub(super) fn describe(ball: &Term) -> String {
    let Some([formal, _context]) = ball.args_of(sym::ERROR) else { return format!("`{}` was thrown", brief(ball)) };
    match (formal.predicate().map_or("", |predicate| predicate.name.name()), &formal.args()[..]) {
        ("instantiation_error", []) => "an argument is not bound yet".into(),
        ("type_error", [kind, found]) if *kind == atom("evaluable") => {
            format!("`{}` is not a number or an arithmetic function", brief(found))
        }
        ("type_error" | "domain_error", [kind, found]) => format!("expected {}, found `{}`", brief(kind), brief(found)),
        ("existence_error", [_, missing]) => format!("`{}` is not defined", brief(missing)),
        ("evaluation_error", [problem]) if *problem == atom("zero_divisor") => "division by zero".into(),
        _ => format!("`{}` was raised", brief(&formal)),
    }
}

fn brief(term: &Term) -> String {
    Writer::new(Style::Source, &[]).cut_at(200).write(term, 999)
}

fn throw<const N: usize>(name: &str, args: [Term; N]) -> Box<Stop> {
    let formal = Term::compound(Symbol::new(name), args);
    let context = Term::Var(formal.var_count());
    Box::new(Stop::Throw(Term::compound(sym::ERROR, [formal, context])))
}

fn atom(name: &str) -> Term {
    Value::atom(name).into()
}
