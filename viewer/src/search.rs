//! From the files and folders given to the models in them.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow};
use uvn_raster::import::Format;
use walkdir::WalkDir;

use crate::report::{report, warn};

#[derive(Default)]
pub(crate) struct Found {
    pub(crate) models: Vec<PathBuf>,
    /// The models in folders that are of formats which are not read.
    pub(crate) unsupported: Vec<PathBuf>,
    /// How many folders and files have been reported as being of no use.
    pub(crate) failures: usize,
}

/// Replaces each folder by the models in it, and reports whatever it passes over. Fails only if no
/// model is left.
pub(crate) fn find_models(given: &[PathBuf]) -> Result<Found> {
    let (mut found, mut faults) = (Found::default(), Vec::<Error>::new());
    for path in given {
        let before = found.models.len();
        if !path.is_dir() {
            found.models.push(path.clone());
            continue;
        }
        found.search(path);
        if found.models.len() == before {
            faults.push(anyhow!("{}: there is no model in this folder", path.display()));
        }
    }
    // A pipe that is named alone is meant to be read. Among others it could hold them all up.
    if given.len() > 1 || given[0].is_dir() {
        let is_special =
            |model: &mut PathBuf| model.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir());
        let special = found.models.extract_if(.., is_special);
        faults
            .extend(special.map(|path| anyhow!("{}: this is not a regular file", path.display())));
    }
    let last = faults.pop_if(|_| found.models.is_empty());
    faults.iter().for_each(|fault| report("error", &fault.to_string()));
    found.failures = faults.len();
    last.map_or(Ok(found), Err)
}

impl Found {
    fn search(&mut self, folder: &Path) {
        let is_hidden = |name: &OsStr| name.as_encoded_bytes().starts_with(b".");
        let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|it| it.depth() == 0 || !is_hidden(it.file_name())) {
            match entry.map(walkdir::DirEntry::into_path) {
                Ok(path) if path.is_dir() => {}
                Ok(path) if Format::from_extension(&path).is_some() => self.models.push(path),
                Ok(path) => self.pass_over(path),
                // What cannot be read is kept, so that it is reported in its turn.
                Err(error) => self.models.extend(error.path().map(Path::to_owned)),
            }
        }
    }

    fn pass_over(&mut self, path: PathBuf) {
        if let Some(format) = Format::unsupported(&path) {
            warn(&path, &format!("skipped: this is {format}, which is not supported"));
            self.unsupported.push(path);
        }
    }
}
