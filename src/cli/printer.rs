//! Diagnostics in the manner of rustc.

use std::path::Path;

use annotate_snippets::{Annotation, AnnotationKind, Level, Renderer, Snippet};

use crate::ide::{Diagnostic, Place};
use crate::syntax::Span;
use crate::task::{Severity, normalise};

/// Of a longer stretch, only the start is underlined.
const MAX_LINES: usize = 6;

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
    let group = (level.primary_title(&diagnostic.message).id(diagnostic.code))
        .element(snippet(&diagnostic.place, AnnotationKind::Primary, None))
        .elements(related)
        .elements(diagnostic.details.iter().map(|detail| note(Level::NOTE.no_name(), detail)))
        .elements(diagnostic.hint.iter().map(|hint| note(Level::HELP.with_name("hint"), hint)));
    if colour == anstream::ColorChoice::Never { Renderer::plain() } else { Renderer::styled() }.render(&[group])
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
