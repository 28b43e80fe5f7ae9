//! Diagnostics in the manner of rustc.

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use annotate_snippets::{Annotation, AnnotationKind, Level, Renderer, Snippet};
use itertools::Itertools;

use super::failure::tell;
use crate::ide::{Diagnostic, Place, wording};
use crate::syntax::Span;
use crate::task::{Severity, Task, normalise};

/// Of a longer stretch, only the start is underlined.
const MAX_LINES: usize = 6;
const MAX_NOTES: usize = 20;

/// Tells on standard error of what may have changed a result, errors first. An error makes the exit status 1.
pub fn report_notes(task: &Task) -> ExitCode {
    let notes = task.notes.iter().filter(|note| note.severity <= Severity::Warning);
    let notes = notes.sorted_by_key(|note| note.severity).collect_vec();
    let colour = anstream::AutoStream::choice(&std::io::stderr());
    for note in notes.iter().take(MAX_NOTES) {
        let found = Diagnostic::new(note.code, note.severity, Place::in_task(task, note.location), &note.message);
        let _ = writeln!(std::io::stderr(), "{}\n", render(&found, colour));
    }
    if notes.len() > MAX_NOTES {
        tell(
            "note",
            &format!("and {}; see `hornsmith check`", wording::count(notes.len() - MAX_NOTES, "more finding")),
        );
    }
    if notes.iter().any(|note| note.severity == Severity::Error) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

/// Shows on standard error what a task's tables are taken to be.
pub fn report_schema(task: &Task) {
    if let Some(schema) = &task.schema {
        let _ = writeln!(std::io::stderr(), "{schema}");
    }
}

pub fn render(diagnostic: &Diagnostic, colour: anstream::ColorChoice) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Information => Level::INFO,
        Severity::Hint => Level::HELP.with_name("hint"),
    };
    let related = diagnostic
        .related
        .iter()
        .map(|related| snippet(&related.place, AnnotationKind::Context, Some(&related.message)));
    // Unlike a title, a note is printed as it is given, so a user's control characters must go first.
    let note = |level: Level<'static>, text: &String| level.message(text.replace(char::is_control, " "));
    let group = (level.primary_title(&diagnostic.message).id(diagnostic.code.name()))
        .element(snippet(&diagnostic.place, AnnotationKind::Primary, None))
        .elements(related)
        .elements(diagnostic.details.iter().map(|detail| note(Level::NOTE.no_name(), detail)))
        .elements(diagnostic.hint.iter().map(|hint| note(Level::HELP.with_name("hint"), hint)));
    if colour == anstream::ColorChoice::Never { Renderer::plain() } else { Renderer::styled() }.render(&[group])
}

/// Lines of cells as a table, with the first column flush left and the others flush right.
pub fn aligned(lines: impl IntoIterator<Item = Vec<String>>) -> String {
    let (lines, mut widths) = (lines.into_iter().collect_vec(), Vec::new());
    for line in &lines {
        widths.resize(widths.len().max(line.len()), 0);
        widths.iter_mut().zip(line).for_each(|(width, cell)| *width = cell.chars().count().max(*width));
    }
    let padded = |(column, (cell, width)): (usize, (&String, &usize))| match column {
        0 => format!("{cell:width$}"),
        _ => format!("{cell:>width$}"),
    };
    lines.iter().map(|line| line.iter().zip(&widths).enumerate().map(padded).join("  ") + "\n").collect()
}

/// From the working folder, if it lies below that.
pub fn shown_path(path: &Path) -> String {
    path.strip_prefix(normalise(Path::new("."))).unwrap_or(path).display().to_string()
}

fn snippet<'a>(place: &Place, kind: AnnotationKind, label: Option<&'a str>) -> Snippet<'a, Annotation<'a>> {
    let (text, first) = (place.source.text(), place.line() - 1);
    let last = text.byte_to_line(place.span.end).min(first + MAX_LINES - 1);
    let lines = Span::new(text.line_to_byte(first), text.line_to_byte(last + 1));
    let shown = place.source.slice(lines).trim_end_matches(['\r', '\n']).to_owned();
    let within = |offset: usize| (offset - lines.start).min(shown.len());
    let annotation = kind.span(within(place.span.start)..within(place.span.end)).label(label);
    Snippet::source(shown).line_start(first + 1).path(shown_path(&place.path)).annotation(annotation)
}
