//! A stretch of whole clauses, read in one go. Offsets in a block count from its own start.

mod boostsrl;

use self::boostsrl::Statement;
use super::ground_fact::FactScanner;
use super::reader::{Reader, Reading};
use super::{Operators, Sentence, Span, SyntaxError};
use crate::logic::{FxIndexMap, Predicate, Term, Value, sym};

/// Anything in a file other than a ground fact.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub span: Span,
    pub kind: ItemKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ItemKind {
    /// A rule, a grammar rule or a fact with variables, and the names of its variables.
    Clause(Term, Vec<String>),
    /// The goal after `:-` or `?-`.
    Directive(Term),
    /// What follows `hornsmith:` in a comment between clauses.
    Setting(String),
    /// The next item is in Aleph's or Progol's syntax, at which SWI-Prolog reports this error.
    Dialect(SyntaxError),
    Invalid(SyntaxError),
}

/// One predicate's ground facts within a block, in order.
#[derive(Debug)]
pub struct FactRun {
    pub predicate: Predicate,
    /// One column per argument.
    pub columns: Vec<Vec<Value>>,
    /// Where each fact starts and ends in the block.
    spans: Vec<(u32, u32)>,
}

impl FactRun {
    pub fn rows(&self) -> usize {
        self.spans.len()
    }

    /// The fact's text with its full stop, given the offset of the run's block.
    pub fn span(&self, block_start: usize, row: usize) -> Span {
        let (start, end) = self.spans[row];
        Span::new(start as usize, end as usize).shifted(block_start)
    }

    /// The whole fact as one term.
    pub fn fact(&self, row: usize) -> Value {
        let args: smallvec::SmallVec<[Value; 8]> = self.columns.iter().map(|column| column[row]).collect();
        Value::compound(self.predicate.name, &args)
    }

    /// How many of the facts start before `offset` in the file.
    pub fn rows_before(&self, block_start: usize, offset: usize) -> usize {
        self.spans.partition_point(|&(start, _)| block_start + (start as usize) < offset)
    }
}

pub(super) struct Block {
    pub length: usize,
    pub facts: Vec<FactRun>,
    pub items: Vec<Item>,
    pub operators_before: Operators,
    pub operators_after: Operators,

    /// Whether the text after the block cannot change how it reads.
    pub is_closed: bool,
    pub starts_file: bool,
}

impl Block {
    pub fn read(text: &str, operators: &Operators, starts_file: bool) -> Self {
        let mut builder = Builder::default();
        let mut reader = Reader::new(text, operators.clone());
        let mut scanner = FactScanner::new(text);
        if starts_file && text.trim_start_matches('\u{feff}').starts_with('#') {
            reader.lexer.skip_line();
        }
        loop {
            let layout = reader.lexer.skip_layout();
            for comment in reader.lexer.comments.drain(..) {
                builder.add_comment(comment, &text[comment.range()]);
            }
            let start = reader.lexer.position;
            if let Err(error) = layout {
                builder.add_item(Span::new(error.span.start, start), ItemKind::Invalid(error));
            } else if start == text.len() {
                break;
            } else if let Some((name, end)) = scanner.fact(start) {
                builder.add_fact(Predicate::new(name, scanner.args.len()), &scanner.args, Span::new(start, end));
                reader.lexer.position = end;
            } else {
                match reader.read() {
                    Reading::Standard(sentence) => builder.add_sentence(sentence, &mut reader.operators),
                    Reading::Dialect(sentence, error) => {
                        builder.add_item(sentence.span, ItemKind::Dialect(error));
                        builder.add_sentence(sentence, &mut reader.operators);
                    }
                    Reading::Invalid(span, error) => builder.add_item(span, ItemKind::Invalid(error)),
                }
            }
        }
        for run in builder.facts.values_mut() {
            run.columns.iter_mut().for_each(Vec::shrink_to_fit);
            run.spans.shrink_to_fit();
        }
        Self {
            length: text.len(),
            facts: builder.facts.into_values().collect(),
            items: builder.items,
            operators_before: operators.clone(),
            is_closed: !reader.lexer.ran_off_end && text.ends_with(|c: char| c.is_ascii_whitespace()),
            operators_after: reader.operators,
            starts_file,
        }
    }

    /// The whole of a file in BoostSRL's syntax.
    pub fn of_boostsrl(text: &str) -> Self {
        let mut builder = Builder::default();
        for (span, statement) in boostsrl::statements(text) {
            match statement {
                Statement::Fact(predicate, args) => builder.add_fact(predicate, &args, span),
                Statement::Other(kind) => builder.add_item(span, kind),
            }
        }
        let facts = builder.facts.into_values().collect();
        Self { length: text.len(), facts, items: builder.items, ..Self::read("", Operators::standard(), true) }
    }

    /// Replays the block's directives, since storing an operator table for each would take quadratic memory.
    pub fn operators_at(&self, offset: usize) -> Operators {
        let mut operators = self.operators_before.clone();
        for item in self.items.iter().take_while(|item| item.span.end <= offset) {
            if let ItemKind::Directive(goal) = &item.kind {
                operators.obey(goal);
            }
        }
        operators
    }
}

#[derive(Default)]
struct Builder {
    facts: FxIndexMap<Predicate, FactRun>,
    items: Vec<Item>,
    last_run: usize,
}

impl Builder {
    fn add_sentence(&mut self, sentence: Sentence, operators: &mut Operators) {
        let term = sentence.root.to_term();
        if let Some([goal]) = term.args_of(sym::NECK).or_else(|| term.args_of(sym::QUERY)) {
            operators.obey(&goal);
            return self.add_item(sentence.span, ItemKind::Directive(goal));
        }
        match (term.as_value(), term.predicate()) {
            (Some(fact), Some(predicate)) if is_plain_head(predicate) => {
                self.add_fact(predicate, fact.args(), sentence.span)
            }
            _ => self.add_item(sentence.span, ItemKind::Clause(term, sentence.variables)),
        }
    }

    fn add_fact(&mut self, predicate: Predicate, args: &[Value], span: Span) {
        if self.facts.get_index(self.last_run).is_none_or(|(last, _)| *last != predicate) {
            let entry = self.facts.entry(predicate);
            self.last_run = entry.index();
            entry.or_insert_with(|| FactRun { predicate, columns: vec![Vec::new(); args.len()], spans: Vec::new() });
        }
        let run = &mut self.facts[self.last_run];
        run.columns.iter_mut().zip(args).for_each(|(column, &arg)| column.push(arg));
        run.spans.push((span.start as u32, span.end as u32));
    }

    fn add_comment(&mut self, span: Span, comment: &str) {
        if let Some(setting) = comment.trim_start_matches('%').trim_start().strip_prefix("hornsmith:") {
            self.add_item(span, ItemKind::Setting(setting.trim().to_owned()));
        }
    }

    fn add_item(&mut self, span: Span, kind: ItemKind) {
        self.items.push(Item { span, kind });
    }
}

/// A term with one of these functors is a rule, or needs a closer look before it is a fact.
fn is_plain_head(predicate: Predicate) -> bool {
    predicate.arity() != 2
        || !matches!(predicate.name, sym::NECK | sym::GRAMMAR | sym::SINGLE_SIDED | sym::COLON | sym::COMMA | sym::CONS)
}
