//! Where new clauses go.

use itertools::Itertools;

use super::removal::replace_code;
use crate::ide::{Edit, Place};
use crate::logic::{Clause, Predicate, canonical};
use crate::syntax::lines::{indentation, rest_of_line, whole};
use crate::syntax::{ItemKind, Source, Span, lexing};
use crate::task::{Destination, FileId, Files, Location, Task, WrittenClause, destination};

/// Adds each clause that is not written yet, by its text, and the comment that makes `target` one if it is not.
///
/// The clauses take the place of `unfinished` if that is written. Otherwise they follow the target's last
/// clause or, with none, go to the end of the task's hypothesis file.
pub fn add_clauses(
    task: &Task,
    files: &Files,
    target: Predicate,
    clauses: &[(Clause, String)],
    unfinished: Option<&Clause>,
) -> Edit {
    let text = clauses.iter().filter(|(clause, _)| !is_written(task, clause)).map(|(_, text)| text).join("\n");
    let mut edit = Edit::default();
    if text.is_empty() {
        return edit;
    }
    if task.target(target).is_none() {
        declare_target(&mut edit, task, target);
    }
    let unfinished = unfinished.and_then(|clause| find(task, clause));
    let last = task.clauses.iter().rfind(|written| written.clause.predicate() == Some(target));
    let hypothesis = task.file_id(&task.hypothesis_path);
    let place = |WrittenClause { location, .. }: &WrittenClause| Place::in_task(task, *location);
    let write = |edit: &mut Edit, text: &str| match (unfinished, last, hypothesis) {
        (Some(unfinished), ..) => replace_code(edit, place(unfinished), text),
        (None, Some(last), _) => insert_after(edit, place(last), text),
        (None, None, Some(file)) => append(edit, task, file, text),
        (None, None, None) => edit.create(task.hypothesis_path.clone(), &format!("{text}\n"), &task.files[0].source),
    };
    let is_in_hypothesis = |written: &WrittenClause| Some(written.location.file) == hypothesis;
    match unfinished.or(last).is_none_or(is_in_hypothesis).then(|| destination(files, task, target)) {
        None | Some(Destination::Hypothesis { claim: None }) => write(&mut edit, &text),
        Some(Destination::Hypothesis { claim: Some(claim) }) => write(&mut edit, &format!("{claim}\n{text}")),
        // The new clauses build on those in the shared file, so the task's own starts as a copy of it.
        Some(Destination::Own(path)) if task.clauses.iter().any(is_in_hypothesis) => {
            let mut shared = Edit::default();
            write(&mut shared, &text);
            edit.create(path, &shared.files[0].result(), &task.files[0].source);
        }
        Some(Destination::Own(path)) => edit.create(path, &format!("{text}\n"), &task.files[0].source),
    }
    edit
}

/// Whether the task has the clause, up to variable names and the order of its literals.
fn is_written(task: &Task, clause: &Clause) -> bool {
    let wanted = canonical(clause);
    let is_alike = |written: &&Clause| written.predicate() == clause.predicate() && written.size() == clause.size();
    task.clauses.iter().map(|written| &written.clause).filter(is_alike).any(|written| canonical(written) == wanted)
}

/// The first written clause that differs from `clause` only in its variables' names.
pub fn find<'a>(task: &'a Task, clause: &Clause) -> Option<&'a WrittenClause> {
    let wanted = clause.renumbered();
    task.clauses.iter().find(|written| written.clause.size() == wanted.size() && written.clause.renumbered() == wanted)
}

/// On a line of its own, below a comment that ends the clause's line.
///
/// An insertion at the end of a line would carry off a cursor that is typing there, so it goes at the start of the
/// next.
pub fn insert_after(edit: &mut Edit, clause: Place, text: &str) {
    let rest = rest_of_line(&clause.source, clause.span.end);
    let after = rest.trim_start();
    // In Popper's bias, `%*` opens a block comment.
    let ends_line = after.is_empty() || (after.starts_with('%') && !after.starts_with("%*"));
    let (offset, text) = match (ends_line, rest.ends_with(['\r', '\n'])) {
        (true, true) => (clause.span.end + rest.len(), format!("{text}\n")),
        (true, false) => (clause.span.end + rest.len(), format!("\n{text}")),
        (false, _) => (clause.span.end, format!("\n{text}\n")),
    };
    edit.replace(Place { span: Span::empty(offset), ..clause }, &text);
}

/// At the end of the file, after a blank line, but before text that would swallow it or is still being typed.
pub fn append(edit: &mut Edit, task: &Task, file: FileId, text: &str) {
    let source = &task.files[file].source;
    let place = |span| Place::in_task(task, Location { file, span });
    let obstacles = [task.files[file].end_of_clauses(), unfinished_end(source), unfinished_comment(source)];
    if let Some(start) = obstacles.into_iter().flatten().min() {
        return edit.replace(place(Span::empty(start)), &format!("{text}\n\n"));
    }
    let (rope, end) = (source.text(), source.text().len_bytes());
    let layout = rope.bytes_at(end).reversed().take_while(u8::is_ascii_whitespace).count();
    if layout == end {
        return edit.replace(place(whole(source)), &format!("{text}\n"));
    }
    let line_ends = rope.len_lines() - 1 - rope.byte_to_line(end - layout);
    edit.replace(place(Span::empty(end)), &format!("{}{text}\n", "\n".repeat(2_usize.saturating_sub(line_ends))));
}

