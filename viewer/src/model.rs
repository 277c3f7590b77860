//! What every command means by a MODEL.

use std::path::{Path, PathBuf};

use uvn_raster::import::{Asset, Options};

use crate::demos;
use crate::report::report;

// A doc comment here would replace the help of each command that flattens this.
#[derive(clap::Args)]
pub(crate) struct ModelArgs {
    /// A folder that materials, textures and buffers may lie in, besides the model's own.
    #[arg(long, value_name = "DIR")]
    pub(crate) root: Option<PathBuf>,
}

impl ModelArgs {
    /// Loads a file or `demo:NAME`, and prints its warnings.
    pub(crate) fn load(&self, model: &Path) -> anyhow::Result<Asset> {
        let asset = self.load_quietly(model)?;
        for warning in &asset.warnings {
            report("warning", &format!("{}: {warning}", model.display()));
        }
        Ok(asset)
    }

    pub(crate) fn load_quietly(&self, model: &Path) -> anyhow::Result<Asset> {
        if let Some(name) = demo_name(model) {
            return demos::build(name);
        }
        Ok(Asset::load_with(model, &Options { root: self.root.clone(), ..Options::default() })?)
    }
}

/// The NAME of `demo:NAME`.
pub(crate) fn demo_name(model: &Path) -> Option<&str> {
    model.to_str()?.strip_prefix("demo:")
}
