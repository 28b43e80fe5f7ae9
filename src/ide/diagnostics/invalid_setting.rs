//! The fix for a misspelt setting or value.

use super::findings::Fix;
use crate::ide::Analysis;
use crate::syntax::Span;
use crate::syntax::lexer::continues_name;
use crate::task::{Correction, Location, Note};

pub fn fix(analysis: &Analysis, note: &Note) -> Option<Fix> {
    let Correction { written, meant } = note.correction.as_ref()?;
    let text = analysis.source(note.location.file).slice(note.location.span);
    let is_whole =
        |&at: &usize| !text[..at].ends_with(continues_name) && !text[at + written.len()..].starts_with(continues_name);
    let at = text.match_indices(written.as_str()).map(|(at, _)| at).find(is_whole)?;
    let location =
        Location { span: Span::new(at, at + written.len()).shifted(note.location.span.start), ..note.location };
    Some(Fix::replacing(format!("Change `{written}` to `{meant}`"), analysis, [location], meant))
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::*;

    #[test]
    fn a_misspelt_setting_is_changed() {
        let check = |fixture, marked, title| drop(fixed(fixture, Code::InvalidSetting, [marked, "", title]));
        check(Fixture::new("% hornsmith: max-bdy 3\n"), "% hornsmith: max-bdy 3", "Change `max-bdy` to `max-body`");
        check(Fixture::new("% hornsmith: algorithm fiol\n"), "% hornsmith: algorithm fiol", "Change `fiol` to `foil`");
        check(
            aleph(&format!("{MODES}:- set(clauselenght, 5).\n"), ""),
            ":- set(clauselenght, 5).",
            "Change `clauselenght` to `clauselength`",
        );
        check(popper(&format!("{BIAS}max_var(5).\n"), ""), "max_var(5).", "Change `max_var` to `max_vars`");
    }
}
