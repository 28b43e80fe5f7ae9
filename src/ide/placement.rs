//! Where new clauses go.

use itertools::Itertools;

use super::lines::rest_of_line;
use super::removal::replace_code;
use super::{Edit, Place};
use crate::logic::{Clause, Predicate};
use crate::syntax::{ItemKind, Source, Span};
use crate::task::{FileId, Location, Task, WrittenClause};

/// Adds each clause that is not written yet, by its text, and the comment that makes `target` one if it is not.
///
/// The clauses take the place of `unfinished` if that is written. Otherwise they follow the target's last
/// clause or, with none, go to the end of the task's hypothesis file.
pub fn add_clauses(task: &Task, target: Predicate, clauses: &[(Clause, String)], unfinished: Option<&Clause>) -> Edit {
    let written = || task.clauses.iter().filter(|written| written.clause.predicate() == Some(target));
    let text = clauses.iter().filter(|(clause, _)| find(task, clause).is_none()).map(|(_, text)| text).join("\n");
    let mut edit = Edit::default();
    if text.is_empty() {
        return edit;
    }
    if task.target(target).is_none() {
        declare_target(&mut edit, task, target);
    }
    let place = |WrittenClause { location, .. }: &WrittenClause| Place::in_task(task, *location);
    match (unfinished.and_then(|clause| find(task, clause)), written().next_back(), task.file_id(&task.hypothesis_path))
    {
        (Some(unfinished), ..) => replace_code(&mut edit, place(unfinished), &text),
        (None, Some(last), _) => insert_after(&mut edit, place(last), &text),
        (None, None, Some(file)) => append(&mut edit, task, file, &text),
        (None, None, None) => edit.create(task.hypothesis_path.clone(), &format!("{text}\n"), &task.files[0].source),
    }
    edit
}

/// The first written clause that differs from `clause` only in its variables' names.
pub fn find<'a>(task: &'a Task, clause: &Clause) -> Option<&'a WrittenClause> {
    let wanted = clause.renumbered();
    task.clauses.iter().find(|written| written.clause.size() == wanted.size() && written.clause.renumbered() == wanted)
}

/// On a line of its own, below a comment that ends the clause's line.
pub fn insert_after(edit: &mut Edit, clause: Place, text: &str) {
    let rest = rest_of_line(&clause.source, clause.span.end);
    let rest = rest.trim_end_matches(['\r', '\n']);
    let after = rest.trim_start();
    // In Popper's bias, `%*` opens a block comment.
    let (offset, text) = if after.is_empty() || (after.starts_with('%') && !after.starts_with("%*")) {
        (clause.span.end + rest.len(), format!("\n{text}"))
    } else {
        (clause.span.end, format!("\n{text}\n"))
    };
    edit.replace(Place { span: Span::empty(offset), ..clause }, &text);
}

/// At the end of the file, after a blank line, but before unfinished text that would swallow it.
pub fn append(edit: &mut Edit, task: &Task, file: FileId, text: &str) {
    let source = &task.files[file].source;
    let at = |offset| Place::in_task(task, Location { file, span: Span::empty(offset) });
    if let Some(start) = unfinished_end(source) {
        return edit.replace(at(start), &format!("{text}\n\n"));
    }
    let rope = source.text();
    let layout = rope.bytes_at(rope.len_bytes()).reversed().take_while(u8::is_ascii_whitespace).count();
    let line_ends = rope.len_lines() - 1 - rope.byte_to_line(rope.len_bytes() - layout);
    let gap = if layout == rope.len_bytes() { 0 } else { 2_usize.saturating_sub(line_ends) };
    let gap = "\n".repeat(gap);
    // Neovim adds a blank line to an insertion past the last line end, so go before that.
    let end = source.slice(Span::new(rope.len_bytes() - layout, rope.len_bytes()));
    match ["\r\n", "\n"].into_iter().find(|line_end| end.ends_with(line_end)) {
        Some(line_end) => edit.replace(at(rope.len_bytes() - line_end.len()), &format!("\n{gap}{text}")),
        None => edit.replace(at(rope.len_bytes()), &format!("{gap}{text}\n")),
    }
}

/// Where the file's last clause starts, if it cannot be read.
fn unfinished_end(source: &Source) -> Option<usize> {
    let last = source.items().filter(|item| matches!(item.kind, ItemKind::Invalid(_))).last()?;
    let to_the_end = Span::new(last.span.start, source.text().len_bytes());
    (source.clause_spans(to_the_end).last() == Some(&last.span)).then_some(last.span.start)
}

