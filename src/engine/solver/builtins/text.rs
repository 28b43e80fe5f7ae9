//! Conversions between atoms, strings, numbers and lists of characters.

use super::super::Solver;
use super::super::error::{self, Step};
use super::super::heap::Cell;
use super::Entries;
use crate::logic::{Kind, Value, sym};
use crate::syntax::{Style, Writer, read_number, read_term};

/// Made text is interned for good, and a longer one could hold up a cancel.
const MAX_TEXT_BYTES: usize = 1 << 20;

/// What text is turned into.
#[derive(Clone, Copy)]
enum Form {
    Atom,
    Text,
    Codes,
    Chars,
    Number,
    NumberOrAtom,
}

pub(super) const BUILTINS: Entries = &[
    ("atom_codes", 2, |solver, args| convert(solver, args, Form::Atom, Form::Codes)),
    ("atom_chars", 2, |solver, args| convert(solver, args, Form::Atom, Form::Chars)),
    ("atom_string", 2, |solver, args| convert(solver, args, Form::Atom, Form::Text)),
    ("number_codes", 2, |solver, args| convert(solver, args, Form::Number, Form::Codes)),
    ("number_chars", 2, |solver, args| convert(solver, args, Form::Number, Form::Chars)),
    ("string_codes", 2, |solver, args| convert(solver, args, Form::Text, Form::Codes)),
    ("string_chars", 2, |solver, args| convert(solver, args, Form::Text, Form::Chars)),
    ("string_to_atom", 2, |solver, args| convert(solver, args, Form::Text, Form::Atom)),
    ("name", 2, |solver, args| convert(solver, args, Form::NumberOrAtom, Form::Codes)),
    ("text_to_string", 2, |solver, args| {
        let text = solver.text(args[0])?;
        solver.unify_text(args[1], &text, Form::Text)
    }),
    ("atom_length", 2, length),
    ("string_length", 2, length),
    ("upcase_atom", 2, |solver, args| recase(solver, args, str::to_uppercase, Form::Atom)),
    ("downcase_atom", 2, |solver, args| recase(solver, args, str::to_lowercase, Form::Atom)),
    ("string_upper", 2, |solver, args| recase(solver, args, str::to_uppercase, Form::Text)),
    ("string_lower", 2, |solver, args| recase(solver, args, str::to_lowercase, Form::Text)),
    ("split_string", 4, |solver, args| {
        let (text, separators, padding) = (solver.text(args[0])?, solver.text(args[1])?, solver.text(args[2])?);
        solver.heap.burn(text.len() * (1 + (separators.len() + padding.len()) / 16))?;
        let is_padding = |c| padding.contains(c);
        let (mut parts, mut rest) = (Vec::new(), Some(text.trim_matches(is_padding)));
        while let Some(text) = rest {
            let text = text.trim_start_matches(is_padding);
            let (part, after) = text.split_once(|c| separators.contains(c)).unzip();
            parts.push(Cell::Ground(Value::text(part.unwrap_or(text).trim_end_matches(is_padding))));
            rest = after;
        }
        solver.unify_list(args[3], &parts)
    }),
    ("$slice", 4, |solver, args| {
        let (text, before, length) = (solver.text(args[0])?, solver.natural(args[1])?, solver.natural(args[2])?);
        solver.unify_text(args[3], &text.chars().skip(before).take(length).collect::<String>(), Form::Text)
    }),
    ("$occurrences", 3, |solver, args| {
        let (text, part) = (solver.text(args[0])?, solver.text(args[1])?);
        solver.heap.burn(text.len() * part.len() / 256)?;
        let starts = text.char_indices().map(|(start, _)| start).chain([text.len()]).enumerate();
        let found = starts.filter(|&(_, start)| text[start..].starts_with(&part));
        solver.unify_list(args[2], &found.map(|(position, _)| Cell::int(position)).collect::<Vec<_>>())
    }),
    ("$character_class", 2, |solver, args| {
        let (character, class) = (solver.character(args[0])?, solver.text(args[1])?);
        is_in_class(character, &class).ok_or_else(|| error::give_up(format!("the type `{class}` is not supported")))
    }),
    ("atom_number", 2, |solver, args| {
        if matches!(args[0], Cell::Var(_)) {
            return convert(solver, args, Form::Atom, Form::Number);
        }
        if solver.heap.paid_number(args[0])?.is_some() {
            return Err(solver.heap.type_error("atom", args[0]));
        }
        let text = solver.text(args[0])?;
        Ok(read_number(&text).is_some() && solver.unify_text(args[1], &text, Form::Number)?)
    }),
    ("$join", 3, |solver, args| {
        let separator = solver.text(args[1])?;
        let parts = solver.heap.list_items(args[0])?.into_iter().map(|part| match part {
            Cell::NIL => Err(solver.heap.type_error("text", part)),
            _ => solver.text(part),
        });
        let parts = parts.collect::<Step<Vec<_>>>()?;
        solver.heap.burn(parts.len() * separator.len())?;
        solver.unify_text(args[2], &parts.join(&separator), Form::Atom)
    }),
    ("$split", 3, |solver, args| {
        let (text, separator) = (solver.text(args[0])?, solver.text(args[1])?);
        let parts: Vec<Cell> = text.split(&separator).map(|part| Cell::Ground(Value::atom(part))).collect();
        solver.unify_list(args[2], &parts)
    }),
    ("$quoted_text", 2, |solver, args| write(solver, args, Style::Quoted)),
    ("$plain_text", 2, |solver, args| write(solver, args, Style::Plain)),
    ("$text_term", 2, |solver, args| {
        let text = solver.text(args[0])?;
        solver.heap.burn(8 * text.len())?;
        let sentence = read_term(&text).map_err(|fault| error::syntax(&fault.message))?;
        let term = solver.heap.thaw(&sentence.root.to_term());
        solver.unify(args[1], term)
    }),
];

