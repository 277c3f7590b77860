//! Keeping an output from replacing a file that a model names, as `fox.png` would beside `fox.obj`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rayon::prelude::*;
use uvn_raster::import::internal::destination;
use uvn_raster::import::{Asset, Options};

use crate::model::has_extension;
use crate::search::Found;

/// The files that any model of a batch names, whether or not it loads.
///
/// That takes a look into each, which is spared where the folder has nothing to replace.
pub(super) fn named_by_any(found: &Found, folder: &Path, options: &Options) -> HashSet<PathBuf> {
    let mut entries = folder.read_dir().into_iter().flatten().flatten();
    if !entries.any(|entry| has_extension(&entry.path(), &["png", "jpg", "webp", "svg", "npy"])) {
        return HashSet::new();
    }
    let models = found.models.par_iter().chain(&found.unsupported).filter(|model| model.is_file());
    models.flat_map_iter(|model| Asset::files_named_by(model, options)).collect()
}

/// Fails if an output would take the place of the environment or a named file. One that is missing counts too, since
/// the picture would then be taken for it.
pub(super) fn spare(
    outputs: impl Iterator<Item = PathBuf>,
    environment: Option<&Path>,
    is_named: impl Fn(&PathBuf) -> bool,
) -> Result<()> {
    let environment = environment.and_then(|file| destination(file).ok());
    for file in outputs.flat_map(|output| destination(&output)) {
        ensure!(
            Some(&file) != environment.as_ref(),
            "the output would replace the environment {file:?}"
        );
        ensure!(
            !is_named(&file),
            "the output would replace the texture or other file {file:?}, which a model names"
        );
    }
    Ok(())
}
