//! The rules and constraints that a predicate's facts follow.

use itertools::Itertools;

use crate::ide::explain::patterns::figures;
use crate::ide::{Analysis, Markup};
use crate::learn::discover::Kind;
use crate::logic::Predicate;

const MAX_PATTERNS: usize = 8;

/// The rules that derive it, its constraints, then the rules that use it. Empty unless the task asks for discovery.
pub(super) fn of_predicate(analysis: &Analysis, predicate: Predicate) -> Markup {
    let mut markup = Markup::default();
    let Some(discovery) = analysis.quick_discovery() else { return markup };
    let patterns = discovery.mined.listed(&discovery.findings).filter(|it| it.predicates().contains(&predicate));
    let patterns =
        patterns.sorted_by_key(|it| (it.clause.predicate() != Some(predicate), it.kind == Kind::Rule)).collect_vec();
    if patterns.is_empty() {
        markup.paragraph("No pattern in its facts stands out from chance.");
        return markup;
    }
    let shown = patterns.iter().take(MAX_PATTERNS).map(|pattern| format!("% {}\n{}", figures(pattern), pattern.text()));
    let more = (patterns.len() > MAX_PATTERNS).then(|| format!("% and {} more", patterns.len() - MAX_PATTERNS));
    markup.paragraph("Patterns in the facts:").prolog(shown.chain(more).join("\n"));
    markup
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::*;

    #[test]
    fn a_predicate_lists_its_rules_once_the_file_asks() {
        let hover = |top: &str| {
            let fixture = Fixture::new(&format!("{top}$0{}", couples()));
            crate::ide::hover(&fixture.analysis, fixture.file, fixture.offset).unwrap().contents.to_plain_text()
        };
        let asked = hover("% hornsmith: discover on\n");
        assert!(
            asked.contains("support 40, confidence 1.000") && asked.contains("married(A, B) :- married(B, A)."),
            "{asked}"
        );
        assert!(!hover("").contains(":-"));
    }
}
