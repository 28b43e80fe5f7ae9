//! Writing a file so that a failure loses nothing.

use std::io::{Error, Result, Write};
use std::path::Path;

/// Writes beside the file and then renames. A link stays a link, and the permissions stay too.
pub fn save(path: &Path, text: &str) -> std::result::Result<(), String> {
    write_and_rename(path, text).map_err(|error| format!("cannot write {}: {error}", path.display()))
}

fn write_and_rename(path: &Path, text: &str) -> Result<()> {
    let real = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let old = real.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(Error::other("it is not a regular file"));
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(Error::other("it is read-only"));
    }
    // Made like any new file, where a temporary one would be private.
    let new = tempfile::Builder::new().make_in(real.parent().unwrap_or(&real), |path| std::fs::File::create_new(path));
    let mut new = new?;
    // Before the text, which may be private.
    old.into_iter().try_for_each(|old| new.as_file().set_permissions(old.permissions()))?;
    new.write_all(text.as_bytes())?;
    new.as_file().sync_all()?;
    new.persist(&real).map(drop).map_err(|error| error.error)
}
