//! A one-file task that ends in a clause which is one literal short, and the edits that a user makes to it.

use std::time::Instant;

use super::Scratch;
use crate::Result;
use crate::editor::Editor;
use crate::generate::{Kind, Options};

pub struct Document {
    pub scratch: Scratch,
    pub text: String,
    /// Where the clause's body starts.
    pub body: usize,
    /// Where the last argument of a fact in the middle of the file ends.
    pub fact_end: usize,
    /// Such as `, male(X)`.
    missing: &'static str,
}

impl Document {
    /// The true theory of `kind` must be one clause.
    pub fn new(kind: Kind, facts: usize) -> Result<Self> {
        let scratch = Scratch::new(kind, facts, &Options::default())?;
        let clause = scratch.theory.trim_end_matches(".\n");
        let (too_general, missing) = clause.split_at(clause.rfind("), ").ok_or("the clause is too short")? + 1);
        let text = format!("{}\n{too_general}.\n", std::fs::read_to_string(&scratch.files.task)?);
        std::fs::write(&scratch.files.task, &text)?;
        let body = text.rfind(":- ").ok_or("there is no clause")? + ":- ".len();
        let fact_end = text[..text.len() / 2].rfind(").").ok_or("there is no fact")?;
        Ok(Self { scratch, text, body, fact_end, missing })
    }

    /// The seconds until the server shows that the clause covers negatives.
    pub fn open(&self, editor: &mut Editor) -> Result<f64> {
        let sent = editor.open(&self.scratch.files.task, &self.text)?;
        let (seconds, found) = editor.diagnostics(sent)?;
        match found.as_array().into_iter().flatten().any(|diagnostic| diagnostic["code"] == "covered-negative") {
            true => Ok(seconds),
            false => Err("the first diagnostics say nothing of coverage".into()),
        }
    }

    /// Adds the missing literal, or takes it away again.
    pub fn change_clause(&self, editor: &mut Editor) -> Result<Instant> {
        let end = editor.text.len_bytes() - ".\n".len();
        let last_literal = end - self.missing.len()..end;
        if editor.text.byte_slice(last_literal.clone()) == self.missing {
            editor.replace(last_literal, "")
        } else {
            editor.replace(end..end, self.missing)
        }
    }

    /// Gives the fact an argument that it has not had. `number` counts these changes from 0.
    pub fn change_fact(&self, editor: &mut Editor, number: usize) -> Result<Instant> {
        let suffix = format!("_{number:09}");
        let replaced = if number == 0 { 0 } else { suffix.len() };
        editor.replace(self.fact_end..self.fact_end + replaced, &suffix)
    }
}
