//! The ways in which people write numbers and dates.

use chrono::{Datelike, NaiveDate, NaiveTime};

use crate::logic::{Symbol, Value};

/// Signs beside a number that say nothing of its size.
pub const UNIT_SIGNS: [char; 5] = ['$', '€', '£', '¥', '%'];
/// What may stand between thousands, besides the point or comma that is not the decimal mark.
pub const GROUP_MARKS: [char; 4] = [' ', '\u{a0}', '\u{202f}', '\''];

/// In the terms of `strptime`, as all these are.
const UNAMBIGUOUS_DATES: [&str; 9] =
    ["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d %B %Y", "%d-%B-%Y", "%d-%B-%y", "%B %d, %Y", "%B %d %Y"];
const DAY_FIRST: [&str; 3] = ["%d/%m/%Y", "%d-%m-%Y", "%d/%m/%y"];
const MONTH_FIRST: [&str; 3] = ["%m/%d/%Y", "%m-%d-%Y", "%m/%d/%y"];

/// How one column is written.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Notation {
    pub has_decimal_comma: bool,
    pub is_day_first: bool,
}

impl Notation {
    pub fn date_formats(self) -> impl Iterator<Item = &'static str> {
        UNAMBIGUOUS_DATES.into_iter().chain(if self.is_day_first { DAY_FIRST } else { MONTH_FIRST })
    }

    /// A time of day may follow, and is dropped.
    pub fn date(self, text: &str) -> Option<NaiveDate> {
        let is_time = |rest: &str| {
            let time = rest.strip_prefix(['T', ' ', ',']).map(str::trim_start);
            rest.is_empty() || time.is_some_and(|time| NaiveTime::parse_and_remainder(time, "%H:%M").is_ok())
        };
        let parsed = self.date_formats().filter_map(|format| NaiveDate::parse_and_remainder(text, format).ok());
        // `%Y` takes a year of any length.
        parsed
            .into_iter()
            .find(|(date, rest)| (1000..=9999).contains(&date.year()) && is_time(rest))
            .map(|(date, _)| date)
    }
}

pub fn date_term(date: NaiveDate) -> Value {
    let parts = [date.year().into(), date.month().into(), date.day().into()].map(Value::int);
    Value::compound(Symbol::new("date"), &parts)
}

pub fn date_of(term: Value) -> Option<NaiveDate> {
    let (_, &[year, month, day]) = term.as_compound().filter(|(name, _)| name.name() == "date")? else { return None };
    let [year, month, day] = [year, month, day].map(|part| u16::try_from(part.as_int()?).ok());
    NaiveDate::from_ymd_opt(year.filter(|year| (1..=9999).contains(year))?.into(), month?.into(), day?.into())
}

/// Also with a unit's sign, and with marks between the thousands.
pub fn number(text: &str, has_decimal_comma: bool) -> Option<Value> {
    let (decimal, group) = if has_decimal_comma { (',', '.') } else { ('.', ',') };
    if let Some(plain) = Some(text).filter(|_| !has_decimal_comma).and_then(plain_number) {
        return Some(plain);
    }
    let (sign, unsigned) = text.strip_prefix(['-', '−']).map_or(("", text), |rest| ("-", rest));
    let bare = unsigned.trim_matches(UNIT_SIGNS).trim();
    if !bare.starts_with(|c: char| c.is_ascii_digit() || c == decimal || c == '-') {
        return None;
    }
    let (whole, fraction) = bare.split_once(decimal).map_or((bare, None), |(whole, fraction)| (whole, Some(fraction)));
    let groups: Vec<&str> = whole.split(|c| c == group || GROUP_MARKS.contains(&c)).collect();
    let are_thousands = groups[1..].iter().all(|digits| digits.len() == 3) && (1..=3).contains(&groups[0].len());
    let point = if fraction.is_some() { "." } else { "" };
    let plain = format!("{sign}{}{point}{}", groups.concat(), fraction.unwrap_or_default());
    (groups.len() == 1 || are_thousands).then(|| plain_number(&plain))?
}

/// `3.0` is 3, since programs write either. `007` is a code and no number, as is an integer too long to hold.
pub fn plain_number(text: &str) -> Option<Value> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    if is_code(digits) || !digits.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        return None;
    }
    if digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return text.parse().ok().map(Value::int);
    }
    let float: f64 = text.parse().ok().filter(|float: &f64| float.is_finite())?;
    Some(if float.fract() == 0.0 && float.abs() < 1e15 { Value::int(float as i64) } else { Value::float(float) })
}

pub fn is_code(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_people_write_them() {
        let read = |text, comma| number(text, comma).map(|value| value.to_string());
        for (text, comma) in
            [("1234.5", false), ("$1,234.50", false), ("1.2345e3", false), ("1.234,5 €", true), ("1 234,5", true)]
        {
            assert_eq!(read(text, comma).as_deref(), Some("1234.5"), "{text}");
        }
        assert_eq!([read("-.5", false), read("3.0", false)], [Some("-0.5".into()), Some("3".into())]);
        for text in ["007", "1,23", "0,123", "10-19", "inf", "1e999", "12345678901234567890", "-", "1.2.3", "--1"] {
            assert_eq!(read(text, false), None, "{text}");
        }
    }

    #[test]
    fn dates_are_read_in_their_usual_spellings() {
        let day_first = Notation { is_day_first: true, ..Notation::default() };
        for text in [
            "2024-01-31",
            "2024-01-31T10:00:00Z",
            "2024/1/31 9:05",
            "31.01.2024",
            "31/1/24",
            "31-Jan-24",
            "January 31, 2024",
        ] {
            assert_eq!(day_first.date(text), NaiveDate::from_ymd_opt(2024, 1, 31), "{text}");
        }
        for text in ["2024-02-30", "10-12-14", "1.2.10", "2024-01-31 or later"] {
            assert_eq!(day_first.date(text), None, "{text}");
        }
    }
}
