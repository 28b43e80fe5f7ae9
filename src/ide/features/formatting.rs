//! Formats one of a task's files.

use crate::ide::FileEdit;
use crate::syntax::format::{self, WouldChangeMeaning};
use crate::task::{FileRole, TaskFile};

/// Popper's bias is not Prolog, and is left alone.
pub fn format(file: &TaskFile) -> Result<FileEdit, WouldChangeMeaning> {
    let replacements = if file.role == FileRole::AnswerSet { Vec::new() } else { format::format(&file.source)? };
    Ok(FileEdit { path: file.path.clone(), base: Some(file.source.clone()), replacements })
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::Fixture;

    #[test]
    fn poppers_bias_is_left_alone() {
        let Fixture { analysis, file, .. } = Fixture::new("%! bias.pl\nhead_pred(f,1).\n%! bk.pl\n");
        assert_eq!(super::format(&analysis.task.files[file]).unwrap().replacements, []);
    }
}
