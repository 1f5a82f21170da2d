//! Writing a file without ever leaving half of one.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};

/// Writes a file whole or not at all, and over an existing one only if `replace` says so.
pub fn write_whole(path: &Path, contents: &str, replace: bool) -> Result<()> {
    let shown = path.display();
    if !replace && path.symlink_metadata().is_ok() {
        bail!("{shown} exists; end the command word with ! to replace it");
    }
    let write = || -> std::io::Result<()> {
        // Through a link, the file that it points to is the one to replace.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = path.parent().unwrap_or(Path::new("."));
        let mut draft =
            tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
        if let Ok(old) = path.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file_mut().write_all(contents.as_bytes())?;
        draft.as_file().sync_all()?;
        if replace { draft.persist(path) } else { draft.persist_noclobber(path) }?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {shown}"))
}
