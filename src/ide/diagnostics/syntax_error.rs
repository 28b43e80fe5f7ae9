//! The fixes for a clause that does not read.

use itertools::Itertools;

use super::findings::Fix;
use super::misread_name::{quoted, renamed};
use crate::ide::Analysis;
use crate::syntax::Span;
use crate::syntax::lexer::continues_name;
use crate::task::{Location, Note};

/// `Parent(ann, bob).` does not read at all. The fix is for every such clause of that name.
pub fn fixes(analysis: &Analysis, note: &Note) -> Option<Vec<Fix>> {
    let head_of = |note: &Note| {
        let source = analysis.source(note.location.file);
        let start = source.clause_spans(note.location.span).first()?.start;
        let name: String = source.text().byte_slice(start..).chars().take_while(|&c| continues_name(c)).collect();
        let span = Span::new(start, start + name.len());
        (name.starts_with(char::is_uppercase) && source.text().get_byte(span.end) == Some(b'('))
            .then_some((name, Location { span, ..note.location }))
    };
    let (name, _) = head_of(note)?;
    let errors = analysis.task.notes.iter().filter(|other| other.code == note.code);
    let heads = errors
        .filter_map(head_of)
        .filter(|(other, _)| *other == name)
        .map(|(_, location)| location)
        .dedup()
        .collect_vec();
    Some(vec![
        Fix::replacing(format!("Rename `{name}` to `{}`", renamed(&name)), analysis, heads.clone(), &renamed(&name)),
        Fix::replacing(format!("Quote `{name}`"), analysis, heads, &quoted(&name)),
    ])
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use crate::ide::fixture::*;

    #[test]
    fn a_syntax_error_costs_only_its_own_clause() {
        assert_snapshot!(shown("p(a).\np(b c).\npos(t(a)). neg(t(c)).\nt(X) :- p(X)."), @r"
        Error syntax-error at main.pl:2 `c`
          expected `,` or `)`, found `c`
        ");
    }

    #[test]
    fn a_capitalised_predicate_is_renamed() {
        assert_eq!(
            Fixture::new("Parent(a, b).\nParent(b, c).\n").after("Rename").text_of("main.pl"),
            "parent(a, b).\nparent(b, c).\n"
        );
    }
}
