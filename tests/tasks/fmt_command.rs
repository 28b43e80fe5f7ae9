//! `hornsmith fmt`, run on files.

use std::process::Command;

use crate::folder::Folder;

/// The exit code, standard output and standard error.
fn fmt(folder: &Folder, arguments: &[&str]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hornsmith"));
    let output = command.current_dir(folder.path(".")).arg("fmt").args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap().replace('\\', "/");
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn read(folder: &Folder, name: &str) -> Vec<u8> {
    std::fs::read(folder.path(name)).unwrap()
}

#[test]
fn check_lists_what_would_change_and_writes_nothing() {
    let folder = Folder::new(
        "%! t/bk.pl\nq(a,b).\n%! t/bias.pl\nhead_pred(p,1).\n%! script.pl\n#!/usr/bin/perl\nf(1,2).\n%! .git/x.pl\nq(a,b).",
    );
    assert_eq!(fmt(&folder, &[".", "--check"]), (1, "./t/bk.pl\n".into(), String::new()));
    assert_eq!(read(&folder, "t/bk.pl"), b"q(a,b).");
    assert_eq!(fmt(&folder, &["."]).0, 0);
    assert_eq!(
        (read(&folder, "t/bk.pl"), read(&folder, "t/bias.pl")),
        (b"q(a, b).\n".into(), b"head_pred(p,1).".into())
    );
    assert_eq!(fmt(&folder, &[".", "--check"]), (0, String::new(), String::new()));
}

#[test]
fn the_byte_order_mark_and_the_line_ends_stay() {
    let folder = Folder::new("");
    folder.write("a.pl", "\u{feff}p(é):-q,\r\nr.");
    fmt(&folder, &["a.pl"]);
    assert_eq!(read(&folder, "a.pl"), "\u{feff}p(é) :-\r\n    q,\r\n    r.\r\n".as_bytes());
}

#[test]
fn a_file_that_is_not_utf_8_is_refused_and_the_rest_are_done() {
    let folder = Folder::new("%! b.pl\np(1,2).");
    folder.write("a.pl", b"p(1,2).\n% caf\xe9");
    let (code, changed, errors) = fmt(&folder, &["a.pl", "b.pl"]);
    assert_eq!((code, &*changed), (2, "b.pl\n"));
    assert!(errors.contains("a.pl:2: the file is not UTF-8"), "{errors}");
    assert_eq!(read(&folder, "a.pl"), b"p(1,2).\n% caf\xe9");
}

#[test]
fn operators_of_another_file_are_known() {
    let folder = Folder::new("%! main.pl\n:- [ops].\na===>b.\n%! ops.pl\n:- op(700, xfx, ===>).");
    assert_eq!(fmt(&folder, &["main.pl"]).2, "");
    assert_eq!(read(&folder, "main.pl"), b":- [ops].\na ===> b.\n");
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new("%! real.pl\np(1,2).");
    symlink("real.pl", folder.path("link.pl")).unwrap();
    std::fs::set_permissions(folder.path("real.pl"), PermissionsExt::from_mode(0o754)).unwrap();
    fmt(&folder, &["link.pl"]);
    assert!(folder.path("link.pl").is_symlink());
    assert_eq!(read(&folder, "real.pl"), b"p(1, 2).\n");
    assert_eq!(folder.path("real.pl").metadata().unwrap().permissions().mode() & 0o777, 0o754);
}
