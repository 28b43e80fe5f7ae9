//! A file's text with its clauses, kept up to date edit by edit.
//!
//! The text is cut into blocks at full stops. Blocks are read in parallel on the guess that each cut
//! lies between clauses, and an edit re-reads only the blocks it touches. One pass then checks every
//! guess, and re-reads wherever it was wrong.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::Arc;

use rayon::prelude::*;
use ropey::Rope;

use super::block::Block;
use super::reader::{Reader, Reading};
use super::{FactRun, Item, ItemKind, Operators, Sentence, Span, SyntaxError};
use crate::logic::Term;

const BLOCK_BYTES: usize = 32 << 10;
/// The block size of text that is not read as Prolog.
const UNPARSED: usize = usize::MAX;

/// An immutable snapshot of a file. Clones and edited versions share what is unchanged.
#[derive(Clone)]
pub struct Source {
    text: Rope,
    /// Each block with its offset in the file. There is always at least one.
    blocks: Vec<(usize, Arc<Block>)>,
    block_bytes: usize,
}

impl Source {
    pub fn new(text: &str) -> Self {
        Self::with_block_size(text, BLOCK_BYTES)
    }

    /// Text that is not Prolog, such as a table's. It has no clauses, however it is edited.
    pub fn unparsed(text: &str) -> Self {
        Self::without_clauses(Rope::from_str(text))
    }

    /// A file of BoostSRL's. It cannot be edited clause by clause: an edited version has none.
    pub fn boostsrl(text: &str) -> Self {
        Self {
            text: Rope::from_str(text),
            blocks: vec![(0, Arc::new(Block::of_boostsrl(text)))],
            block_bytes: UNPARSED,
        }
    }

    fn without_clauses(text: Rope) -> Self {
        let block = Block { length: text.len_bytes(), ..Block::read("", Operators::standard(), true) };
        Self { text, blocks: vec![(0, Arc::new(block))], block_bytes: UNPARSED }
    }

    /// The block size never changes what is read; tests use small ones to show that.
    pub fn with_block_size(text: &str, block_bytes: usize) -> Self {
        let operators = Operators::standard();
        let read = || guess_blocks(text, operators, true, block_bytes);
        let (text, guesses) = if text.len() > 2 * block_bytes {
            rayon::join(|| Rope::from_str(text), read)
        } else {
            (Rope::from_str(text), read())
        };
        Self::checked(text, operators, guesses.into(), block_bytes)
    }

    /// The same text, read as if `operators` had been declared before it.
    pub fn with_operators(&self, operators: &Operators) -> Self {
        if self.block_bytes == UNPARSED {
            return self.clone();
        }
        let guesses = self.blocks.iter().map(|(_, block)| block.clone()).collect();
        Self::checked(self.text.clone(), operators, guesses, self.block_bytes)
    }

    /// The file with `span` replaced. Both ends of `span` must be character boundaries.
    pub fn edited(&self, span: Span, replacement: &str) -> Self {
        let mut text = self.text.clone();
        let first_char = text.byte_to_char(span.start);
        text.remove(first_char..text.byte_to_char(span.end));
        text.insert(first_char, replacement);
        if self.block_bytes == UNPARSED {
            return Self::without_clauses(text);
        }

        let (first, last) = (self.block_index(span.start), self.block_index(span.end));
        let (start, first_block) = &self.blocks[first];
        let end = self.blocks[last].0 + self.blocks[last].1.length + replacement.len() - span.range().len();
        let touched = Cow::from(text.byte_slice(*start..end));
        let reread = guess_blocks(&touched, &first_block.operators_before, first == 0, self.block_bytes);
        let kept = |blocks: &[(usize, Arc<Block>)]| blocks.iter().map(|(_, block)| block.clone()).collect::<Vec<_>>();
        let guesses = [kept(&self.blocks[..first]), reread, kept(&self.blocks[last + 1..])].concat();
        Self::checked(text, &self.blocks[0].1.operators_before, guesses.into(), self.block_bytes)
    }

    pub fn text(&self) -> &Rope {
        &self.text
    }