/// Where the lines of comment start that end the file, if the last has no line end yet.
fn unfinished_comment(source: &Source) -> Option<usize> {
    let rope = source.text();
    let mut line = rope.len_lines() - 1;
    rope.line(line).chars().find(|character| !character.is_whitespace()).filter(|&first| first == '%')?;
    let code_end = source.clause_spans(whole(source)).last().map_or(0, |last| last.end);
    let comments = lexing::comments(&source.slice(Span::new(code_end, rope.len_bytes())));
    let mut first = None;
    for start in comments.iter().rev().map(|comment| code_end + comment.start) {
        if rope.byte_to_line(start) != line || indentation(source, start).is_none() {
            break;
        }
        (first, line) = (Some(rope.line_to_byte(line)), line.saturating_sub(1));
    }
    first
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

    fn adding(written: &str, text: &str) -> Edit {
        let clause = Clause::from_term(&read_term(written).unwrap().root.to_term());
        let analysis = Fixture::new(text).analysis;
        add_clauses(&analysis.task, &analysis.files, Predicate::named("t", 1), &[(clause, written.into())], None)
    }

    fn add(text: &str) -> String {
        show_edit(&adding("t(X) :- p(X).", text))
    }

    #[test]
    fn nothing_is_inserted_at_the_end_of_a_comment() {
        for end in ["\n% typing\n", "\n% typing", " % typing\n", "\nt(Y) :- q(Y). % typing\r\nq(a).\r\n"] {
            let text = format!("{EXAMPLES}{end}");
            let offset = adding("t(X) :- p(X).", &text).files[0].replacements[0].span.start;
            assert!(text[..offset].ends_with('\n'), "{text}");
        }
    }

    #[test]
    fn a_plain_task_names_itself_in_the_folders_hypothesis_file() {
        let task = "%! b.pl\n:- [facts].\npos(t(a)).\n%! facts.pl\np(a).\n";
        assert_eq!(add(task), "%! hypothesis.pl\n% hornsmith: task b.pl\nt(X) :- p(X).\n");
        let named = "%! hypothesis.pl\n% hornsmith: task b.pl\nt(X) :- q(X).\n";
        assert_eq!(add(&format!("{task}{named}")), format!("{named}t(X) :- p(X).\n"));
    }

    #[test]
    fn a_theory_that_another_task_reads_is_copied_and_not_changed() {
        let (own, shared) = ("%! two.pl\npos(t(a)). pos(t(b)). neg(t(c)).\n", "%! hypothesis.pl\nt(X) :- q(X).\n");
        for other in ["one.pl", "exs.pl"] {
            let folder = format!("{own}%! {other}\npos(t(b)). neg(t(c)).\n%! bk.pl\np(a). q(b).\n");
            assert_eq!(add(&folder), "%! two.hypothesis.pl\nt(X) :- p(X).\n");
            assert_eq!(add(&format!("{folder}{shared}")), "%! two.hypothesis.pl\nt(X) :- q(X).\nt(X) :- p(X).\n");
        }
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
            ("\n% one\n% tw", "\nt(X) :- p(X).\n\n% one\n% tw"),
            ("\n/* one\n% two */", "\n/* one\n% two */\n\nt(X) :- p(X).\n"),
            ("\nend_of_file.\nnotes (\n", "\nt(X) :- p(X).\n\nend_of_file.\nnotes (\n"),
            ("\n:- if(fail).\nq(a).\n", "\nt(X) :- p(X).\n\n:- if(fail).\nq(a).\n"),
            ("\n:- if(fail).\n:- endif.\n", "\n:- if(fail).\n:- endif.\n\nt(X) :- p(X).\n"),
            ("\n:- begin_in_neg.\nt(b).\n", "\nt(X) :- p(X).\n\n:- begin_in_neg.\nt(b).\n"),
        ] {
            assert_eq!(add(&format!("{EXAMPLES}{before}")), format!("%! main.pl\n{EXAMPLES}{after}"));
        }
    }

    #[test]
    fn a_clause_that_is_written_is_not_added_again() {
        assert_eq!(add(&format!("{EXAMPLES} t(Other) :- p(Other).")), "");
        assert!(adding("t(X) :- p(X), q(X).", &format!("{EXAMPLES} t(Y) :- q(Y), p(Y).")).files.is_empty());
    }

    #[test]
    fn a_clause_that_is_completed_keeps_its_comments() {
        let task = Fixture::new(&format!("{EXAMPLES}\nt(X) :- % why\n  p(X).\n")).analysis.task;
        let (start, text) = (&task.clauses[0].clause, "t(X) :- p(X), q(X).");
        let whole = Clause::from_term(&read_term(text).unwrap().root.to_term());
        let edit =
            add_clauses(&task, &Files::default(), Predicate::named("t", 1), &[(whole, text.into())], Some(start));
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
            let edit =
                add_clauses(&before.analysis.task, &before.analysis.files, Predicate::named("t", 1), &clauses, None);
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
