//! Puts a batch of questions to one SWI-Prolog process.

use std::io::{Seek, Write};
use std::process::Command;

use hornsmith::logic::{Term, Value};
use hornsmith::syntax::read_term;

pub const MOST_ANSWERS: usize = 30;

pub enum Request<'a> {
    /// Gives `term(Term)` or `invalid`.
    Read(&'a str),
    /// Later goals run in this program.
    Load(&'a str),
    /// Gives a list of answers, which may end in `thrown(Formal)`.
    Solve(&'a str),
}

/// One reply for each request.
pub fn ask<'a>(requests: impl IntoIterator<Item = Request<'a>>) -> Vec<Term> {
    let mut input = tempfile::tempfile().unwrap();
    let mut count = 0;
    for request in requests {
        let line = match request {
            Request::Read(text) => format!("read({})\n", Value::text(text)),
            Request::Load(text) => format!("load({})\n", Value::text(text)),
            Request::Solve(text) => format!("solve({}, {})\n", Value::text(text), MOST_ANSWERS),
        };
        input.write_all(line.as_bytes()).unwrap();
        count += 1;
    }
    input.rewind().unwrap();
    let driver = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/oracle/driver.pl");
    let mut command = Command::new("swipl");
    command.args(["-f", "none", "-q", "-g", "serve", "-t", "halt", driver]).env("LC_ALL", "C.UTF-8").stdin(input);
    let output = command.output().expect("swipl is installed");
    let text = String::from_utf8(output.stdout).unwrap();
    let read =
        |line: &str| read_term(line).map_or_else(|_| Value::text(line).into(), |sentence| sentence.root.to_term());
    let replies: Vec<Term> = text.lines().map(read).collect();
    assert_eq!(replies.len(), count, "{}", String::from_utf8_lossy(&output.stderr));
    replies
}

pub fn assert_no_differences(differences: &[String]) {
    let shown = &differences[..differences.len().min(200)];
    assert!(differences.is_empty(), "{} differences:\n{}", differences.len(), shown.join("\n"));
}
