//! From headers to the names of predicates.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::sheet::Sheet;
use crate::engine::solver;
use crate::logic::{Predicate, Symbol};
use crate::task::ReadError;

/// What theories call, and SWI-Prolog's hooks, which a column must not replace.
const RESERVED: [&str; 3] = ["memberchk", "term_expansion", "goal_expansion"];
/// The last word in the name of a column that identifies something.
const IDENTIFIERS: [&str; 5] = ["id", "key", "uuid", "guid", "rowid"];

/// `Petal length (cm)` gives `petal_length_cm`.
pub fn snake_case(text: &str) -> String {
    let lower = text.nfc().collect::<String>().to_lowercase();
    lower.split(|c: char| !unicode_ident::is_xid_continue(c) || c == '_').filter(|word| !word.is_empty()).join("_")
}

pub fn is_identifier(name: &str) -> bool {
    name.rsplit('_').next().is_some_and(|word| IDENTIFIERS.contains(&word))
}

/// Of a table's name, by the commonest English endings.
pub fn singular(name: &str) -> String {
    let endings = [("ies", "y"), ("sses", "ss"), ("ches", "ch"), ("xes", "x"), ("ss", "ss"), ("us", "us"), ("s", "")];
    let replaced = endings.iter().find_map(|(plural, one)| Some(format!("{}{one}", name.strip_suffix(plural)?)));
    replaced.filter(|name| !name.is_empty()).unwrap_or_else(|| name.to_owned())
}

/// The names by which a theory may call a column, plainest first. All are accepted, since the one that a learner
/// sees depends on the other columns, which may differ where the theory is applied.
pub fn candidates(table: &str, header: &str) -> [Symbol; 4] {
    let (table, plain) = (snake_case(table), snake_case(header));
    let verbatim = header.to_lowercase().split_whitespace().join(" ");
    let plain = if plain.is_empty() { verbatim.clone() } else { plain };
    let [qualified, qualified_verbatim] = [&plain, &verbatim].map(|name| format!("{table}_{name}"));
    [plain, qualified, verbatim, qualified_verbatim].map(|name| {
        let is_taken = RESERVED.contains(&&*name) || solver::is_protected(Predicate::named(&name, 2));
        Symbol::new(&if is_taken { name + "_" } else { name })
    })
}

/// For each column of each sheet, those of its [`candidates`] that no other column has.
pub fn of_columns(sheets: &[Sheet]) -> Result<Vec<Vec<Vec<Symbol>>>, ReadError> {
    let own = |sheet: &Sheet, position: usize| {
        let header = &sheet.columns[position].header;
        let mut names = match header.trim() {
            "" => candidates(&sheet.name, &format!("column {}", position + 1)),
            _ => candidates(&sheet.name, header),
        };
        if sheets.len() == 1 {
            names.swap(1, 2);
        }
        // Headers such as `a` and `A` differ in nothing else.
        let exact = (!header.is_empty())
            .then(|| Symbol::new(header))
            .filter(|&name| !solver::is_protected(Predicate::new(name, 2)));
        names.into_iter().chain(exact).unique().collect_vec()
    };
    let mut names = sheets
        .iter()
        .map(|sheet| (0..sheet.columns.len()).map(|position| own(sheet, position)).collect_vec())
        .collect_vec();
    let uses = names.iter().flatten().flatten().copied().counts();
    for (sheet, columns) in sheets.iter().zip(&mut names) {
        for (cells, names) in sheet.columns.iter().zip(columns) {
            let exact = names.iter().copied().find(|name| name.name() == cells.header);
            let is_only_one = |name: &Symbol| {
                sheets.iter().flat_map(|sheet| &sheet.columns).filter(|other| other.header == name.name()).count() == 1
            };
            names.retain(|name| uses[name] == 1);
            if names.is_empty() {
                let twice = || sheet.origin.error(format!("two columns are named `{}`; rename one", cells.header));
                names.push(exact.filter(is_only_one).ok_or_else(twice)?);
            }
        }
    }
    Ok(names)
}
