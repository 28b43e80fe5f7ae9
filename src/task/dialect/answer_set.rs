//! Reads the answer-set programs that Popper's `bias.pl` is written in, and evaluates their plain rules.

use crate::logic::{Substitution, Symbol, Term, Value, Var, sym};
use crate::syntax::lexer::{Lexer, Token, TokenKind};
use crate::syntax::{Node, NodeKind, Span, SyntaxError};

/// Bounds the facts that rules may derive, and the joins tried for them.
const MAX_WORK: usize = 2_000_000;
const MAX_NESTING: usize = 100;
/// The most symbols in one fact.
const MAX_SIZE: u32 = 1000;

/// A tuple `(a, b)` is a term with this name, whatever its length.
pub const TUPLE: Symbol = sym::BAR;

pub struct Statement {
    pub span: Span,
    /// Without the full stop.
    pub tokens: Vec<Token>,
    pub form: Form,
}

pub enum Form {
    /// A fact, or a rule whose body holds only atoms.
    Rule {
        head: Node,
        body: Vec<Node>,
    },
    /// `:- …`, as its tokens joined by spaces.
    Constraint(String),
    /// Valid as far as we can tell, but beyond what is evaluated.
    Other,
    Invalid(SyntaxError),
}

pub fn read(text: &str) -> Vec<Statement> {
    let text = without_block_comments(text);
    let mut lexer = Lexer::new(&text, 0);
    let (mut statements, mut tokens, mut fault) = (Vec::new(), Vec::<Token>::new(), None);
    loop {
        let token = match lexer.next_token() {
            // Prolog would read `.:-` as one name.
            Ok(Token { kind: TokenKind::Name(name), span })
                if name.name().starts_with('.') && !name.name().starts_with("..") =>
            {
                lexer = Lexer::new(&text, span.start + 1);
                Token { kind: TokenKind::FullStop, span: Span::new(span.start, span.start + 1) }
            }
            Ok(token) => token,
            Err(error) => {
                fault.get_or_insert(error);
                continue;
            }
        };
        let is_last = token.kind == TokenKind::EndOfText;
        if !is_last && token.kind != TokenKind::FullStop {
            tokens.push(token);
            continue;
        }
        if let Some(error) = fault.take_if(|_| tokens.is_empty()) {
            statements.push(Statement { span: error.span, tokens: Vec::new(), form: Form::Invalid(error) });
        }
        if let Some((first, last)) = tokens.first().zip(tokens.last()) {
            let unfinished =
                is_last.then(|| SyntaxError::new(last.span, "this statement is unfinished: it has no full stop"));
            let form = fault
                .take()
                .or(unfinished)
                .or_else(|| misplaced(&tokens))
                .map_or_else(|| form_of(&text, &tokens), Form::Invalid);
            statements.push(Statement {
                span: Span::new(first.span.start, if is_last { last.span.end } else { token.span.end }),
                tokens: tokens.clone(),
                form,
            });
        }
        tokens.clear();
        if is_last {
            return statements;
        }
    }
}

/// What the statements state or derive.
#[derive(Default)]
pub struct Model {
    /// In order, each with the statement that gave it.
    pub facts: Vec<(Value, Span)>,
    /// The rule at which a limit was first reached.
    pub cut_short: Option<Span>,
}

pub fn evaluate(statements: &[Statement]) -> Model {
    let rules = statements.iter().filter_map(|statement| match &statement.form {
        Form::Rule { head, body } => {
            Some((head.to_term(), body.iter().map(Node::to_term).collect::<Vec<_>>(), statement.span))
        }
        _ => None,
    });
    let rules: Vec<_> = rules.collect();
    let (mut facts, mut known, mut work) = (Vec::new(), rustc_hash::FxHashSet::default(), 0);
    let mut cut_short = None;
    loop {
        let before = facts.len();
        for (head, body, span) in &rules {
            let mut derived = Vec::new();
            join(body, &facts, &mut Substitution::default(), &mut work, &mut |theta| {
                derived.extend(theta.apply(head).as_value())
            });
            let is_small = |fact: &Value| fact.depth() as usize <= MAX_NESTING && fact.size() <= MAX_SIZE;
            if work >= MAX_WORK || !derived.iter().all(is_small) {
                cut_short.get_or_insert(*span);
            }
            derived.retain(|fact| is_small(fact) && known.insert(*fact));
            facts.extend(derived.into_iter().map(|fact| (fact, *span)));
        }
        if facts.len() == before {
            return Model { facts, cut_short };
        }
    }
}

fn join(
    body: &[Term],
    facts: &[(Value, Span)],
    theta: &mut Substitution,
    work: &mut usize,
    found: &mut impl FnMut(&Substitution),
) {
    let Some((atom, rest)) = body.split_first() else { return found(theta) };
    let mark = theta.mark();
    for &(fact, _) in facts.iter().take(MAX_WORK.saturating_sub(*work)) {
        *work += 1;
        if theta.match_onto(atom, &fact.into()) {
            join(rest, facts, theta, work, found);
        }
        theta.undo_to(mark);
    }
}

