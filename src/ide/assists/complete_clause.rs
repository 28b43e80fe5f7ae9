//! A target's unfinished or too general clause, and the search for the literals that complete it.

use itertools::Itertools;

use crate::engine::Cancel;
use crate::ide::db::cursor::{Cursor, Position};
use crate::ide::edit::clause_text::{ClauseText, Continuation};
use crate::ide::{Analysis, Edit, Place};
use crate::learn::{self, Goal, Problem, Progress, Request};
use crate::logic::Predicate;
use crate::syntax::lexer::TokenKind;
use crate::syntax::lines::{indentation, lines_of};
use crate::syntax::{Source, Span, lexing};
use crate::task::{Algorithm, FileId, FileRole, Location, Settings, Task};

/// How many nearby clauses are searched for one that an edit has moved.
const MAX_MOVED: usize = 500;

#[derive(Clone)]
pub struct HalfWritten {
    pub target: Predicate,
    /// The head and the literals so far.
    pub text: ClauseText,
    file: FileId,
    ending: Ending,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    FullStop,
    /// A comma or `:-`, which ends at this offset.
    Separator(usize),
    /// The last literal, and then nothing.
    Literal,
}

impl HalfWritten {
    /// The part of a target's clause from `start` to `separator`.
    pub fn before(task: &Task, file: FileId, start: usize, separator: Span) -> Option<Self> {
        Self::new(task, file, Span::new(start, separator.start), Ending::Separator(separator.end))
    }

    /// The target's clause, finished or not, that is at `offset` or ends earlier on its line.
    pub fn around(task: &Task, file: FileId, offset: usize) -> Option<Self> {
        let source = &task.files[file].source;
        source.text().get_byte_slice(..offset)?;
        let line_start = lines_of(source, Span::empty(offset)).start;
        let span = *source.clause_spans(Span::new(line_start, offset)).last()?;
        let end = match source.sentence(span) {
            // After a comma, the fact on the next line reads as one more literal.
            Some(sentence) => match sentence.body().last().filter(|last| last.to_term().as_value().is_some()) {
                Some(last) if indentation(source, last.outer.start).is_some_and(|found| found.is_empty()) => {
                    last.outer.start
                }
                _ => return Self::new(task, file, span, Ending::FullStop).filter(|clause| clause.is_in_theory(task)),
            },
            None => span.end,
        };
        match Cursor::at(source, end)? {
            Cursor { position: Position::Literal { separator }, word, .. } if word.range().is_empty() => {
                Self::before(task, file, span.start, separator)
            }
            _ => Self::new(task, file, span, Ending::Literal)
                .filter(|clause| clause.text.clause.head.as_value().is_none()),
        }
    }

    fn new(task: &Task, file: FileId, span: Span, ending: Ending) -> Option<Self> {
        let place = Place::in_task(task, Location { file, span });
        let stop = if ending == Ending::FullStop { "" } else { "\n." };
        let sentence = place.source.sentence_of(&format!("{}{stop}", place.source.slice(span)), span.start)?;
        let text = ClauseText::of(sentence, place)?;
        let target = task.target(text.clause.predicate()?)?.predicate;
        (task.files[file].role == FileRole::Prolog).then_some(Self { target, text, file, ending })
    }

    /// Whether it is unfinished, or proves some negative.
    pub fn needs_more(&self, analysis: &Analysis) -> bool {
        let written = analysis.clause_at(self.file, self.text.place.span.start + 1);
        self.ending != Ending::FullStop || written.is_some_and(|clause| !analysis.cover(clause).negatives.is_clear())
    }

    /// The target's problem, with only the clauses before this one as its theory.
    pub fn problem(&self, task: &Task, cancel: &Cancel) -> Option<Problem> {
        let target = task.target(self.target)?;
        let problem = Problem::new(task, target, cancel);
        let own = Location { file: self.file, span: Span::empty(self.text.place.span.start) };
        let earlier = target.theory.iter().take_while(|&&id| {
            let location = task.clause(id).location;
            location.file != own.file || location < own
        });
        Some(problem.with_theory(problem.theory[..earlier.count()].to_vec()))
    }

