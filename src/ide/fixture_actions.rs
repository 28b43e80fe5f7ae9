//! Lists and applies a fixture's actions.

use itertools::Itertools;

use super::diagnostics::{self, Effort};
use super::fixture::Fixture;
use super::{Command, Diagnostic, Edit, Effect, actions};
use crate::engine::Cancel;
use crate::syntax::Span;

impl Fixture {
    /// Of the actions at the cursor.
    pub fn titles(&self) -> Vec<String> {
        actions(&self.analysis, self.file, Span::empty(self.offset)).into_iter().map(|action| action.title).collect()
    }

    /// The edit of the first action whose title starts so. A job is run, and its first proposal taken.
    fn edit_of(&self, title: &str) -> Edit {
        let mut offered = actions(&self.analysis, self.file, Span::empty(self.offset)).into_iter();
        let action = offered.find(|action| action.title.starts_with(title));
        match action.unwrap_or_else(|| panic!("no `{title}` among {:#?}", self.titles())).effect {
            Effect::Edit(edit) => edit,
            Effect::Command(Command::Adapt(job)) => {
                let proposals = job.run(&self.analysis.task, &Cancel::default(), &|_| {}).unwrap();
                (proposals[0].place)(&self.analysis.task).unwrap()
            }
            Effect::Command(other) => panic!("{other:?} makes no edit here"),
        }
    }

    pub fn after(&self, title: &str) -> Self {
        self.edited(&self.edit_of(title))
    }

    pub fn text_of(&self, name: &str) -> String {
        self.files.read(&Self::path_of(name)).unwrap().text().to_string()
    }

    /// The same fixture with the cursor at the first `needle` of a file.
    pub fn at(self, name: &str, needle: &str) -> Self {
        let (path, text) = (Self::path_of(name), self.text_of(name));
        let offset = text.find(needle).unwrap_or_else(|| panic!("no `{needle}` in {text}"));
        Self { file: self.analysis.task.file_id(&path).unwrap(), path, offset, ..self }
    }

    pub fn findings(&self, code: &str) -> Vec<&Diagnostic> {
        diagnostics::of_task(&self.analysis, Effort::Quick).iter().filter(|found| found.code == code).collect_vec()
    }
}
