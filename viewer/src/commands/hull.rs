//! `uvn hull`.

use std::path::PathBuf;

use anyhow::Context;
use uvn_raster::import::Asset;

use super::output::OutputArgs;
use crate::model::ModelArgs;
use crate::report::warn;

const EXAMPLES: &str = "Examples:
  uvn hull cloud.ply -o hull.stl
  uvn hull demo:teapot -o hull.obj";

/// Writes the exact convex hull of a model or a point cloud.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Hull {
    /// A model file, or demo:NAME. Vertices without faces will do.
    model: PathBuf,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    loading: ModelArgs,
}

impl Hull {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let asset = self.loading.load(&self.model)?;
        let hull = asset.convex_hull().with_context(|| self.model.display().to_string())?;
        if !hull.topology().is_closed {
            let kinds = ["point", "line", "flat polygon"];
            let kind = kinds[hull.positions().len().min(kinds.len()) - 1];
            warn(&self.model, &format!("the points span no volume, so the hull is a {kind}"));
        }
        self.output.save(&Asset { other_files: asset.other_files, ..hull.into() })
    }
}