    pub fn slice(&self, span: Span) -> Cow<'_, str> {
        self.text.byte_slice(span.range()).into()
    }

    /// Everything but the ground facts, in order.
    pub fn items(&self) -> impl Iterator<Item = Item> {
        self.blocks.iter().flat_map(|(start, block)| block.items.iter().map(|item| shifted(item, *start)))
    }

    /// Each goal of each directive, in order.
    pub fn directive_goals(&self) -> impl Iterator<Item = Term> {
        let items = self.blocks.iter().flat_map(|(_, block)| &block.items);
        items.flat_map(|item| if let ItemKind::Directive(goal) = &item.kind { goal.conjuncts() } else { Vec::new() })
    }

    /// The ground facts, each run with the offset of its block. One predicate's runs are in order.
    pub fn fact_runs(&self) -> impl Iterator<Item = (usize, &FactRun)> {
        self.blocks.iter().flat_map(|(start, block)| block.facts.iter().map(|run| (*start, run)))
    }

    /// The operators in force at the end of the file.
    pub fn final_operators(&self) -> &Operators {
        &self.blocks[self.blocks.len() - 1].1.operators_after
    }

    /// The operators in force at `offset`.
    pub fn operators_at(&self, offset: usize) -> Operators {
        let (start, block) = &self.blocks[self.block_index(offset)];
        block.operators_at(offset - start)
    }

    /// The spans of the facts, clauses, directives and unreadable stretches that touch `range`, in order.
    pub fn clause_spans(&self, range: Span) -> Vec<Span> {
        let mut spans = Vec::new();
        for (start, block) in &self.blocks[self.block_index(range.start)..=self.block_index(range.end)] {
            let is_clause = |item: &&Item| !matches!(item.kind, ItemKind::Setting(_) | ItemKind::Dialect(_));
            spans.extend(block.items.iter().filter(is_clause).map(|item| item.span.shifted(*start)));
            for run in &block.facts {
                let rows =
                    run.rows_before(*start, range.start).saturating_sub(1)..run.rows_before(*start, range.end + 1);
                spans.extend(rows.map(|row| run.span(*start, row)));
            }
        }
        spans.retain(|span| span.start <= range.end && range.start <= span.end);
        spans.sort_unstable();
        spans
    }

    /// The tree of the valid clause that touches `offset`.
    pub fn sentence_at(&self, offset: usize) -> Option<Sentence> {
        self.sentence(*self.clause_spans(Span::empty(offset)).last()?)
    }

    /// The tree of the valid clause whose span is `span`. Trees are not kept, so this reads it again.
    pub fn sentence(&self, span: Span) -> Option<Sentence> {
        self.sentence_of(&self.slice(span), span.start)
    }

    /// The tree that the clause `text` would have if it stood at `start`.
    pub fn sentence_of(&self, text: &str, start: usize) -> Option<Sentence> {
        match Reader::new(text, self.operators_at(start)).read() {
            Reading::Standard(sentence) | Reading::Dialect(sentence, _) => Some(sentence.shifted(start)),
            Reading::Invalid(..) => None,
        }
    }

    fn block_index(&self, offset: usize) -> usize {
        self.blocks.partition_point(|(start, _)| *start <= offset) - 1
    }

    fn checked(text: Rope, operators: &Operators, mut guesses: VecDeque<Arc<Block>>, block_bytes: usize) -> Self {
        let mut blocks = Vec::with_capacity(guesses.len());
        let (mut start, mut operators) = (0, operators.clone());
        while let Some(mut block) = guesses.pop_front() {
            let read = |length| {
                Arc::new(Block::read(&Cow::from(text.byte_slice(start..start + length)), &operators, start == 0))
            };
            if block.operators_before != operators || block.starts_file != (start == 0) {
                block = read(block.length);
            }
            // Doubling keeps a long comment or quote from costing quadratic time.
            let mut reach = 1;
            while !block.is_closed && !guesses.is_empty() {
                let more: usize = guesses.drain(..reach.min(guesses.len())).map(|next| next.length).sum();
                block = read(block.length + more);
                reach *= 2;
            }
            operators = block.operators_after.clone();
            let length = block.length;
            blocks.push((start, block));
            start += length;
        }
        Self { text, blocks, block_bytes }
    }
}

fn guess_blocks(text: &str, operators: &Operators, starts_file: bool, block_bytes: usize) -> Vec<Arc<Block>> {
    let mut cuts = vec![0];
    let mut from = block_bytes;
    while from + block_bytes / 2 < text.len() {
        let rest = &text.as_bytes()[from..];
        let Some(stop) =
            memchr::memchr_iter(b'.', rest).find(|&at| rest.get(at + 1).is_some_and(u8::is_ascii_whitespace))
        else {
            break;
        };
        cuts.push(from + stop + 2);
        from += stop + 2 + block_bytes;
    }
    cuts.push(text.len());
    let read = |cut: &[usize]| Arc::new(Block::read(&text[cut[0]..cut[1]], operators, starts_file && cut[0] == 0));
    if cuts.len() > 3 { cuts.par_windows(2).map(read).collect() } else { cuts.windows(2).map(read).collect() }
}

fn shifted(item: &Item, by: usize) -> Item {
    let error = |error: &SyntaxError| SyntaxError::new(error.span.shifted(by), &error.message);
    let kind = match &item.kind {
        ItemKind::Dialect(fault) => ItemKind::Dialect(error(fault)),
        ItemKind::Invalid(fault) => ItemKind::Invalid(error(fault)),
        other => other.clone(),
    };
    Item { span: item.span.shifted(by), kind }
}
