//! The binary as a terminal user meets it, and the project's own rules.

mod commands;
mod discover;
mod evaluation;
mod export;
mod folder;
mod imports;
mod layers;
mod manual;
mod other_tools;
mod predict;
mod tables;

use std::path::Path;
use std::process::{Command, Output};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn hornsmith(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hornsmith"));
    command.args(arguments.split_whitespace()).current_dir(root());
    command
}

/// The exit code, standard output and standard error.
fn run(command: &mut Command) -> (i32, String, String) {
    let Output { status, stdout, stderr } = command.output().unwrap();
    (status.code().unwrap(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}
