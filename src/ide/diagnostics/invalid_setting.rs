//! Fixes for what the loader notes.

use itertools::Itertools;

use super::misread_name::{quoted, renamed};
use super::report::{Fix, Report};
use crate::ide::edit::declare;
use crate::ide::{Analysis, Edit};
use crate::syntax::Span;
use crate::syntax::lexer::continues_name;
use crate::task::settings::{Kind, Setting, nearest};
use crate::task::{Location, Mode, Note, Task};

pub(super) fn fix_notes(report: &mut Report) {
    let analysis = report.analysis;
    for note in &analysis.task.notes {
        let fixes: fn(&Analysis, &Note) -> Option<Vec<Fix>> = match note.code {
            "invalid-setting" => misspelt_setting,
            "no-determinations" => |analysis, _| Some(vec![all_determinations(&analysis.task)]),
            "syntax-error" => capitalised_predicate,
            _ => continue,
        };
        report.offer(note.code, &analysis.place(note.location), || fixes(analysis, note).unwrap_or_default());
    }
}

/// The note quotes the setting, and then either the name that was meant or the value that was refused.
fn misspelt_setting(analysis: &Analysis, note: &Note) -> Option<Vec<Fix>> {
    let quoted = note.message.split('`').skip(1).step_by(2).collect_vec();
    let (written, meant) = match (quoted.first()?, quoted.last()?) {
        (&name, &meant) if note.message.contains("did you mean") => (name, meant),
        (&key, &value) => match Setting::named(key)?.kind {
            Kind::Choice(choices) => (value, nearest(&value.to_lowercase(), choices.iter().copied())?),
            _ => return None,
        },
    };
    let text = analysis.source(note.location.file).slice(note.location.span);
    let is_whole =
        |&at: &usize| !text[..at].ends_with(continues_name) && !text[at + written.len()..].starts_with(continues_name);
    let at = text.match_indices(written).map(|(at, _)| at).find(is_whole)?;
    let location =
        Location { span: Span::new(at, at + written.len()).shifted(note.location.span.start), ..note.location };
    Some(vec![Fix::replacing(format!("Change `{written}` to `{meant}`"), analysis, [location], meant)])
}

fn all_determinations(task: &Task) -> Fix {
    let called = task.declarations.modes.iter().filter_map(Mode::predicate).unique().collect_vec();
    let pairs = task.targets.iter().map(|target| target.predicate).cartesian_product(called).collect_vec();
    let mut edit = Edit::default();
    declare::add_determinations(&mut edit, task, &pairs);
    Fix::new("Add a determination for each `modeb`".into(), edit)
}

/// `Parent(ann, bob).` does not read at all. The fix is for every such clause of that name.
fn capitalised_predicate(analysis: &Analysis, note: &Note) -> Option<Vec<Fix>> {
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
