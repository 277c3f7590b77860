//! `uvn repair`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use uvn_raster::prelude::*;

use super::output::SolidArgs;
use crate::model::ModelArgs;
use crate::numbers::positive;

const EXAMPLES: &str = "Examples:
  uvn repair scan.stl -o solid.3mf
  uvn repair export.obj -o solid.obj --weld 0.001";

/// Makes a model a closed solid that does not cross itself, and says what that took.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Repair {
    /// A model file, or demo:NAME. Its parts become one.
    model: PathBuf,
    /// Joins vertices that are within this distance [default: only equal ones].
    #[arg(long, value_name = "DISTANCE", value_parser = positive)]
    weld: Option<f64>,
    #[command(flatten)]
    output: SolidArgs,
    #[command(flatten)]
    loading: ModelArgs,
}

impl Repair {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let mut steps = Vec::new();
        let mend = |meshes: Vec<Mesh>| {
            let repair = meshes[0].repaired(self.weld, self.output.finish())?;
            self.output.warn_of(repair.rounding, &repair.mesh);
            steps = vec![
                ("vertices welded", repair.welded_vertices),
                ("useless triangles dropped", repair.dropped_triangles),
                ("triangles turned over", repair.flipped_triangles),
                ("holes filled", repair.filled_holes),
                ("triangles added to fill them", repair.added_triangles),
                ("self-intersections resolved", repair.intersections),
                ("triangles in the result", repair.mesh.triangles().len()),
            ];
            Ok(repair.mesh)
        };
        let solid = Asset::remesh(&[self.loading.load_surface(&self.model)?], mend);
        self.output.save(solid.with_context(|| self.model.display().to_string())?)?;
        for (step, count) in steps {
            writeln!(io::stdout(), "{step:<32}{count}")?;
        }
        Ok(())
    }
}
