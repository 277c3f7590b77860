//! `uvn convert`.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use uvn_raster::import::{Asset, Encoding, Format};

use crate::model::ModelArgs;
use crate::report::warn;

const EXAMPLES: &str = "Examples:
  uvn convert scene.glb -o scene.obj
  uvn convert part.obj -o part.stl --binary";

/// Writes a model as OBJ, STL or PLY, with every instance in its place.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Convert {
    /// An OBJ, STL, PLY, glTF or GLB file, or demo:NAME.
    model: PathBuf,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    loading: ModelArgs,
}

impl Convert {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        self.output.save(&self.loading.load(&self.model)?)
    }
}

#[derive(clap::Args)]
pub(super) struct OutputArgs {
    /// The file to write: .obj, .stl or .ply. Coordinates keep every bit, so STL is binary only if
    /// they fit 32 bits.
    #[arg(short, long, value_name = "OUT", value_parser = PathBufValueParser::new().try_map(writable))]
    output: PathBuf,
    /// Writes STL or PLY as text.
    #[arg(long)]
    text: bool,
    /// Writes STL as binary, even if that rounds the coordinates.
    #[arg(long, conflicts_with = "text")]
    binary: bool,
}

impl OutputArgs {
    pub(super) fn save(&self, asset: &Asset) -> anyhow::Result<()> {
        let encoding = match (self.text, self.binary) {
            (true, _) => Encoding::Text,
            (_, true) => Encoding::Binary,
            _ => Encoding::Exact,
        };
        for loss in asset.save(&self.output, encoding)? {
            warn(&self.output, &loss);
        }
        Ok(())
    }
}

fn writable(path: PathBuf) -> Result<PathBuf, &'static str> {
    match Format::from_extension(&path) {
        Some(Format::Obj | Format::Stl | Format::Ply) => Ok(path),
        _ => Err("the name must end in .obj, .stl or .ply"),
    }
}
