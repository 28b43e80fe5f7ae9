//! Edits to a clause's text that keep its layout and its comments.

use itertools::Itertools;

use super::removal::replace_code;
use crate::ide::{Edit, Place};
use crate::learn::space::naming;
use crate::logic::{Clause, Term, Var, sym};
use crate::syntax::lines::indentation;

use crate::syntax::{Node, NodeKind, Sentence, Span, write_term};
use crate::task::Bias;

/// A clause as it is written.
#[derive(Clone)]
pub struct ClauseText {
    pub place: Place,
    pub sentence: Sentence,
    pub clause: Clause,
}

/// Literals to follow a clause, in its own variable names.
pub struct Continuation {
    pub literals: Vec<String>,
    /// Each `_` of the clause that the literals use, with the name that it needs now.
    pub renamed: Vec<(Span, String)>,
}

impl ClauseText {
    /// `None` unless the literals are written out, as those of a grammar rule are not.
    pub fn at(place: Place) -> Option<Self> {
        Self::of(place.source.sentence(place.span)?, place)
    }

    pub fn of(sentence: Sentence, place: Place) -> Option<Self> {
        let term = sentence.root.to_term();
        let clause = Clause::from_term(&term);
        (crate::task::to_clause(&term)? == clause).then_some(Self { place, sentence, clause })
    }

    /// New variables differ from all of `taken`. If the clause `is_finished` by this, singletons are `_`.
    pub fn continuation(&self, literals: &[Term], bias: &Bias, taken: &[String], is_finished: bool) -> Continuation {
        let own = &self.sentence.variables;
        let longer = Clause::new(self.clause.head.clone(), [&self.clause.body, literals].concat());
        let (mut names, occurrences) = (naming::continued_names(&longer, bias, own, taken), longer.occurrences());
        for var in (own.len()..names.len()).filter(|&var| is_finished && occurrences[var] == 1) {
            names[var] = "_".into();
        }
        let is_shared = |&(var, _): &(Var, Span)| own[var as usize] == "_" && occurrences[var as usize] > 1;
        Continuation {
            renamed: variables(&self.sentence.root)
                .filter(is_shared)
                .map(|(var, span)| (span, names[var as usize].clone()))
                .collect(),
            literals: literals.iter().map(|literal| write_term(literal, &names)).collect(),
        }
    }

    /// Adds the literals at the end of the body.
    pub fn append(&self, edit: &mut Edit, continuation: &Continuation) {
        let end = Span::empty(self.sentence.root.span.end);
        let literals = continuation.literals.join(&self.separator());
        self.rename(edit, continuation);
        let text = match self.sentence.body()[..] {
            [] => format!(" :- {literals}"),
            [only] if self.is_looser_than_a_comma(only) => {
                edit.replace(self.part(Span::empty(only.span.start)), "(");
                format!("), {literals}")
            }
            _ => format!("{}{literals}", self.separator()),
        };
        edit.replace(self.part(end), &text);
    }

    pub fn rename(&self, edit: &mut Edit, continuation: &Continuation) {
        continuation.renamed.iter().for_each(|(span, name)| edit.replace(self.part(*span), name));
    }

    /// A comma, and a line end if the last literal has a line to itself.
    pub fn separator(&self) -> String {
        let own_line = self.sentence.body().last().and_then(|last| indentation(&self.place.source, last.outer.start));
        own_line.map_or(", ".into(), |indentation| format!(",\n{indentation}"))
    }

    /// Removes the body literals at `dropped`, and writes the variables that this leaves single as `_`.
    /// `None` if brackets group the literals.
    pub fn without(&self, dropped: &[usize]) -> Option<Edit> {
        let (body, mut edit) = (self.sentence.body(), Edit::default());
        let is_group = |node: &Node| node.args_of(sym::COMMA, 2).is_some() && node.outer != node.span;
        let is_outside_literals = |node: &&Node| {
            !body
                .iter()
                .any(|literal| literal.span.range().contains(&node.span.start) && node.span.end <= literal.span.end)
        };
        if self.sentence.root.outer != self.sentence.root.span
            || self.sentence.root.descendants().filter(is_outside_literals).any(is_group)
        {
            return None;
        }
        let kept = (0..body.len()).filter(|position| !dropped.contains(position)).collect_vec();
        let mut next = 0;
        for &position in &kept {
            if next < position {
                replace_code(&mut edit, self.part(Span::new(body[next].outer.start, body[position].outer.start)), "");
            }
            next = position + 1;
        }
        if next < body.len() {
            let last = kept.last().map_or(self.sentence.head(), |&position| body[position]);
            replace_code(&mut edit, self.part(Span::new(last.outer.end, self.sentence.span.end)), ".");
        }
        let nodes = [self.sentence.head()].into_iter().chain(kept.iter().map(|&position| body[position]));
        let (left, before) = (nodes.flat_map(variables).collect_vec(), self.clause.occurrences());
        let after = left.iter().counts_by(|(var, _)| *var);
        for (_, span) in left.iter().filter(|(var, _)| after[var] == 1 && before[*var as usize] > 1) {
            edit.replace(self.part(*span), "_");
        }
        Some(edit)
    }

    pub fn part(&self, span: Span) -> Place {
        Place { span, ..self.place.clone() }
    }

    fn is_looser_than_a_comma(&self, node: &Node) -> bool {
        let controls = [sym::SEMICOLON, sym::BAR, sym::IF_THEN, sym::SOFT_IF];
        node.outer == node.span && controls.into_iter().any(|name| node.args_of(name, 2).is_some())
    }
}

fn variables(node: &Node) -> impl Iterator<Item = (Var, Span)> {
    node.descendants().filter_map(|node| if let NodeKind::Var(var) = node.kind { Some((var, node.span)) } else { None })
}
