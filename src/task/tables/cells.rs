//! From a column's text to its values.
//!
//! A cell has the same value in any column of the same notation, so a theory carries over to other rows.

use std::borrow::Cow;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::names::snake_case;
use super::notation::{self, Notation};
use super::sheet::{Cells, Sheet};
use crate::logic::Value;
use crate::task::settings::{DateOrder, DecimalMark};
use crate::task::{Note, ReadError};

/// Stands in a column's values for a cell that has none.
pub const MISSING: Value = Value::NIL;
/// How many cells show what a column holds, and how it is written.
const SAMPLE: usize = 200;
/// Among this many different whole numbers or fewer, a word such as `more` is one more category.
const FEW_NUMBERS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnKind {
    Number,
    Date,
    /// Atoms, among which there may be numbers.
    Category,
}

pub struct Typed {
    pub kind: ColumnKind,
    pub notation: Notation,
    pub values: Vec<Value>,
    pub note: Option<Note>,
}

/// The settings that decide where the cells do not.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Preferences {
    pub decimal_mark: Option<DecimalMark>,
    pub date_order: Option<DateOrder>,
}

/// What a column's cells say of two ways to read them.
#[derive(Clone, Copy, PartialEq)]
enum Evidence {
    Irrelevant,
    /// Whether the second way, a decimal comma or the day first, fits better.
    For(bool),
    /// The cell in this row reads differently each way, and no other decides.
    Ambiguous(usize),
}

/// The columns that `is_verbatim`, such as the labels, keep their text unless it is a plain number.
pub fn type_columns(
    sheet: &Sheet,
    preferences: Preferences,
    is_verbatim: impl Fn(usize) -> bool + Sync,
) -> Result<Vec<Typed>, ReadError> {
    let survey = |(position, cells)| if is_verbatim(position) { None } else { Some(survey(cells)) };
    let surveys: Vec<_> = sheet.columns.par_iter().enumerate().map(survey).collect();
    let convert = |(position, survey): (usize, &Option<(ColumnKind, Evidence)>)| {
        let Some((kind, evidence)) = *survey else {
            let values = values_of(&sheet.columns[position], notation::plain_number);
            let note = warn_of_spellings(sheet, position, &values);
            return Ok(Typed { kind: ColumnKind::Category, notation: Notation::default(), values, note });
        };
        let is_second_way = match evidence {
            Evidence::Irrelevant => false,
            Evidence::For(way) => way,
            Evidence::Ambiguous(row) => {
                let others = surveys.iter().flatten().filter(|other| other.0 == kind).map(|other| other.1);
                settle(sheet, (position, row), kind, others, preferences)?
            }
        };
        Ok(match kind {
            ColumnKind::Date => dates(sheet, position, Notation { is_day_first: is_second_way, ..Notation::default() }),
            _ => numbers_or_categories(
                sheet,
                position,
                Notation { has_decimal_comma: is_second_way, ..Notation::default() },
            ),
        })
    };
    surveys.par_iter().enumerate().map(convert).collect::<Vec<_>>().into_iter().collect()
}

/// What most of the column's first cells are.
fn survey(cells: &Cells) -> (ColumnKind, Evidence) {
    let date = |text: &str, is_day_first| Notation { is_day_first, ..Notation::default() }.date(text);
    let sample = cells.present().take(SAMPLE).map(|(_, text)| text).collect_vec();
    let are_most = |reads: &dyn Fn(&str, bool) -> bool| {
        2 * sample.iter().filter(|text| reads(text, false) || reads(text, true)).count() > sample.len()
    };
    if are_most(&|text, way| notation::number(text, way).is_some()) {
        (ColumnKind::Number, evidence(cells, |text| text.contains([',', '.']), notation::number))
    } else if are_most(&|text, way| date(text, way).is_some()) {
        (ColumnKind::Date, evidence(cells, |text| text.bytes().take(3).any(|byte| b"/-".contains(&byte)), date))
    } else {
        (ColumnKind::Category, Evidence::Irrelevant)
    }
}

fn evidence<T: PartialEq>(
    cells: &Cells,
    may_differ: fn(&str) -> bool,
    read: impl Fn(&str, bool) -> Option<T>,
) -> Evidence {
    let (mut votes, mut ambiguous) = ([0, 0], None);
    for (row, text) in cells.present().filter(|(_, text)| may_differ(text)) {
        match (read(text, false), read(text, true)) {
            (first, second) if first == second => {}
            (Some(_), Some(_)) => ambiguous = ambiguous.or(Some(row)),
            (_, second) => votes[usize::from(second.is_some())] += 1,
        }
        if votes[0] + votes[1] == SAMPLE {
            break;
        }
    }
    if votes == [0, 0] {
        ambiguous.map_or(Evidence::Irrelevant, Evidence::Ambiguous)
    } else {
        Evidence::For(votes[1] > votes[0])
    }
}

/// Decides an ambiguous cell by the settings, by the file's `others` columns, or by a convention that leaves no doubt.
fn settle(
    sheet: &Sheet,
    (column, row): (usize, usize),
    kind: ColumnKind,
    others: impl Iterator<Item = Evidence>,
    preferences: Preferences,
) -> Result<bool, ReadError> {
    let text = sheet.columns[column].raw(row).trim();
    let elsewhere =
        others.filter_map(|other| if let Evidence::For(way) = other { Some(way) } else { None }).all_equal_value().ok();
    let (stated, usual, question) = if kind == ColumnKind::Date {
        let stated = preferences.date_order.map(|order| order == DateOrder::DayFirst);
        (stated, None, "have the day or the month first; say which with `--date-order dmy` or `--date-order mdy`")
    } else {
        let has_point = match sheet.origin.separator {
            None | Some(b',') => true,
            Some(separator) => separator != b';' && text.contains('.'),
        };
        let stated = preferences.decimal_mark.map(|mark| mark == DecimalMark::Comma);
        (
            stated,
            has_point.then_some(false),
            "be a fraction or thousands; say which with `--decimal-mark point` or `--decimal-mark comma`",
        )
    };
    let error = || sheet.origin.error(format!("{}: `{text}` may {question}", sheet.cell_name(column, row)));
    stated.or(elsewhere).or(usual).ok_or_else(error)
}

