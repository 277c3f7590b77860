//! `uvn convert`.

use std::path::PathBuf;

use anyhow::Context;
use uvn_raster::prelude::*;

use super::output::OutputArgs;
use crate::look::one_of;
use crate::model::ModelArgs;
use crate::numbers::{numbers, positive};

pub(super) const AXES: [(&str, usize); 3] = [("x", 0), ("y", 1), ("z", 2)];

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
