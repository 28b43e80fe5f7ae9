//! A folder of files written from one string, in which `%! name` starts each file.

use std::path::PathBuf;

use hornsmith::engine::{Cancel, Limits, Solver};
use hornsmith::logic::Value;
use hornsmith::syntax::read_term;
use hornsmith::task::{Files, LoadError, Options, Task, load, normalise};
use itertools::Itertools;

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new(fixture: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for file in fixture.split("%! ").skip(1) {
            let (name, text) = file.split_once('\n').unwrap();
            folder.write(name, text.lines().map(str::trim_start).join("\n"));
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        normalise(&self.0.path().join(name))
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn try_load(&self, name: &str) -> Result<Task, LoadError> {
        load(&Files::default(), &self.path(name), &Options::default())
    }

    pub fn load(&self, name: &str) -> Task {
        self.try_load(name).unwrap_or_else(|error| panic!("{error}"))
    }
}

/// The task of a single file.
pub fn task_of(text: &str) -> Task {
    Folder::new(&format!("%! task.pl\n{text}")).load("task.pl")
}

/// Each target as `name/arity +positives -negatives`.
pub fn targets(task: &Task) -> String {
    let described = task.targets.iter().map(|target| {
        let examples = &target.examples;
        let closed = if examples.closed_world.is_some() { " closed" } else { "" };
        format!("{} +{} -{}{closed}", target.predicate, examples.positives.len(), examples.negatives.len())
    });
    described.collect_vec().join(", ")
}

/// Each note as `code: the text that it marks`.
pub fn notes(task: &Task) -> Vec<String> {
    let marked = |note: &hornsmith::task::Note| task.files[note.location.file].source.slice(note.location.span);
    task.notes.iter().map(|note| format!("{}: {}", note.code.name(), marked(note))).collect()
}

pub fn file_names(task: &Task) -> String {
    task.files.iter().map(|file| file.path.file_name().unwrap().display()).join(" ")
}

pub fn body_modes(task: &Task) -> Vec<String> {
    task.targets[0].declared.body.iter().map(|mode| mode.declaration()).collect()
}

pub fn theory(task: &Task) -> String {
    task.theory(&task.targets[0]).iter().join(" ")
}

/// The values of the goal's first variable, as Prolog prints a list.
pub fn answers(task: &Task, goal: &str) -> String {
    let mut found: Vec<Value> = Vec::new();
    let goal = read_term(goal).unwrap().root.to_term();
    Solver::new(&task.program, Limits::DEFAULT, &Cancel::default()).solve(&goal, &[], |answer| {
        found.extend(answer[0].as_value());
        true
    });
    Value::list(&found, Value::NIL).to_string().replace(", ", ",")
}
