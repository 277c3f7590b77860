//! Keeping a picture from replacing a texture, as `fox.png` would beside `fox.obj`.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::names::Names;
use super::options::Render;

/// The texture files of all models, if a picture could replace one.
///
/// It takes an extra load of each model, which is spared where no picture replaces a file within their reach.
pub(super) fn at_risk(options: &Render, jobs: &[(PathBuf, Names)]) -> HashSet<PathBuf> {
    let folder = |model: &Path| Some(std::path::absolute(model).ok()?.parent()?.to_owned());
    let folders = jobs.iter().filter_map(|(model, _)| folder(model));
    let trees: HashSet<_> =
        folders.chain(options.loading.root.clone()).flat_map(fs::canonicalize).collect();
    let mut replaced = jobs.iter().flat_map(|(_, names)| names.replaced_files());
    if !replaced.any(|file| file.ancestors().any(|folder| trees.contains(folder))) {
        return HashSet::new();
    }
    let assets = jobs.par_iter().flat_map(|(model, _)| options.loading.load_quietly(model));
    assets.flat_map_iter(|asset| asset.other_files).collect()
}

/// Fails if one of a model's pictures would replace a texture.
pub(super) fn spare(names: &Names, is_texture: impl Fn(&PathBuf) -> bool) -> Result<()> {
    names.replaced_files().try_for_each(|file| {
        ensure!(!is_texture(&file), "the picture would replace the texture {file:?}");
        Ok(())
    })
}
