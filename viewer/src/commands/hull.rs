//! `uvn hull`.

use std::path::PathBuf;

use anyhow::Context;

use super::convert::OutputArgs;
use crate::model::ModelArgs;
use crate::report::report;

const EXAMPLES: &str = "Examples:
  uvn hull cloud.ply -o hull.stl
  uvn hull demo:teapot -o hull.obj";

/// Writes the exact convex hull of a model or a point cloud.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Hull {
    /// An OBJ, STL, PLY, glTF or GLB file, or demo:NAME. Vertices without faces will do.
    model: PathBuf,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    loading: ModelArgs,
}

impl Hull {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let name = self.model.display();
        let hull =
            self.loading.load(&self.model)?.convex_hull().with_context(|| name.to_string())?;
        if !hull.topology().is_closed {
            let kinds = ["point", "line", "flat polygon"];
            let kind = kinds[hull.positions().len().min(kinds.len()) - 1];
            report(
                "warning",
                &format!("{name}: the points span no volume, so the hull is a {kind}"),
            );
        }
        self.output.save(&hull.into())
    }
}