    /// The literals that finish it. The error is a sentence for the user.
    pub fn search(
        &self,
        task: &Task,
        cancel: &Cancel,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<Continuation, String> {
        self.search_with(
            task.settings.algorithm.filter(|&chosen| chosen == Algorithm::Foil).unwrap_or(Algorithm::Auto),
            task,
            cancel,
            progress,
        )
    }

    pub fn search_with(
        &self,
        algorithm: Algorithm,
        task: &Task,
        cancel: &Cancel,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<Continuation, String> {
        let problem = self.problem(task, cancel).ok_or("the clause is not a target's")?;
        let negation = problem.settings.negation.or(Some(!problem.bias.is_declared));
        let problem = problem.with_settings(Settings { negation, ..problem.settings.clone() });
        let start = &self.text.clause;
        let request = Request { progress, ..Request::new(Goal::Clause { seed: None, start: Some(start.clone()) }) };
        let learned = learn::learn(&problem, algorithm, &request).map_err(|unfit| unfit.0)?;
        let mut found = learned.clauses.iter().chain(&learned.alternatives).map(|clause| clause.renumbered());
        match found.find(|clause| clause.head == start.head && clause.body.starts_with(&start.body)) {
            Some(clause) if clause.size() == start.size() => Err("the clause needs no more literals".into()),
            Some(clause) => Ok(self.text.continuation(&clause.body[start.body.len()..], &problem.bias, &[], true)),
            None => Err(["no literals make a good clause of this".into()].iter().chain(&learned.remarks).join("; ")),
        }
    }

    /// The edit that adds `rest`, in the text that `task` has now.
    pub fn finished_with(&self, task: &Task, rest: &Continuation) -> Option<Edit> {
        let (old, file) = (&self.text.place, task.file_id(&self.text.place.path)?);
        let source = &task.files[file].source;
        let is_same = |now: &Self| now.text.place.source.slice(now.text.place.span) == old.source.slice(old.span);
        let starts = source.items().map(|item| item.span.start).sorted_by_key(|start| start.abs_diff(old.span.start));
        let now = starts.take(MAX_MOVED).filter_map(|start| Self::around(task, file, start)).find(is_same)?;
        let moved = |(span, name): &(Span, String)| {
            (
                Span::new(span.start - old.span.start, span.end - old.span.start).shifted(now.text.place.span.start),
                name.clone(),
            )
        };
        let rest = Continuation { literals: rest.literals.clone(), renamed: rest.renamed.iter().map(moved).collect() };
        let (text, mut edit) = (&now.text, Edit::default());
        match now.ending {
            Ending::Separator(end) => {
                let separator = text.separator();
                text.rename(&mut edit, &rest);
                edit.replace(
                    text.part(Span::empty(end)),
                    &format!("{}{}.", &separator[1..], rest.literals.join(&separator)),
                );
            }
            Ending::Literal => {
                text.append(&mut edit, &rest);
                edit.replace(text.part(Span::empty(text.place.span.end)), ".");
            }
            Ending::FullStop => text.append(&mut edit, &rest),
        }
        Some(edit)
    }

    fn is_in_theory(&self, task: &Task) -> bool {
        let own = Location { file: self.file, span: self.text.place.span };
        task.target(self.target).is_some_and(|target| target.theory.iter().any(|&id| task.clause(id).location == own))
    }
}

/// The names of the variables in the clause that starts at `start`, in order, except the one being typed.
pub fn variables_in(source: &Source, start: usize, typed: Span) -> Vec<String> {
    let Some(&clause) = source.clause_spans(Span::empty(start)).last() else { return Vec::new() };
    let text = source.slice(clause);
    let variables = lexing::tokens(&text)
        .filter(|token| token.kind == TokenKind::Variable && token.span.start + clause.start != typed.start);
    variables.map(|token| text[token.span.range()].to_owned()).filter(|name| name != "_").unique().collect()
}
