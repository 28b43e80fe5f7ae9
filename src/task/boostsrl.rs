//! BoostSRL's folders: `background.txt`, and data sets such as `train/`, with `train_facts.txt`, `train_pos.txt`
//! and `train_neg.txt`.

use std::path::{Path, PathBuf};

const BACKGROUND: &str = "background.txt";
pub(super) const TRAINING: &str = "train";

/// One of a data set's files, by the last word of its name.
pub(super) fn part(set: &Path, word: &str) -> PathBuf {
    set.join(format!("{}_{word}.txt", set.file_name().unwrap_or_default().display()))
}

pub(super) fn background(set: &Path) -> PathBuf {
    set.with_file_name(BACKGROUND)
}

/// The data set that `path` is, lies in, or else has as its training set.
pub(super) fn set_of(path: &Path) -> Option<PathBuf> {
    let folder = path.parent()?;
    let set = match () {
        _ if path.ends_with(BACKGROUND) => folder.join(TRAINING),
        _ if ["bk", "facts", "pos", "neg"].iter().any(|word| part(folder, word) == path) => folder.to_owned(),
        _ if path.join(TRAINING).is_dir() => path.join(TRAINING),
        _ => path.to_owned(),
    };
    part(&set, "facts").is_file().then_some(set)
}
