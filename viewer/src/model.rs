//! What every command means by a MODEL.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use uvn_raster::import::{Asset, Key, Options};
use uvn_raster::prelude::*;

use crate::demos;
use crate::numbers::number;
use crate::report::warn;

// A doc comment here would replace the help of each command that flattens this.
#[derive(clap::Args)]
pub(crate) struct ModelArgs {
    /// A folder that materials, textures and buffers may lie in, besides the model's own.
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) pose: PoseArgs,
    /// Gives the model one of its other sets of materials, which `uvn info` lists.
    #[arg(long, value_name = "NAME|INDEX")]
    variant: Option<Key>,
}

#[derive(Clone, Default, clap::Args)]
pub(crate) struct PoseArgs {
    /// Poses the model by this animation, which `uvn info` lists [default: none, or the first with --time].
    #[arg(long, value_name = "NAME|INDEX")]
    pub(crate) animation: Option<Key>,
    /// How far into the animation. It holds at its ends [default: 0].
    #[arg(long, value_name = "SECONDS", value_parser = number, allow_hyphen_values = true)]
    pub(crate) time: Option<f64>,
}

impl ModelArgs {
    /// Loads a file or `demo:NAME`, in its variant.
    pub(crate) fn load_at_rest(&self, model: &Path) -> Result<Asset> {
        let mut asset = load(model, &self.options())?;
        if let Some(variant) = self.variant.clone() {
            asset.choose_variant(variant).with_context(|| model.display().to_string())?;
        }
        Ok(asset)
    }

    /// Also prints its warnings, and poses it.
    pub(crate) fn load(&self, model: &Path) -> Result<Asset> {
        let mut asset = self.load_at_rest(model)?;
        asset.warnings.iter().for_each(|warning| warn(model, warning));
        if let Some((animation, time)) = self.pose.options().moment() {
            asset.pose(animation, time).with_context(|| model.display().to_string())?;
        }
        Ok(asset)
    }

    /// As [`load`](Self::load), for a command that keeps only triangles, as they are posed.
    pub(crate) fn load_surface(&self, model: &Path) -> Result<Asset> {
        let asset = self.load(model)?;
        let meshes = || asset.parts.iter().map(|part| &part.mesh);
        if meshes().any(|mesh| mesh.lines().len() + mesh.points().len() > 0) {
            warn(model, "its lines and points are left out");
        }
        Ok(asset)
    }

    pub(crate) fn options(&self) -> Options {
        Options { root: self.root.clone(), ..Options::default() }
    }
}

impl PoseArgs {
    /// The default view, in this pose.
    pub(crate) fn options(&self) -> RenderOptions {
        RenderOptions {
            animation: self.animation.clone(),
            time: self.time,
            ..RenderOptions::default()
        }
    }
}

/// Loads a file or `demo:NAME`.
pub(crate) fn load(model: &Path, options: &Options) -> Result<Asset> {
    match demo_name(model) {
        Some(name) => demos::build(name),
        None => Ok(Asset::load_with(model, options)?),
    }
}

/// Such a mesh holds no material, which is seldom what its author meant.
pub(crate) fn warn_if_inside_out(model: &Path, mesh: &Mesh) {
    // A rounded sum spares the other meshes the test of whether they are closed.
    let Some(&apex) = mesh.positions().first() else { return };
    let cone = |[a, b, c]: [Point3; 3]| (a - apex).dot((b - apex).cross(c - apex));
    if mesh.corners().map(cone).sum::<f64>() < 0.0 && mesh.volume().is_ok_and(|it| it < 0.0) {
        warn(model, "its faces point inward, so it counts as empty; `uvn repair` turns them");
    }
}

/// The NAME of `demo:NAME`.
pub(crate) fn demo_name(model: &Path) -> Option<&str> {
    model.to_str()?.strip_prefix("demo:")
}

/// A file's stem, or a demo's name.
pub(crate) fn stem(model: &Path) -> &OsStr {
    demo_name(model).map_or(model, Path::new).file_stem().unwrap_or("model".as_ref())
}

pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|found| extensions.iter().any(|known| found.eq_ignore_ascii_case(known)))
}
