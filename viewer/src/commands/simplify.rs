//! `uvn simplify`.

use std::path::PathBuf;

use anyhow::Context;
use uvn_raster::kernel::simplify::Simplification;
use uvn_raster::prelude::*;

use super::output::OutputArgs;
use crate::model::ModelArgs;
use crate::numbers::positive;
use crate::report::warn;

const EXAMPLES: &str = "Examples:
  uvn simplify scan.ply -o light.ply --triangles 50000
  uvn simplify part.stl -o light.stl --tolerance 0.05";

/// Writes a model with fewer triangles. It stays closed, and keeps its seams and materials.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("goal").required(true).multiple(true))]
pub(crate) struct Simplify {
    /// A model file, or demo:NAME. Its parts become one.
    model: PathBuf,
    /// Stops once there are at most this many triangles.
    #[arg(long, value_name = "N", group = "goal")]
    triangles: Option<usize>,
    /// Stops before a vertex of the model would lie farther than this from the result.
    #[arg(long, value_name = "DISTANCE", group = "goal", value_parser = positive)]
    tolerance: Option<f64>,
    /// Keeps every edge of the boundary, so that the model still fits its neighbours.
    #[arg(long)]
    lock_boundary: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    loading: ModelArgs,
}

impl Simplify {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let Self { triangles, tolerance, lock_boundary, .. } = self;
        let goal = Simplification { triangles: triangles.unwrap_or(0), tolerance, lock_boundary };
        let simplify =
            |mut meshes: Vec<Mesh>| without_flat_normals(meshes.remove(0))?.simplified(goal);
        let simpler = Asset::remesh(&[self.loading.load(&self.model)?], simplify);
        let simpler = simpler.with_context(|| self.model.display().to_string())?;

        let left = simpler.parts[0].mesh.triangles().len();
        if tolerance.is_none() && left > goal.triangles {
            warn(&self.model, &format!("its seams and its topology need {left} triangles"));
        }
        self.output.save_remeshed(&simpler)
    }
}

/// Normals that only repeat the faces' own say nothing, and would make a seam of every edge.
fn without_flat_normals(mesh: Mesh) -> Result<Mesh, Error> {
    let Some(normals) = mesh.normals() else { return Ok(mesh) };
    let is_flat = |triangle: &[u32; 3]| {
        triangle.iter().all(|&it| normals[it as usize] == normals[triangle[0] as usize])
    };
    if mesh.triangles().iter().all(is_flat) {
        let zeros = vec![Vector3::zero(); normals.len()];
        return mesh.with_normals_along(zeros);
    }
    Ok(mesh)
}
