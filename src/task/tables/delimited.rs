//! Finds the table in a CSV or TSV file: its separator, its header and its rows.

use csv::StringRecord;
use itertools::Itertools;

use super::names::{is_identifier, snake_case};
use super::notation::{self, Notation};
use super::sheet::{Cells, Origin, Sheet, stem};
use crate::syntax::Span;
use crate::task::{FileId, ReadError, TaskFile};

/// Of two that fit equally well the later wins, since a comma is the likelier to be part of a cell.
const SEPARATORS: [u8; 4] = *b"|,;\t";
/// How many records show the separator and the header.
const SAMPLE: usize = 100;
const TOTALS: [&str; 6] = ["total", "totals", "grand_total", "sum", "summe", "gesamt"];

/// `None` if the file holds no text.
pub fn read(id: FileId, file: &TaskFile) -> Result<Option<Sheet>, ReadError> {
    let text = file.source.text().to_string();
    let separator = separator_of(&text);
    let mut sheet = Sheet::new(stem(&file.path), Origin::new(id, file, Some(separator)));
    if let Some(at) = text.find(char::REPLACEMENT_CHARACTER) {
        let line = sheet.origin.line_name(Span::empty(at));
        return Err(sheet.origin.error(format!("{line} is not UTF-8; save the file as \"CSV UTF-8\"")));
    }
    let sample = sample_of(&text, separator);
    let Some((header, span)) = header_of(&sample) else { return Ok(None) };
    sheet.origin.header = *span;
    sheet.columns = header.iter().map(|name| Cells::new(unquoted(name).trim())).collect();
    Rows::new(&mut sheet, &text, separator).read()?;
    drop_unused_columns(&mut sheet);
    warn_of_odd_header(&mut sheet);
    Ok(Some(sheet))
}

struct Records<'a> {
    text: &'a str,
    reader: csv::Reader<&'a [u8]>,
    record: StringRecord,
}

impl<'a> Records<'a> {
    fn new(text: &'a str, separator: u8) -> Self {
        let reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        Self { text, reader, record: StringRecord::new() }
    }

    /// Reads the next record, and returns its text's place without line ends.
    fn advance(&mut self) -> Option<Span> {
        let start = self.reader.position().byte() as usize;
        self.reader.read_record(&mut self.record).ok().filter(|&has_record| has_record)?;
        let whole = &self.text[start..self.reader.position().byte() as usize];
        let start = start + whole.len() - whole.trim_start_matches(['\r', '\n', '\u{feff}']).len();
        Some(Span::new(start, start + whole.trim_matches(['\r', '\n', '\u{feff}']).len()))
    }
}

/// The first records that are not blank.
fn sample_of(text: &str, separator: u8) -> Vec<(StringRecord, Span)> {
    let mut records = Records::new(text, separator);
    let all = std::iter::from_fn(|| records.advance().map(|span| (records.record.clone(), span)));
    all.filter(|(record, _)| filled(record) > 0).take(SAMPLE).collect()
}

/// The one that cuts the most records into the same number of cells.
fn separator_of(text: &str) -> u8 {
    let opening = &text[..text.floor_char_boundary(1 << 20)];
    let agreement = |&separator: &u8| {
        let widths = sample_of(opening, separator).into_iter().map(|(record, _)| record.len());
        widths.filter(|&width| width > 1).counts().into_values().max()
    };
    SEPARATORS.into_iter().max_by_key(agreement).filter(|best| agreement(best).is_some()).unwrap_or(b',')
}

/// The first record that is more than a title or a line of details about the export.
fn header_of(sample: &[(StringRecord, Span)]) -> Option<&(StringRecord, Span)> {
    let has_text =
        |record: &StringRecord, column: usize| record.get(column).is_some_and(|cell| !cell.trim().is_empty());
    let data = &sample[sample.len() / 2..];
    let width = data.iter().map(|(record, _)| record.len()).sorted().nth(data.len() / 2)?;
    let used = (0..width).filter(|&column| data.iter().any(|(record, _)| has_text(record, column))).collect_vec();
    let is_header = |record: &StringRecord| {
        // A data frame's index has no name.
        let names_all = used.iter().all(|&column| has_text(record, column) || (column == 0 && used.len() > 1));
        names_all || (filled(record) > 2 && 3 * filled(record) > 2 * used.len())
    };
    sample.iter().take(data.len()).find(|(record, _)| is_header(record)).or(sample.first())
}

/// Adds the records below the header to a sheet.
struct Rows<'a> {
    sheet: &'a mut Sheet,
    records: Records<'a>,
    /// The lines of bare separators since the last row.
    bare: Vec<Span>,
    /// Whether such a line may be a row with no values: other rows have gaps, and none needs a key.
    keeps_bare: bool,
    is_keyed: bool,
    has_short_row: bool,
}