/// What `read` gives for each cell, or else its text as an atom.
fn values_of(cells: &Cells, read: impl Fn(&str) -> Option<Value>) -> Vec<Value> {
    let mut known: FxHashMap<&str, Value> = FxHashMap::default();
    let atom = |text: &str| Value::atom(&if is_nfc(text) { Cow::from(text) } else { text.nfc().collect() });
    let mut value = |text| match known.get(text) {
        Some(&value) => value,
        None => {
            let value = read(text).unwrap_or_else(|| atom(text));
            known.extend((known.len() < 1 << 12).then_some((text, value)));
            value
        }
    };
    cells.iter().map(|cell| cell.map_or(MISSING, &mut value)).collect()
}

fn dates(sheet: &Sheet, column: usize, notation: Notation) -> Typed {
    let mut values = values_of(&sheet.columns[column], |text| notation.date(text).map(notation::date_term));
    let note = drop_words(sheet, column, &mut values, "date");
    Typed { kind: ColumnKind::Date, notation, values, note }
}

fn numbers_or_categories(sheet: &Sheet, column: usize, notation: Notation) -> Typed {
    let cells = &sheet.columns[column];
    let mut values = values_of(cells, |text| notation::number(text, notation.has_decimal_comma));
    let present = || values.iter().filter(|&&value| value != MISSING);
    let (words, all) = (present().filter(|value| value.as_atom().is_some()).count(), present().count());
    let numbers = || present().filter(|value| value.as_atom().is_none());
    let is_quantity =
        || numbers().unique().nth(FEW_NUMBERS).is_some() || numbers().any(|number| number.as_int().is_none());
    let has_codes = || cells.present().any(|(_, text)| notation::is_code(text));
    // One word, however frequent, stands for a missing value.
    let are_strays = || 2 * words <= all || present().filter(|value| value.as_atom().is_some()).all_equal();
    if words > 0 && !(are_strays() && is_quantity() && !has_codes()) {
        let note = warn_of_units(sheet, column).or_else(|| warn_of_spellings(sheet, column, &values));
        return Typed { kind: ColumnKind::Category, notation, note, values };
    }
    let note =
        drop_words(sheet, column, &mut values, "number").or_else(|| warn_of_serial_dates(sheet, column, &values));
    Typed { kind: ColumnKind::Number, notation, values, note }
}

/// Makes the cells that did not read as a `noun` missing, and says so.
fn drop_words(sheet: &Sheet, column: usize, values: &mut [Value], noun: &str) -> Option<Note> {
    let rows = values.iter().positions(|&value| value != MISSING && value.as_atom().is_some()).collect_vec();
    rows.iter().for_each(|&row| values[row] = MISSING);
    let others = if rows.len() > 1 { format!(", as do {} more in the column", rows.len() - 1) } else { String::new() };
    Some(warn(sheet, column, *rows.first()?, &format!("is no {noun}, so it counts as missing{others}")))
}

fn warn_of_units(sheet: &Sheet, column: usize) -> Option<Note> {
    fn unit(text: &str) -> Option<&str> {
        let number = text.trim_end_matches(|c: char| !c.is_ascii_digit());
        [false, true].iter().any(|&way| notation::number(number, way).is_some()).then(|| &text[number.len()..])
    }
    let mut cells = sheet.columns[column].present();
    let shared = cells.clone().map(|(_, text)| unit(text)).all_equal_value().ok()??;
    let (row, _) = cells.next().filter(|_| !shared.is_empty())?;
    Some(warn(sheet, column, row, "is read as text; to have it compared as a number, move its unit to the header"))
}

/// `Red`, `red` and `red.` are three values, though seldom meant so. Single letters often are.
fn warn_of_spellings(sheet: &Sheet, column: usize, values: &[Value]) -> Option<Note> {
    let mut spellings = FxHashMap::default();
    let words = values.iter().enumerate().unique_by(|(_, value)| **value).take(10 * SAMPLE);
    words.filter_map(|(row, value)| Some((row, value.as_atom()?.name()))).find_map(|(row, word)| {
        let folded = word.trim_end_matches('.').nfkc().collect::<String>().to_lowercase();
        let other = (folded.chars().count() > 1).then(|| spellings.insert(folded, word))??;
        Some(warn(sheet, column, row, &format!("and `{other}` count as two values; if they are one, spell them alike")))
    })
}

fn warn_of_serial_dates(sheet: &Sheet, column: usize, values: &[Value]) -> Option<Note> {
    // The years from 1954 to 2064, as spreadsheets count days.
    let is_serial =
        |value: &Value| *value == MISSING || value.as_int().is_some_and(|days| (20_000..60_000).contains(&days));
    let is_named_so = snake_case(&sheet.columns[column].header).split('_').contains("date");
    let (row, _) = sheet.columns[column].present().next().filter(|_| is_named_so && values.iter().all(is_serial))?;
    Some(warn(sheet, column, row, "is read as a number; if it is a spreadsheet's date, save the column as dates"))
}

fn warn(sheet: &Sheet, column: usize, row: usize, remark: &str) -> Note {
    let (cell, text) = (sheet.cell_name(column, row), sheet.columns[column].raw(row).trim());
    sheet.origin.warning(sheet.origin.location(row).span, format!("{cell}: `{text}` {remark}"))
}
