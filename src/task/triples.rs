//! A knowledge graph as a file of triples: subject, relation and object, with tabs between.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use unicode_normalization::UnicodeNormalization;

use super::{Files, ReadError};
use crate::engine::{Part, Program, Relation};
use crate::logic::{Predicate, Symbol, Value};
use crate::syntax::{Source, Span};

const CHUNK_BYTES: usize = 64 << 10;
/// What a first line may call each column, if it is a header.
const HEADINGS: [&[&str]; 3] = [
    &["subject", "head", "source", "from", "node1"],
    &["relation", "predicate", "property", "relationship", "label", "type", "edge"],
    &["object", "tail", "target", "to", "value", "node2"],
];

/// The relation, then the subject and the object.
type Triple = (Symbol, [Value; 2]);

/// Where a header says that the subject, the relation and the object stand. It may name other columns too.
type Columns = Option<[usize; 3]>;

/// The program that has the fact `relation(subject, object)` for each line.
pub fn read_triples(path: &Path) -> Result<Program, ReadError> {
    let bytes = Files::read_bytes(path)?;
    parse(&bytes).map_err(|reason| ReadError::new(path, reason))
}

/// Visits each triple of a file that [`read_triples`] has read, with its line, and returns the file's text.
pub fn locate_triples(path: &Path, mut visit: impl FnMut(Predicate, [Value; 2], Span)) -> Result<Source, ReadError> {
    let bytes = Files::read_bytes(path)?;
    let text = decode(&bytes).map_err(|reason| ReadError::new(path, reason))?;
    let (columns, mut start) = header(&text);
    for line in text[start..].split_inclusive('\n') {
        for (name, ends) in read_lines(line, columns).unwrap_or_default() {
            visit(Predicate::new(name, 2), ends, Span::new(start, start + line.trim_end().len()));
        }
        start += line.len();
    }
    Ok(Source::unparsed(&text))
}

fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = if text.contains('\n') { text } else { text.replace('\r', "\n").into() };
    match is_malformed.then(|| text.find('\u{fffd}')).flatten().or_else(|| text.find('\0')) {
        Some(offset) => Err(at_line(&text, offset, "this is not UTF-8 text; save the file in that encoding")),
        None => Ok(text),
    }
}

fn at_line(text: &str, offset: usize, reason: &str) -> String {
    format!("line {}: {reason}", text[..offset].matches('\n').count() + 1)
}

fn parse(bytes: &[u8]) -> Result<Program, String> {
    let text = decode(bytes)?;
    let (columns, start) = header(&text);
    let mut cuts = vec![start];
    while let Some(&last) = cuts.last().filter(|&&last| last < text.len()) {
        let rest = text.as_bytes().get(last + CHUNK_BYTES..).unwrap_or_default();
        cuts.push(memchr::memchr(b'\n', rest).map_or(text.len(), |end| last + CHUNK_BYTES + end + 1));
    }
    let read =
        |cut: &[usize]| read_lines(&text[cut[0]..cut[1]], columns).map_err(|(offset, why)| (cut[0] + offset, why));
    let (mut relations, mut positions) = (Vec::new(), FxHashMap::default());
    for chunk in cuts.par_windows(2).map(read).collect::<Vec<_>>() {
        for (name, ends) in chunk.map_err(|(offset, reason)| at_line(&text, offset, &reason))? {
            let position = *positions.entry(name).or_insert(relations.len());
            relations.extend((position == relations.len()).then(|| (name, vec![Vec::new(); 2])));
            relations[position].1.iter_mut().zip(ends).for_each(|(column, end)| column.push(end));
        }
    }
    let mut program = Program::default();
    for (name, columns) in relations {
        let rows = columns[0].len();
        program.define(Predicate::new(name, 2), vec![Part::Facts(Arc::new(Relation::new(columns, rows)))]);
    }
    Ok(program)
}

/// An error has the offset of its line.
fn read_lines(text: &str, columns: Columns) -> Result<Vec<Triple>, (usize, String)> {
    let (mut names, mut offset) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        names.extend(triple(line, columns).map_err(|reason| (offset, reason))?.into_iter().flatten());
        offset += line.len();
    }
    let symbols = Symbol::of_each(&names.iter().map(AsRef::as_ref).collect_vec());
    let value = |at: usize| integer(&names[at]).map_or(symbols[at].value(), Value::int);
    Ok((0..names.len()).step_by(3).map(|at| (symbols[at + 1], [value(at), value(at + 2)])).collect())
}

