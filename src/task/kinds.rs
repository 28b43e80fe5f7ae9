//! What the values of a column are, and how those with an order compare.

use crate::logic::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeKind {
    /// Names things that facts are about. It gets no threshold, even if it is a number.
    Identifier,
    Category,
    Quantity,
    Date,
    /// Lists and other compound terms.
    Term,
}

impl TypeKind {
    pub fn is_ordered(self) -> bool {
        matches!(self, Self::Quantity | Self::Date)
    }

    /// The kind of most of these distinct values. Among numbers or dates, the others stand for missing ones.
    pub fn of(values: &[Value]) -> Self {
        let is_usual = |test: fn(Value) -> bool| 2 * values.iter().filter(|&&value| test(value)).count() > values.len();
        if is_usual(|value| value.as_number().is_some()) {
            Self::Quantity
        } else if is_usual(|value| day_number(value).is_some()) {
            Self::Date
        } else if is_usual(|value| value.is_compound()) {
            Self::Term
        } else {
            Self::Category
        }
    }
}

/// A number that orders numbers, or dates, as Prolog's comparisons do.
pub fn magnitude(value: Value) -> Option<f64> {
    match value.as_small_int() {
        Some(int) => Some(int as f64),
        None => {
            value.as_number().map(|number| number.to_f64()).or_else(|| day_number(value)).filter(|size| !size.is_nan())
        }
    }
}

/// Of `date(2024, 3, 9)` or `'2024-03-09'`, which the standard order of terms puts in the order of time.
fn day_number(value: Value) -> Option<f64> {
    let [year, month, day] = match value.as_compound() {
        Some((name, &[year, month, day])) if name.name() == "date" => [year.as_int()?, month.as_int()?, day.as_int()?],
        Some(_) => return None,
        None => {
            let text = value.as_atom()?.name();
            let is_shaped = text.len() == 10
                && text
                    .bytes()
                    .enumerate()
                    .all(|(at, byte)| if at == 4 || at == 7 { byte == b'-' } else { byte.is_ascii_digit() });
            let part = |range| text.get(range).filter(|_| is_shaped).and_then(|digits: &str| digits.parse().ok());
            [part(0..4)?, part(5..7)?, part(8..10)?]
        }
    };
    ((1..=12).contains(&month) && (1..=31).contains(&day)).then(|| year as f64 * 372.0 + (month * 31 + day) as f64)
}
