//! The options of the commands that write a model.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use uvn_raster::import::{Encoding, Format};
use uvn_raster::kernel::solid::{Finish, Precision, Rounding};
use uvn_raster::prelude::*;

use crate::report::warn;

#[derive(clap::Args)]
pub(super) struct OutputArgs {
    /// The file to write: .obj, .stl, .ply, .glb, .gltf or .3mf. Coordinates keep every bit in all but
    /// glTF, so STL is binary only if they fit 32 bits.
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

#[derive(clap::Args)]
pub(super) struct SolidArgs {
    #[command(flatten)]
    file: OutputArgs,
    /// Collapses what is thinner than 4e-12 of the largest coordinate. Use it on results that will
    /// be combined again, or slivers pile up.
    #[arg(long)]
    tidy: bool,
}

impl SolidArgs {
    /// A result that the file would round is rounded first, so that it stays closed and uncrossed.
    pub(super) fn finish(&self) -> Finish {
        let OutputArgs { output, binary, .. } = &self.file;
        let precision = match Format::to_write(output) {
            Some(Format::Gltf) => Precision::Single,
            Some(Format::Stl) if *binary => Precision::Single,
            _ => Precision::Double,
        };
        Finish { tidy: self.tidy, precision }
    }

    pub(super) fn warn_of(&self, rounding: Rounding, result: &Mesh) {
        let warn = |message: &str| warn(&self.file.output, message);
        if result.triangles().is_empty() {
            warn("the result is empty");
        }
        if !rounding.is_verified {
            warn("the result is closed, but rounding has left some of its triangles crossing");
        }
        if rounding.rounds > 0 && self.finish().precision == Precision::Single {
            warn(&format!("to fit 32 bits, the surface moved by up to {:.1e}", rounding.moved));
        }
    }

    pub(super) fn save(&self, asset: &Asset) -> anyhow::Result<()> {
        self.file.save(asset)
    }
}

fn writable(path: PathBuf) -> Result<PathBuf, &'static str> {
    Format::to_write(&path)
        .map(|_| path)
        .ok_or("the name must end in .obj, .stl, .ply, .glb, .gltf or .3mf")
}
