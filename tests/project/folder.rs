//! A folder to run the binary in, written from one string in which `%! name` starts each file.

use std::path::PathBuf;

use itertools::Itertools;

use super::{hornsmith, run};

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new(fixture: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for file in fixture.split("%! ").skip(1) {
            let (name, text) = file.split_once('\n').unwrap();
            folder.write(name, text.lines().map(str::trim_start).join("\n") + "\n");
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    /// The exit code, standard output and standard error.
    pub fn run(&self, arguments: &str) -> (i32, String, String) {
        run(hornsmith(arguments).current_dir(self.0.path()))
    }

    /// The output of a command that must succeed.
    pub fn output(&self, arguments: &str) -> String {
        let (code, printed, messages) = self.run(arguments);
        assert_eq!(code, 0, "{arguments}: {messages}");
        printed
    }

    pub fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.output(&format!("{arguments} --format json"))).unwrap()
    }

    /// The clauses that `learn` prints, without comments.
    pub fn learn(&self, arguments: &str) -> Vec<String> {
        let printed = self.output(&format!("learn {arguments}"));
        let code = printed.lines().map(|line| line.split('%').next().unwrap().trim().to_owned());
        code.filter(|line| !line.is_empty()).collect()
    }
}

/// `form` once for each of the numbers, which `@` stands for.
pub fn each(numbers: std::ops::Range<usize>, form: &str) -> String {
    numbers.map(|number| form.replace('@', &number.to_string()) + "\n").collect()
}
