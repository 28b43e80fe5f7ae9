//! Terms as text that SWI-Prolog, and our reader, read back as the same term.

use std::borrow::Cow;
use std::fmt;

use super::lexer::{continues_name, is_symbol_char, starts_name};
use super::{Fixity, Operator, Operators};
use crate::logic::{Clause, Kind, Predicate, Symbol, Term, Value, sym};

/// A clause longer than this is written one literal per line.
pub const LINE_WIDTH: usize = 100;
/// Shared subterms can make a small value exponentially long to write.
const MAX_BYTES: usize = 64 << 20;

/// `names` are the variables' names by number; others are written `A`, `B`, …
pub fn write_term(term: &Term, names: &[String]) -> String {
    Writer::new(Style::Source, names).write(term, 999)
}

/// An atom's or a string's own text, and any other value as it is written.
pub fn plain_text(value: Value) -> Cow<'static, str> {
    match value.kind() {
        Kind::Atom(name) => name.name().into(),
        Kind::Text(text) => text.into(),
        _ => value.to_string().into(),
    }
}

/// The clause with its full stop and no final line end.
pub fn write_clause(clause: &Clause, names: &[String]) -> String {
    if let Some(predicate) = clause.tabled() {
        return format!(":- table {}.", write_indicator(predicate));
    }
    let head = write_term(&clause.head, names);
    let body: Vec<String> = clause.body.iter().map(|literal| write_term(literal, names)).collect();
    let mut text = if body.is_empty() { head.clone() } else { format!("{head} :- {}", body.join(", ")) };
    if text.chars().count() >= LINE_WIDTH && !body.is_empty() {
        text = format!("{head} :-\n    {}", body.join(",\n    "));
    }
    text + if body.last().unwrap_or(&head).ends_with(is_symbol_char) { " ." } else { "." }
}

/// A name of symbol characters, or an operator, needs parentheses before the `/`.
fn write_indicator(predicate: Predicate) -> String {
    let (name, arity) = (quote_atom(predicate.name), predicate.arity());
    let is_operator = Operators::standard().priority_of(predicate.name).is_some();
    if is_operator || name.ends_with(is_symbol_char) { format!("({name})/{arity}") } else { format!("{name}/{arity}") }
}

/// The atom as it must be written to read back.
pub fn quote_atom(atom: Symbol) -> Cow<'static, str> {
    let name = atom.name();
    let is_word = name.starts_with(starts_name) && name.chars().all(continues_name);
    let is_sign = !name.is_empty()
        && name.chars().all(|c| c.is_ascii() && is_symbol_char(c))
        && name != "."
        && !name.starts_with("/*");
    if is_word || is_sign || matches!(atom, sym::NIL | sym::CURLY | sym::CUT | sym::SEMICOLON) {
        Cow::Borrowed(name)
    } else {
        Cow::Owned(quote(name, '\''))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Quoted and spaced as a person writes Prolog.
    Source,
    /// Quoted without spaces, like `writeq/1`.
    Quoted,
    /// Like `write/1`.
    Plain,
}

/// Writes with the standard operators only, so that the text needs no declarations.
pub struct Writer<'a> {
    style: Style,
    names: &'a [String],
    text: String,
    max_bytes: usize,
}

impl<'a> Writer<'a> {
    pub fn new(style: Style, names: &'a [String]) -> Self {
        Self { style, names, text: String::new(), max_bytes: MAX_BYTES }
    }

    /// Longer text is cut short, and ends in `…`.
    pub fn cut_at(self, max_bytes: usize) -> Self {
        Self { max_bytes, ..self }
    }

    /// Puts the term in parentheses if its priority is above `max`.
    pub fn write(mut self, term: &Term, max: u32) -> String {
        self.term(term, max);
        if self.text.len() > self.max_bytes {
            self.text.truncate(self.text.floor_char_boundary(self.max_bytes));
            self.text.push('…');
        }
        self.text
    }

    fn term(&mut self, term: &Term, max: u32) {
        if self.text.len() > self.max_bytes {
            return;
        }
        match term {
            Term::Var(var) => self.variable(*var as usize),
            Term::Compound(name, args) => self.compound(term, *name, args, max),
            Term::Ground(value) => match value.kind() {
                Kind::Int(int) => self.token(&int.to_string()),
                Kind::Big(big) => self.token(&big.to_string()),
                Kind::Float(float) => self.token(&float_text(float)),
                Kind::Text(text) if self.style == Style::Plain => self.token(text),
                Kind::Text(text) => self.token(&quote(text, '"')),
                Kind::Atom(name) => self.atom(name),
                Kind::Compound(name, _) => self.compound(term, name, &term.args(), max),
            },
        }
    }

    fn variable(&mut self, number: usize) {
        let letter = char::from(b'A' + (number % 26) as u8);
        match self.names.get(number) {
            Some(name) => self.token(name),
            None if number < 26 => self.token(&letter.to_string()),
            None => self.token(&format!("{letter}{}", number / 26)),
        }
    }

    fn atom(&mut self, name: Symbol) {
        if self.style == Style::Plain { self.token(name.name()) } else { self.token(&quote_atom(name)) }
    }