impl<'a> Rows<'a> {
    fn new(sheet: &'a mut Sheet, text: &'a str, separator: u8) -> Self {
        let is_keyed = sheet.columns.iter().any(|column| is_identifier(&snake_case(&column.header)));
        let records = Records::new(text, separator);
        Self { sheet, records, bare: Vec::new(), keeps_bare: false, is_keyed, has_short_row: false }
    }

    fn read(mut self) -> Result<(), ReadError> {
        let (width, end) = (self.sheet.columns.len(), self.last_text());
        while let Some(span) = self.records.advance() {
            let (record, origin) = (&self.records.record, &self.sheet.origin);
            if span.start <= origin.header.start {
                continue;
            }
            if record.iter().all(|cell| cell.trim().is_empty()) {
                self.bare.extend((record.len() == width && width > 1).then_some(span));
            } else if record.iter().skip(width).any(|cell| !cell.trim().is_empty()) {
                let (line, cells) = (origin.line_name(span), record.len());
                return Err(origin.error(format!(
                    "{line} has {cells} cells, but the header has {width}; put a cell that holds the separator in quotes"
                )));
            } else if span.end >= end && self.has_open_quote(span) {
                return Err(origin.error(format!("a quote in {} is never closed", origin.line_name(span))));
            } else if (record.len() == 1 && width > 2) || (span.end >= end && self.is_total()) {
                self.sheet
                    .notes
                    .push(origin.warning(span, "this line is left out: it reads as a note or a total, not as a row"));
            } else {
                self.add(span);
            }
        }
        Ok(())
    }

    fn add(&mut self, span: Span) {
        let (record, Sheet { origin, columns, notes, .. }) = (&self.records.record, &mut *self.sheet);
        let is_gap = |(cell, column): (&str, &Cells)| cell.is_empty() && !column.header.is_empty();
        self.keeps_bare = self.keeps_bare || (!self.is_keyed && record.iter().zip(&*columns).any(is_gap));
        for bare in self.bare.drain(..).filter(|_| self.keeps_bare) {
            columns.iter_mut().for_each(|column| column.push(""));
            origin.rows.push((bare.start as u32, bare.end as u32));
        }
        let lacks_cells = columns.iter().skip(record.len()).any(|column| !column.header.is_empty());
        if lacks_cells && !std::mem::replace(&mut self.has_short_row, true) {
            let (cells, width) = (record.len(), columns.len());
            notes.push(
                origin.warning(span, format!("this row has {cells} of {width} cells; the last ones count as empty")),
            );
        }
        let cells = record.iter().chain(std::iter::repeat(""));
        columns.iter_mut().zip(cells).for_each(|(column, cell)| column.push(unquoted(cell)));
        origin.rows.push((span.start as u32, span.end as u32));
    }

    /// Where the last cell that has text ends.
    fn last_text(&self) -> usize {
        self.records.text.trim_end_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|')).len()
    }

    /// Such a quote takes all later lines into its cell.
    fn has_open_quote(&self, span: Span) -> bool {
        let text = &self.records.text[span.range()];
        text.contains(['\r', '\n']) && text.matches('"').count() % 2 == 1
    }

    fn is_total(&self) -> bool {
        let mut cells = self.records.record.iter().map(str::trim).zip(&self.sheet.columns);
        cells
            .find(|(cell, _)| !cell.is_empty())
            .is_some_and(|(cell, column)| TOTALS.contains(&&*snake_case(cell)) && !column.iter().contains(&Some(cell)))
    }
}

fn filled(record: &StringRecord) -> usize {
    record.iter().filter(|cell| !cell.trim().is_empty()).count()
}

/// After a space, as in `a, "b"`, quotes are not CSV's own.
fn unquoted(cell: &str) -> &str {
    cell.strip_prefix(" \"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell)
}

fn drop_unused_columns(sheet: &mut Sheet) {
    sheet.columns.retain(|column| !column.header.is_empty() || column.present().next().is_some());
}

fn warn_of_odd_header(sheet: &mut Sheet) {
    let is_measurement = |column: &&Cells| {
        let is_fraction = notation::number(&column.header, false).is_some_and(|number| number.as_int().is_none());
        is_fraction || Notation::default().date(&column.header).is_some()
    };
    if let Some(Cells { header, .. }) = sheet.columns.iter().find(is_measurement) {
        let message =
            format!("this line is taken for the header, though `{header}` looks like data; add a line of column names");
        sheet.notes.push(sheet.origin.warning(sheet.origin.header, message));
    }
}
