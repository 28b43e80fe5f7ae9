//! BoostSRL's files, which look like Prolog but have no variables in facts: `2ndFloor` and `Ann` are names.

use super::ItemKind;
use crate::logic::{Predicate, Symbol, Term, Value, sym};
use crate::syntax::{Span, SyntaxError, read_number};

/// What one line states.
pub(super) enum Statement {
    Fact(Predicate, Vec<Value>),
    Other(ItemKind),
}

/// Modes become the directives that Aleph has for them, and anything else a directive that is not run.
pub(super) fn statements(text: &str) -> impl Iterator<Item = (Span, Statement)> {
    let mut in_comment = false;
    text.split_inclusive('\n').filter_map(move |line| {
        let mut code = line.trim_start();
        in_comment |= code.starts_with("/*");
        if in_comment {
            (code, in_comment) = (code.split_once("*/")?.1, false);
        }
        let code = split_unquoted(code, |rest| rest.starts_with('%') || rest.starts_with("//"))[0].trim();
        let start = code.as_ptr().addr() - text.as_ptr().addr();
        let span = Span::new(start, start + code.len());
        let invalid =
            || Statement::Other(ItemKind::Invalid(SyntaxError::new(span, "expected one fact or mode on this line")));
        (!code.is_empty()).then(|| (span, statement(code.strip_suffix('.').unwrap_or(code)).unwrap_or_else(invalid)))
    })
}

fn statement(text: &str) -> Option<Statement> {
    let declaration = text.strip_prefix("mode:").map(str::trim);
    if declaration.is_none() && (text.contains(":-") || text.split('(').next()?.contains(':')) {
        return Some(Statement::Other(ItemKind::Directive(Term::compound(
            Symbol::new("boostsrl"),
            [Value::atom(text).into()],
        ))));
    }
    let (name, args) = declaration.unwrap_or(text).trim_end().strip_suffix(')')?.split_once('(')?;
    let args: Vec<&str> = split_unquoted(args, |rest| rest.starts_with(',')).into_iter().map(str::trim).collect();
    let predicate = Predicate::named(name.trim(), args.len());
    let Some(slots) = args.iter().map(|arg| slot(arg)).collect::<Option<Vec<Term>>>() else {
        let values = args.iter().map(|arg| constant(arg)).collect::<Option<_>>().filter(|_| declaration.is_none());
        return Some(Statement::Fact(predicate, values?));
    };
    let mode = Term::compound(Symbol::new("mode"), [Value::atom("*").into(), Term::compound(predicate.name, slots)]);
    // A predicate with no facts just fails.
    let indicator = Term::compound(sym::SLASH, [predicate.name.into(), Value::int(args.len() as i64).into()]);
    Some(Statement::Other(ItemKind::Directive(Term::conjunction(&[
        mode,
        Term::compound(Symbol::new("dynamic"), [indicator]),
    ]))))
}

/// A backquote marks a variable that is not in the head, for which Aleph has only `-`.
fn slot(text: &str) -> Option<Term> {
    let (mark, name) = text.split_at_checked(1).filter(|(_, name)| name.starts_with(char::is_alphabetic))?;
    let mark = match mark {
        "+" => sym::PLUS,
        "-" | "`" => sym::MINUS,
        "#" => sym::HASH,
        _ => return None,
    };
    Some(Term::compound(mark, [Value::atom(name).into()]))
}

fn constant(text: &str) -> Option<Value> {
    if let Some(quoted) = ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote)) {
        return Some(Value::atom(quoted));
    }
    // Prolog would take `0001` and `1_000` for other numbers.
    let is_plain = !text.contains(['_', ' ', '\'']) && !matches!(text.as_bytes(), [b'0', next, ..] if *next != b'.');
    let number = read_number(text).filter(|_| is_plain).map(|number| Value::number(&number));
    number.or_else(|| (!text.is_empty() && !text.contains(['(', ')'])).then(|| Value::atom(text)))
}

/// Cuts at each character outside double quotes at which `is_cut` holds of the rest, and drops that character.
fn split_unquoted(text: &str, is_cut: fn(&str) -> bool) -> Vec<&str> {
    let (mut parts, mut start, mut is_quoted) = (Vec::new(), 0, false);
    for (at, character) in text.char_indices() {
        is_quoted ^= character == '"';
        if !is_quoted && is_cut(&text[at..]) {
            parts.push(&text[start..at]);
            start = at + 1;
        }
    }
    parts.push(&text[start..]);
    parts
}
