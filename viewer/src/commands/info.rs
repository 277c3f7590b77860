//! `uvn info`.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::model::ModelArgs;

/// Prints what a model holds.
#[derive(clap::Args)]
pub(crate) struct Info {
    /// An OBJ, STL, PLY, glTF or GLB file, or demo:NAME.
    model: PathBuf,
    #[command(flatten)]
    loading: ModelArgs,
}

impl Info {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let asset = self.loading.load(&self.model)?;
        let triangles: usize = asset.parts.iter().map(|part| part.mesh.triangles().len()).sum();
        Ok(writeln!(io::stdout(), "triangles  {triangles}")?)
    }
}