/// Makes the second argument from the first or, if that is unbound, the first from the second.
fn convert(solver: &mut Solver, args: &[Cell], first: Form, second: Form) -> Step {
    if matches!(args[0], Cell::Var(_)) {
        let text = solver.text(args[1])?;
        return solver.unify_text(args[0], &text, first);
    }
    let is_atomic = args[0] != Cell::NIL && solver.heap.as_compound(args[0]).is_none();
    if !is_atomic && matches!((first, second), (Form::Atom, Form::Codes | Form::Chars)) {
        return Err(solver.heap.type_error("atom", args[0]));
    }
    let text = solver.text(args[0])?;
    if !solver.heap.variables(args[1])?.is_empty() {
        return solver.unify_text(args[1], &text, second);
    }
    // With both bound, the kind of text does not matter.
    let other = solver.text(args[1])?;
    if matches!(first, Form::Number) { solver.unify_text(args[0], &other, first) } else { Ok(text == other) }
}

fn length(solver: &mut Solver, args: &[Cell]) -> Step {
    let length = solver.text(args[0])?.chars().count();
    if !matches!(args[1], Cell::Var(_)) {
        solver.integer(args[1])?;
    }
    solver.unify(args[1], Cell::int(length))
}

fn recase(solver: &mut Solver, args: &[Cell], change: fn(&str) -> String, form: Form) -> Step {
    let text = change(&solver.text(args[0])?);
    solver.unify_text(args[1], &text, form)
}

fn write(solver: &mut Solver, args: &[Cell], style: Style) -> Step {
    let term = solver.heap.freeze(args[0])?;
    let names: Vec<String> = (0..term.var_count()).map(|var| format!("_{var}")).collect();
    let text = Writer::new(style, &names).cut_at(MAX_TEXT_BYTES).write(&term, 1200);
    solver.heap.burn(4 * text.len())?;
    solver.unify_text(args[1], &text, Form::Atom)
}

/// The types of `char_type/2` that have no argument.
fn is_in_class(c: char, class: &str) -> Option<bool> {
    let is_graphic = !c.is_whitespace() && !c.is_control();
    Some(match class {
        "alnum" => c.is_alphanumeric(),
        "alpha" => c.is_alphabetic(),
        "csym" => c.is_alphanumeric() || c == '_',
        "csymf" => c.is_alphabetic() || c == '_',
        "ascii" => c.is_ascii(),
        "cntrl" => c.is_control(),
        "digit" => c.is_ascii_digit(),
        "end_of_line" => matches!(c, '\n' | '\r'),
        "graph" => is_graphic,
        "lower" => c.is_lowercase(),
        "upper" => c.is_uppercase(),
        "punct" => is_graphic && !c.is_alphanumeric(),
        "space" => c.is_whitespace(),
        "white" => matches!(c, ' ' | '\t'),
        _ => return None,
    })
}

impl Solver<'_> {
    /// The text of an atom, a string, a number or a list of characters or codes.
    pub(super) fn text(&mut self, cell: Cell) -> Step<String> {
        let text = match self.heap.as_compound(cell) {
            None if cell == Cell::NIL => String::new(),
            None if let Some(atom) = self.heap.as_atom(cell) => atom.name().to_owned(),
            Some((name, ..)) if name != sym::CONS => return Err(self.heap.type_error("text", cell)),
            Some(_) => self.heap.list_items(cell)?.into_iter().map(|item| self.character(item)).collect::<Step<_>>()?,
            None if matches!(cell, Cell::Var(_)) => return Err(error::instantiation()),
            None => Writer::new(Style::Plain, &[]).write(&self.heap.freeze(cell)?, 1200),
        };
        self.heap.burn(text.len())?;
        Ok(text)
    }

    fn character(&mut self, cell: Cell) -> Step<char> {
        let character = match cell {
            Cell::Ground(value) => match value.kind() {
                Kind::Int(code) => u32::try_from(code).ok().and_then(char::from_u32),
                Kind::Atom(name) => name.name().parse().ok(),
                _ => None,
            },
            _ => None,
        };
        character.ok_or_else(|| self.heap.type_error("character_code", cell))
    }

    fn unify_text(&mut self, cell: Cell, text: &str, form: Form) -> Step {
        if text.len() > MAX_TEXT_BYTES {
            return Err(error::give_up("a text grew too long"));
        }
        self.heap.burn(text.len())?;
        let mut list = |item: fn(char) -> Value| {
            self.heap.new_list(&text.chars().map(|c| Cell::Ground(item(c))).collect::<Vec<_>>())
        };
        let made = match form {
            Form::Atom => Cell::Ground(Value::atom(text)),
            Form::Text => Cell::Ground(Value::text(text)),
            Form::Codes => list(|c| Value::int(c as i64)),
            Form::Chars => list(|c| Value::atom(c.encode_utf8(&mut [0; 4]))),
            Form::Number => {
                self.heap.new_number(read_number(text.trim_start()).ok_or_else(|| error::syntax("illegal_number"))?)
            }
            Form::NumberOrAtom => {
                read_number(text).map_or_else(|| Cell::Ground(Value::atom(text)), |number| self.heap.new_number(number))
            }
        };
        self.unify(cell, made)
    }
}
