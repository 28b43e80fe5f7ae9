//! `hornsmith settings`: the settings table, for editor clients to be built from.

use serde_json::{Value, json};

use crate::task::settings::{Kind, Setting, TABLE};

pub fn as_json() -> Value {
    TABLE.iter().map(row).collect()
}

fn row(setting: &Setting) -> Value {
    let kind = match setting.kind {
        Kind::Count => "count",
        Kind::Number => "number",
        Kind::Switch => "switch",
        Kind::Choice(_) => "choice",
        Kind::Predicate => "predicate",
        Kind::File => "file",
        Kind::Column => "column",
        Kind::Fact => "fact",
    };
    let mut row = json!({ "key": setting.key, "type": kind, "default": setting.default, "meaning": setting.meaning });
    if let Kind::Choice(names) = setting.kind {
        row["choices"] = json!(names);
    }
    row
}
