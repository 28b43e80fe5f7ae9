//! The arguments that the commands share.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, ValueEnum};

use super::Failure;
use crate::task::settings::{Kind, TABLE};
use crate::task::{self, Files, Options, Settings, Target, Task, normalise};

#[derive(clap::Args)]
pub struct TaskArguments {
    /// A task's folder or any of its files; or a CSV, TSV or SQLite file, or a folder of tables
    pub path: PathBuf,
    #[command(flatten)]
    pub flags: Flags,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

/// One flag for each row of the settings table.
pub struct Flags(pub Settings);

impl TaskArguments {
    pub fn options(&self, theory: Option<&Path>) -> Options {
        Options { flags: self.flags.0.clone(), theory: theory.map(normalise), ..Options::default() }
    }

    /// The task stays to the end of the process, which is quicker than freeing it.
    pub fn load(&self, theory: Option<&Path>) -> Result<&'static Task, Failure> {
        Ok(Box::leak(Box::new(task::load(&Files::default(), &normalise(&self.path), &self.options(theory))?)))
    }

    /// The task and the targets of its theory. Data with no examples takes them from the theory itself.
    pub fn load_with_theory(&self, theory: Option<&Path>) -> Result<(&'static Task, Vec<&'static Target>), Failure> {
        let mut task = self.load(theory)?;
        if let Some(file) = theory.and_then(|path| task.file_id(&normalise(path))).filter(|_| task.targets.is_empty()) {
            let mut options = self.options(theory);
            options.flags.targets = task.uncalled_predicates_in(file);
            task = Box::leak(Box::new(task::load_entry(&Files::default(), &task.entry, &options, Some(task))?));
        }
        let mut targets = self.targets(task)?;
        let first = targets[0].predicate;
        // The theory that was learned for a table may be empty, and then answers no row.
        let may_be_empty = |target: &Target| theory.is_some() && task.labelled_table(target.predicate).is_some();
        targets.retain(|target| !target.theory.is_empty() || may_be_empty(target));
        if targets.is_empty() {
            return Err(Failure::because(format!(
                "there is no clause for `{first}`; name a file of them with `--theory`"
            )));
        }
        task.check_columns(task.clauses.iter().map(|written| &written.clause))?;
        Ok((task, targets))
    }

    /// The targets named by `--target`, or else all.
    pub fn targets<'t>(&self, task: &'t Task) -> Result<Vec<&'t Target>, Failure> {
        let Settings { targets: named, target_column, .. } = &self.flags.0;
        let is_named = |target: &&Target| {
            named.contains(&target.predicate)
                || (task.labelled_table(target.predicate).is_some() && target_column.is_some())
        };
        let takes_all = named.is_empty() && target_column.is_none();
        let targets: Vec<&Target> = task.targets.iter().filter(|target| takes_all || is_named(target)).collect();
        if targets.is_empty() {
            let path = self.path.display();
            return Err(Failure::because(format!(
                "{path} has no examples; add `pos/1` and `neg/1` facts, or name a predicate with `--target NAME/ARITY`"
            )));
        }
        Ok(targets)
    }
}

impl clap::Args for Flags {
    fn augment_args(command: clap::Command) -> clap::Command {
        command.args(TABLE.iter().map(|setting| {
            let help = format!("{} [default: {}]", setting.meaning.trim_end_matches('.'), setting.default);
            let flag = Arg::new(setting.key).long(setting.key).help(help).help_heading("Settings");
            match setting.kind {
                Kind::Count => flag.value_name("N"),
                Kind::Number => flag.value_name("X"),
                Kind::Switch => flag.value_name("SWITCH").value_parser(["on", "off"]),
                Kind::Choice(names) => flag.value_name("NAME").value_parser(names.to_vec()),
                Kind::Predicate => flag.value_name("NAME/ARITY|COLUMN").action(ArgAction::Append),
                Kind::Column => flag.value_name("COLUMN").action(ArgAction::Append),
                Kind::File => flag.value_name("FILE").action(ArgAction::Append),
                Kind::Fact => flag.value_name("FACT").action(ArgAction::Append),
            }
        }))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Flags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self(Settings::default());
        flags.update_from_arg_matches(matches)?;
        Ok(flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for setting in TABLE {
            for text in matches.get_many::<String>(setting.key).into_iter().flatten() {
                self.0
                    .set(setting.key, text, None)
                    .map_err(|message| clap::Error::raw(clap::error::ErrorKind::InvalidValue, message))?;
            }
        }
        Ok(())
    }
}
