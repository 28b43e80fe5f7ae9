//! Conversions between atoms, strings, numbers and lists of characters.

use super::super::Solver;
use super::super::error::{self, Step};
use super::super::heap::Cell;
use super::Entries;
use crate::logic::{Kind, Value};
use crate::syntax::{Style, Writer, read_number};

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
    ("atom_length", 2, length),
    ("string_length", 2, length),
    ("upcase_atom", 2, |solver, args| {
        let text = solver.text(args[0])?.to_uppercase();
        solver.unify_text(args[1], &text, Form::Atom)
    }),
    ("downcase_atom", 2, |solver, args| {
        let text = solver.text(args[0])?.to_lowercase();
        solver.unify_text(args[1], &text, Form::Atom)
    }),
    ("atom_number", 2, |solver, args| {
        if matches!(args[0], Cell::Var(_)) {
            return convert(solver, args, Form::Atom, Form::Number);
        }
        let text = solver.text(args[0])?;
        Ok(read_number(&text).is_some() && solver.unify_text(args[1], &text, Form::Number)?)
    }),
    ("$join", 3, |solver, args| {
        let separator = solver.text(args[1])?;
        let parts =
            solver.heap.list_items(args[0])?.into_iter().map(|part| solver.text(part)).collect::<Step<Vec<_>>>()?;
        solver.unify_text(args[2], &parts.join(&separator), Form::Atom)
    }),
    ("$split", 3, |solver, args| {
        let (text, separator) = (solver.text(args[0])?, solver.text(args[1])?);
        let parts: Vec<Cell> = text.split(&separator).map(|part| Cell::Ground(Value::atom(part))).collect();
        solver.unify_list(args[2], &parts)
    }),
    ("$term_text", 2, |solver, args| {
        let text = Writer::new(Style::Quoted, &[]).write(&solver.heap.freeze(args[0])?, 1200);
        solver.unify_text(args[1], &text, Form::Atom)
    }),
    ("$text_term", 2, |solver, args| {
        let sentence =
            crate::syntax::read_term(&solver.text(args[0])?).map_err(|fault| error::syntax(&fault.message))?;
        let term = solver.heap.thaw(&sentence.root.to_term());
        solver.unify(args[1], term)
    }),
];

/// Makes the second argument from the first or, if that is unbound, the first from the second.
fn convert(solver: &mut Solver, args: &[Cell], first: Form, second: Form) -> Step {
    let (from, to, form) =
        if matches!(args[0], Cell::Var(_)) { (args[1], args[0], first) } else { (args[0], args[1], second) };
    let is_empty_list = from == Cell::NIL && from == args[1] && matches!(second, Form::Codes | Form::Chars);
    let text = if is_empty_list { String::new() } else { solver.text(from)? };
    solver.unify_text(to, &text, form)
}

fn length(solver: &mut Solver, args: &[Cell]) -> Step {
    let length = solver.text(args[0])?.chars().count();
    solver.unify(args[1], Cell::int(length))
}

impl Solver<'_> {
    /// The text of an atom, a string, a number or a list of characters or codes.
    pub(super) fn text(&mut self, cell: Cell) -> Step<String> {
        let text = match self.heap.as_compound(cell) {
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
        character.ok_or_else(|| self.heap.type_error("character", cell))
    }

    fn unify_text(&mut self, cell: Cell, text: &str, form: Form) -> Step {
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
