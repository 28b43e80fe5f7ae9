//! Holds `docs/diagnostics.md` to the source.

use std::collections::BTreeSet;
use std::path::Path;

use itertools::Itertools;

use crate::ide::fixture::Fixture;
use crate::syntax::Span;
use crate::task::settings::TABLE;

const PAGE: &str = include_str!("../../../docs/diagnostics.md");

/// Strings that look like codes, besides the settings' keys.
const NOT_CODES: [&str; 2] = ["aleph-pack", "built-in"];

/// Each code with the text under its heading.
fn entries() -> impl Iterator<Item = (&'static str, &'static str)> {
    PAGE.split("\n### ").skip(1).map(|entry| entry.split_once('\n').unwrap())
}

#[test]
fn each_example_gets_its_finding_and_its_fixes() {
    let mut faults = Vec::new();
    for (code, entry) in entries() {
        let entry = entry.replace("\r\n", "\n");
        let example = entry.split("```").nth(1).unwrap().strip_prefix("prolog\n").unwrap();
        let fixture = Fixture::new(example);
        let Some(&finding) = fixture.findings(code.trim()).first() else {
            faults.push(format!("{code}: not reported"));
            continue;
        };
        if !entry.trim_start().starts_with(&format!("{:?}.", finding.severity)) {
            faults.push(format!("{code}: is {:?}", finding.severity));
        }
        if entry.lines().find_map(|line| line.strip_prefix("> ")).is_some_and(|quoted| quoted != finding.message) {
            faults.push(format!("{code}: says {}", finding.message));
        }
        let file = fixture.analysis.task.file_id(&finding.place.path).unwrap();
        let actions = crate::ide::actions(&fixture.analysis, file, Span::empty(finding.place.span.start));
        let offered = actions.into_iter().map(|action| action.title).collect_vec();
        let missing = entry.split("**").skip(1).step_by(2).filter(|title| !offered.iter().contains(&title.to_string()));
        faults.extend(missing.map(|title| format!("{code}: no `{title}` among {offered:?}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_code_in_the_source_has_an_entry() {
    let mut codes = BTreeSet::new();
    ["src/task", "src/ide"]
        .iter()
        .for_each(|folder| collect_codes(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &mut codes));
    codes.retain(|code| !NOT_CODES.contains(&code.as_str()) && TABLE.iter().all(|setting| setting.key != code));
    assert_eq!(codes, entries().map(|(code, _)| code.trim().to_owned()).collect());
    assert!(codes.iter().all(|code| PAGE.contains(&format!("[{code}](#{code})"))));
}

/// Every string of lower-case words joined by hyphens, outside tests.
fn collect_codes(path: &Path, codes: &mut BTreeSet<String>) {
    if path.is_dir() {
        return path.read_dir().unwrap().for_each(|entry| collect_codes(&entry.unwrap().path(), codes));
    }
    if path.extension().is_some_and(|extension| extension == "rs") && !path.to_string_lossy().ends_with("tests.rs") {
        let text = std::fs::read_to_string(path).unwrap();
        let is_word = |word: &str| !word.is_empty() && word.chars().all(|c| c.is_ascii_lowercase());
        let strings = text.split("mod tests {").next().unwrap().split('"');
        codes.extend(strings.filter(|string| string.contains('-') && string.split('-').all(is_word)).map(String::from));
    }
}
