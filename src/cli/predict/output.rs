//! Writes records as CSV or JSON, one at a time.

use std::borrow::Cow;
use std::io::{self, Write};

use serde_json::Value;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Csv,
    Json,
}

/// `records` have a field for each of `names`. `null` is an empty cell.
pub fn write(
    format: Format,
    names: &[String],
    records: impl Iterator<Item = Vec<Value>>,
    out: &mut impl Write,
) -> io::Result<()> {
    match format {
        Format::Csv => write_csv(names, records, out).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        }),
        Format::Json => write_json(names, records, out),
    }
}

fn write_csv(names: &[String], records: impl Iterator<Item = Vec<Value>>, out: &mut impl Write) -> csv::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(names.iter().map(|name| inert(name).into_owned()))?;
    for record in records {
        for field in &record {
            match field {
                Value::Null => writer.write_field("")?,
                Value::String(text) => writer.write_field(&*inert(text))?,
                other => writer.write_field(other.to_string())?,
            }
        }
        writer.write_record(None::<&str>)?;
    }
    Ok(writer.flush()?)
}

/// An array with an object on each line, whose keys keep their order.
fn write_json(names: &[String], records: impl Iterator<Item = Vec<Value>>, out: &mut impl Write) -> io::Result<()> {
    let keys: Vec<Value> = names.iter().map(|name| name.as_str().into()).collect();
    write!(out, "[")?;
    for (position, record) in records.enumerate() {
        let fields: Vec<String> = keys.iter().zip(record).map(|(key, field)| format!("{key}:{field}")).collect();
        write!(out, "{}\n{{{}}}", if position == 0 { "" } else { "," }, fields.join(","))?;
    }
    writeln!(out, "\n]")
}

/// Puts `'` before text that a spreadsheet would run as a formula. A number or a label such as `+` or `-ve` is none.
fn inert(text: &str) -> Cow<'_, str> {
    let is_formula = match text.trim_start().split_at_checked(1) {
        Some(("=" | "@", rest)) => !rest.is_empty(),
        Some(("+" | "-", rest)) => {
            rest.contains(['(', '|', '!', '+', '*', '/', '=', '&', '^']) && text.trim().parse::<f64>().is_err()
        }
        _ => false,
    };
    if is_formula { format!("'{text}").into() } else { text.into() }
}