/// `None` for an empty line or a comment.
fn triple(line: &str, columns: Columns) -> Result<Option<[Cow<'_, str>; 3]>, String> {
    let all = fields(line);
    let chosen = columns.or((all.len() == 3).then_some([0, 1, 2]));
    match chosen.map(|columns| columns.map(|column| all.get(column).copied().unwrap_or_default())) {
        Some(three) if !three.contains(&"") => Ok(Some(three.map(name))),
        _ if all[..] == [""] || all[0].starts_with(['#', '%']) => Ok(None),
        Some(_) => Err("a field is empty; a triple needs a subject, a relation and an object".into()),
        None if all.len() == 1 => Err("expected a subject, a relation and an object, with tabs between them".into()),
        None => Err(format!(
            "expected 3 fields, or a header that names the subject, relation and object, but found {}",
            all.len()
        )),
    }
}

/// Never empty.
fn fields(line: &str) -> SmallVec<[&str; 4]> {
    // N-Triples and AMIE's files end a triple with a full stop.
    let line = line.trim_end();
    let line = line.strip_suffix('.').filter(|rest| rest.ends_with(['\t', ' ', '>'])).unwrap_or(line).trim_end();
    let (ends, mut start) = (memchr::memchr_iter(b'\t', line.as_bytes()).chain([line.len()]), 0);
    ends.map(|end| line[std::mem::replace(&mut start, end + 1)..end].trim()).collect()
}

/// Without a spreadsheet's quotes, and spelled one way if it looks one way.
fn name(field: &str) -> Cow<'_, str> {
    let inner = field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let text = inner.map_or(Cow::Borrowed(field), |inner| inner.replace("\"\"", "\"").into());
    if text.is_ascii() { text } else { text.replace('\u{a0}', " ").nfc().collect() }
}

/// Only if it is written back the same, so that `007` and `7` stay two things.
fn integer(field: &str) -> Option<i64> {
    let digits = field.strip_prefix('-').unwrap_or(field);
    (field == "0" || digits.starts_with(|c| matches!(c, '1'..='9'))).then(|| field.parse().ok())?
}

/// What the header says, if there is one, and where the triples start.
fn header(text: &str) -> (Columns, usize) {
    let mut end = 0;
    for line in text.split_inclusive('\n') {
        end += line.len();
        let names = fields(line).into_iter().map(|field| name(field).to_lowercase()).collect_vec();
        let find = |headings: &[&str]| headings.iter().find_map(|heading| names.iter().position(|it| it == heading));
        if let [Some(subject), Some(relation), Some(object)] = HEADINGS.map(find) {
            return (Some([subject, relation, object]), end);
        }
        if triple(line, None) != Ok(None) {
            break;
        }
    }
    (None, 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn facts(bytes: &[u8]) -> Result<String, String> {
        let program = parse(bytes)?;
        let of = |&predicate: &Predicate| {
            let relation = program.relation(predicate).unwrap();
            (0..relation.rows()).map(move |row| Value::compound(predicate.name, &relation.row(row).collect_vec()))
        };
        Ok(program.predicates().iter().flat_map(of).join(" "))
    }

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        let clean = "Zoë\tborn in\t1990\nbob\tcode\t007\n";
        let wide: Vec<u8> = [0xFEFF].into_iter().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes).collect();
        let texts = [
            clean.to_owned(),
            format!("\u{feff}{}", clean.replace('\n', "\r\n")),
            clean.replace('\n', "\r"),
            clean.replace('ë', "e\u{308}").replace(' ', "\u{a0}"),
            "source\ttarget\tweight\ttype\nZoë\t1990\t1\tborn in\nbob\t007\t\tcode\n".into(),
            format!("# people\n\nSubject\tRelation\tObject\n{}", clean.trim_end()),
            clean.replace('\n', "\t\t\n\t\t\n"),
            clean.replace('\n', " .\n").replace("born in", " \"born in\" "),
        ];
        for bytes in texts.into_iter().map(String::into_bytes).chain([wide]) {
            assert_eq!(facts(&bytes).unwrap(), "'born in'('Zoë', 1990) code(bob, '007')");
        }
    }

    #[test]
    fn a_line_that_is_no_triple_is_named() {
        let many = "a\tr\tb\n".repeat(CHUNK_BYTES);
        for (last, reason) in [
            (&b"a,r,b"[..], "tabs between"),
            (b"a\tr\tb\t1", "found 4"),
            (b"\tr\tb", "empty"),
            (b"\xe9\tr\tb", "UTF-8"),
        ] {
            let message = facts(&[many.as_bytes(), last].concat()).unwrap_err();
            assert!(
                message.starts_with(&format!("line {}:", CHUNK_BYTES + 1)) && message.contains(reason),
                "{message}"
            );
        }
    }
}
