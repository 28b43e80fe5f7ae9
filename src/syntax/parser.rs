//! The operator-precedence parser for one clause.

use rustc_hash::FxHashMap;

use super::lexer::quoted::TextForm;
use super::lexer::{Lexer, Token, TokenKind};
use super::{Fixity, Node, NodeKind, Operators, Sentence, Span, SyntaxError, quote_atom};
use crate::logic::{MAX_ARITY, MAX_DEPTH, Symbol, Value, Var, sym};

type Parsed<T> = Result<T, SyntaxError>;

/// Reads one term and its full stop.
pub(super) fn sentence(lexer: &mut Lexer, operators: &Operators) -> Parsed<Sentence> {
    let token = lexer.next_token()?;
    let start = token.span.start;
    let mut parser = Parser {
        lexer,
        operators,
        token,
        previous_end: start,
        variables: Vec::new(),
        numbers: FxHashMap::default(),
        occurrences: 0,
        depth: 0,
    };
    let root = parser.term(1200, Within::Brackets)?.node;
    if parser.token.kind != TokenKind::FullStop {
        return Err(parser.unexpected("an operator or a full stop"));
    }
    Ok(Sentence { span: Span::new(start, parser.token.span.end), root, variables: parser.variables })
}

/// Decides whether `,` and `|` are operators or separators.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    Brackets,
    Arguments,
    List,
}

struct Operand {
    node: Node,
    priority: u32,
    height: usize,
}

struct Parser<'a, 'text> {
    lexer: &'a mut Lexer<'text>,
    operators: &'a Operators,
    token: Token,
    previous_end: usize,
    variables: Vec<String>,
    numbers: FxHashMap<&'text str, Var>,
    /// Occurrences of variables so far.
    occurrences: usize,
    depth: usize,
}