/// In the file that names the task's other files: above the predicate's first fact, or else its first clause.
fn declare_target(edit: &mut Edit, task: &Task, target: Predicate) {
    let file = task.file_id(task.entry.path()).unwrap_or(0);
    let source = &task.files[file].source;
    let first_fact = source.fact_runs().find(|(_, run)| run.predicate == target).map(|(start, run)| run.span(start, 0));
    let first = first_fact.or_else(|| source.items().next().map(|item| item.span)).unwrap_or_default();
    let location = Location { file, span: Span::empty(first.start) };
    let mut place = Place::in_task(task, location);
    let line_start = place.source.text().line_to_byte(place.line() - 1);
    let starts_line =
        place.source.slice(Span::new(line_start, place.span.start)).trim_matches([' ', '\t', '\u{feff}']).is_empty();
    if starts_line && line_start > 0 {
        place.span = Span::empty(line_start);
    }
    edit.replace(place, &format!("{}% hornsmith: target {target}\n", if starts_line { "" } else { "\n" }));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::{Fixture, show_edit};
    use crate::syntax::read_term;

    const EXAMPLES: &str = "p(a). pos(t(a)).";

    fn add(text: &str) -> String {
        let written = "t(X) :- p(X).";
        let clause = Clause::from_term(&read_term(written).unwrap().root.to_term());
        show_edit(&add_clauses(
            &Fixture::new(text).analysis.task,
            Predicate::named("t", 1),
            &[(clause, written.into())],
            None,
        ))
    }

    #[test]
    fn in_a_single_file() {
        for (before, after) in [
            ("", "\n\nt(X) :- p(X).\n"),
            (" % no line end", " % no line end\n\nt(X) :- p(X).\n"),
            ("\n\n", "\n\nt(X) :- p(X).\n"),
            ("\r\n", "\r\n\r\nt(X) :- p(X).\r\n"),
            ("\nt(Y) :- q(Y). % why\nq(b).\n", "\nt(Y) :- q(Y). % why\nt(X) :- p(X).\nq(b).\n"),
            ("\nt(Y) :- q(Y). /* a\nb */", "\nt(Y) :- q(Y).\nt(X) :- p(X).\n /* a\nb */"),
            ("\nt(Y) :- q(Y). %* a", "\nt(Y) :- q(Y).\nt(X) :- p(X).\n %* a"),
            ("\nq(Y) :- ", "\nt(X) :- p(X).\n\nq(Y) :-"),
            ("\n/* open", "\nt(X) :- p(X).\n\n/* open"),
        ] {
            assert_eq!(add(&format!("{EXAMPLES}{before}")), format!("%! main.pl\n{EXAMPLES}{after}"));
        }
    }

    #[test]
    fn a_clause_that_is_written_is_not_added_again() {
        assert_eq!(add(&format!("{EXAMPLES} t(Other) :- p(Other).")), "");
    }

    #[test]
    fn a_clause_that_is_completed_keeps_its_comments() {
        let task = Fixture::new(&format!("{EXAMPLES}\nt(X) :- % why\n  p(X).\n")).analysis.task;
        let (start, text) = (&task.clauses[0].clause, "t(X) :- p(X), q(X).");
        let whole = Clause::from_term(&read_term(text).unwrap().root.to_term());
        let edit = add_clauses(&task, Predicate::named("t", 1), &[(whole, text.into())], Some(start));
        assert_eq!(edit.files[0].result(), format!("{EXAMPLES}\n{text} % why\n"));
    }

    #[test]
    fn beside_the_files_of_other_tools() {
        assert_eq!(add("%! bk.pl\np(a).\n%! exs.pl\npos(t(a)).\n"), "%! hypothesis.pl\nt(X) :- p(X).\n");
        assert_eq!(add("%! s.b\np(a).\n%! s.f\nt(a).\n"), "%! s.hypothesis.pl\nt(X) :- p(X).\n");
    }

    #[test]
    fn a_program_of_several_files_becomes_a_task_that_holds_the_clause() {
        let clause = Clause::from_term(&read_term("t(X) :- p(X)").unwrap().root.to_term());
        for hypothesis in ["", "%! hypothesis.pl\n% mine\n"] {
            let before = Fixture::new(&format!(":- [facts].\n%! facts.pl\np(a). t(a).\n{hypothesis}"));
            let clauses = [(clause.clone(), "t(X) :- p(X).".into())];
            let edit = add_clauses(&before.analysis.task, Predicate::named("t", 1), &clauses, None);
            assert!(edit.files.iter().all(|file| file.base.is_some() == before.files.exists(&file.path)));
            assert_eq!(before.edited(&edit).analysis.task.targets[0].theory.len(), 1);
        }
    }

    #[test]
    fn an_ordinary_file_is_told_its_target() {
        assert_eq!(add("p(a).\n  t(a).\n"), "%! main.pl\np(a).\n% hornsmith: target t/1\n  t(a).\n\nt(X) :- p(X).\n");
        assert_eq!(add("p(a). t(a).\n"), "%! main.pl\np(a). \n% hornsmith: target t/1\nt(a).\n\nt(X) :- p(X).\n");
    }
}
