//! Files as people save them, and files that are not Prolog at all.

use hornsmith::task::{LoadError, Task};

use crate::folder::*;

const TASK: &str = "% hornsmith: max-body 2\nq(zoë).\npos(p(zoë)). % yes\nneg(p('Åsa')).\n";

fn saved_as(content: impl AsRef<[u8]>) -> Task {
    let folder = Folder::new("");
    folder.write("task.pl", content);
    folder.load("task.pl")
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let utf16: Vec<u8> = format!("\u{feff}{TASK}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for content in [
        format!("\u{feff}{TASK}").into_bytes(),
        TASK.replace('\n', "\r\n").into_bytes(),
        TASK.trim_end().into(),
        [TASK.as_bytes(), b"% caf\xe9\n"].concat(),
        format!("#!/usr/bin/env swipl\n{TASK}").into_bytes(),
        utf16,
    ] {
        let task = saved_as(content);
        assert_eq!((targets(&task), notes(&task)), ("p/1 +1 -1".into(), vec![]));
        assert_eq!((answers(&task, "q(X)"), task.settings.max_body), ("[zoë]".into(), Some(2)));
    }
}

#[test]
fn latin_1_in_a_name_is_an_error_there_only() {
    let task = saved_as(b"q(caf\xe9).\nq(tea).");
    assert_eq!((answers(&task, "q(X)"), task.notes.len()), ("[tea]".into(), 1));
    assert!(task.notes[0].message.contains("UTF-8"));
}

#[test]
fn lone_carriage_returns_are_read_unless_a_comment_would_swallow_the_file() {
    assert_eq!(answers(&saved_as("q(a).\rq(b).\r"), "q(X)"), "[a,b]");
    assert!(saved_as("q(a).\r% note\rq(b).\r").notes[0].message.contains("lone CR"));
}

#[test]
fn an_empty_file_is_an_empty_program() {
    let task = saved_as("");
    assert!(task.targets.is_empty() && task.notes.is_empty());
}

#[test]
fn perl_fortran_and_binary_files_are_refused() {
    let folder =
        Folder::new("%! a.pl\nuse strict;\nmy $x = 1;\n%! b.pl\n#!/usr/bin/perl\n%! c.f\nPROGRAM MAIN\n%! d.pl\n\0\0");
    for name in ["a.pl", "b.pl", "c.f"] {
        assert!(matches!(folder.try_load(name), Err(LoadError::NotProlog(_))), "{name}");
    }
    assert!(matches!(folder.try_load("d.pl"), Err(LoadError::Unreadable(_))));
    assert!(matches!(folder.try_load("absent.pl"), Err(LoadError::Unreadable(_))));
    assert!(matches!(Folder::new("").try_load("."), Err(LoadError::NoTask(_))));
}

#[cfg(unix)]
#[test]
fn a_device_or_a_pipe_is_refused_without_being_opened() {
    let folder = Folder::new("%! main.pl\n:- ['/dev/null'].\n:- [pipe].");
    assert!(std::process::Command::new("mkfifo").arg(folder.path("pipe.pl")).status().unwrap().success());
    let task = folder.load("main.pl");
    assert_eq!(task.notes.iter().filter(|note| note.message.ends_with("not a regular file")).count(), 2);
    assert!(matches!(folder.try_load("pipe.pl"), Err(LoadError::Unreadable(_))));
}

#[cfg(unix)]
#[test]
fn a_cycle_of_links_loads_a_file_once() {
    let folder = Folder::new("%! main.pl\n:- [left/main, right/main].\np(1).");
    for link in ["left", "right"] {
        std::os::unix::fs::symlink(".", folder.path(link)).unwrap();
    }
    assert_eq!(file_names(&folder.load("main.pl")), "main.pl");
}