impl Parser<'_, '_> {
    fn term(&mut self, max: u32, within: Within) -> Parsed<Operand> {
        self.depth += 1;
        self.check_nesting(self.depth)?;
        let mut left = self.primary(max, within)?;
        while let Some(name) = self.operator_name(within) {
            let start = left.node.outer.start;
            let fits =
                |fixity| self.operators.get(name, fixity).filter(|op| op.priority <= max && left.priority <= op.left);
            let (infix, postfix) = (fits(Fixity::Infix), fits(Fixity::Postfix));
            let Some(either) = infix.or(postfix) else { break };
            let name_span = self.advance()?.span;
            left = match postfix {
                Some(op) if infix.is_none() || !self.starts_term() => {
                    self.compound(start, name, name_span, vec![left], op.priority)?
                }
                _ => {
                    let right = self.term(either.right, within)?;
                    self.compound(start, name, name_span, vec![left, right], either.priority)?
                }
            };
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operator_name(&self, within: Within) -> Option<Symbol> {
        match self.token.kind {
            TokenKind::Name(name) => Some(name),
            TokenKind::Quoted(name @ (sym::COMMA | sym::BAR)) => Some(name),
            // Quotes make a plain atom of any operator that can be written without them.
            TokenKind::Quoted(name) if quote_atom(name) != name.name() => Some(name),
            TokenKind::Punctuation(b',') if within == Within::Brackets => Some(sym::COMMA),
            TokenKind::Punctuation(b'|') if within != Within::List => Some(sym::BAR),
            _ => None,
        }
    }

    fn primary(&mut self, max: u32, within: Within) -> Parsed<Operand> {
        if !self.starts_term() {
            return Err(self.unexpected("a term"));
        }
        let Token { kind, span } = self.advance()?;
        match kind {
            TokenKind::Number(number) => Ok(constant(span, Value::number(&number))),
            TokenKind::Text(text) => Ok(constant(span, self.operators.double_quotes.value(&text))),
            TokenKind::Codes(text) => Ok(constant(span, TextForm::Codes.value(&text))),
            TokenKind::Variable => self.variable(span),
            TokenKind::Name(name) if !self.opens_arguments() => self.after_name(name, span, max, within),
            TokenKind::Name(name) | TokenKind::Quoted(name) => self.atom_or_call(name, span),
            TokenKind::Punctuation(b'[') => self.list(span.start),
            TokenKind::Punctuation(b'{') => self.braces(span),
            _ => {
                let mut inner = self.term(1200, Within::Brackets)?;
                self.expect(b')', "`)`")?;
                inner.node.outer = self.span_from(span.start);
                Ok(Operand { priority: 0, ..inner })
            }
        }
    }

    fn variable(&mut self, span: Span) -> Parsed<Operand> {
        let name = &self.lexer.text[span.range()];
        if self.opens_arguments() {
            let message =
                format!("`{name}` is a variable, so it cannot take arguments; write it in lower case or in quotes");
            return Err(SyntaxError::new(span, message));
        }
        let fresh = self.variables.len() as Var;
        let var = if name == "_" { fresh } else { *self.numbers.entry(name).or_insert(fresh) };
        if var == fresh {
            self.variables.push(name.to_owned());
        }
        self.occurrences += 1;
        Ok(Operand { node: Node::new(span, NodeKind::Var(var)), priority: 0, height: 0 })
    }

    /// A signed number, a prefix operator with its operand, or an atom.
    fn after_name(&mut self, name: Symbol, span: Span, max: u32, within: Within) -> Parsed<Operand> {
        if let TokenKind::Number(number) = &self.token.kind
            && name == sym::MINUS
            && self.token.span.start == span.end
        {
            let negative = Value::number(&number.negated());
            self.advance()?;
            return Ok(constant(self.span_from(span.start), negative));
        }
        match self.operators.get(name, Fixity::Prefix) {
            Some(op) if self.starts_term() && !self.is_at_infix_operator() => {
                if op.priority > max {
                    let message =
                        format!("`{}` binds too loosely to stand here; put its term in parentheses", name.name());
                    return Err(SyntaxError::new(span, message));
                }
                let operand = self.term(op.right, within)?;
                self.compound(span.start, name, span, vec![operand], op.priority)
            }
            _ => Ok(constant(span, name.value())),
        }
    }

    /// Whether the current token can only be an infix operator, as `=` is in `- = x`.
    fn is_at_infix_operator(&mut self) -> bool {
        let TokenKind::Name(name) = self.token.kind else { return false };
        let mut ahead = Lexer::new(self.lexer.text, self.lexer.position);
        let is_infix = self.operators.get(name, Fixity::Infix).is_some()
            && self.operators.get(name, Fixity::Prefix).is_none()
            && ahead.peek() != Some('(')
            && ahead.next_token().is_ok_and(|next| starts_term(&next.kind));
        // More text could change the answer.
        self.lexer.ran_off_end |= ahead.ran_off_end;
        is_infix
    }

    fn atom_or_call(&mut self, name: Symbol, name_span: Span) -> Parsed<Operand> {
        if !self.opens_arguments() {
            return Ok(constant(name_span, name.value()));
        }
        self.advance()?;
        if self.token.kind == TokenKind::Punctuation(b')') {
            return Err(SyntaxError::new(
                self.token.span,
                "expected an argument; with none, leave the parentheses out",
            ));
        }
        let args = self.sequence(Within::Arguments)?;
        if args.len() > MAX_ARITY {
            return Err(SyntaxError::new(name_span, format!("a term may have at most {MAX_ARITY} arguments")));
        }
        self.expect(b')', "`,` or `)`")?;
        self.compound(name_span.start, name, name_span, args, 0)
    }

    fn list(&mut self, start: usize) -> Parsed<Operand> {
        if self.eat(b']')? {
            return self.atom_or_call(sym::NIL, self.span_from(start));
        }
        let occurrences = self.occurrences;
        let items = self.sequence(Within::List)?;
        let tail = if self.eat(b'|')? { Some(self.term(1200, Within::List)?) } else { None };
        self.expect(b']', if tail.is_some() { "`]`" } else { "`,`, `|` or `]`" })?;
        // Only ground lists are walked without recursion.
        let spine = if self.occurrences == occurrences { 1 } else { items.len() };
        let height = spine + items.iter().chain(&tail).map(|item| item.height).max().unwrap_or(0);
        self.check_nesting(height)?;
        let items = items.into_iter().map(|item| item.node).collect();
        let kind = NodeKind::List { items, tail: tail.map(|tail| Box::new(tail.node)) };
        Ok(Operand { node: Node::new(self.span_from(start), kind), priority: 0, height })
    }

    fn braces(&mut self, open: Span) -> Parsed<Operand> {
        if self.eat(b'}')? {
            return self.atom_or_call(sym::CURLY, self.span_from(open.start));
        }
        let inner = self.term(1200, Within::Brackets)?;
        self.expect(b'}', "`}`")?;
        self.compound(open.start, sym::CURLY, open, vec![inner], 0)
    }

    fn sequence(&mut self, within: Within) -> Parsed<Vec<Operand>> {
        let mut items = vec![self.term(1200, within)?];
        while self.eat(b',')? {
            items.push(self.term(1200, within)?);
        }
        Ok(items)
    }

    fn compound(
        &self,
        start: usize,
        name: Symbol,
        name_span: Span,
        args: Vec<Operand>,
        priority: u32,
    ) -> Parsed<Operand> {
        let height = 1 + args.iter().map(|arg| arg.height).max().unwrap_or(0);
        self.check_nesting(height)?;
        let kind = NodeKind::Compound { name, name_span, args: args.into_iter().map(|arg| arg.node).collect() };
        Ok(Operand { node: Node::new(self.span_from(start), kind), priority, height })
    }

    fn check_nesting(&self, levels: usize) -> Parsed<()> {
        if levels <= MAX_DEPTH {
            return Ok(());
        }
        Err(SyntaxError::new(self.token.span, format!("this term nests more than {MAX_DEPTH} levels deep")))
    }

    fn starts_term(&self) -> bool {
        starts_term(&self.token.kind)
    }

    fn opens_arguments(&self) -> bool {
        self.token.kind == TokenKind::Punctuation(b'(') && self.token.span.start == self.previous_end
    }

    fn advance(&mut self) -> Parsed<Token> {
        let next = self.lexer.next_token()?;
        self.previous_end = self.token.span.end;
        Ok(std::mem::replace(&mut self.token, next))
    }

    fn eat(&mut self, punctuation: u8) -> Parsed<bool> {
        let found = self.token.kind == TokenKind::Punctuation(punctuation);
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    fn expect(&mut self, punctuation: u8, wanted: &str) -> Parsed<()> {
        if self.eat(punctuation)? { Ok(()) } else { Err(self.unexpected(wanted)) }
    }

    fn span_from(&self, start: usize) -> Span {
        Span::new(start, self.previous_end)
    }

    fn unexpected(&self, wanted: &str) -> SyntaxError {
        let written: String = self.lexer.text[self.token.span.range()].chars().take(30).collect();
        let message = match self.token.kind {
            TokenKind::EndOfText => format!("expected {wanted}, found the end of the file"),
            TokenKind::FullStop => format!("expected {wanted}, found the full stop"),
            TokenKind::Name(name) if self.operators.get(name, Fixity::Infix).is_some() => {
                format!("the priorities of `{written}` and the operator before it clash; add parentheses")
            }
            _ => format!("expected {wanted}, found `{written}`"),
        };
        SyntaxError::new(self.token.span, message)
    }
}

fn starts_term(kind: &TokenKind) -> bool {
    match kind {
        TokenKind::Punctuation(mark) => matches!(mark, b'(' | b'[' | b'{'),
        TokenKind::FullStop | TokenKind::EndOfText => false,
        _ => true,
    }
}

fn constant(span: Span, value: Value) -> Operand {
    Operand { node: Node::new(span, NodeKind::Constant(value)), priority: 0, height: 0 }
}
