//! Changes to files, applied together and undone together.

pub mod clause_text;
pub mod declare;
pub mod facts;
pub mod labels;
pub mod placement;
pub mod recheck;
pub mod removal;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;

use crate::ide::Place;
use crate::syntax::lines::line_end;
use crate::syntax::{Replacement, Source, Span};
use crate::task::{Files, Task};

#[derive(Clone, Default)]
pub struct Edit {
    pub files: Vec<FileEdit>,
}

#[derive(Clone)]
pub struct FileEdit {
    pub path: PathBuf,
    /// The text that the spans count in, or `None` if the file is to be created.
    pub base: Option<Arc<Source>>,
    /// In order of position, and not overlapping.
    pub replacements: Vec<Replacement>,
}

/// Places a result in the task as it is when the search has ended. `None` if the text that it belongs to is gone.
pub type Placer = Box<dyn Fn(&Task, &Files) -> Option<Edit> + Send + Sync>;

impl Edit {
    /// Write `text` with `\n`; it is given the file's own line ends. Insertions at one offset keep their order.
    /// Text that two replacements both take, such as the space between two clauses, goes with the first.
    pub fn replace(&mut self, place: Place, text: &str) {
        let replacement = Replacement { span: place.span, text: with_line_end(text, line_end(&place.source)) };
        let Some(file) = self.files.iter_mut().find(|file| file.path == place.path) else {
            return self.files.push(FileEdit {
                path: place.path,
                base: Some(place.source),
                replacements: vec![replacement],
            });
        };
        let position = file.replacements.partition_point(|known| known.span <= place.span);
        file.replacements.insert(position, replacement);
        for next in position.max(1)..file.replacements.len() {
            let (taken, span) = (file.replacements[next - 1].span.end, &mut file.replacements[next].span);
            if next > position && taken <= span.start {
                break;
            }
            *span = Span::new(span.start.max(taken), span.end.max(taken));
        }
    }

    /// The edit that makes this one replacement.
    pub fn replacing(place: Place, text: &str) -> Self {
        let mut edit = Self::default();
        edit.replace(place, text);
        edit
    }

    /// The new file gets the line ends of `neighbour`.
    pub fn create(&mut self, path: PathBuf, text: &str, neighbour: &Source) {
        let replacements = vec![Replacement { span: Span::default(), text: with_line_end(text, line_end(neighbour)) }];
        self.files.push(FileEdit { path, base: None, replacements });
    }
}

impl FileEdit {
    /// The file's whole text after the edit.
    pub fn result(&self) -> String {
        let before = self.base.as_ref().map(|source| source.text().to_string()).unwrap_or_default();
        Replacement::apply_all(&self.replacements, &before)
    }

    /// Whether `source` shows the edit, though the user may have typed since: it has a line that the edit adds
    /// or, if the edit adds none, lacks one that it removes.
    pub fn is_made_in(&self, source: &Source) -> bool {
        let (result, now) = (self.result(), source.text().to_string());
        if result == now {
            return true;
        }
        let base = self.base.as_ref().map(|base| base.text().to_string()).unwrap_or_default();
        let [before, after, now] = [&base, &result, &now].map(|text| line_counts(text));
        let (added, removed) = (surplus(&after, &before), surplus(&before, &after));
        if added.is_empty() {
            removed.is_empty() || !removed.is_disjoint(&surplus(&before, &now))
        } else {
            !added.is_disjoint(&surplus(&now, &before))
        }
    }
}

fn line_counts(text: &str) -> HashMap<&str, usize> {
    text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty()).counts()
}

/// The lines that occur more often in the one text than in the other.
fn surplus<'a>(one: &HashMap<&'a str, usize>, other: &HashMap<&str, usize>) -> HashSet<&'a str> {
    one.iter().filter(|&(line, count)| other.get(line).unwrap_or(&0) < count).map(|(&line, _)| line).collect()
}

fn with_line_end(text: &str, line_end: &str) -> String {
    if line_end == "\n" { text.to_owned() } else { text.replace("\r\n", "\n").replace('\n', line_end) }
}
