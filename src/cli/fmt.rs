//! `hornsmith fmt`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use itertools::Itertools;

use super::failure::{Failure, tell};
use super::save::save;
use crate::ide::features::formatting::format;
use crate::syntax::{ItemKind, Source};
use crate::task::{self, FileRole, Files, LoadError, Options, TableFormat, TaskFile};

const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(clap::Args)]
pub struct Arguments {
    /// Files, or folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write nothing: list the files that would change, and exit with 1 if there are any
    #[arg(long)]
    check: bool,
}

/// A file that is refused does not stop the others.
pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<ExitCode, Failure> {
    let (files, mut code) = (Files::default(), 0);
    for given in &arguments.paths {
        let is_folder = files.is_folder(given);
        for path in if is_folder { Files::walk(given, usize::MAX).collect_vec() } else { vec![given.clone()] } {
            let written = formatted(&files, &path, is_folder).and_then(|text| match text {
                Some(text) if !arguments.check => save(&path, &text).map(|()| true),
                text => Ok(text.is_some()),
            });
            match written {
                Ok(false) => {}
                Ok(true) => {
                    writeln!(out, "{}", path.display())?;
                    code = code.max(u8::from(arguments.check));
                }
                Err(reason) => {
                    tell("error", &reason);
                    code = 2;
                }
            }
        }
    }
    Ok(ExitCode::from(code))
}

/// The file's new text, if it changes. A Perl script that was only found in a folder is passed over.
fn formatted(files: &Files, shown: &Path, was_found: bool) -> Result<Option<String>, String> {
    let path = task::normalise(shown);
    if TableFormat::of(&path).is_some() {
        return Err(format!("{} is a table, so it is left as it is", shown.display()));
    }
    let entries = match task::entries_for(files, &path) {
        Err(LoadError::NotProlog(_)) if was_found => return Ok(None),
        entries => entries.map_err(|error| error.to_string())?,
    };
    let bytes = Files::read_bytes(&path).map_err(|error| error.to_string())?;
    let text = String::from_utf8(bytes).map_err(|error| {
        let line = memchr::memchr_iter(b'\n', &error.as_bytes()[..error.utf8_error().valid_up_to()]).count() + 1;
        format!("{}:{line}: the file is not UTF-8, so it is left as it is", shown.display())
    })?;
    let (mark, body) = text.split_at(if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 });

    // The task tells whether this is Popper's bias, and which operators other files declare.
    let (mut files, source) = (files.clone(), Arc::new(Source::new(body)));
    files.set_buffer(path.clone(), source.clone());
    let task = task::load_entry(&files, &entries[0], &Options::default(), None).ok();
    let in_task = task.and_then(|task| task.files.into_iter().find(|file| file.path == path));
    let file = in_task.unwrap_or(TaskFile { path, source, role: FileRole::Prolog });

    let broken = file.source.items().find(|item| matches!(item.kind, ItemKind::Invalid(_)));
    if let Some(item) = broken.filter(|_| file.role != FileRole::AnswerSet) {
        let line = file.source.text().byte_to_line(item.span.start) + 1;
        tell("warning", &format!("{}:{line}: a clause with a syntax error is left as it is", shown.display()));
    }
    let edit = format(&file).map_err(|error| format!("{}: {error}", shown.display()))?;
    Ok((!edit.replacements.is_empty()).then(|| mark.to_owned() + &edit.result()))
}
