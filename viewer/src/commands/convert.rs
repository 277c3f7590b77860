//! `uvn convert`.

use std::path::PathBuf;

use anyhow::Context;
use clap::builder::{PathBufValueParser, TypedValueParser};
use uvn_raster::import::{Encoding, Format};
use uvn_raster::prelude::*;

use crate::look::one_of;
use crate::model::ModelArgs;
use crate::numbers::{numbers, positive};
use crate::report::warn;

const AXES: [(&str, usize); 3] = [("x", 0), ("y", 1), ("z", 2)];

const EXAMPLES: &str = "Examples:
  uvn convert scene.glb -o scene.obj
  uvn convert part.obj -o part.stl --binary
  uvn convert metres.glb -o millimetres.stl --up z --scale 1000";

/// Writes a model in another format, and says what that has no room for.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Convert {
    /// A model file, or demo:NAME.
    model: PathBuf,
    /// Turns the model so that its way up becomes this axis.
    #[arg(long, value_name = "AXIS", value_parser = one_of(&AXES))]
    up: Option<usize>,
    /// The way up that it has now [default: z for STL and 3MF, else y].
    #[arg(long, value_name = "AXIS", value_parser = one_of(&AXES), requires = "up")]
    from_up: Option<usize>,
    /// Then turns it by these angles about x, y and z, in that order.
    #[arg(long, value_name = "DEG,DEG,DEG", value_parser = numbers::<3>, allow_hyphen_values = true)]
    rotate: Option<[f64; 3]>,
    /// Multiplies its lengths by this, as 1000 does from metres to millimetres.
    #[arg(long, value_name = "FACTOR", value_parser = positive)]
    scale: Option<f64>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    loading: ModelArgs,
}

impl Convert {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let mut asset = self.loading.load(&self.model)?;
        let transform = self.transform(asset.up);
        if transform != Affine3::identity() {
            asset.transform(transform).with_context(|| self.model.display().to_string())?;
        }
        self.output.save(&asset)
    }

    fn transform(&self, own_up: Unit3) -> Affine3 {
        let axis = |index: usize| [Unit3::x(), Unit3::y(), Unit3::z()][index];
        let (from, to) = (self.from_up.map_or(own_up, axis), self.up.map(axis));
        let hinge = to.and_then(|to| from.cross(to).normalize().ok());
        let [x, y, z] = self.rotate.unwrap_or_default().map(degrees);
        hinge
            .map_or(Affine3::identity(), |hinge| Affine3::rotation(hinge, degrees(90.0)))
            .then(Affine3::rotation_x(x))
            .then(Affine3::rotation_y(y))
            .then(Affine3::rotation_z(z))
            .then(Affine3::scale(self.scale.unwrap_or(1.0)))
    }
}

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

fn writable(path: PathBuf) -> Result<PathBuf, &'static str> {
    Format::to_write(&path)
        .map(|_| path)
        .ok_or("the name must end in .obj, .stl, .ply, .glb, .gltf or .3mf")
}
