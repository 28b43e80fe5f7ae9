//! The fast path for plainly written ground facts, which are most of any large file.
//!
//! It accepts a subset of what the parser accepts, and gives the same values.

use std::cell::Cell;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use parking_lot::{Mutex, MutexGuard};

use crate::logic::{MAX_ARITY, Symbol, Value};

const MAX_NESTING: u32 = 32;
const CACHE_SLOTS: usize = 2048;

/// Recent names by hash, which spare most visits to the shared interner.
type Recent = Vec<Option<(&'static str, Symbol)>>;

thread_local! {
    /// Passed from one scanner to the next, since a file's blocks tend to repeat its names.
    static RECENT: Cell<Recent> = const { Cell::new(Vec::new()) };
}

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
    recent: Recent,
}

impl Drop for FactScanner<'_> {
    fn drop(&mut self) {
        RECENT.set(std::mem::take(&mut self.recent));
    }
}

impl<'text> FactScanner<'text> {
    pub fn new(text: &'text str) -> Self {
        let mut recent = RECENT.take();
        recent.resize(CACHE_SLOTS, None);
        Self { text, position: 0, args: Vec::new(), turn: None, recent }
    }

    /// Reads `name(args).` at `start`, and returns its name and its end.
    pub fn fact(&mut self, start: usize) -> Option<(Symbol, usize)> {
        self.position = start;
        self.args.clear();
        if !self.byte().is_ascii_lowercase() {
            return None;
        }
        let name = self.name();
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
                let name = self.name();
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
            b'\'' => {
                let rest = &self.text[self.position + 1..];
                let length = rest.bytes().position(|b| b == b'\'' || b == b'\\' || !(b' '..=b'~').contains(&b))?;
                self.position += length + 1;
                self.eat(b'\'').then(|| self.intern(&rest[..length]).value())
            }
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

    fn name(&mut self) -> Symbol {
        let rest = &self.text[self.position..];
        let length = rest.bytes().position(|b| !IN_NAME[usize::from(b)]).unwrap_or(rest.len());
        self.position += length;
        self.intern(&rest[..length])
    }

    fn intern(&mut self, name: &'text str) -> Symbol {
        let slot = FxBuildHasher.hash_one(name.as_bytes()) as usize % CACHE_SLOTS;
        match self.recent[slot] {
            Some((known, symbol)) if known == name => symbol,
            _ => {
                let symbol = Symbol::new(name);
                self.recent[slot].insert((symbol.name(), symbol)).1
            }
        }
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

static IN_NAME: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 128 {
        table[byte] = (byte as u8).is_ascii_alphanumeric() || byte as u8 == b'_';
        byte += 1;
    }
    table
};