    fn compound(&mut self, term: &Term, name: Symbol, args: &[Term], max: u32) {
        let operator = |fixity| Operators::standard().get(name, fixity).filter(|_| name != sym::BAR);
        match (args, operator(Fixity::Prefix), operator(Fixity::Infix)) {
            ([_, _], ..) if name == sym::CONS => self.list(term),
            ([inner], ..) if name == sym::CURLY => self.enclosed('{', '}', |writer| writer.term(inner, 1200)),
            ([left, right], _, Some(op)) => self.operation(op, max, |writer| writer.infix(name, op, left, right)),
            ([operand], Some(op), _) if !is_signed_number(name, operand) => {
                self.operation(op, max, |writer| writer.prefix(name, op, operand));
            }
            _ => {
                self.atom(name);
                self.enclosed('(', ')', |writer| {
                    for (position, arg) in args.iter().enumerate() {
                        if position > 0 {
                            writer.comma();
                        }
                        writer.term(arg, 999);
                    }
                });
            }
        }
    }

    fn operation(&mut self, op: Operator, max: u32, write: impl FnOnce(&mut Self)) {
        if op.priority > max { self.parenthesised(write) } else { write(self) }
    }

    fn infix(&mut self, name: Symbol, op: Operator, left: &Term, right: &Term) {
        self.operand(left, op.left);
        if name == sym::COMMA {
            self.comma();
        } else if name.name().starts_with(starts_name) || (self.style == Style::Source && op.priority >= 700) {
            self.text.extend([" ", name.name(), " "]);
        } else {
            self.atom(name);
        }
        self.operand(right, op.right);
    }

    fn prefix(&mut self, name: Symbol, op: Operator, operand: &Term) {
        self.atom(name);
        let start = self.text.len();
        self.operand(operand, op.right);
        // Without the space, `-(a)^2` would start with a call and `-1^2` with a number.
        let written = &self.text[start..];
        if written.starts_with(|c: char| c == '(' || c == '{' || c.is_ascii_digit())
            || (self.style == Style::Source && op.priority >= 700 && !written.starts_with(' '))
        {
            self.text.insert(start, ' ');
        }
    }

    fn operand(&mut self, term: &Term, max: u32) {
        if term.as_atom().is_some_and(|name| Operators::standard().priority_of(name).is_some()) {
            self.parenthesised(|writer| writer.term(term, 1200));
        } else {
            self.term(term, max);
        }
    }

    fn list(&mut self, list: &Term) {
        self.enclosed('[', ']', |writer| {
            let mut rest = list.clone();
            let mut is_first = true;
            while let Some([item, tail]) = rest.args_of(sym::CONS).filter(|_| writer.text.len() <= writer.max_bytes) {
                if !std::mem::take(&mut is_first) {
                    writer.comma();
                }
                writer.term(&item, 999);
                rest = tail;
            }
            if rest != Term::Ground(Value::NIL) {
                writer.text.push('|');
                writer.term(&rest, 999);
            }
        });
    }

    fn parenthesised(&mut self, write: impl FnOnce(&mut Self)) {
        self.enclosed('(', ')', write);
    }

    fn enclosed(&mut self, open: char, close: char, write: impl FnOnce(&mut Self)) {
        self.text.push(open);
        write(self);
        self.text.push(close);
    }

    fn comma(&mut self) {
        self.text.push_str(if self.style == Style::Source { ", " } else { "," });
    }

    /// Appends a token, after a space if it would otherwise join the one before.
    fn token(&mut self, token: &str) {
        let joins = |class: fn(char) -> bool| self.text.ends_with(class) && token.starts_with(class);
        if joins(is_symbol_char) || joins(continues_name) {
            self.text.push(' ');
        }
        self.text.push_str(token);
    }
}

fn is_signed_number(name: Symbol, operand: &Term) -> bool {
    matches!(name, sym::MINUS | sym::PLUS) && operand.as_value().is_some_and(|value| value.as_number().is_some())
}

fn quote(text: &str, mark: char) -> String {
    let mut quoted = String::from(mark);
    for c in text.chars() {
        match c {
            '\n' => quoted.push_str("\\n"),
            '\t' => quoted.push_str("\\t"),
            _ if c == '\\' || c == mark => quoted.extend(['\\', c]),
            _ if c.is_control() || c == char::REPLACEMENT_CHARACTER => quoted.push_str(&format!("\\x{:X}\\", c as u32)),
            _ => quoted.push(c),
        }
    }
    quoted.push(mark);
    quoted
}

fn float_text(float: f64) -> String {
    if float.is_nan() {
        return "1.5NaN".into();
    }
    if float.is_infinite() {
        return if float > 0.0 { "1.0Inf" } else { "-1.0Inf" }.into();
    }
    if float == 0.0 || (1e-4..1e15).contains(&float.abs()) {
        return format!("{float:?}");
    }
    let scientific = format!("{float:e}");
    let (digits, exponent) = scientific.split_once('e').unwrap_or((&scientific, "0"));
    let point = if digits.contains('.') { "" } else { ".0" };
    format!("{digits}{point}e{:+03}", exponent.parse::<i32>().unwrap_or(0))
}

macro_rules! display_as_prolog {
    ($($type:ty => $write:expr;)*) => {$(
        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let write: fn(&$type) -> String = $write;
                f.pad(&write(self))
            }
        }

        impl fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    )*};
}

display_as_prolog! {
    Value => |value| write_term(&Term::Ground(*value), &[]);
    Term => |term| write_term(term, &[]);
    Clause => |clause| write_clause(clause, &[]);
    Predicate => |predicate| write_indicator(*predicate);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::read_term;

    #[test]
    fn an_indicator_reads_back() {
        for name in ["parent", "=<", "+", "-", "+++", "\\+", ",", "|", ";", "dynamic", "is", "[]", "two words"] {
            let predicate = Predicate::named(name, 2);
            let read = read_term(&predicate.to_string()).unwrap().root.to_term();
            assert_eq!(Predicate::from_indicator(&read), Some(predicate));
        }
    }
}
