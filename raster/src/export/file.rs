//! Replacing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::error::{Error, Result};

/// Writes through a temporary file and a rename, so a failure leaves an earlier file whole.
pub(crate) fn save(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    replace(path, write).map_err(|cause| Error::Write { path: path.to_owned(), cause })
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let buffered = |file: &File| {
        let mut writer = BufWriter::with_capacity(1 << 18, file);
        write(&mut writer)?;
        writer.flush()
    };
    let earlier = fs::metadata(path).ok();
    // A rename would put a file in the place of a device or a pipe.
    if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
        return buffered(&File::create(path)?);
    }
    let path = if earlier.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
    let folder = path.parent().unwrap_or(&path);
    let temporary = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Some(earlier) = earlier {
        temporary.as_file().set_permissions(earlier.permissions())?;
    }
    buffered(temporary.as_file())?;
    temporary.persist(&path).map(drop).map_err(|failure| failure.error)
}
