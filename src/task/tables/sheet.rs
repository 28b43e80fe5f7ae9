//! A table as its file has it: headers, and the text of each cell.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::syntax::{Source, Span};
use crate::task::{Code, FileId, Location, Note, ReadError, Severity, TaskFile};

/// What stands for no value, besides an empty cell.
pub const MISSING_MARKS: [&str; 12] =
    ["NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NaT", "NULL", "null", "\\N", "?"];

pub struct Sheet {
    pub name: String,
    pub origin: Origin,
    pub columns: Vec<Cells>,
    /// The column that a database declares to be the key.
    pub primary_key: Option<usize>,
    pub foreign_keys: Vec<ForeignKey>,
    pub notes: Vec<Note>,
}

/// Where a table's rows lie.
#[derive(Clone)]
pub struct Origin {
    pub file: FileId,
    pub path: PathBuf,
    source: Arc<Source>,
    /// `None` in a database, whose rows have no text.
    pub separator: Option<u8>,
    pub header: Span,
    /// Where each row starts and ends.
    pub rows: Vec<(u32, u32)>,
}

pub struct ForeignKey {
    pub column: usize,
    pub table: String,
    /// `None` for that table's key.
    pub to: Option<String>,
}

/// One column. Its cells share a buffer, since there may be millions.
#[derive(Default)]
pub struct Cells {
    pub header: String,
    text: String,
    ends: Vec<u32>,
}

impl Sheet {
    pub fn new(name: String, origin: Origin) -> Self {
        Self { name, origin, columns: Vec::new(), primary_key: None, foreign_keys: Vec::new(), notes: Vec::new() }
    }

    /// Names a cell in a message.
    pub fn cell_name(&self, column: usize, row: usize) -> String {
        self.origin.cell_name(&self.name, &self.columns[column].header, row)
    }
}

impl Origin {
    pub fn new(file: FileId, TaskFile { path, source, .. }: &TaskFile, separator: Option<u8>) -> Self {
        Self { file, path: path.clone(), source: source.clone(), separator, header: Span::default(), rows: Vec::new() }
    }

    pub fn location(&self, row: usize) -> Location {
        let (start, end) = self.rows[row];
        Location { file: self.file, span: Span::new(start as usize, end as usize) }
    }

    /// The row whose text touches `offset`.
    pub fn row_at(&self, offset: usize) -> Option<usize> {
        let row = self.rows.partition_point(|&(start, _)| start as usize <= offset).checked_sub(1)?;
        self.location(row).span.touches(offset).then_some(row)
    }

    pub fn row_name(&self, table: &str, row: usize) -> String {
        match self.separator {
            Some(_) => self.line_name(self.location(row).span),
            None => format!("table `{table}`, row {}", row + 1),
        }
    }

    pub fn cell_name(&self, table: &str, header: &str, row: usize) -> String {
        format!("{}, column `{header}`", self.row_name(table, row))
    }

    pub fn line_name(&self, span: Span) -> String {
        format!("line {}", self.source.text().byte_to_line(span.start) + 1)
    }

    pub fn error(&self, reason: impl ToString) -> ReadError {
        ReadError::new(&self.path, reason)
    }

    pub fn warning(&self, span: Span, message: impl Into<String>) -> Note {
        Note::new(Location { file: self.file, span }, Severity::Warning, Code::OddTable, message)
    }
}

impl Cells {
    pub fn new(header: &str) -> Self {
        Self { header: header.to_owned(), ..Self::default() }
    }

    pub fn push(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.ends.push(self.text.len() as u32);
    }

    pub fn raw(&self, row: usize) -> &str {
        &self.text[row.checked_sub(1).map_or(0, |before| self.ends[before] as usize)..self.ends[row] as usize]
    }

    /// Each cell without the spaces around it, or `None` if it has no value.
    pub fn iter(&self) -> impl Iterator<Item = Option<&str>> + Clone {
        let has_value = |cell: &&str| cell.len() > 4 || !(cell.is_empty() || MISSING_MARKS.contains(cell));
        (0..self.ends.len()).map(move |row| Some(self.raw(row).trim()).filter(has_value))
    }

    /// The cells that have a value, each with its row.
    pub fn present(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        self.iter().enumerate().filter_map(|(row, cell)| Some((row, cell?)))
    }
}

/// The name of the table in a file of its own.
pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
