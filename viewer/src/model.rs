//! What every command means by a MODEL.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use uvn_raster::import::{Asset, Options};
use walkdir::WalkDir;

use crate::demos;
use crate::report::report;

const MODEL_EXTENSIONS: [&str; 5] = ["obj", "stl", "ply", "gltf", "glb"];

// A doc comment here would replace the help of each command that flattens this.
#[derive(clap::Args)]
pub(crate) struct ModelArgs {
    /// A folder that materials, textures and buffers may lie in, besides the model's own.
    #[arg(long, value_name = "DIR")]
    pub(crate) root: Option<PathBuf>,
}

impl ModelArgs {
    /// Loads a file or `demo:NAME`, and prints its warnings.
    pub(crate) fn load(&self, model: &Path) -> Result<Asset> {
        let asset = self.load_quietly(model)?;
        for warning in &asset.warnings {
            report("warning", &format!("{}: {warning}", model.display()));
        }
        Ok(asset)
    }

    pub(crate) fn load_quietly(&self, model: &Path) -> Result<Asset> {
        load(model, &Options { root: self.root.clone(), ..Options::default() })
    }
}

/// Loads a file or `demo:NAME`.
pub(crate) fn load(model: &Path, options: &Options) -> Result<Asset> {
    match demo_name(model) {
        Some(name) => demos::build(name),
        None => Ok(Asset::load_with(model, options)?),
    }
}

/// The NAME of `demo:NAME`.
pub(crate) fn demo_name(model: &Path) -> Option<&str> {
    model.to_str()?.strip_prefix("demo:")
}

/// A file's stem, or a demo's name.
pub(crate) fn stem(model: &Path) -> &OsStr {
    demo_name(model).map_or(model, Path::new).file_stem().unwrap_or("model".as_ref())
}

/// The models given, each folder replaced by those in it.
pub(crate) fn find_models(given: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut models = Vec::new();
    for path in given {
        if !path.is_dir() {
            models.push(path.clone());
            continue;
        }
        let before = models.len();
        let is_hidden = |name: &OsStr| name.as_encoded_bytes().starts_with(b".");
        for entry in WalkDir::new(path)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(|e| e.depth() == 0 || !is_hidden(e.file_name()))
        {
            // What cannot be read is kept, so that it is reported in its turn.
            match entry {
                Ok(entry)
                    if entry.path().is_dir() || !has_extension(entry.path(), &MODEL_EXTENSIONS) => {
                }
                Ok(entry) => models.push(entry.into_path()),
                Err(error) => models.extend(error.path().map(Path::to_owned)),
            }
        }
        ensure!(models.len() > before, "{}: there is no model in this folder", path.display());
    }
    Ok(models)
}

pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|found| extensions.iter().any(|known| found.eq_ignore_ascii_case(known)))
}
