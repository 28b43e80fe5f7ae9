//! A generated task as files.

use std::fs;
use std::io::Result;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::Task;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Layout {
    /// One file of facts and examples
    Plain,
    /// bk.pl, exs.pl and bias.pl
    Popper,
}

pub struct Written {
    /// The task's folder, or its only file.
    pub task: PathBuf,
    /// The files that SWI-Prolog loads for the background and the examples.
    pub prolog: Vec<PathBuf>,
    pub theory: PathBuf,
    pub test: PathBuf,
}

impl Task {
    /// Refuses a `dir` that holds anything.
    pub fn write(&self, dir: &Path, layout: Layout) -> Result<Written> {
        if fs::read_dir(dir).is_ok_and(|mut entries| entries.next().is_some()) {
            return Err(std::io::Error::other(format!("{} is not empty", dir.display())));
        }
        let (folder, theory, test) = (dir.join("task"), dir.join("theory.pl"), dir.join("test.pl"));
        fs::create_dir_all(&folder)?;
        fs::write(&theory, self.domain.theory)?;
        fs::write(&test, positives_first(&self.held_out))?;
        let background = self.facts.values().map(String::as_str).chain([self.domain.rules]).collect::<String>();
        let examples = positives_first(&self.training);
        let (task, files) = match layout {
            Layout::Plain => (folder.join("task.pl"), vec![("task.pl", self.modes() + &background + &examples)]),
            Layout::Popper => {
                fs::write(folder.join("bias.pl"), self.bias())?;
                (folder.clone(), vec![("bk.pl", background), ("exs.pl", examples)])
            }
        };
        files.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))?;
        Ok(Written { task, prolog: files.iter().map(|(name, _)| folder.join(name)).collect(), theory, test })
    }

    /// Facts show how they can be called, but rules do not.
    fn modes(&self) -> String {
        let declare = |(position, mode)| format!(":- mode{}(*, {mode}).\n", if position == 0 { 'h' } else { 'b' });
        if self.domain.rules.is_empty() {
            String::new()
        } else {
            self.domain.modes.iter().enumerate().map(declare).collect()
        }
    }

    fn bias(&self) -> String {
        let modes = self.domain.modes;
        let declare = |(position, mode): (usize, &&str)| {
            let (name, slots) = (name(mode), mode[name(mode).len() + 1..mode.len() - 1].split(", ").collect_vec());
            if position > 0 && name == self::name(modes[0]) {
                return "enable_recursion.\n".to_owned();
            }
            let tuple = |items: Vec<&str>| format!("({}{})", items.join(","), if items.len() == 1 { "," } else { "" });
            let types = tuple(slots.iter().map(|slot| &slot[1..]).collect());
            let directions = tuple(slots.iter().map(|slot| if slot.starts_with('+') { "in" } else { "out" }).collect());
            let role = if position == 0 { "head" } else { "body" };
            format!("{role}_pred({name},{}).\ntype({name},{types}).\ndirection({name},{directions}).\n", slots.len())
        };
        modes.iter().enumerate().map(declare).collect()
    }
}

pub fn name(mode: &str) -> &str {
    mode.split('(').next().unwrap_or(mode)
}

fn positives_first([negatives, positives]: &[String; 2]) -> String {
    [positives.as_str(), negatives].concat()
}
