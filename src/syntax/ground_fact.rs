//! The fast path for plainly written ground facts, which are most of any large file.
//!
//! It accepts a subset of what the parser accepts, and gives the same values.

use parking_lot::{Mutex, MutexGuard};

use crate::logic::{MAX_ARITY, Symbol, Value};

const MAX_NESTING: u32 = 32;

/// Threads that all make new compound terms contend for the interner, and together are slower than one.
/// So blocks that hold such terms take turns.
static NESTING_TURN: Mutex<()> = Mutex::new(());

pub(super) struct FactScanner<'text> {
    text: &'text str,
    position: usize,
    /// The arguments of the fact just read.
    pub args: Vec<Value>,
    /// Held from the first nested term on.
    turn: Option<MutexGuard<'static, ()>>,
    /// What looks like a name anywhere in the text, in order, and how many of those lie behind.
    names: Vec<&'text str>,
    symbols: Vec<Symbol>,
    names_passed: usize,
}

impl<'text> FactScanner<'text> {
    pub fn new(text: &'text str) -> Self {
        let names = names_in(text);
        Self {
            text,
            position: 0,
            args: Vec::new(),
            turn: None,
            symbols: Symbol::of_each(&names),
            names,
            names_passed: 0,
        }
    }

    /// Reads `name(args).` at `start`, and returns its name and its end.
    pub fn fact(&mut self, start: usize) -> Option<(Symbol, usize)> {
        self.position = start;
        self.args.clear();
        if !self.byte().is_ascii_lowercase() {
            return None;
        }
        let name = self.name()?;
        if !self.eat(b'(') {
            return None;
        }
        self.sequence(b')', 0)?;
        let is_ended = self.eat(b'.') && (self.byte().is_ascii_whitespace() || self.position == self.text.len());
        is_ended.then_some((name, self.position))
    }

    /// Pushes terms separated by commas, up to and past `close`.
    fn sequence(&mut self, close: u8, nesting: u32) -> Option<()> {
        loop {
            while self.eat(b' ') {}
            let value = self.term(nesting)?;
            self.args.push(value);
            if !self.eat(b',') {
                return (self.eat(close) && (close == b']' || self.args.len() <= MAX_ARITY)).then_some(());
            }
        }
    }

    fn term(&mut self, nesting: u32) -> Option<Value> {
        match self.byte() {
            b'a'..=b'z' => {
                let name = self.name()?;
                if !self.eat(b'(') {
                    return Some(name.value());
                }
                self.nested(b')', nesting, |args| Value::compound(name, args))
            }
            b'0'..=b'9' | b'-' => self.number(),
            b'[' => {
                self.position += 1;
                if self.eat(b']') {
                    Some(Value::NIL)
                } else {
                    self.nested(b']', nesting, |items| Value::list(items, Value::NIL))
                }
            }
            b'\'' => self.name().map(Symbol::value),
            _ => None,
        }
    }

    fn nested(&mut self, close: u8, nesting: u32, build: impl FnOnce(&[Value]) -> Value) -> Option<Value> {
        let first = self.args.len();
        if nesting == MAX_NESTING {
            return None;
        }
        self.turn.get_or_insert_with(|| NESTING_TURN.lock());
        self.sequence(close, nesting + 1)?;
        let value = build(&self.args[first..]);
        self.args.truncate(first);
        Some(value)
    }

    fn number(&mut self) -> Option<Value> {
        let start = self.position;
        self.eat(b'-');
        self.digits()?;
        if !self.eat(b'.') {
            return self.text[start..self.position].parse().ok().map(Value::int);
        }
        self.digits()?;
        self.text[start..self.position].parse().ok().filter(|float: &f64| float.is_finite()).map(Value::float)
    }

    fn digits(&mut self) -> Option<()> {
        let start = self.position;
        while self.byte().is_ascii_digit() {
            self.position += 1;
        }
        (self.position > start).then_some(())
    }

    /// Reads a plain or a quoted name. `None` if [`names_in`] took it for something else.
    #[inline]
    fn name(&mut self) -> Option<Symbol> {
        let quotes = usize::from(self.byte() == b'\'');
        let start = self.text.as_ptr().wrapping_add(self.position + quotes);
        self.names_passed += self.names[self.names_passed..].iter().take_while(|name| name.as_ptr() < start).count();
        let name = self.names.get(self.names_passed).filter(|name| name.as_ptr() == start)?;
        self.position += quotes + name.len();
        self.names_passed += 1;
        (quotes == 0 || self.eat(b'\'')).then(|| self.symbols[self.names_passed - 1])
    }

    fn byte(&self) -> u8 {
        self.text.as_bytes().get(self.position).copied().unwrap_or(0)
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.byte() == byte;
        self.position += usize::from(found);
        found
    }
}

/// The words that start with a lower-case letter, and what is plainly quoted. Line comments are passed
/// over, since their words need no id.
fn names_in(text: &str) -> Vec<&str> {
    let (bytes, mut names, mut position) = (text.as_bytes(), Vec::with_capacity(text.len() / 8), 0);
    let end_of = |start: usize, goes_on: fn(u8) -> bool| {
        start + bytes[start..].iter().position(|&byte| !goes_on(byte)).unwrap_or(bytes.len() - start)
    };
    while let Some(&first) = bytes.get(position) {
        let start = position;
        position += 1;
        if IN_NAME[usize::from(first)] {
            position = end_of(position, |byte| IN_NAME[usize::from(byte)]);
            names.extend(first.is_ascii_lowercase().then(|| &text[start..position]));
        } else if first == b'\'' {
            position = end_of(position, |byte| (b' '..=b'~').contains(&byte) && byte != b'\'' && byte != b'\\');
            if bytes.get(position) == Some(&b'\'') {
                names.push(&text[start + 1..position]);
                position += 1;
            }
        } else if first == b'%' {
            position = end_of(position, |byte| byte != b'\n');
        }
    }
    names
}

static IN_NAME: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 128 {
        table[byte] = (byte as u8).is_ascii_alphanumeric() || byte as u8 == b'_';
        byte += 1;
    }
    table
};
