//! Holds `docs/diagnostics.md` to the source.

use itertools::Itertools;

use crate::ide::fixture::Fixture;
use crate::syntax::Span;
use crate::task::Code;

const PAGE: &str = include_str!("../../../docs/diagnostics.md");

#[test]
fn each_code_has_an_entry_whose_example_gets_the_finding_and_its_fixes() {
    let mut faults = Vec::new();
    let page = PAGE.replace("\r\n", "\n");
    let entries = page.split("\n### ").skip(1).map(|entry| entry.split_once('\n').unwrap());
    for (&wanted, (code, entry)) in Code::ALL.iter().zip_eq(entries) {
        assert_eq!(code, wanted.name());
        let example = entry.split("```").nth(1).unwrap().strip_prefix("prolog\n").unwrap();
        let fixture = Fixture::new(example);
        let Some(&finding) = fixture.findings(wanted).first() else {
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