/// Blanks `%* … *%`, keeping every offset.
fn without_block_comments(text: &str) -> String {
    let (mut kept, mut rest) = (String::new(), text);
    while let Some(start) = rest.find('%') {
        let block = rest[start..].strip_prefix("%*").and_then(|inside| inside.find("*%")).map(|length| length + 4);
        let end = start + block.unwrap_or_else(|| rest[start..].find('\n').unwrap_or(rest.len() - start));
        kept.push_str(&rest[..start]);
        kept.push_str(&" ".repeat(end - start));
        rest = &rest[end..];
    }
    kept + rest
}

/// An unbalanced bracket, or an atom that follows another with no full stop between them.
fn misplaced(tokens: &[Token]) -> Option<SyntaxError> {
    let mut open: Vec<(u8, Span)> = Vec::new();
    for (position, token) in tokens.iter().enumerate() {
        match token.kind {
            TokenKind::Punctuation(b'(') => open.push((b')', token.span)),
            TokenKind::Punctuation(b'{') => open.push((b'}', token.span)),
            TokenKind::Punctuation(mark @ (b')' | b'}')) if open.pop().is_none_or(|(wanted, _)| wanted != mark) => {
                return Some(SyntaxError::new(token.span, "this bracket closes nothing"));
            }
            TokenKind::Name(name)
                if is_word(name) && position > 0 && tokens[position - 1].kind == TokenKind::Punctuation(b')') =>
            {
                return Some(SyntaxError::new(tokens[position - 1].span, "expected `,` or a full stop after this"));
            }
            _ => {}
        }
    }
    open.pop().map(|(_, span)| SyntaxError::new(span, "this bracket is not closed"))
}

fn is_word(name: Symbol) -> bool {
    name.name().starts_with(char::is_alphabetic)
}

fn form_of(text: &str, tokens: &[Token]) -> Form {
    if text[tokens[0].span.range()].starts_with(":-") {
        return Form::Constraint(tokens.iter().map(|token| &text[token.span.range()]).collect::<Vec<_>>().join(" "));
    }
    Parser { text, tokens, variables: Vec::new() }.rule().unwrap_or(Form::Other)
}

struct Parser<'a> {
    text: &'a str,
    tokens: &'a [Token],
    variables: Vec<&'a str>,
}

impl Parser<'_> {
    fn rule(&mut self) -> Option<Form> {
        let head = self.term(0)?;
        let mut body = Vec::new();
        while self
            .eat(&if body.is_empty() { TokenKind::Name(sym::NECK) } else { TokenKind::Punctuation(b',') })
            .is_some()
        {
            body.push(self.term(0)?);
        }
        (self.tokens.is_empty() && body.len() <= MAX_NESTING).then_some(Form::Rule { head, body })
    }

    fn term(&mut self, nesting: usize) -> Option<Node> {
        let token = self.tokens.split_off_first().filter(|_| nesting < MAX_NESTING)?;
        let constant = |value| Some(Node::new(token.span, NodeKind::Constant(value)));
        let name = match &token.kind {
            TokenKind::Number(number) => return constant(Value::number(number)),
            TokenKind::Text(text) => return constant(Value::atom(text)),
            TokenKind::Variable => return Some(Node::new(token.span, NodeKind::Var(self.variable(token.span)))),
            TokenKind::Punctuation(b'(') => TUPLE,
            TokenKind::Name(name) | TokenKind::Quoted(name) => match self.eat(&TokenKind::Punctuation(b'(')) {
                Some(_) => *name,
                None => return constant(name.value()),
            },
            _ => return None,
        };
        let mut args = Vec::new();
        loop {
            if let Some(close) = self.eat(&TokenKind::Punctuation(b')')) {
                return Some(Node::new(
                    Span::new(token.span.start, close.end),
                    NodeKind::Compound { name, name_span: token.span, args },
                ));
            }
            args.push(self.term(nesting + 1).filter(|_| args.len() < MAX_SIZE as usize)?);
            if self.eat(&TokenKind::Punctuation(b',')).is_none()
                && self.tokens.first()?.kind != TokenKind::Punctuation(b')')
            {
                return None;
            }
        }
    }

    fn variable(&mut self, span: Span) -> Var {
        let name = &self.text[span.range()];
        self.variables.iter().position(|known| *known == name && name != "_").unwrap_or_else(|| {
            self.variables.push(name);
            self.variables.len() - 1
        }) as Var
    }

    fn eat(&mut self, kind: &TokenKind) -> Option<Span> {
        self.tokens.first().filter(|token| token.kind == *kind)?;
        self.tokens.split_off_first().map(|token| token.span)
    }
}
