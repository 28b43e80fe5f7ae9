//! Reads one clause and, after an error, finds where the next one starts.

use super::lexer::quoted::UNCLOSED;
use super::lexer::{Lexer, TokenKind};
use super::{Operators, Sentence, Span, SyntaxError, parser};
use crate::logic::{Number, sym};

/// Reads a single term in standard syntax; the full stop is optional.
pub fn read_term(text: &str) -> Result<Sentence, SyntaxError> {
    let text = format!("{text}\n.");
    let mut lexer = Lexer::new(&text, 0);
    let sentence = parser::sentence(&mut lexer, Operators::standard())?;
    match lexer.next_token()? {
        token if matches!(token.kind, TokenKind::FullStop | TokenKind::EndOfText) => Ok(sentence),
        token => Err(SyntaxError::new(token.span, "expected one term only")),
    }
}

/// Reads text that is one number with an optional sign, as `atom_number/2` does.
pub fn read_number(text: &str) -> Option<Number> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    if !unsigned.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let mut lexer = Lexer::new(unsigned, 0);
    let number = super::lexer::numeral::read(&mut lexer).ok().filter(|_| lexer.rest().is_empty())?;
    Some(if text.starts_with('-') { number.negated() } else { number })
}

pub(super) enum Reading {
    Standard(Sentence),
    /// Valid only with Aleph's or Progol's syntax; the error is what SWI-Prolog would object to.
    Dialect(Sentence, SyntaxError),
    /// The text given up on, and why.
    Invalid(Span, SyntaxError),
}

/// How many lines inside a broken clause are tried as the start of the next one.
const MAX_RESTARTS: usize = 8;

pub(super) struct Reader<'text> {
    pub lexer: Lexer<'text>,
    pub operators: Operators,
    /// `operators` as it last was when a clause needed the dialect, and that dialect's table.
    dialect: Option<(Operators, Operators)>,
    /// How many more bytes may be scanned. Errors have text scanned again, and this keeps that linear.
    allowance: usize,
}

impl<'text> Reader<'text> {
    pub fn new(text: &'text str, operators: Operators) -> Self {
        Self { lexer: Lexer::new(text, 0), operators, dialect: None, allowance: 24 * text.len() + (1 << 20) }
    }

    /// Reads the clause whose first token is next, and moves past it.
    pub fn read(&mut self) -> Reading {
        let start = self.lexer.position;
        let error = match self.attempt(start, false) {
            Ok(sentence) => return Reading::Standard(sentence),
            Err(error) => error,
        };
        if self.allowance == 0 {
            let end = self.lexer.text.len();
            (self.lexer.position, self.lexer.ran_off_end) = (end, true);
            let message = format!("{}; with so many errors, the rest of the file is not read", error.message);
            return Reading::Invalid(Span::new(start, end), SyntaxError::new(error.span, message));
        }
        match self.attempt(start, true) {
            Ok(sentence) => Reading::Dialect(sentence, error),
            Err(other) => self.recover(start, if other.span.start > error.span.start { other } else { error }),
        }
    }

    fn attempt(&mut self, start: usize, in_dialect: bool) -> Result<Sentence, SyntaxError> {
        let mut lexer = Lexer::new(self.lexer.text, start);
        lexer.question_mark_ends = in_dialect;
        lexer.clauses_may_touch = in_dialect;
        let result = parser::sentence(&mut lexer, if in_dialect { self.dialect_operators() } else { &self.operators });
        self.account_for(&lexer, start);
        self.lexer.position = lexer.position;
        result
    }

    fn account_for(&mut self, lexer: &Lexer, start: usize) {
        self.lexer.ran_off_end |= lexer.ran_off_end;
        self.allowance = self.allowance.saturating_sub(lexer.furthest.max(lexer.position) - start);
    }

    fn dialect_operators(&mut self) -> &Operators {
        self.dialect.take_if(|(base, _)| *base != self.operators);
        &self.dialect.get_or_insert_with(|| (self.operators.clone(), self.operators.with_ilp_dialects())).1
    }

    /// Gives up on the text to the next full stop, or to an unindented line that is a clause of its
    /// own: an unfinished clause must not take its neighbour with it.
    fn recover(&mut self, start: usize, mut error: SyntaxError) -> Reading {
        let mut scanner = Lexer::new(self.lexer.text, start);
        scanner.quotes_span_lines = false;
        scanner.question_mark_ends = scanner.rest().starts_with(":-");
        let mut last = Span::empty(start);
        let (mut restarts, mut line_end) = (0, start);
        loop {
            let token = match scanner.next_token() {
                Ok(token) => token,
                Err(fault) => {
                    last = fault.span;
                    if fault.message.starts_with(UNCLOSED) {
                        // Each further quote on the line would search the line again.
                        if std::mem::replace(&mut line_end, scanner.furthest) == scanner.furthest {
                            scanner.position = line_end;
                        }
                        if fault.span.start <= error.span.start {
                            error = fault;
                        }
                    }
                    continue;
                }
            };
            let is_unindented = token.span.start > start && scanner.text[..token.span.start].ends_with(['\n', '\r']);
            let may_restart = is_unindented
                && restarts < MAX_RESTARTS
                && matches!(token.kind, TokenKind::Name(_) | TokenKind::Quoted(_));
            restarts += usize::from(may_restart);
            if token.kind == TokenKind::EndOfText || (may_restart && self.stands_alone(token.span.start, &error)) {
                if error.span.start >= last.end {
                    error = SyntaxError::new(last, "this clause is unfinished: it has no full stop");
                }
                break;
            }
            last = token.span;
            // A `?` that the parser got past was an atom.
            if token.kind == TokenKind::FullStop
                && (last.end > error.span.start || !scanner.text[..last.end].ends_with('?'))
            {
                break;
            }
        }
        self.account_for(&scanner, start);
        self.lexer.position = last.end;
        if error.span.start >= last.end {
            error.span = last;
        }
        error.span.end = error.span.end.min(last.end);
        Reading::Invalid(Span::new(start, last.end), error)
    }

    /// A goal with variables is more likely the end of the broken clause's body than a fact.
    fn stands_alone(&mut self, start: usize, error: &SyntaxError) -> bool {
        self.attempt(start, false).or_else(|_| self.attempt(start, true)).is_ok_and(|sentence| {
            let has_neck = (1..=2).any(|arity| sentence.root.args_of(sym::NECK, arity).is_some());
            let is_one_goal = sentence.root.args_of(sym::COMMA, 2).is_none();
            has_neck || (is_one_goal && (sentence.variables.is_empty() || error.span.start == start))
        })
    }
}
