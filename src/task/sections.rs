//! The directives that divide a file: `begin_in_pos` and its like, and `if` with its branches.

use super::{Code, Location, Note, Severity};
use crate::engine::{Cancel, Limits, Outcome, Program, Solver};
use crate::logic::Term;

/// What the clauses in a stretch of text are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Section {
    Background,
    Positives,
    Negatives,
    /// Switched off by `:- if`.
    Skipped,
}

/// Where the directives so far have brought a file.
pub(super) struct Sections {
    current: Section,
    open: Vec<Conditional>,
}

struct Conditional {
    location: Location,
    is_on: bool,
    /// Whether no later branch can be taken.
    is_settled: bool,
}

impl Sections {
    pub fn new(current: Section) -> Self {
        Self { current, open: Vec::new() }
    }

    pub fn active(&self) -> Section {
        if self.open.iter().all(|branch| branch.is_on) { self.current } else { Section::Skipped }
    }

    /// Whether the directive was one of those that mark sections.
    pub fn obey(&mut self, goal: &Term, location: Location, notes: &mut Vec<Note>) -> bool {
        let is_skipped = self.active() == Section::Skipped;
        let name = goal.predicate().map_or("", |called| called.name.name());
        match (name, &goal.args()[..], self.open.last_mut()) {
            ("if", [condition], _) => {
                let is_on = !is_skipped && holds(condition, location, notes);
                self.open.push(Conditional { location, is_on, is_settled: is_on || is_skipped });
            }
            ("elif", [condition], Some(branch)) => {
                branch.is_on = !branch.is_settled && holds(condition, location, notes);
                branch.is_settled |= branch.is_on;
            }
            ("else", [], Some(branch)) => branch.is_on = !std::mem::replace(&mut branch.is_settled, true),
            ("endif", [], Some(_)) => drop(self.open.pop()),
            ("elif", [_], None) | ("else" | "endif", [], None) => {
                notes.push(unmatched(location, format!("this `{name}` has no `:- if` before it")))
            }
            _ if is_skipped => return false,
            ("begin_in_pos", [], _) => self.current = Section::Positives,
            ("begin_in_neg", [], _) => self.current = Section::Negatives,
            ("end_in_pos" | "end_in_neg" | "begin_bg" | "end_bg", [], _) => self.current = Section::Background,
            _ => return false,
        }
        true
    }

    pub fn finish(self, notes: &mut Vec<Note>) {
        notes.extend(self.open.iter().map(|branch| unmatched(branch.location, "this `if` has no `:- endif`".into())));
    }
}

fn unmatched(location: Location, message: String) -> Note {
    Note::new(location, Severity::Error, Code::SyntaxError, message)
}

fn holds(condition: &Term, location: Location, notes: &mut Vec<Note>) -> bool {
    let outcome = Solver::new(&Program::default(), Limits { steps: 10_000 }, &Cancel::default()).prove(condition);
    if !matches!(outcome, Outcome::Proved | Outcome::Failed) {
        notes.push(Note::not_honoured(location, "this condition cannot be evaluated, so it counts as false"));
    }
    outcome.is_proved()
}
