//! Tasks for tests, written as one string.
//!
//! A line `%! NAME` starts a file; text before any such line is `main.pl`. `$0` marks the cursor. The
//! indentation that all lines share is removed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::{Analysis, Diagnostic, Edit};
use crate::syntax::Source;
use crate::task::{self, FileId, Files, Options};

pub struct Fixture {
    pub files: Files,
    /// Of the task that the cursor's file belongs to.
    pub analysis: Analysis,
    /// The file with the cursor, or else the first.
    pub file: FileId,
    pub path: PathBuf,
    pub offset: usize,
}

impl Fixture {
    pub fn new(text: &str) -> Self {
        let mut files = Files::default();
        let mut cursor = None;
        for (name, text) in split(text) {
            let path = Self::path_of(&name);
            if cursor.is_none() || text.contains("$0") {
                cursor = Some((path.clone(), text.find("$0").unwrap_or(0)));
            }
            files.set_buffer(path, Arc::new(Source::new(&text.replace("$0", ""))));
        }
        let (path, offset) = cursor.unwrap();
        Self::load(files, path, offset)
    }

    pub fn path_of(name: &str) -> PathBuf {
        task::normalise(&Path::new("/hornsmith-fixture").join(name))
    }

    /// The fixture as it is after `edit`, with the cursor at the start of its file.
    pub fn edited(&self, edit: &Edit) -> Self {
        let mut files = self.files.clone();
        edit.files.iter().for_each(|file| files.set_buffer(file.path.clone(), Arc::new(Source::new(&file.result()))));
        Self::load(files, self.path.clone(), 0)
    }

    fn load(files: Files, path: PathBuf, offset: usize) -> Self {
        let analysis = Analysis::new(task::load(&files, &path, &Options::default()).unwrap());
        Self { file: analysis.task.file_id(&path).unwrap(), files, analysis, path, offset }
    }
}

/// The changed files after `edit`, each under its `%! NAME` line.
pub fn show_edit(edit: &Edit) -> String {
    edit.files.iter().map(|file| format!("%! {}\n{}", file.path.file_name().unwrap().display(), file.result())).join("")
}

pub fn show_diagnostics(diagnostics: &[Diagnostic]) -> String {
    let show = |diagnostic: &Diagnostic| {
        let Diagnostic { severity, code, place, related, .. } = diagnostic;
        let related = related.iter().map(|related| format!("\nsee {:?}: {}", related.place, related.message));
        let text = format!("{severity:?} {code} at {place:?}\n{}{}", diagnostic.full_message(), related.format(""));
        text.replace('\n', "\n  ")
    };
    diagnostics.iter().map(show).join("\n")
}

fn split(text: &str) -> Vec<(String, String)> {
    let text = text.strip_prefix('\n').unwrap_or(text).trim_end_matches(' ');
    let indentation = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let shared = text.lines().filter(|line| !line.trim().is_empty()).map(indentation).min().unwrap_or(0);
    let mut files: Vec<(String, String)> = Vec::new();
    for line in text.split_inclusive('\n').map(|line| &line[indentation(line).min(shared)..]) {
        match (line.strip_prefix("%! "), files.last_mut()) {
            (Some(name), _) => files.push((name.trim().into(), String::new())),
            (None, Some((_, text))) => text.push_str(line),
            (None, None) => files.push(("main.pl".into(), line.into())),
        }
    }
    if files.is_empty() { vec![("main.pl".into(), String::new())] } else { files }
}
