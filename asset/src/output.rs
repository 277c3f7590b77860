//! Replacing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;
use uvn_kernel::{Error, Result};

use crate::error::AssetError;

/// Files that are written under temporary names, and then renamed together.
#[derive(Default)]
pub(crate) struct Staging(Vec<(TempPath, PathBuf)>);

impl Staging {
    /// Writes the file that is to take the place of `path`.
    pub(crate) fn add(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        self.try_add(path, write).map_err(|cause| cannot_write(path, cause))
    }

    fn try_add(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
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
        let path = destination(path)?;
        let folder = path.parent().unwrap_or(&path);
        let temporary = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
        if let Some(earlier) = earlier {
            temporary.as_file().set_permissions(earlier.permissions())?;
        }
        buffered(temporary.as_file())?;
        self.0.push((temporary.into_temp_path(), path));
        Ok(())
    }

    /// Gives each file its name, in the order of adding.
    pub(crate) fn commit(self) -> Result<()> {
        for (temporary, path) in self.0 {
            temporary.persist(&path).map_err(|failure| cannot_write(&path, failure.error))?;
        }
        Ok(())
    }
}

/// Writes one file through a temporary one and a rename, so a failure leaves an earlier file whole.
pub fn save(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut staging = Staging::default();
    staging.add(path, write)?;
    staging.commit()
}

/// The canonical path of the file that writing to `path` replaces or makes.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|cause| {
        let path = std::path::absolute(path)?;
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(cause)?;
        Ok(fs::canonicalize(folder)?.join(name))
    })
}

pub(crate) fn cannot_write(path: &Path, cause: io::Error) -> Error {
    AssetError::Write { path: path.to_owned(), cause }.into()
}
